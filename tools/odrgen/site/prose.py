"""Renders a record's text as HTML. Every tag is written here, and all of the record's own text is escaped."""

import os
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup, escape

from odrgen.base import unicode
from odrgen.base.diagnostics import shortened
from odrgen.records.reading.body import HEADING_ATTRIBUTES
from odrgen.records.reading.record import Record, RecordLink
from odrgen.site.addresses import is_live, section_id
from odrgen.site.catalogue import Catalogue
from odrgen.site.declaration_rows import DeclarationRow, DeclarationRows
from odrgen.site.folds import FOLD_TAG, Fold, find_folds
from odrgen.site.heading_ids import anchor_named, without_attributes
from odrgen.site.pictures import Pictures
from odrgen.site.renderer import counted_length, rendered
from odrgen.text.markup.source import Block, Span

_SPAN_TAGS = {"emphasis": "em", "strong": "strong", "strike": "del", "code": "code"}
_BLOCK_TAGS = {"quote": "blockquote", "definitions": "dl", "term": "dt", "paragraph": "p", "row": "tr"}
_LONGEST_PIECE, _LONGEST_TARGET, _OPENING_BLOCKS = 200_000, 120, 10
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
# The element that a pair of tags within a line becomes. A cell of a Markdown table has no other way to hold blocks.
_PAIRED_TAGS = {name: name for name in ("sub", "sup", "small")}
_PAIRED_TAGS |= dict.fromkeys(("span", "font", "u", "ins", "mark", "abbr"), "span")
_PAIRED_TAGS |= dict.fromkeys(("p", "div", "center"), 'span class="line"')
_PAIRED_TAGS |= {"ul": 'span class="list"', "ol": 'span class="list ordered"', "li": 'span class="list-item"'}
_PAIRED_TAG = re.compile(rf"<(/?)({'|'.join(_PAIRED_TAGS)})(?:\s[^<>]*)?>")
_ANCHOR_TAG = re.compile(r"<a\s[^<>]*>", re.IGNORECASE)
# Tags that only lay out the blocks between them, which Markdown keeps apart from those blocks.
_LAYOUT_TAGS = re.compile(
    r"(?:\s*</?(?:a|br|center|details|div|figure|p|picture|section|source|span|summary)(?:[\s/][^<>]*)?>)+\s*", re.I
)
_HOLDS_FOLDS = ("item", "quote", "admonition")
_MERMAID = re.compile(r"\{?mermaid\b", re.IGNORECASE)
_TASK = re.compile(r"\[([ xX])\] ")


