"""Parses HTML into blocks, supplying the end tags that authors leave out. Scripts and styles are kept as inert text."""

import re
from dataclasses import dataclass, field
from html import escape, unescape
from html.parser import HTMLParser
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.front_matter import SplitDocument
from odrgen.text.markup.html_inline import html_spans
from odrgen.text.markup.markup_limits import INLINE_LIMIT, NESTING_LIMIT, malformed, too_deep, too_long
from odrgen.text.markup.source import Attribute, Block, BlockKind, Source
from odrgen.text.markup.spans import INLINE_KINDS, on_demand

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(_HEADINGS, "heading"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("li", "dd"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("script", "style", "template", "svg", "textarea", "title"), "html"),
    "pre": "code", "table": "table", "tr": "row", "blockquote": "quote", "dl": "definitions", "dt": "term",
}  # fmt: skip
_BOUNDARIES = frozenset((
    "p", "div", "section", "article", "main", "header", "footer", "nav", "aside", "figure", "figcaption", "details",
    "summary", "center", "address", "form", "fieldset", "caption", "thead", "tbody", "tfoot", "colgroup", "col",
    "html", "head", "body", "link", "meta", "base", "hr", "hgroup",
))  # fmt: skip
_PARENTS = {"li": ("ul", "ol"), "dd": ("dl",), "dt": ("dl",), "tr": ("table",), "td": ("tr",), "th": ("tr",)}
_LANGUAGE = PinnedPattern(r"\blang(?:uage)?-([\w+#-]+)")
_START = re.compile(r"-?[0-9]{1,9}")
_CONTENT = PinnedPattern(r"<(?:img|a)\b|(?:^|>)\s*+[^<\s]", re.I)
_NO_TAG = re.compile(r"""<(?=[A-Za-z/?!])(?!!--|(?:[^<>"']++|"[^"]{0,2000000}+"|'[^'<]*+'|["'])*+>)""")


def parse(opened: SplitDocument) -> Source:
    reader = _HtmlReader(opened.path, 1, "")
    blocks = reader.read(opened.body)
    return opened.source("html", blocks, on_demand(html_spans), reader.attributes, reader.faults)


def embedded_blocks(raw: Block, path: Path, faults: list[Diagnostic]) -> list[Block]:
    """Parse a run of HTML within another markup. Blocks with inline content have `html` as their `info`."""
    reader = _HtmlReader(path, raw.line, "html")
    blocks = reader.read(raw.text)
    faults += reader.faults
    return blocks or [raw]


@dataclass(slots=True)
class _Element:
    tag: str
    line: int
    info: str = ""
    start: int = 1
    children: list[Block] = field(default_factory=list)


