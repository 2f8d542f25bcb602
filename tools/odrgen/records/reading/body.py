"""The part of a document that holds one record, divided at its headings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.field_names import known_name, role_of
from odrgen.records.reading.record import Role
from odrgen.text.markup.source import Block, Source, Span

_MARKED = re.compile(r"[*_`\[<&\\~{+#^|\n]")
_ATTRIBUTES = PinnedPattern(r" ?\{:? ?[#.][\w-][^{}]*\}$")
_NO_BREAK_SPACES = str.maketrans(dict.fromkeys(unicode.NO_BREAK_SPACES, " "))


class BodyPart(NamedTuple):
    """A heading, or the start of the record, and the blocks up to the next heading."""

    heading: Block | None
    title: str
    name: str | None
    """The field that the heading names."""
    role: Role | None
    blocks: list[Block]


class Body:
    def __init__(self, source: Source, blocks: Sequence[Block], first_line: int, end_line: int) -> None:
        self.source, self.blocks, self.first_line, self.end_line = source, blocks, first_line, end_line
        self.parts = [BodyPart(None, "", None, None, [])]
        for block in blocks:
            if block.kind == "heading":
                title = normalised_heading(_heading_text(source, block))
                self.parts.append(BodyPart(block, title, known_name(title), role_of(title), []))
            elif block.kind not in ("comment", "rule"):
                self.parts[-1].blocks.append(block)
        self.title_part = self._title_part()
        self.head = [self.parts[0], self.title_part] if self.title_part else self.parts[:1]
        """What stands before the first section."""

    def _title_part(self) -> BodyPart | None:
        """The first heading of the top level, else the very first, unless it is named as a section is."""
        headed = self.parts[1:]
        top = [part for part in headed if part.heading and part.heading.level == 1]
        if len(top) == 1 and top[0] is headed[0] and top[0].title.lower() not in ("status", "title"):
            return top[0]
        for part in top[:1] + headed[:1]:
            is_section = part.name or (part.role and ":" not in part.title)
            if not is_section and (part is headed[0] or not any(other.role for other in headed[: headed.index(part)])):
                return part
        return None

    def spans(self, text: str, line: int) -> tuple[Span, ...]:
        """The inline content of a piece of a block's source."""
        if not _MARKED.search(text) and ":" not in text:
            return (Span("text", text, line),)
        return self.source.spans(Block("paragraph", line, line, text))

    def plain(self, text: str, line: int = 1) -> str:
        """As a reader takes it: without markup or what is struck through."""
        return " ".join("".join(_standing(self.spans(text, line))).split())


def _standing(spans: Sequence[Span]) -> Iterator[str]:
    for span in spans:
        if span.kind not in ("strike", "html"):
            yield from _standing(span.children) if span.children else [span.text]


def normalised_heading(text: str) -> str:
    """Return a heading in NFC and with ordinary spaces, so that how it was typed does not change its anchor or role."""
    return text if text.isascii() else unicode.nfc(text).translate(_NO_BREAK_SPACES)


def _heading_text(source: Source, block: Block) -> str:
    """Return a heading without its markup or any `{#id}` attributes."""
    if not _MARKED.search(block.text):
        return block.text.strip()
    text = "".join(span.text for span in source.spans(block) if span.kind not in ("html", "image"))
    return _ATTRIBUTES.sub("", " ".join(text.split()))


def text_in(block: Block) -> str:
    """The inline source of a block and all within it, on one line."""
    kept = (inner.text for inner in block.walk() if inner.kind in ("paragraph", "cell", "term", "item"))
    return " ".join(" ".join(kept).split())


def unquoted(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with quotations and admonitions opened."""
    for block in blocks:
        if block.kind in ("quote", "admonition"):
            yield from unquoted(block.children)
        else:
            yield block
