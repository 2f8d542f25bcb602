"""Comments in code that point to records."""

import re

TAG = re.compile(r"(?:#|//|/\*|\*|--)[ \t]*(?P<name>@(?:ADR|WA)-(?!NNNN)\w[\w-]*)(?P<rest>[^\n]*)")
