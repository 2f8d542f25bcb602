"""Parses a source file with tree-sitter, to tell its code from its comments, literals and decorators."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from odrgen.base.files.read import MEGABYTE
from odrgen.records.code.source_languages import SourceLanguage

# tree-sitter is imported where it is used, since commands that parse nothing import this module too.
if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

COMMENT, LITERAL, DECORATOR = "\x01", "\x02", "\x03"
LARGEST_SOURCE = 2 * MEGABYTE

_DEEPEST = 10_000
_MOST_INDENTATIONS = 250
_MASKS = {
    capture: b"".join(b"\n" if byte == ord("\n") else mask.encode() for byte in range(256))
    for capture, mask in {"comment": COMMENT, "literal": LITERAL, "decorator": DECORATOR}.items()
}
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))
# What can open a comment or a literal of several lines, in any of the languages.
_OPENER = re.compile(rb"""["'`/%]|<[<>A-Za-z]|\$[({]|\(\(|=begin|__END__""")
_LINE_END = re.compile(rb"[ \t]*(?://|\n)")
_BLOCK_COMMENT_END = re.compile(rb"=end(?:\s|$)")
_WORD_GOES_ON = re.compile(rb"[^\s;&|<>()]")


class MaskedText(NamedTuple):
    """A source file with all but its plain code masked."""

    code: str
    """The text, with COMMENT, LITERAL or DECORATOR in place of each character of one. Line ends stay."""
    continued: frozenset[int]
    """The lines that start inside one of those, or after a backslash."""


class ParsedSource:
    """The syntax tree of a source file. Lines count from 0.

    A fault is a place where the grammar could not follow the file; it reads on after one. A file past a limit is
    not parsed, so all of it counts as code and none of it is sure.
    """

    def __init__(self, text: str, language: SourceLanguage) -> None:
        from tree_sitter import Parser

        self.text, self.language = text, language
        self._content = text.encode("utf-8", "replace")
        parser = Parser(_grammar(language))
        self.exceeded_limit = _exceeded_limit(self._content, language)
        """The limit that the file is past, in words."""
        # Some grammars need the last line to be ended.
        self._root = parser.parse(b"" if self.exceeded_limit else self._content + b"\n").root_node
        if _is_too_deep(self._root):
            self.exceeded_limit = f"nested more than {_DEEPEST:,} deep"
            self._root = parser.parse(b"").root_node

    @cached_property
    def masked(self) -> MaskedText:
        spans = [(node, mask) for capture, mask in _MASKS.items() for node in self._captures.get(capture, ())]
        parts: list[bytes] = []
        continued: set[int] = set()
        done = 0
        for node, mask in sorted(spans, key=lambda span: (span[0].start_byte, -span[0].end_byte)):
            start, end = node.byte_range
            if start >= done:
                parts += [self._content[done:start], self._content[start:end].translate(mask, _UTF8_CONTINUATIONS)]
                first = node.start_point.row
                continued.update(range(first + 1, first + 1 + self._content.count(b"\n", start, end - 1)))
                done = end
        code = b"".join([*parts, self._content[done:]]).decode("utf-8", "replace")
        continued.update(number for number, line in enumerate(code.split("\n"), 1) if line.endswith("\\"))
        return MaskedText(code, frozenset(continued))

    @property
    def first_fault(self) -> int | None:
        """The line of the first fault."""
        return _fault_line(self._faults[0]) if self._faults else None

    @property
    def lacks_only_semicolons(self) -> bool:
        """Whether there are faults, and the grammar got past each by supplying a `;` at the end of a line."""
        return bool(self._faults) and all(
            fault.is_missing and fault.type == ";" and _LINE_END.match(self._content, fault.end_byte)
            for fault in self._faults
        )

    @cached_property
    def doubtful_from(self) -> int | None:
        """The first line after which text could be taken for code, or code for text."""
        if self.exceeded_limit:
            return 0
        lines = [_fault_line(fault) for fault in self._faults if _OPENER.search(self._lines_of(fault))]
        if self.language.has_heredocs:
            lines += [end.start_point.row for end in self._captures.get("heredoc_end", ()) if not self._closes(end)]
            lines += [node.end_point.row for node in self._captures.get("comment", ()) if self._is_misread(node)]
        return min(lines, default=None)

    def is_sure_of(self, line: int) -> bool:
        """Return whether the parse can be trusted as far as the start of a line."""
        return not self.exceeded_limit and (self.doubtful_from is None or line <= self.doubtful_from)

    def is_comment_at(self, line: int, column: int) -> bool:
        """Return whether the character at a position, whose column counts bytes of UTF-8, is in a comment."""
        node = self._root.named_descendant_for_point_range((line, column), (line, column + 1))
        return any(candidate and _is_comment(candidate) for candidate in (node, node and node.parent))

    def structure(self) -> Iterator[tuple[int, int]]:
        """Yield the depth and kind of each node of the tree that is not a comment."""
        pending = [(0, self._root)]
        while pending:
            depth, node = pending.pop()
            if not _is_comment(node):
                yield depth, node.kind_id
                pending += ((depth + 1, child) for child in node.children)

    @cached_property
    def _captures(self) -> dict[str, list[Node]]:
        from tree_sitter import QueryCursor

        return QueryCursor(_query(self.language)).captures(self._root)

    @cached_property
    def _faults(self) -> list[Node]:
        """The faults in the order of the text, less those that lie within another."""
        faults, pending = [], [self._root] if self._root.has_error else []
        while pending:
            node = pending.pop()
            if not node.is_error and (faulty := [child for child in node.children if child.has_error]):
                pending += reversed(faulty)
            else:
                faults.append(node)
        return faults

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._content.split(b"\n")

    def _lines_of(self, node: Node) -> bytes:
        return b"\n".join(self._lines[node.start_point.row : node.end_point.row + 1])

    def _closes(self, end: Node) -> bool:
        """Return whether a heredoc truly ends at a node. The grammars also stop at a line that only has its word."""
        line = self._lines_of(end)
        if self.language.name == "ruby":
            line = line.lstrip()
        elif end.parent:
            parts = {child.type: child for child in end.parent.children}
            # Of a word that is quoted in part, such as `"A"B`, the grammar takes only the start.
            if "heredoc_start" in parts and _WORD_GOES_ON.match(self._content, parts["heredoc_start"].end_byte):
                return False
            line = line.lstrip(b"\t") if "<<-" in parts else line
        return line == (end.text or b"").strip() and not self._lines[end.start_point.row - 1].endswith(b"\\")

    def _is_misread(self, comment: Node) -> bool:
        """Return whether a comment starts after an escaped space in shell, or stops at a false `=end` in Ruby."""
        if self.language.name == "shell":
            return self._content.endswith((b"\\ ", b"\\\t"), 0, comment.start_byte)
        is_block = self._content.startswith(b"=begin", comment.start_byte)
        return is_block and not _BLOCK_COMMENT_END.match(self._lines[comment.end_point.row])


