"""Parses reStructuredText into blocks, from the tree that docutils builds."""

import gc
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from odrgen.base import unicode
from odrgen.base.diagnostics import Diagnostic
from odrgen.text.markup.front_matter import SplitDocument
from odrgen.text.markup.header_block import header_entries
from odrgen.text.markup.markup_limits import INLINE_LIMIT, malformed, too_deep, too_long
from odrgen.text.markup.rst_inline import RstInlineParser, reference_name
from odrgen.text.markup.rst_states import ADMONITIONS, Raw, parse_tree
from odrgen.text.markup.source import Attribute, Block, BlockKind, Source
from odrgen.text.markup.spans import on_demand, visible

LINE_LIMIT = 20_000
"""docutils copies the rest of the document for each list, so its time grows faster than the document."""

_CONTAINERS: dict[str, tuple[BlockKind, str]] = {
    **dict.fromkeys(("list_item", "definition", "field_body", "description"), ("item", "")),
    **dict.fromkeys(("definition_list", "field_list", "option_list"), ("definitions", "")),
    "bullet_list": ("list", ""),
    "enumerated_list": ("list", "ordered"),
    "block_quote": ("quote", ""),
    "table": ("table", ""),
}
_INLINE: dict[str, BlockKind] = {
    **dict.fromkeys(("paragraph", "line", "attribution"), "paragraph"),
    **dict.fromkeys(("term", "field_name", "option_group"), "term"),
    "title": "heading",
}
_TARGET = re.compile(r"_(`[^`]++`|[^:]++):(?:\s(.*)|$)", re.S)
_FOOTNOTE = re.compile(r"\[[^\]\s]++\]\s")


def parse(opened: SplitDocument) -> Source:
    path = opened.path
    lines = opened.body.split("\n")
    reader = _RstReader(path, lines)
    blocks = [Block("unknown", opened.end + 1, len(lines), opened.body.strip("\n"))]
    if len(lines) > LINE_LIMIT:
        reader.faults.append(too_long(path, 1, f"{LINE_LIMIT:,} lines"))
    else:
        try:
            header = _header(lines)
            skipped = header[0].end_line if header else 0
            blocks = header + reader.blocks(parse_tree([""] * skipped + lines[skipped:]), 0)
        except Exception as error:  # docutils fails on some malformed input with assertions and the like.
            message = f"the reStructuredText cannot be parsed ({type(error).__name__})"
            reader.faults.append(malformed(path, 1, message, "Check its tables, titles and indentation."))
        # docutils' tree and state machines are full of cycles, and those who read many files pause the collector.
        gc.collect(0)
    spans = on_demand(reader.inlines.spans)
    reader.inlines.learn(blocks)
    attributes = [
        Attribute(name, " ".join(" ".join(visible(spans(block)) for block in value.walk()).split()), value.line)
        for name, value in reader.fields
    ]
    return opened.source("rst", blocks, spans, attributes, reader.faults)


def _header(lines: list[str]) -> list[Block]:
    """Return any header block as one paragraph. docutils would take its indented lines for faults."""
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    written = list(takewhile(str.strip, lines[start:]))
    text = "\n".join(written)
    return [Block("paragraph", start + 1, start + len(written), text)] if header_entries(text, start + 1) else []


def _holding(kind: BlockKind, children: list[Block], line: int, info: str = "") -> Block:
    """Return a block that spans its children, or stands at `line` if it has none."""
    start = min((child.line for child in children), default=line)
    return Block(kind, start, max((child.end_line for child in children), default=line), "", 0, info, tuple(children))


def _cell(children: Iterable[Block], line: int) -> Block:
    first, *others = [*children] or [Block("paragraph", line, line)]
    if first.kind != "paragraph":
        return _holding("cell", [first, *others], line)
    return first._replace(kind="cell", end_line=[first, *others][-1].end_line, children=tuple(others))


