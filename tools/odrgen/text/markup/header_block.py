"""Reads a mail-style header block: the lines of `Name: value` that open a PEP, and many an RFC."""

import re
import textwrap
from typing import NamedTuple

_ENTRY = re.compile(r"([A-Za-z][A-Za-z0-9()-]*(?: [A-Za-z()]+){0,2})[ \t\u00a0]?:(?!//)[ \t\u00a0]*(.*)")
_TITLE = re.compile(r"^[ \t]*title[ \t\u00a0]?:", re.IGNORECASE | re.MULTILINE)


class HeaderEntry(NamedTuple):
    """One entry of a header block, with its indented lines folded into the value."""

    name: str
    value: str
    line: int
    end_line: int


def header_entries(text: str, first_line: int) -> list[HeaderEntry]:
    """Return the entries of a block of text, or none unless it is a header: several entries, one of them the title.

    Any line that is indented, or has no name, continues the entry before it.
    """
    entries: list[HeaderEntry] = []
    for number, line in enumerate(
        textwrap.dedent(text).rstrip().split("\n") if _TITLE.search(text) else (), first_line
    ):
        if entry := _ENTRY.match(line):
            entries.append(HeaderEntry(entry[1], entry[2].strip(), number, number))
        elif entries:
            entries[-1] = entries[-1]._replace(value=f"{entries[-1].value} {line.strip()}".strip(), end_line=number)
        else:
            return []
    return entries if len(entries) > 1 and any(entry.name.lower() == "title" for entry in entries) else []
