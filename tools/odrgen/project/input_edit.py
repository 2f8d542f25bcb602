"""Adds an input to the project file, and changes no other byte of it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from odrgen.base.codes.input_codes import ProjectCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.base.files.read import plain_text, read_bytes
from odrgen.base.files.saved_text import SavedText
from odrgen.project.discovery import settings_in
from odrgen.text.toml_text import parse_toml

_TABLES_OF_KEY = re.compile(r"""(?:(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.[ \t]*)*""")


def with_input(file: Path, key: str, value: str, beside: Location) -> bytes:
    """Return the project file's content with one more key in `[inputs]`, next to the one that is at `beside`.

    The table may have a header, or be inline or dotted. An edit counts only if it reads back as just that key.
    """
    content = read_bytes(file)
    entry = f"{key} = {json.dumps(value)}"
    for offset, addition in _candidates(SavedText(content), entry, beside):
        edited = SavedText(content)
        edited.splice(offset, offset, addition)
        if _only_adds(content, edited.content(), file, key, value):
            return edited.content()
    remedy = f"Add {entry} to the inputs yourself, and run the command again."
    raise failure(ProjectCode.UNEDITABLE, f"{key} cannot safely be added to this file", beside, remedy)


def _candidates(saved: SavedText, entry: str, beside: Location) -> Iterator[tuple[int, str]]:
    """Yield offsets, each with the text to insert there: a line after the neighbour, else an inline entry before it."""
    line_start = saved.offset(beside.line)
    start = line_start + beside.column - 1
    tables = _TABLES_OF_KEY.match(saved.text, start)
    indent, entry = saved.text[line_start:start], (tables[0] if tables else "") + entry
    if not indent.strip():
        # The neighbour's value may take several lines.
        for line_end in re.compile("$", re.MULTILINE).finditer(saved.text, start):
            yield line_end.start(), f"\n{indent}{entry}"
    yield start, f"{entry}, "


def _only_adds(before: bytes, after: bytes, file: Path, key: str, value: str) -> bool:
    with suppress(OdrgenError):
        old, new = (parse_toml(plain_text(content, file), file) for content in (before, after))
        settings = settings_in(new)
        return bool(settings and settings.value.get("inputs", {}).pop(key, None) == value and new.value == old.value)
    return False