class _RstReader:
    """Converts docutils' nodes to blocks, and collects fields, link targets and faults on the way."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        self.faults: list[Diagnostic] = []
        self.fields: list[tuple[str, Block]] = []
        self.inlines = RstInlineParser(path.suffix)
        self._path, self._lines = path, lines
        self._line = 1

    def blocks(self, parent: Any, level: int) -> list[Block]:
        return [block for node in parent.children for block in self._convert(node, level)]

    def _convert(self, node: Any, level: int) -> Iterator[Block]:
        name = node.tagname
        if name in _INLINE:
            yield self._inline(node, level)
        elif name in _CONTAINERS:
            kind, info = _CONTAINERS[name]
            block = _holding(kind, self.blocks(node, level), self._line, info)._replace(start=node.get("start", 1))
            if name == "field_list" and node.parent.tagname in ("document", "section", "block_quote"):
                pairs = zip(block.children[::2], block.children[1::2], strict=False)
                self.fields += [(term.text, item._replace(line=term.line)) for term, item in pairs]
            yield block
        elif name == "row":
            cells = [_cell(self.blocks(entry, level), self._line) for entry in node.children]
            yield _holding("row", cells, self._line, "head" if node.parent.tagname == "thead" else "")
        elif name == "Explicit":
            yield from self._explicit(node, level)
        elif name == "TooDeep":
            self.faults.append(too_deep(self._path, node["at"]))
            yield self._leaf("unknown", node["at"], node.rawsource)
        elif name == "system_message":
            yield from self._complaint(node)
        elif name in ("literal_block", "doctest_block", "transition"):
            yield self._leaf("rule" if name == "transition" else "code", node.line or self._line, node.astext())
        elif name == "target":
            self.inlines.anonymous.append(node.get("refuri", ""))
        elif name not in ("#text", "classifier"):
            yield from self.blocks(node, level + (name == "section"))

    def _leaf(self, kind: BlockKind, line: int, text: str, info: str = "") -> Block:
        line = min(line, len(self._lines))
        self._line = min(line + text.count("\n"), len(self._lines))
        return Block(kind, line, self._line, text, 0, info)

    def _inline(self, node: Any, level: int) -> Block:
        raw = next(node.findall(Raw), None)
        line = node.line if node.tagname == "term" and node.line else raw["at"] if raw else self._line
        text = raw.rawsource if raw else node.astext()
        if node.tagname == "term":
            text = node.rawsource or text
        block = self._leaf(_INLINE[node.tagname], line, text)
        if len(text) > INLINE_LIMIT:
            self.faults.append(too_long(self._path, line))
        if block.kind == "heading":
            overlined = line < len(self._lines) and text not in self._lines[line - 1].expandtabs()
            return block._replace(line=line + overlined, end_line=line + overlined + 1, level=level)
        return block

    def _complaint(self, node: Any) -> Iterator[Block]:
        """Report a message from docutils, and yield any text that only the message holds."""
        line = node.get("line") or self._line
        message = node.children[0].astext().split("\n")[0].rstrip(".")
        if node["level"] > 1:
            self.faults.append(malformed(self._path, line, message, "Check the indentation and underlines here."))
        # A warning quotes text that is in the tree as well; an error holds the only copy.
        if node["level"] > 2:
            quoted = (child for child in node.children if child.tagname == "literal_block")
            yield from (self._leaf("unknown", line, child.astext()) for child in quoted)

    def _explicit(self, node: Any, level: int) -> Iterator[Block]:
        """Yield the blocks of a construct that opens with two dots."""
        name, text, argument = node["name"], node.rawsource, node["argument"]
        block = self._leaf("directive", node["at"], text, name)
        children = self.blocks(node, level)
        if node.get("substitution"):
            self.inlines.substitutions[node["substitution"]] = (name, f"{argument} {node['body']}".strip())
        elif name in ("code", "code-block", "sourcecode") or (name == "mermaid" and not argument):
            block = block._replace(kind="code", text=node["body"], info=name if name == "mermaid" else argument)
        elif name in ADMONITIONS:
            title = [Block("paragraph", block.line, block.line, argument)] if name == "admonition" else []
            block, children = block._replace(kind="admonition", text=""), title + children
        elif name in ("image", "figure"):
            alt = node["options"]["alt"].rawsource if "alt" in node["options"] else ""
            children.insert(0, Block("paragraph", block.line, block.line, f"{alt} <{argument}>", 0, "image"))
        elif name in ("list-table", "table") and len(children) == 1 and children[0].kind in ("list", "table"):
            if argument:
                yield Block("paragraph", block.line, block.line, argument)
            block, children = block._replace(kind="table", text="", info=""), _rows(node, children[0])
        elif name == "meta":
            options = node["options"].items()
            self.fields += [(key, Block("paragraph", raw["at"], raw["at"], raw.rawsource)) for key, raw in options]
        elif not name:
            block = self._unnamed(block)
        yield block._replace(children=tuple(children))

    def _unnamed(self, block: Block) -> Block:
        """Return a construct that opens with two dots but is no directive as a footnote, a target or a comment."""
        if _FOOTNOTE.match(block.text):
            return block._replace(kind="paragraph")
        target = _TARGET.match(block.text)
        if target is None:
            return block._replace(kind="comment")
        name, address = reference_name(target[1]), "".join((target[2] or "").split())
        if name == "_":
            self.inlines.anonymous.append(address)
        else:
            self.inlines.targets[name] = address
        return block._replace(info="target")


def _rows(node: Any, content: Block) -> list[Block]:
    """Return the rows of a `table` or `list-table` directive."""
    if content.kind == "table":
        return list(content.children)
    written = node["options"]["header-rows"].rawsource if "header-rows" in node["options"] else ""
    heads = (unicode.decimal(written) or 0) if len(written) < 4 else 0
    rows = []
    for index, item in enumerate(content.children):
        entries = (entry for part in item.children for entry in (part.children if part.kind == "list" else (part,)))
        cells = [_cell(entry.children if entry.kind == "item" else (entry,), entry.line) for entry in entries]
        rows.append(_holding("row", cells, item.line, "head" if index < heads else ""))
    return rows
