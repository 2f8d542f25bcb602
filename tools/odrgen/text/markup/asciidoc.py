"""Parses AsciiDoc into blocks. Includes and conditions are kept as directives, and both branches are read."""

import re
from pathlib import Path

from odrgen.base import unicode
from odrgen.base.diagnostics import Diagnostic
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.asciidoc_inline import expand, inline_spans
from odrgen.text.markup.asciidoc_tables import table_rows
from odrgen.text.markup.front_matter import SplitDocument
from odrgen.text.markup.markup_limits import INLINE_LIMIT, NESTING_LIMIT, malformed, too_deep, too_long
from odrgen.text.markup.source import Attribute, Block, BlockKind, Source
from odrgen.text.markup.spans import on_demand

_HEADING = re.compile(r"(={1,6}+|#{1,6}+)[ \t]++(.+)")
_ATTRIBUTE = PinnedPattern(r":(!?\w[\w -]*+!?):(?:[ \t]++(.*)|$)")
_DELIMITER = re.compile(r"(?:([-.=*_+/])\1{3,}+|--|[|,:!]={3,}+|```[^`]*+)$")
_STYLE = re.compile(r"\[(?:\[[^\[\]]++\]|[^\[\]]*+)\]$")
_MACRO = PinnedPattern(r"([a-z][\w-]*+)::(?!\s)[^\[]*+\[.*\]$")
_ITEM = PinnedPattern(r"\s*+(\*{1,9}+|-|\.{1,9}+|\d{1,9}\.|<\d{1,3}>)[ \t]++(.*)")
_START, _NUMBERED = re.compile(r"""(?:^|,) *start=["']?([0-9]{1,9})"""), re.compile(r"[ \t]*([0-9]{1,9})\.[ \t]")
_TERM = re.compile(r"(?!//)\s*+(.{1,300}?)(:{2,4}+|;;)(?:[ \t]++(.*)|$)")
_ADMONITIONS = ("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION")
_VERBATIM: dict[str, BlockKind] = {"-": "code", ".": "code", "`": "code", "/": "comment", "+": "html"}
_STYLED: dict[str, BlockKind] = {"source": "code", "listing": "code", "literal": "code", "comment": "comment"}
_UNDERLINES = "=-~^+"


def parse(opened: SplitDocument) -> Source:
    path = opened.path
    reader = _AsciidocReader([line.rstrip() for line in opened.body.split("\n")], path)
    blocks = reader.blocks(0)
    long = (block for top in blocks for block in top.walk() if len(block.text) > INLINE_LIMIT)
    reader.faults += [too_long(path, block.line) for block in long if block.kind not in _VERBATIM.values()]
    spans = on_demand(lambda block: inline_spans(block, reader.values))
    return opened.source("asciidoc", blocks, spans, reader.attributes, reader.faults)


def _entry(line: str) -> tuple[str, str, str] | None:
    """Return the marker, term and text of a line that opens an entry of a list, or None for any other line."""
    if item := _ITEM.match(line):
        return "1." if unicode.is_digit(item[1][0]) or item[1][0] == "<" else item[1], "", item[2]
    term = _TERM.match(line) if "::" in line or ";;" in line else None
    return (term[2], term[1], term[3] or "") if term else None


