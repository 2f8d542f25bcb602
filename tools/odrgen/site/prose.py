"""Renders a record's text as HTML. Every tag is written here, and all of the record's own text is escaped."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup, escape

from odrgen.base import unicode
from odrgen.base.diagnostics import shortened
from odrgen.records.reading.record import Record, RecordLink
from odrgen.records.reading.record_index import RecordIndex
from odrgen.site.addresses import is_live, section_id
from odrgen.site.catalogue import Catalogue
from odrgen.text.markup.source import Block, Span

_SPAN_TAGS = {"emphasis": "em", "strong": "strong", "strike": "del", "code": "code"}
_BLOCK_TAGS = {"quote": "blockquote", "definitions": "dl", "term": "dt", "paragraph": "p", "row": "tr"}
_LONGEST_PIECE, _LONGEST_TARGET = 200_000, 120
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_TASK = re.compile(r"\[([ xX])\] ")


class Prose:
    """Renders one record, turning its links to other records into links to their pages."""

    def __init__(self, record: Record, index: RecordIndex, catalogue: Catalogue) -> None:
        self._record, self._index, self._catalogue = record, index, catalogue
        self._field_lines = {field.line for field in record.fields if field.style == "line"}
        first, last = (record.location.line or 1, record.end_line) if record.in_log else (1, None)
        self._blocks = [b for b in record.source.blocks if first <= b.line and (last is None or b.line <= last)]
        headings = [block for block in self._blocks if block.kind == "heading"]
        is_titled = headings and (record.in_log or record.title in " ".join(record.source.plain(headings[0]).split()))
        self._title = headings.pop(0) if is_titled else None
        self._top = min((heading.level for heading in headings), default=1)

    def blocks(self) -> list[Markup]:
        """Return the record as pieces of HTML. Each is well formed, so a page may end after any of them."""
        anchored = zip(self._blocks, self._anchors(), strict=True)
        return [Markup(html) for block, anchors in anchored for html in self._pieces(block, anchors)]

    def contents(self) -> list[tuple[str, str]]:
        """Return the id and text of each top-level heading."""
        title = self._title.line if self._title else None
        main = (s for s in self._record.sections if s.level == self._top and s.anchor and s.location.line != title)
        return [(section_id(section.anchor), section.heading) for section in main]

    def _pieces(self, block: Block, anchors: str = "") -> list[str]:
        """Return a block's HTML, halving a table, list or listing until each piece fits on a page."""
        html = anchors + self._block(block, None)
        if len(html) <= _LONGEST_PIECE:
            return [html]
        if middle := len(block.children) // 2:
            halves = block._replace(children=block.children[:middle]), block._replace(children=block.children[middle:])
        elif block.kind in ("code", "html", "unknown") and block.text[1:]:
            middle = block.text.rfind("\n", len(block.text) // 4, len(block.text) // 2) + 1 or len(block.text) // 2
            halves = block._replace(text=block.text[:middle]), block._replace(text=block.text[middle:])
        else:
            return [html]
        return [*self._pieces(halves[0], anchors), *self._pieces(halves[1])]

    def _anchors(self) -> Iterator[str]:
        """Yield for each block the anchors of the sections that start in it. HTML blocks may share a line."""
        pending = deque(section for section in self._record.sections if section.anchor)
        for block, following in zip_longest(self._blocks, self._blocks[1:]):
            is_line_shared = following is not None and following.line == block.end_line
            due: list[str] = []
            while pending and (pending[0].location.line or 0) <= block.end_line:
                if is_line_shared and (due or block.kind != "heading"):
                    break
                due.append(pending.popleft().anchor)
            yield "".join(f'<span id="{escape(section_id(anchor))}"></span>' for anchor in due)

    def _block(self, block: Block, parent: Block | None) -> str:
        if block is self._title or block.kind == "comment":
            return ""
        if block.kind == "rule":
            return "<hr>"
        if block.kind == "code":
            return (
                f'<pre data-info="{escape(block.info)}" tabindex="0"><code>{escape(block.text.rstrip())}</code></pre>'
            )
        inner = "".join(self._block(child, block) for child in block.children)
        if block.kind in ("html", "unknown", "directive"):
            raw = "" if block.info == "attributes" else block.text
            return inner or (f'<pre class="raw">{escape(raw)}</pre>' if raw.strip() else "")
        inner = (self._inline(block, parent) if block.text else "") + inner
        if block.kind == "admonition":
            return f'<aside class="note"><b>{escape(block.info)}</b>{inner}</aside>'
        tag = self._tag(block, parent)
        element = f"<{tag}>{inner}</{tag}>"
        return f'<div class="scroll" tabindex="0">{element}</div>' if block.kind == "table" else element

    def _tag(self, block: Block, parent: Block | None) -> str:
        if block.kind == "heading":
            return f"h{max(2, min(6, block.level - self._top + 2))}"
        if block.kind == "list":
            return "ol" if block.info == "ordered" else "ul"
        if block.kind == "item":
            return "dd" if parent and parent.kind == "definitions" else "li"
        if block.kind == "cell":
            return "th" if parent and parent.info == "head" else "td"
        return _BLOCK_TAGS.get(block.kind, block.kind)

    def _inline(self, block: Block, parent: Block | None) -> str:
        html = self._spans(self._record.source.spans(block), in_link=False)
        if parent and parent.kind == "item" and (task := _TASK.match(html)):
            return f"{'☐' if task[1] == ' ' else '☑'} {html[task.end() :]}"
        # `Status: x` and `Date: y` on lines of their own are meant to stay there.
        is_fields = any(block.line < line <= block.end_line for line in self._field_lines)
        return html.replace("\n", "<br>") if is_fields else html

    def _spans(self, spans: Iterable[Span], *, in_link: bool) -> str:
        return "".join(self._span(span, in_link) for span in spans)

    def _span(self, span: Span, in_link: bool) -> str:
        if span.kind == "html":
            if span.text.startswith("<!--"):
                return ""
            return "<br>" if _LINE_BREAK.fullmatch(span.text) else f'<span class="raw">{escape(span.text)}</span>'
        is_link = span.kind in ("link", "wikilink", "image")
        inner = self._spans(span.children, in_link=in_link or is_link) if span.children else str(escape(span.text))
        if tag := _SPAN_TAGS.get(span.kind):
            return f"<{tag}>{inner}</{tag}>"
        target = escape(shortened(span.target, _LONGEST_TARGET))
        if span.kind == "image":
            inner = f'<span class="image">Image: {inner or target}</span>'
        if not is_link or in_link:
            return inner
        inner = inner or target
        if href := self._href(span):
            return f'<a href="{escape(href)}">{inner}</a>'
        return f'<span class="inert" title="{target}">{inner}</span>'

    def _href(self, span: Span) -> str | None:
        target = (span.target or span.text).strip()
        if is_live(target):
            return target
        name, _, fragment = target.partition("#")
        other = None if span.kind == "image" else self._linked(span, unquote(name.partition("?")[0]), unquote(fragment))
        if other is None:
            return None
        anchor = unicode.lower(unquote(fragment))
        return self._catalogue.record(other, anchor if any(s.anchor == anchor for s in other.sections) else None).href

    def _linked(self, span: Span, name: str, fragment: str) -> Record | None:
        """Return the record that a link leads to, if there is one."""
        record = self._record
        if not name and any(section.anchor == unicode.lower(fragment) for section in record.sections):
            return record
        path = Path(os.path.normpath(record.location.path.parent / name)) if name and span.kind == "link" else None
        lower_name = unicode.lower(name or fragment)
        # The reader has already worked out which record a link means, even if its file has since been renamed.
        for link in record.links:
            is_named = link.location.line == span.line and unicode.lower(link.target) in lower_name
            if link.path == path and (path or is_named) and (target := self._index.target(link, record)):
                return target
        if span.kind == "wikilink":
            return self._index.resolve(name, record)
        return (
            self._index.target(RecordLink("reference", name, record.location, "body", path), record) if path else None
        )
