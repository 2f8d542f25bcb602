"""Parses YAML from PyYAML's events, so that nothing recurses and no scalar is converted by surprise."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.text import value_limits
from odrgen.text.located import Data, EntryPosition, Lines

ALIAS_LIMIT = 1_000_000
"""How many values the aliases of one document may add to it."""

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# A byte-order mark may start any of the comment lines before a document, and the document itself.
_DOCUMENT_PREFIX = re.compile(r"\A(?:\ufeff?[ \t]*+(?:#.*)?\r?\n)*+\ufeff?")
_CORE = "tag:yaml.org,2002:"
_TAGS = {None, "!", *(_CORE + name for name in ("str", "int", "float", "bool", "null", "map", "seq", "merge"))}
_CONVERTING_TAGS = {_CORE + name for name in ("int", "float", "bool", "null")}
_WORDS = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None), ("", None))
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?(?:0|[1-9][0-9]*)|0x[0-9a-fA-F]+|0o[0-7]+)"
    r"|[-+]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)


def parse_yaml(text: str, path: Path, *, typed: bool, first_line: int = 1) -> Data:
    """Parse one YAML document, whose value is None if it is empty.

    Keys are text, and so is every scalar unless `typed`.
    """
    text = _DOCUMENT_PREFIX.sub(lambda prefix: prefix[0].replace("\ufeff", ""), text, count=1)
    lines = Lines(text, path, first_line)
    builder = _Builder(lines, typed)
    try:
        builder.read(text)
    except yaml.YAMLError as error:
        builder.faults.append(_syntax_fault(error, text, lines))
    except (ValueError, OverflowError):
        # Without libyaml, an escape past the last code point reaches chr() unchecked.
        escape = re.search(r"\\U(?!000|0010)", text)
        location = lines.at(escape.start() if escape else 0)
        builder.faults.append(
            Diagnostic(SyntaxCode.YAML, "this escape is no character", location, "Correct its digits.")
        )
    if builder.faults:
        raise OdrgenError(*builder.faults)
    root = builder.root
    return Data(path, root.value, lines.locator(lambda: root.position))


def _syntax_fault(error: yaml.YAMLError, text: str, lines: Lines) -> Diagnostic:
    if isinstance(error, yaml.reader.ReaderError):
        # libyaml counts this error's position in bytes, so the character is looked for instead.
        match = yaml.reader.Reader.NON_PRINTABLE.search(text)
        location = lines.at(match.start() if match else 0)
        return Diagnostic(SyntaxCode.YAML, "YAML does not allow control characters", location, "Remove the character.")
    mark = getattr(error, "problem_mark", None)
    if mark is None or mark.index >= len(text) or "simple key" in (getattr(error, "context", None) or ""):
        mark = getattr(error, "context_mark", None) or mark
    offset = mark.index if mark else 0
    remedy = "Check the indentation, and quote any value that holds ': ' or starts with a sign such as [, {, @ or `."
    if text.startswith("\t", offset):
        remedy = "Indent with spaces: YAML does not allow tabs there."
    return Diagnostic(SyntaxCode.YAML, f"invalid YAML: {getattr(error, 'problem', error)}", lines.at(offset), remedy)


@dataclass(slots=True)
class _Node:
    """A value that is being built, with what aliases, merges and limits need to know of it."""

    value: Any
    position: EntryPosition
    anchor: str | None = None
    text: str | None = None
    """A scalar as written, which is what it is as a key."""
    merges: bool = False
    size: int = 1
    height: int = 0
    key: "_Node | None" = None
    """Of an open mapping: the key that waits for its value."""
    merged: "_Node | None" = None


class _Builder:
    """Builds a document's value and positions from parser events, and collects its faults."""

    def __init__(self, lines: Lines, typed: bool) -> None:
        self.root = _Node(None, EntryPosition(0))
        self.faults: list[Diagnostic] = []
        self._lines = lines
        self._typed = typed
        self._open: list[_Node] = []
        self._anchors: dict[str, _Node] = {}
        self._aliased = 0
        self._documents = 0

    def read(self, text: str) -> None:
        parser: Any = _PARSER(text)
        while (event := parser.get_event()) is not None:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._add(self._scalar(event))
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._start(event, {} if kind is yaml.MappingStartEvent else [])
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._end()
            elif kind is yaml.AliasEvent:
                self._add(self._alias(event))

    def _at(self, event: Any) -> Location:
        return self._lines.at(event.start_mark.index)

    def _refuse(self, position: EntryPosition, message: str, remedy: str) -> None:
        self.faults.append(Diagnostic(SyntaxCode.YAML, message, self._lines.at(position.offset), remedy))

    def _position(self, event: Any) -> EntryPosition:
        """Return the position of an event, and report a tag that has no plain value."""
        position = EntryPosition(event.start_mark.index)
        if event.tag not in _TAGS:
            self._refuse(position, f"the tag {event.tag.replace(_CORE, '!!')} has no plain value", "Remove the tag.")
        return position

    def _scalar(self, event: Any) -> _Node:
        text = event.value
        plain = not event.style and event.tag is None
        node = _Node(text, self._position(event), event.anchor, text, plain and text == "<<")
        if event.style == '"' and (half := value_limits.SURROGATE.search(text)):
            self.faults.append(value_limits.lone_surrogate(half[0], self._at(event)))
        is_key = bool(self._open) and type(self._open[-1].value) is dict and self._open[-1].key is None
        if self._typed and not is_key and (plain or event.tag in _CONVERTING_TAGS):
            try:
                node.value = _typed_value(text)
            except value_limits.UnusableNumberError as error:
                self.faults.append(error.at(self._at(event)))
        return node

    def _start(self, event: Any, value: Any) -> None:
        if len(self._open) >= value_limits.NESTING_LIMIT:
            raise OdrgenError(*self.faults, value_limits.too_deep(self._at(event)))
        self._anchors.pop(event.anchor, None)
        self._open.append(_Node(value, self._position(event), event.anchor, height=1))

    def _end(self) -> None:
        node = self._open.pop()
        if node.merged is not None:
            self._merge(node, node.merged)
        self._add(node)

    def _merge(self, node: _Node, merged: _Node) -> None:
        """Add to a mapping the entries of its `<<` key that it does not have itself."""
        several = isinstance(merged.value, list)
        for index, source in enumerate(merged.value if several else [merged.value]):
            position = merged.position.inside[index] if several else merged.position
            if not isinstance(source, dict):
                self._refuse(position, "only a mapping can be merged with <<", "Name a mapping, or quote the key.")
                continue
            for key, value in source.items():
                node.value.setdefault(key, value)
                node.position.inside.setdefault(key, position.inside[key])

    def _alias(self, event: Any) -> _Node:
        target = self._anchors.get(event.anchor)
        if target is None:
            cyclic = any(node.anchor == event.anchor for node in self._open)
            message = f"the alias *{event.anchor} {'is inside what it names' if cyclic else 'names no earlier anchor'}"
            remedy = "Name a complete, earlier value, or put the text in quotes."
            raise OdrgenError(*self.faults, Diagnostic(SyntaxCode.ALIAS, message, self._at(event), remedy))
        self._aliased += target.size
        if self._aliased > ALIAS_LIMIT:
            message = f"aliases expand to more than {ALIAS_LIMIT:,} values"
            remedy = "Use fewer aliases inside aliased values."
            raise OdrgenError(*self.faults, Diagnostic(SyntaxCode.ALIAS, message, self._at(event), remedy))
        if len(self._open) + target.height > value_limits.NESTING_LIMIT:
            raise OdrgenError(*self.faults, value_limits.too_deep(self._at(event)))
        position = EntryPosition(event.start_mark.index, target.position.inside)
        return _Node(target.value, position, text=target.text, size=target.size, height=target.height)

    def _add(self, node: _Node) -> None:
        if node.anchor:
            self._anchors[node.anchor] = node
        if not self._open:
            self._add_document(node)
            return
        parent = self._open[-1]
        parent.size += node.size
        if node.height >= parent.height:
            parent.height = node.height + 1
        if type(parent.value) is list:
            parent.position.inside[len(parent.value)] = node.position
            parent.value.append(node.value)
        elif parent.key is None:
            parent.key = node
        else:
            self._add_member(parent, parent.key, node)
            parent.key = None

    def _add_document(self, node: _Node) -> None:
        if node.text == "" and node.value in (None, "") and self._documents:
            return
        self._documents += 1
        if self._documents == 2:
            self._refuse(node.position, "a second YAML document starts here", "Keep one document a file.")
        self.root = node

    def _add_member(self, parent: _Node, key: _Node, node: _Node) -> None:
        if key.text is None:
            self._refuse(key.position, "a list or mapping cannot be a key", "If this is text, put it in quotes.")
            return
        earlier = parent.merged and parent.merged.position if key.merges else parent.position.inside.get(key.text)
        if earlier:
            first_line = self._lines.at(earlier.offset).line
            self.faults.append(value_limits.duplicate_key(key.text, self._lines.at(key.position.offset), first_line))
        elif key.merges:
            parent.merged = node
        else:
            parent.value[key.text] = node.value
            parent.position.inside[key.text] = EntryPosition(key.position.offset, node.position.inside)


def _typed_value(text: str) -> Any:
    """Return the null, boolean or number that a plain scalar spells, or else its text."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if number is None:
        return text
    return value_limits.whole_number(text, 0) if number["whole"] else value_limits.exact_number(text)
