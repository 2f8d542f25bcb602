"""The body of a record: the part of a document that holds it, divided at its headings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.field_names import known_name, role_of
from odrgen.records.reading.record import Role
from odrgen.text.markup.header_block import HeaderEntry, header_entries
from odrgen.text.markup.source import Block, Source, Span

HEADING_ATTRIBUTES = PinnedPattern(r" ?\{:? ?[#.][\w-][^{}]*\}$")

_MARKED = re.compile(r"[*_`\[<&\\~{+#^|\n]")
_FIRST_SECTIONS = ("abstract", "introduction", "summary", "overview", "preamble", "rationale", "specification")
_OPENS_WITH_ID = re.compile(r"\W*[A-Za-z]+[-_ #]*[0-9]")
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
    """The blocks of one record, as parts that each start at a heading."""

    def __init__(self, source: Source, blocks: Sequence[Block], first_line: int, end_line: int) -> None:
        self.source, self.blocks, self.first_line, self.end_line = source, blocks, first_line, end_line
        self.parts = [BodyPart(None, "", None, None, [])]
        first = next((block for block in blocks if block.kind != "comment"), None)
        self.header = _header(source, first) if first else []
        """The entries of the mail-style header block that it opens with, if any. That block is in no part."""
        self.text_line = first.end_line + 1 if first and self.header else first_line
        """The first line after any header block."""
        for block in blocks:
            if block.kind == "heading":
                title = normalised_heading(_heading_text(source, block))
                self.parts.append(BodyPart(block, title, known_name(title), role_of(title), []))
            elif block.kind not in ("comment", "rule") and block.line >= self.text_line:
                self.parts[-1].blocks.append(block)
        self.title_part = self._title_part()
        self.head = [self.parts[0], self.title_part] if self.title_part else self.parts[:1]
        """The parts before the first section."""

    def _title_part(self) -> BodyPart | None:
        """Return the part whose heading is the title.

        That is the first heading of the top level, else the very first, unless it has a section's name.
        """
        headed = self.parts[1:]
        top = [part for part in headed if part.heading and part.heading.level == 1]
        if self.header and headed and not self._repeats_header(headed[0], is_alone=top == headed[:1]):
            return None
        if len(top) == 1 and top[0] is headed[0] and top[0].title.lower() not in ("status", "title"):
            return top[0]
        for part in top[:1] + headed[:1]:
            is_section = part.name or (part.role and ":" not in part.title)
            if not is_section and (part is headed[0] or not any(other.role for other in headed[: headed.index(part)])):
                return part
        return None

    def _repeats_header(self, part: BodyPart, *, is_alone: bool) -> bool:
        """Return whether the first heading after a header block, which has the title, is a title too and no section."""
        title = next(entry.value for entry in self.header if entry.name.lower() == "title")
        if part.title.lower() in _FIRST_SECTIONS or part.role:
            return False
        return is_alone or title == part.title or bool(_OPENS_WITH_ID.match(part.title) and title in part.title)

    def spans(self, text: str, line: int) -> tuple[Span, ...]:
        """Parse a piece of a block's source as inline content."""
        if not _MARKED.search(text) and ":" not in text:
            return (Span("text", text, line),)
        return self.source.spans(Block("paragraph", line, line, text))

    def plain(self, text: str, line: int = 1) -> str:
        """Return a piece of source as a reader takes it: without markup or struck-through text."""
        return " ".join("".join(_visible_texts(self.spans(text, line))).split())


def _header(source: Source, block: Block) -> list[HeaderEntry]:
    """Return the entries of a header block, which may be set as code. Lines that hold the sections too are not one."""
    if block.kind not in ("paragraph", "code") or ":" not in block.text:
        return []
    text = block.text.strip("\n")
    opening, lines = text.partition("\n")[0].strip(), source.text.split("\n", block.line)
    entries = header_entries(text, block.line + (opening not in lines[block.line - 1]))
    roles = {role_of(entry.name) for entry in entries if entry.name.lower() != "resolution"}
    return [] if roles & {"context", "decision"} else entries


def _visible_texts(spans: Sequence[Span]) -> Iterator[str]:
    for span in spans:
        if span.kind not in ("strike", "html"):
            yield from _visible_texts(span.children) if span.children else [span.text]


def normalised_heading(text: str) -> str:
    """Return a heading in NFC and with ordinary spaces, so that how it was typed does not change its anchor or role."""
    return text if text.isascii() else unicode.nfc(text).translate(_NO_BREAK_SPACES)


def _heading_text(source: Source, block: Block) -> str:
    """Return a heading without its markup or any `{#id}` attributes."""
    if not _MARKED.search(block.text):
        return block.text.strip()
    text = "".join(span.text for span in source.spans(block) if span.kind not in ("html", "image"))
    return HEADING_ATTRIBUTES.sub("", " ".join(text.split()))


def text_in(block: Block) -> str:
    """Return the inline source of a block and its descendants, on one line."""
    texts = (inner.text for inner in block.walk() if inner.kind in ("paragraph", "cell", "term", "item"))
    return " ".join(" ".join(texts).split())


def unquoted(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield the blocks, with each quotation and admonition replaced by its content."""
    for block in blocks:
        if block.kind in ("quote", "admonition"):
            yield from unquoted(block.children)
        else:
            yield block