class _AsciidocReader:
    """Reads blocks line by line. `markers` are those of the lists that are open, outermost first."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self.attributes: list[Attribute] = []
        self.values: dict[str, str] = {}
        self.faults: list[Diagnostic] = []
        self._lines, self._path = lines, path
        self._at, self._end = 0, len(lines)

    def _peek(self, ahead: int = 0) -> str:
        return self._lines[self._at + ahead] if self._at + ahead < self._end else ""

    def _skip_blanks(self) -> None:
        while self._at < self._end and not self._lines[self._at]:
            self._at += 1

    def blocks(self, depth: int) -> list[Block]:
        blocks = []
        while self._at < self._end:
            blocks += self._block(depth, ())
        return blocks

    def _block(self, depth: int, markers: tuple[str, ...]) -> list[Block]:
        self._skip_blanks()
        style, blocks = "", []
        while _STYLE.match(line := self._peek()) or re.match(r"\.[^\s.]", line):
            self._at += 1
            if line[0] == ".":
                blocks.append(Block("paragraph", self._at, self._at, line[1:], 0, "title"))
            else:
                style = style if line.startswith("[[") else line[1:-1]
                blocks.append(Block("directive", self._at, self._at, line, 0, "attributes"))
        if not line:
            return blocks
        if depth >= NESTING_LIMIT:
            start, self._at = self._at, self._end
            self.faults.append(too_deep(self._path, start + 1))
            return [*blocks, Block("unknown", start + 1, self._end, "\n".join(self._lines[start : self._end]))]
        if _DELIMITER.match(line):
            return blocks + self._delimited(line, style, depth)
        if attribute := _ATTRIBUTE.match(line):
            self._attribute(attribute[1], attribute[2] or "")
            return blocks
        if single := self._single(line, in_list=bool(markers)):
            self._at = single.end_line
            return [*blocks, single]
        if entry := _entry(line):
            return [*blocks, self._list(depth, (*markers, entry[0]))._replace(start=_first_number(style, line))]
        return [*blocks, self._styled_paragraph(line, style, in_list=bool(markers))]

    def _single(self, line: str, *, in_list: bool) -> Block | None:
        """Return the heading, comment, rule or macro that starts at this line, if it is one."""
        number = self._at + 1
        if heading := _HEADING.match(line):
            return Block("heading", number, number, heading[2].removesuffix(f" {heading[1]}"), len(heading[1]))
        if line.startswith("//"):
            return Block("comment", number, number, line[2:])
        if line in ("'''", "---", "***", "- - -", "* * *", "<<<"):
            return Block("rule", number, number)
        if macro := _MACRO.match(line):
            is_image = macro[1] == "image"
            return Block("paragraph" if is_image else "directive", number, number, line, 0, macro[1])
        under = self._peek(1)
        underlined = len(under) > 1 and under[0] in _UNDERLINES and not under.strip(under[0])
        if underlined and not in_list and unicode.is_alnum(line[0]) and abs(len(under) - len(line)) < 2:
            return Block("heading", number, number + 1, line, _UNDERLINES.index(under[0]) + 1)
        return None

    def _attribute(self, name: str, value: str) -> None:
        self._at += 1
        number, parts = self._at, [value]
        while parts[-1].endswith(" \\") and self._peek():
            parts[-1:] = [parts[-1][:-2], self._peek().strip()]
            self._at += 1
        if "!" not in name:
            self.values[unicode.lower(name)] = expand(" ".join(parts), self.values)
            self.attributes.append(Attribute(name, self.values[unicode.lower(name)], number))

    def _paragraph(self, first: str, *, in_list: bool) -> Block:
        self._at += 1
        number, lines = self._at, [first]
        while (line := self._peek()) and not (_DELIMITER.match(line) or _STYLE.match(line) or _MACRO.match(line)):
            in_header = number > 1 and self._lines[number - 2].startswith("= ") and _ATTRIBUTE.match(line)
            if in_header or line.startswith("//") or (in_list and (line == "+" or _entry(line))):
                break
            lines.append(line)
            self._at += 1
        return Block("paragraph", number, self._at, "\n".join(lines))

    def _styled_paragraph(self, line: str, style: str, *, in_list: bool) -> Block:
        label, colon, text = line.partition(": ")
        labelled = bool(colon) and label in _ADMONITIONS
        block = self._paragraph(text if labelled else line, in_list=in_list)
        name = label if labelled else style.partition(",")[0]
        if name in _ADMONITIONS:
            return Block("admonition", block.line, block.end_line, "", 0, name.lower(), (block,))
        if name in _STYLED or (line[0] in " \t" and not in_list):
            return block._replace(kind=_STYLED.get(name, "code"), info=_language(style))
        return block

    def _delimited(self, line: str, style: str, depth: int) -> list[Block]:
        """Read a block between two delimiter lines, such as a listing, a table or a quotation."""
        fence, start, outer_end = "```" if line[0] == "`" else line, self._at + 1, self._end
        try:
            stop = self._lines.index(fence, start, outer_end)
        except ValueError:
            stop = outer_end
            self.faults.append(malformed(self._path, start, "this block is never closed", f"End it with {fence}."))
        end, name = min(stop + 1, outer_end), style.partition(",")[0]
        if line[0] in "|,:!":
            rows = table_rows(self._lines[start:stop], start + 1, line[0], style)
            blocks = [Block("table", start, end, children=rows)]
        elif kind := _STYLED.get(name) or (line != "--" and _VERBATIM.get(line[0])):
            info = line[3:].strip() if line[0] == "`" else _language(style)
            blocks = [Block(kind, start, end, "\n".join(self._lines[start:stop]), 0, info)]
        else:
            self._at, self._end = start, stop
            blocks = self.blocks(depth + 1)
            if name in _ADMONITIONS:
                blocks = [Block("admonition", start, end, "", 0, name.lower(), tuple(blocks))]
            elif line[0] == "_":
                blocks = [Block("quote", start, end, children=tuple(blocks))]
        self._at, self._end = end, outer_end
        return blocks

    def _list(self, depth: int, markers: tuple[str, ...]) -> Block:
        marker, children = markers[-1], []
        while (entry := _entry(self._peek())) and entry[0] == marker:
            number = self._at + 1
            if entry[1]:
                children.append(Block("term", number, number, entry[1]))
            parts = self._item(entry[2], depth + 2, markers)
            children.append(Block("item", number, parts[-1].end_line if parts else number, children=tuple(parts)))
        kind: BlockKind = "definitions" if marker[0] in ":;" else "list"
        info = "ordered" if marker[-1] == "." else ""
        return Block(kind, children[0].line, children[-1].end_line, "", 0, info, tuple(children))

    def _item(self, text: str, depth: int, markers: tuple[str, ...]) -> list[Block]:
        parts = [self._paragraph(text, in_list=True)] if text else []
        self._at += not text
        while True:
            before = self._at
            self._skip_blanks()
            line, adjacent = self._peek(), self._at == before
            entry = _entry(line)
            if entry and entry[0] in markers:
                return parts
            describes = not parts and line and not (_HEADING.match(line) or _STYLE.match(line))
            if line == "+":
                self._at += 1
            elif not (entry or describes or (adjacent and line.startswith("//"))):
                return parts
            parts += self._block(depth, markers)


def _first_number(style: str, line: str) -> int:
    """Return the number at which a list starts, from its `start` attribute or else its first line."""
    number = _START.search(style) or _NUMBERED.match(line)
    return int(number[1]) if number else 1


def _language(style: str) -> str:
    name, language, *_ = *style.split(","), ""
    return name if name == "mermaid" else language.strip()
