"""Computes the splice that changes one key of YAML or TOML front matter, and verifies it by parsing the result."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.records.reading.field_names import is_nothing
from odrgen.text.markup.front_matter import open_document

_PLAIN = re.compile(r"[^\W\d_][\w ./()'+-]*(?<! )|\d{4}-\d\d-\d\d(?:T[\d:]+Z)?")
_NOT_TEXT = {"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
_TOML_VALUE = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\[[^\]]*\]|[^\s#]+)"""


class Splice(NamedTuple):
    """The replacement of `text[start:end]` with `new`."""

    start: int
    end: int
    new: str


def unsafe_edit(reason: str, location: Location) -> OdrgenError:
    """Return the error that refuses an edit which cannot be made safely."""
    remedy = "Nothing was changed. Make this edit by hand."
    return failure(EditCode.UNSAFE, f"this cannot be edited safely: {reason}", location, remedy)


def front_matter_literal(value: str | list[str], quote: str = "") -> str:
    """Return a value as one line that every YAML parser reads as text. With `quote` as `"`, it is valid TOML too."""
    if isinstance(value, list):
        return f"[{', '.join(front_matter_literal(item, quote) for item in value)}]"
    if quote == "'" and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    if quote != '"' and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    escaped = (json.dumps(c, ensure_ascii=not c.isprintable() and c <= "\uffff")[1:-1] for c in value)
    return f'"{"".join(escaped)}"'


def set_key_splice(text: str, path: Path, key: str, value: str | list[str]) -> Splice:
    """Return the splice that sets a key. It is empty if the key already has the value."""
    front_matter = _FrontMatterEditor(text, path)
    if front_matter.values.get(key) == value:
        return Splice(0, 0, "")
    return front_matter.verified(front_matter.set(key, value), key, value)


def add_item_splice(text: str, path: Path, key: str, item: str) -> Splice:
    """Return the splice that adds an item to a key's list. It is empty if the list already has the item."""
    front_matter = _FrontMatterEditor(text, path)
    old = front_matter.values.get(key, [])
    if isinstance(old, str):
        old = [] if is_nothing(old) else [old] if "](" in old else [part.strip() for part in re.split("[,;]", old)]
    if not isinstance(old, list):
        raise unsafe_edit(f"{key} is a mapping, not a list", Location(path))
    if item in old:
        return Splice(0, 0, "")
    return front_matter.verified(
        front_matter.appended(key, item) or front_matter.set(key, [*old, item]), key, [*old, item]
    )


class _FrontMatterEditor:
    """The front matter of a text, with the position of each key and value."""

    def __init__(self, text: str, path: Path) -> None:
        self._text, self._path = text, path
        opened = open_document(text, path)
        if opened.faults:
            raise unsafe_edit(opened.faults[0].message, opened.faults[0].location or Location(path))
        self.values: dict[str, Any] = opened.data.value if opened.data else {}
        self._start = text.index("\n", len(text) - len(text.lstrip("\n"))) + 1 if opened.end else 0
        self._end = sum(len(line) + 1 for line in text.split("\n")[: max(opened.end - 1, 0)])
        self._is_toml = bool(opened.end) and text.lstrip("\n").startswith("+++")
        self._nodes: dict[str, tuple[Any, Any]] = {}
        if self.values and not self._is_toml:
            try:
                # Padded, so that the parser's offsets are the file's.
                root = yaml.compose("\n" * self._start + text[self._start : self._end], yaml.BaseLoader)
            except (yaml.YAMLError, RecursionError):
                raise unsafe_edit("its front matter is unusual YAML", Location(path)) from None
            self._nodes = {key.value: (key, node) for key, node in root.value} if root else {}

    def set(self, key: str, value: str | list[str]) -> Splice:
        """Return the splice that replaces a key's value in its present quoting style, or adds the key."""
        if self._is_toml:
            return self._set_in_toml(key, front_matter_literal(value, '"'))
        if key not in self._nodes:
            indent = " " * next((name.start_mark.column for name, _ in self._nodes.values()), 0)
            line = f"{indent}{front_matter_literal(key)}: {front_matter_literal(value)}\n"
            return Splice(self._end, self._end, line if self._start else f"---\n{line}---\n")
        name, node = self._nodes[key]
        start, end = node.start_mark.index, self._end_of(node)
        new = front_matter_literal(value, getattr(node, "style", "") or "")
        if start == end or (node.start_mark.line > name.start_mark.line and not isinstance(node, yaml.ScalarNode)):
            start = self._text.index(":", name.end_mark.index) + 1
            return Splice(start, max(start, end), f" {new}")
        return Splice(start, end, new)

    def _set_in_toml(self, key: str, value: str) -> Splice:
        table = re.compile(r"^\[", re.M).search(self._text, self._start, self._end)
        end = table.start() if table else self._end
        pattern = re.compile(rf"""^[ \t]*["']?{re.escape(key)}["']?[ \t]*=[ \t]*({_TOML_VALUE})""", re.M)
        match = pattern.search(self._text, self._start, end)
        return Splice(*match.span(1), value) if match else Splice(end, end, f"{key} = {value}\n")

    def appended(self, key: str, item: str) -> Splice | None:
        """Return the splice that appends an item in the style of the last, or None unless the key has a YAML list."""
        _, node = self._nodes.get(key, (None, None))
        if not isinstance(node, yaml.SequenceNode) or not node.value:
            return None
        last = node.value[-1]
        end, new = self._end_of(last), front_matter_literal(item, getattr(last, "style", "") or "")
        if node.flow_style:
            return Splice(end, end, f", {new}")
        end = self._text.index("\n", end) + 1
        return Splice(end, end, f"{' ' * node.start_mark.column}- {new}\n")

    def _end_of(self, node: Any) -> int:
        """Return the offset where a node's text ends. PyYAML's own end of a block includes trailing comments."""
        while not isinstance(node, yaml.ScalarNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        start: int = node.start_mark.index
        return start + len(self._text[start : node.end_mark.index].rstrip())

    def verified(self, splice: Splice, key: str, value: object) -> Splice:
        """Return the splice if it sets the key and changes no other, and raise otherwise."""
        data = open_document(self._text[: splice.start] + splice.new + self._text[splice.end :], self._path).data
        if data is None or data.value != {**self.values, key: value}:
            location = Location(self._path, self._text.count("\n", 0, splice.start) + 1)
            raise unsafe_edit(f"setting {key} would change more of the front matter", location)
        return splice
