"""Splices that change one key of the front matter, each proved by reading the result."""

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
    start: int
    end: int
    new: str


def unsafe(reason: str, place: Location) -> OdrgenError:
    remedy = "Nothing was changed. Make this edit by hand."
    return failure(EditCode.UNSAFE, f"this cannot be edited safely: {reason}", place, remedy)


def written(value: str | list[str], quote: str = "") -> str:
    """A value on one line, which every reader of YAML takes for text. With the quote `"`, it is TOML too."""
    if isinstance(value, list):
        return f"[{', '.join(written(item, quote) for item in value)}]"
    if quote == "'" and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    if quote != '"' and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    escaped = (json.dumps(c, ensure_ascii=not c.isprintable() and c <= "\uffff")[1:-1] for c in value)
    return f'"{"".join(escaped)}"'


def setting(text: str, path: Path, key: str, value: str | list[str]) -> Splice:
    front = _FrontMatter(text, path)
    return Splice(0, 0, "") if front.values.get(key) == value else front.proved(front.set(key, value), key, value)


def adding(text: str, path: Path, key: str, item: str) -> Splice:
    front = _FrontMatter(text, path)
    old = front.values.get(key, [])
    if isinstance(old, str):
        old = [] if is_nothing(old) else [old] if "](" in old else [each.strip() for each in re.split("[,;]", old)]
    if not isinstance(old, list):
        raise unsafe(f"{key} is a mapping, not a list", Location(path))
    if item in old:
        return Splice(0, 0, "")
    return front.proved(front.appended(key, item) or front.set(key, [*old, item]), key, [*old, item])


class _FrontMatter:
    def __init__(self, text: str, path: Path) -> None:
        self._text, self._path = text, path
        opened = open_document(text, path)
        if opened.faults:
            raise unsafe(opened.faults[0].message, opened.faults[0].location or Location(path))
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
                raise unsafe("its front matter is unusual YAML", Location(path)) from None
            self._nodes = {key.value: (key, node) for key, node in root.value} if root else {}

    def set(self, key: str, value: str | list[str]) -> Splice:
        if self._is_toml:
            return self._set_in_toml(key, written(value, '"'))
        if key not in self._nodes:
            indent = " " * next((name.start_mark.column for name, _ in self._nodes.values()), 0)
            line = f"{indent}{written(key)}: {written(value)}\n"
            return Splice(self._end, self._end, line if self._start else f"---\n{line}---\n")
        name, node = self._nodes[key]
        start, end, new = node.start_mark.index, self._end_of(node), written(value, getattr(node, "style", "") or "")
        if start == end or (node.start_mark.line > name.start_mark.line and not isinstance(node, yaml.ScalarNode)):
            start = self._text.index(":", name.end_mark.index) + 1
            return Splice(start, max(start, end), f" {new}")
        return Splice(start, end, new)

    def _set_in_toml(self, key: str, value: str) -> Splice:
        table = re.compile(r"^\[", re.M).search(self._text, self._start, self._end)
        end = table.start() if table else self._end
        stated = re.compile(rf"""^[ \t]*["']?{re.escape(key)}["']?[ \t]*=[ \t]*({_TOML_VALUE})""", re.M)
        found = stated.search(self._text, self._start, end)
        return Splice(*found.span(1), value) if found else Splice(end, end, f"{key} = {value}\n")

    def appended(self, key: str, item: str) -> Splice | None:
        """One more item, written as the last is, where the key holds a YAML list with any."""
        _, node = self._nodes.get(key, (None, None))
        if not isinstance(node, yaml.SequenceNode) or not node.value:
            return None
        last = node.value[-1]
        end, new = self._end_of(last), written(item, getattr(last, "style", "") or "")
        if node.flow_style:
            return Splice(end, end, f", {new}")
        end = self._text.index("\n", end) + 1
        return Splice(end, end, f"{' ' * node.start_mark.column}- {new}\n")

    def _end_of(self, node: Any) -> int:
        """A block's own end lies past the comments that follow it."""
        while not isinstance(node, yaml.ScalarNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        start: int = node.start_mark.index
        return start + len(self._text[start : node.end_mark.index].rstrip())

    def proved(self, splice: Splice, key: str, value: object) -> Splice:
        data = open_document(self._text[: splice.start] + splice.new + self._text[splice.end :], self._path).data
        if data is None or data.value != {**self.values, key: value}:
            place = Location(self._path, self._text.count("\n", 0, splice.start) + 1)
            raise unsafe(f"setting {key} would change more of the front matter", place)
        return splice
