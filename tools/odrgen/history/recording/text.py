"""Text from history, written so that it stays text."""

import re

from odrgen.decisions.edits.composing import escaped
from odrgen.decisions.edits.keys import written

_LONGEST_QUOTATION = 600
_UNSAFE_IN_CODE = re.compile(r"[`\[]|<!--|-->|/badge/")


def legible(text: str) -> str:
    """Bytes that are not UTF-8 become `\\xNN`."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in legible(text)).split())


def prose(text: str) -> str:
    """Entities stand for angle brackets, so that not even a search of the source finds a comment."""
    safe = escaped(one_line(text), "markdown").replace("\\<", "&lt;").replace("\\>", "&gt;")
    return safe.replace("/badge/", "/badge&#47;")


def code(text: str) -> str:
    line = one_line(text)
    return f"`{line}`" if line and not _UNSAFE_IN_CODE.search(line) else f"\u201c{prose(line)}\u201d"


def quoted(text: str) -> str:
    return f"\u201c{prose(shortened(text, _LONGEST_QUOTATION))}\u201d"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}\u2026"


def scalar(text: str) -> str:
    """A YAML string."""
    return written(legible(text), '"').replace("<!--", "\\x3c!--")