class _HtmlReader(HTMLParser):
    """Builds blocks from the events of `html.parser`. A run is the inline source read since the last block boundary."""

    def __init__(self, path: Path, first_line: int, inline_info: str) -> None:
        super().__init__()
        self.attributes: list[Attribute] = []
        self.faults: list[Diagnostic] = []
        self._path, self._lines_above, self._inline_info = path, first_line - 1, inline_info
        self._open = [_Element("", first_line)]
        self._run: list[str] = []
        self._run_line = first_line

    def read(self, text: str) -> list[Block]:
        # html.parser rescans the rest of the text for each construct that never ends, and refuses some `<![`.
        unclosed = text.find("<!--", text.rfind("-->") + 1)
        if unclosed >= 0:
            line = self._lines_above + text.count("\n", 0, unclosed) + 1
            self.faults.append(malformed(self._path, line, "this comment is never closed", "End it with -->."))
            text += "-->"
        self.feed(_NO_TAG.sub("&lt;", text.replace("<![", "&lt;![")) + "\n")
        if self.cdata_elem:
            self.feed(f"</{self.cdata_elem}>")
        self.close()
        self._close_to(1)
        self._end_paragraph()
        return self._open[0].children

    @property
    def _line(self) -> int:
        return self._lines_above + self.getpos()[0]

    @property
    def _kind(self) -> BlockKind | None:
        return _KINDS.get(self._open[-1].tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        written = self.get_starttag_text() or ""
        if self._kind == "html":
            self._write(written)
        elif self._kind == "code":
            self._write("\n" if tag == "br" else "")
            self._open[-1].info = self._open[-1].info or _language(written)
        elif tag == "ol":
            start = _START.fullmatch(dict(attrs).get("start") or "")
            self._start(tag, "ordered", int(start[0]) if start else 1)
        elif tag in _KINDS:
            self._start(tag, _language(written) if tag == "pre" else "")
        elif tag in _BOUNDARIES:
            self._boundary(tag, {name: value or "" for name, value in attrs})
        else:
            self._write(written)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag in _KINDS:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._kind in ("html", "code") and tag != self._open[-1].tag:
            self._write(f"</{tag}>" if self._kind == "html" else "")
        elif tag in _KINDS:
            if depth := self._depth_of(_HEADINGS if tag in _HEADINGS else (tag,)):
                self._close_to(depth, self._line)
        elif tag in _BOUNDARIES:
            self._boundary("", {})
        else:
            self._write(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        self._write(data if self._kind in ("html", "code") else escape(data, quote=False))

    def handle_comment(self, data: str) -> None:
        lines = data.count("\n")
        if self._kind in (None, "item", "quote") and not self._run:
            self._open[-1].children.append(Block("comment", self._line, self._line + lines, data))
        else:
            self._write("\n" * lines)

    def _write(self, text: str) -> None:
        if not self._run:
            kept = text.lstrip("\n" if self._kind == "code" else None)
            self._run_line, text = self._line + text.count("\n", 0, len(text) - len(kept)), kept
        if text:
            self._run.append(text)

    def _take_run(self) -> tuple[int, int, str]:
        """Return the first line, last line and text of the current run, and start a new one."""
        text = "".join(self._run).rstrip()
        self._run.clear()
        if len(text) > INLINE_LIMIT and self._kind not in ("html", "code"):
            self.faults.append(too_long(self._path, self._run_line))
        return self._run_line, self._run_line + text.count("\n"), text

    def _end_paragraph(self) -> None:
        line, end, text = self._take_run()
        if not _CONTENT.search(text):
            return
        # Loose text in a table, such as its caption, stands before the table, as it does in a browser.
        holder = next(
            element for element in self._open[::-1] if _KINDS.get(element.tag) in (None, "item", "quote", "cell")
        )
        holder.children.append(Block("paragraph", line, end, text, 0, self._inline_info))

    def _boundary(self, tag: str, values: dict[str, str]) -> None:
        """Handle a tag, such as `p` or `div`, that ends a paragraph but is no block of its own."""
        if tag == "meta" and (name := values.get("name") or values.get("property")):
            self.attributes.append(Attribute(name, values.get("content", ""), self._line))
        if self._kind == "heading" and self._run and tag == "p":
            self._close_to(len(self._open) - 1)
        if self._kind in INLINE_KINDS:
            self._write(" ")
            return
        self._end_paragraph()
        if tag == "hr":
            self._open[-1].children.append(Block("rule", self._line, self._line))

    def _depth_of(self, tags: tuple[str, ...], stop: str = "table") -> int:
        """Return the depth of the innermost open element with one of these tags, or 0 if none is within `stop`."""
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                return depth
            if self._open[depth].tag == stop:
                break
        return 0

    def _start(self, tag: str, info: str, start: int = 1) -> None:
        if self._kind in ("heading", "term") and _KINDS[tag] != "html":
            self._close_to(len(self._open) - 1)
        if parents := _PARENTS.get(tag):
            if depth := self._depth_of(parents):
                self._close_to(depth + 1)
            else:
                self._start(parents[0], "")
        self._end_paragraph()
        if len(self._open) > NESTING_LIMIT and _KINDS[tag] != "html":
            self.faults.append(too_deep(self._path, self._open[-1].line))
            return
        if _KINDS[tag] == "cell":
            row = self._open[-1]
            row.info = "head" if tag == "th" and (row.info or not row.children) else ""
        self._open.append(_Element(tag, self._line, info, start))

    def _close_to(self, depth: int, end_tag_line: int = 0) -> None:
        """Close elements until `depth` of them are open."""
        while len(self._open) > depth:
            block = self._block()
            element = self._open.pop()
            if element.tag == "title":
                self.attributes.append(Attribute("title", " ".join(unescape(block.text).split()), element.line))
            else:
                self._open[-1].children.append(block._replace(end_line=max(block.end_line, end_tag_line)))

    def _block(self) -> Block:
        element = self._open[-1]
        kind = _KINDS[element.tag]
        if kind in ("code", "html") or (kind in INLINE_KINDS and not element.children):
            line, end, text = self._take_run()
            if not text:
                line = end = element.line
            if kind in INLINE_KINDS:
                level = int(element.tag[1]) if kind == "heading" else 0
                return Block(kind, line, end, text, level, self._inline_info)
            return Block(kind, element.line, end, text, 0, element.tag if kind == "html" else element.info)
        self._end_paragraph()
        children = tuple(element.children)
        end = max((child.end_line for child in children), default=element.line)
        if kind not in INLINE_KINDS:
            return Block(kind, element.line, end, "", 0, element.info, children, element.start)
        # A cell's own text is its first paragraph, and the blocks after that are its children.
        first = children[0] if children[0].kind == "paragraph" else Block("paragraph", element.line, end)
        level = int(element.tag[1]) if kind == "heading" else 0
        return Block(kind, first.line, end, first.text, level, self._inline_info, children[bool(first.text) :])


def _language(tag: str) -> str:
    match = _LANGUAGE.search(tag)
    return match[1] if match else ""
