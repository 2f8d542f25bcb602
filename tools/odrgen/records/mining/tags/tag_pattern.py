"""The pattern of a tag comment.

It stands alone because reading diffs needs it, and the other tag modules read diffs.
"""

import re

TAG = re.compile(r"(?:#|//|/\*|\*|--)[ \t]*(?P<name>@(?:ADR|WA)-(?!NNNN)\w[\w-]*)(?P<rest>[^\n]*)")
