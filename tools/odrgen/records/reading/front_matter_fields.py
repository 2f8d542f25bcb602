"""Reads the fields in a record's front matter and document attributes. Keys that odrgen does not know are kept."""

import re
from collections.abc import Iterator
from typing import Any

from odrgen.base import unicode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import PinnedPattern
from odrgen.project.module_names import is_module_name, is_portable_name
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import LINK_KINDS, field_name, is_nothing
from odrgen.records.reading.link_syntax import written_links
from odrgen.records.reading.record import Field, RecordLink

_KEY_AND_VALUE = PinnedPattern(r"(\w[\w -]{0,40}):[ \t]*(\S.*)")
_SINGLE = ("status", "date", "title", "kind", "module")


class FrontMatter:
    """A record's front matter, looked up by field name whatever the case and punctuation of its keys."""

    def __init__(self, body: Body, problems: Problems, *, in_log: bool) -> None:
        self._body, self._problems, self._path = body, problems, body.source.path
        data = None if in_log else body.source.front_matter
        self.values: dict[str, Any] = data.value if data else {}
        self._locate = data.locate if data else lambda _: Location(self._path)
        self._keys: dict[str, list[str]] = {}
        for key in self.values:
            self._keys.setdefault(field_name(key), []).append(key)

    def fields(self, lines: list[str]) -> Iterator[Field]:
        """Yield a field for each key, with the lines that it spans."""
        source = self._body.source
        if source.front_matter is None:
            yield from _salvaged(lines[: source.front_matter_end])
        starts = [self._locate([key]).line for key in self.values] + [source.front_matter_end]
        for (key, value), line, following in zip(self.values.items(), starts, starts[1:], strict=False):
            end = max(line, following - 1)
            while end > line and lines[end - 1].lstrip()[:1] in ("", "#"):
                end -= 1
            if isinstance(value, dict) and len(value) == 1 and not any(value.values()):
                value = next(iter(value))  # A template's braces, left around what was filled in.
            if key == "generated" and isinstance(value, dict):
                value = value.get("at", "")  # In OKF, `by` may name a version that looks like a date.
            text = value.strip() if isinstance(value, str) else ", ".join(_texts(value))
            yield Field(field_name(key), key, text, line, end, "front-matter")

    def check(self, *, declares: bool) -> None:
        """Report repeated keys, and a `kind` or `module` that is not text.

        Those two bear only on declarations, so a record that declares nothing may use them as it likes.
        """
        for name in _SINGLE:
            keys = self._keys.get(name, [])
            for key in keys[1:]:
                if unicode.lower(key) == unicode.lower(keys[0]):
                    self._refuse(f"{key!r} and {keys[0]!r} are the same field", key, "Remove one of the two.")
            if (
                declares
                and keys
                and name in ("kind", "module")
                and self.values[keys[0]]
                and not isinstance(self.values[keys[0]], str)
            ):
                self._refuse(f"{keys[0]} must be text here, not a list or mapping", keys[0], "Put the value in quotes.")

    def _refuse(self, message: str, key: str, remedy: str) -> None:
        self._problems.error(RecordCode.FRONT_MATTER, message, self._locate([key]), remedy)

    def text(self, name: str) -> str | None:
        """Return a field's value if it is text and not empty."""
        value = self.values[self._keys[name][0]] if name in self._keys else None
        return value.strip() if isinstance(value, str) and not is_nothing(value) else None

    def items(self, name: str) -> tuple[str, ...]:
        """Return the words of a field that is a list, or is text with commas or spaces between them."""
        texts = (text for key in self._keys.get(name, ()) for text in _texts(self.values[key]))
        return tuple(item for text in texts for item in re.split(r"[,;\s]+", text) if not is_nothing(item))

    def links(self) -> Iterator[RecordLink]:
        """Yield the links in keys such as `supersedes` and `related`."""
        for name, kind in LINK_KINDS.items():
            for key in self._keys.get(name, ()):
                value = self.values[key]
                if isinstance(value, str):
                    value = [value] if "](" in value else re.split("[,;]", value)
                for index, item in enumerate(value if isinstance(value, list) else [value]):
                    for text in _texts(item):
                        yield from written_links(self._body, kind, text, self._locate([key, index]))

    def module(self, *, declares: bool) -> str | None:
        """Return the record's module.

        One that cannot name a file is left out, and is an error if the record declares terms.
        """
        name = self.text("module")
        if name is None or is_module_name(name):
            return name
        if not declares:
            return None
        if is_portable_name(name):
            message, remedy = f"the module {name!r} would take another generated file's name", "Choose another name."
        else:
            message = f"the module {name!r} cannot be part of a file's name"
            remedy = "Use an ASCII letter, then up to 63 letters, digits, '_' or '-'."
        self._problems.error(RecordCode.MODULE, message, self._locate(self._keys["module"][:1]), remedy)
        return None


def attribute_fields(body: Body) -> Iterator[Field]:
    """Yield a field for each of the document's attributes that lies within the record."""
    for name, value, line in body.source.attributes:
        if body.first_line <= line <= body.end_line:
            label = re.sub(r"(?i)^(?:dc|dcterms|adr|page)[.:_-]|^rev(?=date)", "", name)
            yield Field(field_name(label), name, " ".join(value.split()), line, line + value.count("\n"), "attribute")


def _salvaged(lines: list[str]) -> Iterator[Field]:
    """Yield the fields that can still be read, line by line, from broken front matter."""
    for number, line in enumerate(lines, 1):
        if match := _KEY_AND_VALUE.match(line):
            yield Field(field_name(match[1]), match[1], match[2].strip("\"' "), number, number, "front-matter")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.strip()
    elif value:
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)
