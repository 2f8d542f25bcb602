"""Finds the `<details>` elements of a record. The parsers keep their content as ordinary blocks, without the tags."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from odrgen.text.markup.source import Block, Source

FOLD_TAG = re.compile(r"<(/?)(details|summary)(\s[^<>]*)?>", re.IGNORECASE)
_OPEN = re.compile(r"\sopen\b", re.IGNORECASE)


class Fold(NamedTuple):
    """One `<details>` element, by the lines of its tags."""

    line: int
    end_line: int
    summary_lines: range
    is_open: bool

    def holds(self, block: Block) -> bool:
        return self.line <= block.line and block.end_line <= self.end_line


def find_folds(source: Source, blocks: Sequence[Block]) -> list[Fold]:
    """Return the folds among some blocks, in the order in which they open. One that is never closed is left out."""
    if source.markup not in ("markdown", "html") or not FOLD_TAG.search(source.text):
        return []
    folds: list[Fold] = []
    unclosed: list[Fold] = []
    for line, tag in _tags(source, blocks):
        is_closing, name = bool(tag[1]), tag[2].lower()
        if name == "details" and not is_closing:
            unclosed.append(Fold(line, line, range(0), bool(_OPEN.search(tag[3] or ""))))
        elif name == "details" and unclosed:
            folds.append(unclosed.pop()._replace(end_line=line))
        elif unclosed:
            first = unclosed[-1].summary_lines.start if is_closing else line
            unclosed[-1] = unclosed[-1]._replace(summary_lines=range(first or line, line + 1))
    return sorted(folds, key=lambda fold: (fold.line, -fold.end_line))


def _tags(source: Source, blocks: Sequence[Block]) -> list[tuple[int, re.Match[str]]]:
    """Return each tag with its line, leaving out those that are examples in code, or in a comment."""
    lines, tags = source.text.split("\n"), []
    for block in (inner for outer in blocks for inner in outer.walk() if inner.text):
        is_markdown = source.markup == "markdown" and block.info != "html" and block.kind != "html"
        if is_markdown or block.kind == "comment":
            lines[block.line - 1 : block.end_line] = [""] * len(lines[block.line - 1 : block.end_line])
            raw = (span for span in source.spans(block) if span.kind == "html")
            tags += [(span.line, tag) for span in raw if (tag := FOLD_TAG.fullmatch(span.text))]
    tags += [(number, tag) for number, line in enumerate(lines, 1) for tag in FOLD_TAG.finditer(line)]
    return sorted(tags, key=lambda pair: pair[0])
