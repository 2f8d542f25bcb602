"""Escapes text from git history, so that it stays plain text in a record's Markdown and YAML."""

import re

from odrgen.base.unicode import category
from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.new_record_text import escaped

_LONGEST_QUOTATION = 600
_UNSAFE_IN_CODE = re.compile(r"[`\[]|<!--|-->|/badge/")


def legible(text: str) -> str:
    """Return text with each byte that is not UTF-8 written as `\\xNN`."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def one_line(text: str) -> str:
    """Return text on one line, with each run of white space and unprintable characters as one space."""
    return " ".join("".join(" " if category(c)[0] == "C" else c for c in legible(text)).split())


def prose(text: str) -> str:
    """Return text escaped for Markdown.

    Angle brackets become entities, so that not even a search of the raw source finds a comment in it.
    """
    safe = escaped(one_line(text), "markdown").replace("\\<", "&lt;").replace("\\>", "&gt;")
    return safe.replace("/badge/", "/badge&#47;")


def code(text: str) -> str:
    """Return text as a code span, or as escaped prose in quotation marks if a code span would be unsafe."""
    line = one_line(text)
    return f"`{line}`" if line and not _UNSAFE_IN_CODE.search(line) else f"\u201c{prose(line)}\u201d"


def quoted(text: str) -> str:
    """Return text as escaped prose in quotation marks, shortened if it is long."""
    return f"\u201c{prose(cut_at_word(text, _LONGEST_QUOTATION))}\u201d"


def cut_at_word(text: str, length: int) -> str:
    """Return text cut at a word boundary with an ellipsis, if it is longer than `length`."""
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}\u2026"


def scalar(text: str) -> str:
    """Return text as a quoted YAML string that cannot open an HTML comment."""
    return front_matter_literal(legible(text), '"').replace("<!--", "\\x3c!--")
