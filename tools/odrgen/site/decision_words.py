"""Finds the words in which a record states its decision, to quote them and to link to them."""

from collections.abc import Iterator

from odrgen.records.reading.record import Record, Section
from odrgen.site.linked_words import abridged
from odrgen.text.markup.source import Block

_LONGEST_QUOTE = 320


def summary_of(record: Record) -> str:
    """Return a record's description, or else the first words of its decision."""
    return abridged(record.description or _of_decision(record)[1])


def words_behind(record: Record, anchor: str | None) -> tuple[str | None, str]:
    """Return the anchor and the first words of the section that gives the reason for a declaration.

    That is the declaration's own section if it has any words, or else the record's decision.
    """
    own = next((section for section in record.sections if section.anchor == anchor), None)
    words = _opening(record, own) if own and own is not record.sections[0] else ""
    if not words:
        decision, words = _of_decision(record)
        anchor = decision if words else anchor
    return anchor, abridged(words, _LONGEST_QUOTE)


def _of_decision(record: Record) -> tuple[str | None, str]:
    openings = ((s.anchor, _opening(record, s)) for s in record.sections if s.role == "decision")
    return next((pair for pair in openings if pair[1]), (None, ""))


def _opening(record: Record, section: Section) -> str:
    """Return a section's first paragraph or list. A paragraph that ends in a colon takes what follows with it."""
    if section.run_in:
        line = section.location.line or 1
        return record.source.plain(Block("paragraph", line, line, section.text.partition("\n\n")[0])).strip()
    words = ""
    for block in _blocks(record, section):
        texts = (record.source.plain(inner).strip() for inner in block.walk() if _is_wording(record, inner))
        words = f"{words} {'; '.join(text.rstrip('.;,') if block.kind == 'list' else text for text in texts)}".strip()
        words = words.replace(":; ", ": ")
        if words and not words.endswith(":"):
            break
    return words


def _blocks(record: Record, section: Section) -> Iterator[Block]:
    for block in record.source.blocks:
        if (section.location.line or 0) < block.line <= record.end_line:
            if block.kind == "heading":
                return
            if block.kind != "table":
                yield block


def _is_wording(record: Record, block: Block) -> bool:
    spans = record.source.spans(block) if block.kind == "paragraph" else ()
    return any(span.kind not in ("image", "html") and span.text.strip() for span in spans)