class Prose:
    """Renders one record, turning its links to other records into links to their pages."""

    def __init__(self, record: Record, catalogue: Catalogue, pictures: Pictures, rows: DeclarationRows) -> None:
        self._record, self._index, self._catalogue, self._pictures = (
            record,
            catalogue.records.index,
            catalogue,
            pictures,
        )
        self._declarations = {block.location.line: rows.of(record, block) for block in record.blocks}
        self._field_lines = {field.line for field in record.fields if field.style == "line"}
        first, last = (record.location.line or 1, record.end_line) if record.in_log else (1, None)
        self._blocks = [b for b in record.source.blocks if first <= b.line and (last is None or b.line <= last)]
        headings = [block for block in self._blocks if block.kind == "heading"]
        is_titled = headings and (record.in_log or record.title in " ".join(record.source.plain(headings[0]).split()))
        self._title = headings.pop(0) if is_titled else None
        self._top = min((heading.level for heading in headings), default=1)
        self._echoes = {block.line for block in self._echoing_header()}
        self._anchors = dict(zip(map(id, self._blocks), self._section_anchors(), strict=True))
        self._folds = find_folds(record.source, self._blocks)
        self._open_folds: list[Fold] = []

    def blocks(self) -> list[Markup]:
        """Return the record as pieces of HTML. Each is well formed, so a page may end after any of them."""
        return list(map(Markup, self._sequence(self._blocks, None)))

    def passages(self) -> list[tuple[str, str]]:
        """Return the id of each section with its words, as a reader sees them. What precedes the first has no id."""
        sections: list[tuple[str, list[str]]] = [("", [])]
        for block in self._blocks:
            if anchors := self._anchors[id(block)]:
                sections.append((anchors[0], []))
            if block is not self._title:
                sections[-1][1].extend(map(self._words, block.walk()))
        return [(anchor, text) for anchor, texts in sections if (text := " ".join(" ".join(texts).split()))]

    def contents(self) -> list[tuple[str, str]]:
        """Return the id and text of each top-level heading."""
        title = self._title.line if self._title else None
        main = (s for s in self._record.sections if s.level == self._top and s.anchor and s.location.line != title)
        return [(section_id(s.anchor), s.heading) for s in main if s.location.line not in self._echoes]

    def _echoing_header(self) -> Iterator[Block]:
        """Yield a line of date and a section of status that say no more than the top of the page does."""
        record = self._record
        if record.source.markup == "html":  # Its blocks may share a line.
            return
        blocks = [b for b in self._blocks[:_OPENING_BLOCKS] if b is not self._title and b.kind != "comment"]
        texts = [unicode.lower(block.text.replace("*", "")).strip(" .\n") for block in blocks]
        if texts[:1] == [f"date: {record.date}"]:
            yield blocks[0]
        status = ["status", self._catalogue.standings[record.location].status]
        for at, (heading, body, after) in enumerate(zip(blocks, blocks[1:], blocks[2:], strict=False)):
            is_section = heading.kind == after.kind == "heading" and after.level <= heading.level
            if is_section and body.kind == "paragraph" and texts[at : at + 2] == status:
                yield from (heading, body)

    def _rows(self, block: Block) -> list[DeclarationRow]:
        return self._declarations.get(block.line, []) if block.kind == "code" else []

    def _words(self, block: Block) -> str:
        if rows := self._rows(block):
            return " ".join(f"{row.term.label}: {row.wording}" for row in rows)
        text = self._record.source.plain(block)
        return HEADING_ATTRIBUTES.sub("", text) + ":" if block.kind == "heading" else text

    def _sequence(self, blocks: Sequence[Block], parent: Block | None) -> Iterator[str]:
        """Yield the HTML of neighbouring blocks, with those of one `<details>` as one piece."""
        folds = self._folds if parent is None or parent.kind in _HOLDS_FOLDS else ()
        position = 0
        while position < len(blocks):
            block = blocks[position]
            if fold := next((fold for fold in folds if fold.holds(block) and fold not in self._open_folds), None):
                inside = list(takewhile(fold.holds, blocks[position:]))
                yield from self._folded(fold, inside, parent)
                position += len(inside)
            else:
                yield from [self._block(block, parent)] if parent else self._pieces(block, self._anchor_spans(block))
                position += 1

    def _folded(self, fold: Fold, blocks: list[Block], parent: Block | None) -> list[str]:
        """Return a `<details>` element, or its blocks unfolded if they are only a summary or too long for a page."""
        worded = (block for block in blocks if block.kind in ("paragraph", "heading"))
        summary = next((block for block in worded if block.line in fold.summary_lines), None)
        label = self._anchor_spans(summary) + self._inline(summary, parent) if summary else "Details"
        self._open_folds.append(fold)
        pieces = list(self._sequence([block for block in blocks if block is not summary], parent))
        self._open_folds.pop()
        if not 0 < sum(map(counted_length, pieces)) <= _LONGEST_PIECE:
            return [f"<p>{label}</p>" if summary else "", *pieces]
        return [f'<details class="fold"{" open" * fold.is_open}><summary>{label}</summary>{"".join(pieces)}</details>']

    def _pieces(self, block: Block, anchors: str = "") -> list[str]:
        """Return a block's HTML, halving a table, list or listing until each piece fits on a page."""
        html = anchors + self._block(block, None)
        if counted_length(html) <= _LONGEST_PIECE or self._rows(block):
            return [html]
        if middle := len(block.children) // 2:
            rest = block._replace(children=block.children[middle:], start=block.start + middle)
            halves = block._replace(children=block.children[:middle]), rest
        elif block.kind in ("code", "html", "unknown") and block.text[1:]:
            middle = block.text.rfind("\n", len(block.text) // 4, len(block.text) // 2) + 1 or len(block.text) // 2
            # Half of a diagram is only text.
            half = block._replace(info="") if _MERMAID.match(block.info) else block
            halves = half._replace(text=block.text[:middle]), half._replace(text=block.text[middle:])
        else:
            return [html]
        return [*self._pieces(halves[0], anchors), *self._pieces(halves[1])]

    def _anchor_spans(self, block: Block) -> str:
        return "".join(f'<span id="{escape(anchor)}"></span>' for anchor in self._anchors.get(id(block), ()))

    def _section_anchors(self) -> Iterator[list[str]]:
        """Yield for each block the ids of the sections that start in it. HTML blocks may share a line."""
        pending = deque(section for section in self._record.sections if section.anchor)
        for block, following in zip_longest(self._blocks, self._blocks[1:]):
            is_line_shared = following is not None and following.line == block.end_line
            due: list[str] = []
            while pending and (pending[0].location.line or 0) <= block.end_line:
                if is_line_shared and (due or block.kind != "heading"):
                    break
                due.append(pending.popleft().anchor)
            yield list(map(section_id, due))

    def _block(self, block: Block, parent: Block | None) -> str:
        if block is self._title or block.kind == "comment" or (not parent and block.line in self._echoes):
            return ""
        if block.kind == "rule":
            return "<hr>"
        if block.kind == "code":
            return self._code(block)
        inner = "".join(self._sequence(block.children, block))
        if block.kind in ("html", "unknown", "directive"):
            raw = "" if block.info == "attributes" or _LAYOUT_TAGS.fullmatch(block.text) else block.text
            return inner or (f'<pre class="raw">{escape(raw)}</pre>' if raw.strip() else "")
        inner = (self._inline(block, parent) if block.text else "") + inner
        if block.kind == "admonition":
            return f'<aside class="note"><b>{escape(block.info)}</b>{inner}</aside>'
        tag = self._tag(block, parent)
        start = f' start="{block.start}"' if tag == "ol" and block.start != 1 else ""
        element = f"<{tag}{start}>{inner}</{tag}>"
        return f'<div class="scroll" tabindex="0">{element}</div>' if block.kind == "table" else element

    def _code(self, block: Block) -> str:
        """Return a listing. Declarations and Mermaid are shown as what they mean, with the listing folded below."""
        listing = f'<pre data-info="{escape(block.info)}" tabindex="0"><code>{escape(block.text.rstrip())}</code></pre>'
        if rows := self._rows(block):
            shown = rendered("declarations", rows=rows)
        elif _MERMAID.match(block.info) and (diagram := self._pictures.diagram(self._record, block)):
            source, width = diagram
            shown = f'<p><img src="{source}" width="{width}" alt="A diagram, whose source follows"></p>'
        else:
            return listing
        return f'{shown}<details class="source"><summary>Source</summary>{listing}</details>'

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
        spans = self._record.source.spans(block)
        html = self._spans(without_attributes(spans) if block.kind == "heading" else spans, in_link=False)
        if parent and parent.kind == "item" and (task := _TASK.match(html)):
            return f"{'☐' if task[1] == ' ' else '☑'} {html[task.end() :]}"
        # `Status: x` and `Date: y` on lines of their own are meant to stay there.
        is_fields = any(block.line < line <= block.end_line for line in self._field_lines)
        return html.replace("\n", "<br>") if is_fields else html

    def _spans(self, spans: Sequence[Span], *, in_link: bool) -> str:
        pieces = [self._span(span, in_link) for span in spans]
        opened: dict[str, list[int]] = defaultdict(list)
        for position, span in enumerate(spans):
            if span.kind != "html" or not (tag := _PAIRED_TAG.fullmatch(span.text.lower())):
                continue
            if not tag[1]:
                opened[tag[2]].append(position)
            elif opened[tag[2]]:
                # Only a pair is markup. A lone tag is more likely a placeholder, and stays as text.
                element = _PAIRED_TAGS[tag[2]]
                pieces[opened[tag[2]].pop()], pieces[position] = f"<{element}>", f"</{element.split()[0]}>"
        return "".join(pieces)

    def _span(self, span: Span, in_link: bool) -> str:
        if span.kind == "html":
            if span.text.startswith("<!--") or FOLD_TAG.fullmatch(span.text) or _ANCHOR_TAG.fullmatch(span.text):
                return ""
            return "<br>" if _LINE_BREAK.fullmatch(span.text) else f'<span class="raw">{escape(span.text)}</span>'
        is_link = span.kind in ("link", "wikilink", "image")
        inner = self._spans(span.children, in_link=in_link or is_link) if span.children else str(escape(span.text))
        if tag := _SPAN_TAGS.get(span.kind):
            return f"<{tag}>{inner}</{tag}>"
        target = escape(shortened(span.target, _LONGEST_TARGET))
        if span.kind == "image":
            if source := self._pictures.image(self._record, span):
                return f'<img src="{escape(source)}" alt="{escape(span.text)}">'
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
        return self._catalogue.record(other, anchor_named(other, unquote(fragment))).href if other else None

    def _linked(self, span: Span, name: str, fragment: str) -> Record | None:
        """Return the record that a link leads to, if there is one."""
        record = self._record
        if not name and anchor_named(record, fragment) is not None:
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
