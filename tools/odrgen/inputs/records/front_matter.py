"""The fields of a record's YAML front matter. Keys that odrgen has no use for are the team's own."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from odrgen.diagnostics import Location, Problems, failure
from odrgen.diagnostics.codes.records import RecordCode
from odrgen.documents.data import Data
from odrgen.documents.yaml_text import parse_yaml
from odrgen.inputs.records.model import Link, LinkKind

_OPENING = re.compile(r"\s*^---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_NOTHING = {"", "~", "null", "none", "n/a", "-"}
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_MODULE = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
_TAKEN_MODULE = re.compile(r"classes|vocabularies|decisions|(?:.*-)?(?:shapes|annotations)", re.IGNORECASE)


def split_front_matter(text: str, path: Path) -> tuple[Data, int]:
    """The front matter, which may be absent, and the offset at which the body starts."""
    opening = _OPENING.match(text)
    if opening is None:
        return Data(path, {}, lambda _: Location(path)), 0
    line = opening[0].count("\n")
    closing = _CLOSING.search(text, opening.end())
    if closing is None:
        remedy = "End it with a line of three dashes."
        raise failure(RecordCode.FRONT_MATTER, "the front matter is never closed", Location(path, line), remedy)
    data = parse_yaml(text[opening.end() : closing.start()], path, typed=False, first_line=line + 1)
    if data.value and not isinstance(data.value, dict):
        remedy = "Write each line as key: value, with a space after the colon."
        raise failure(RecordCode.FRONT_MATTER, "the front matter is not keys and values", data.locate(()), remedy)
    return Data(path, data.value or {}, data.locate), closing.end()


class Fields:
    """Front matter by key, whatever the key's case and whether it has `-`, `_` or nothing between words."""

    def __init__(self, data: Data, problems: Problems) -> None:
        self._data = data
        self._problems = problems
        self._spellings: dict[str, list[str]] = {}
        for key in data.value:
            self._spellings.setdefault(re.sub(r"[-_ ]", "", key.lower()), []).append(key)

    def locate(self, name: str) -> Location:
        return self._data.locate(self._spellings.get(name, [])[:1])

    def text(self, name: str) -> str | None:
        keys = self._spellings.get(name, [])
        for key in keys[1:]:
            message = f"{key!r} and {keys[0]!r} are the same field"
            self._problems.error(RecordCode.FRONT_MATTER, message, self._data.locate([key]), "Remove one of the two.")
        return self._text(self._data.value[keys[0]], keys[0]) if keys else None

    def links(self) -> Iterator[Link]:
        for kind in get_args(LinkKind):
            for key in self._spellings.get(kind.replace("-", ""), []):
                value = self._data.value[key]
                if isinstance(value, str):
                    value = re.split("[,;]", value)
                for index, item in enumerate(value if isinstance(value, list) else [value]):
                    if target := self._text(item, key, index):
                        yield Link(kind, target, self._data.locate([key, index]))

    def date(self) -> str | None:
        written = self.text("date")
        if written is None:
            return None
        if found := _YEAR_FIRST.match(written):
            with suppress(ValueError):
                return datetime.date(int(found[1]), int(found[2]), int(found[3])).isoformat()
        message = f"the date {written!r} is not a year, month and day of the calendar, so it is left out"
        self._problems.warn(RecordCode.DATE, message, self.locate("date"), "Write it as YYYY-MM-DD.")
        return None

    def module(self) -> str | None:
        name = self.text("module")
        if name is None or (_MODULE.fullmatch(name) and not _TAKEN_MODULE.fullmatch(name)):
            return name
        if _MODULE.fullmatch(name):
            message, remedy = f"the module {name!r} would take another generated file's name", "Choose another name."
        else:
            message = f"the module {name!r} cannot be part of a file's name"
            remedy = "Use an ASCII letter, then up to 63 letters, digits, '_' or '-'."
        self._problems.error(RecordCode.MODULE, message, self.locate("module"), remedy)
        return None

    def _text(self, value: Any, *keys: str | int) -> str | None:
        if isinstance(value, str):
            return None if value.strip().lower() in _NOTHING else value.strip()
        if value:
            message = f"{keys[0]} must be text here, not a list or mapping"
            self._problems.error(RecordCode.FRONT_MATTER, message, self._data.locate(keys), "Put the value in quotes.")
        return None