def _exceeded_limit(content: bytes, language: SourceLanguage) -> str | None:
    """Return the limit that stops a file from being given to its grammar, if there is one."""
    if len(content) > LARGEST_SOURCE:
        return f"larger than {LARGEST_SOURCE // MEGABYTE} MB"
    # Python's grammar crashes the process at about twice as many levels.
    if language.name == "python" and len(set(re.findall(rb"\n[ \t\f]+", content))) > _MOST_INDENTATIONS:
        return f"indented in more than {_MOST_INDENTATIONS} ways"
    return None


def _is_too_deep(root: Node) -> bool:
    """Return whether a tree is too deep to query quickly. The children of a fault may all be unclosed brackets."""
    pending = [(0, root)]
    while pending:
        depth, node = pending.pop()
        if depth + (node.child_count if node.is_error else 0) > _DEEPEST:
            return True
        if depth + node.descendant_count > _DEEPEST:
            pending += ((depth + 1, child) for child in node.children)
    return False


def _fault_line(fault: Node) -> int:
    """Return the line of a fault, passing over the whole statements that the grammar may have put at its start."""
    return next((child for child in fault.children if not _is_whole(child)), fault).start_point.row


def _is_whole(node: Node) -> bool:
    return _is_comment(node) or (node.child_count > 0 and not node.has_error)


def _is_comment(node: Node) -> bool:
    return node.type.endswith("comment")


@cache
def _grammar(language: SourceLanguage) -> Language:
    from tree_sitter import Language

    return Language(pkgutil.resolve_name(language.grammar)())


@cache
def _query(language: SourceLanguage) -> Query:
    from tree_sitter import Query

    patterns = {"comment": language.comments, "literal": language.literals, "decorator": language.decorators}
    patterns["heredoc_end"] = "(heredoc_end)" if language.has_heredocs else ""
    return Query(_grammar(language), " ".join(f"[{nodes}] @{name}" for name, nodes in patterns.items() if nodes))
