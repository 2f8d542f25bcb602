"""Helpers for the adapters' inline parsers: building nested spans, finding bare URLs, and parsing on demand."""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.markup_limits import INLINE_LIMIT, NESTING_LIMIT
from odrgen.text.markup.source import Block, Span, SpanKind

Spans: TypeAlias = tuple[Span, ...]
INLINE_KINDS = frozenset({"heading", "paragraph", "cell", "term"})
_ADDRESS = PinnedPattern(r"\bhttps?://[^\s<>\"]+")


def on_demand(parse: Callable[[Block], Spans]) -> Callable[[Block], Spans]:
    """Return a `Source.spans` that runs an inline parser on each block once, when it is first asked for."""
    parsed: dict[Block, Spans] = {}

    def spans(block: Block) -> Spans:
        if not block.text:
            return ()
        if block.kind not in INLINE_KINDS or len(block.text) > INLINE_LIMIT:
            kind: SpanKind = "code" if block.kind == "code" else "unknown"
            return () if block.kind in ("comment", "directive", "html") else (Span(kind, block.text, block.line),)
        block_spans = parsed.get(block)
        if block_spans is None:
            block_spans = parsed[block] = parse(block)
        return block_spans

    return spans


def visible(spans: Iterable[Span]) -> str:
    """Return the text of some spans without raw HTML."""
    return "".join(span.text for span in spans if span.kind != "html")


def trim_address(address: str) -> str:
    """Return a bare URL without the punctuation of the sentence around it."""
    end, surplus = len(address), address.count(")") - address.count("(")
    while address[end - 1] in ".,;:!?'*_~]" or (address[end - 1] == ")" and surplus > 0):
        surplus -= address[end - 1] == ")"
        end -= 1
    return address[:end]


class SpanBuilder:
    """Builds nested spans from inline content in reading order.

    Whatever is left open is closed, and stray closings are ignored.
    """

    def __init__(self, line: int) -> None:
        self.line = line
        self._spans: list[Span] = []
        self._open: list[tuple[Span, list[Span]]] = []

    def add(self, kind: SpanKind, text: str, target: str = "") -> None:
        if kind == "text" and self._spans and self._spans[-1].kind == "text":
            self._spans[-1] = Span(kind, self._spans[-1].text + text, self._spans[-1].line)
        elif text or target:
            self._spans.append(Span(kind, text, self.line, target))

    def newline(self) -> None:
        self.add("break", "\n")
        self.line += 1

    def prose(self, text: str) -> None:
        """Add text of any number of lines, in which each bare URL becomes a link."""
        for index, line in enumerate(text.split("\n")):
            if index:
                self.newline()
            offset = 0
            if "://" in line and all(span.kind != "link" for span, _ in self._open):
                for match in _ADDRESS.finditer(line):
                    address = trim_address(match[0])
                    self.add("text", line[offset : match.start()])
                    self.add("link", address, address)
                    offset = match.start() + len(address)
            self.add("text", line[offset:])

    def open(self, kind: SpanKind, target: str = "") -> None:
        if len(self._open) < NESTING_LIMIT:
            self._open.append((Span(kind, "", self.line, target), self._spans))
            self._spans = []

    def close(self, kind: SpanKind) -> None:
        if any(span.kind == kind for span, _ in self._open):
            while self._close_innermost() != kind:
                pass

    def finish(self) -> Spans:
        while self._open:
            self._close_innermost()
        return tuple(self._spans)

    def _close_innermost(self) -> SpanKind:
        children = tuple(self._spans)
        span, self._spans = self._open.pop()
        self._spans.append(Span(span.kind, visible(children), span.line, span.target, children))
        return span.kind


def scan(builder: SpanBuilder, text: str, pattern: PinnedPattern, take: Callable[[re.Match[str]], None]) -> None:
    """Pass each match of a pattern to `take`, and add the text between the matches to the builder as prose."""
    offset = 0
    for match in pattern.finditer(text):
        builder.prose(text[offset : match.start()])
        line = builder.line
        take(match)
        builder.line, offset = line + match[0].count("\n"), match.end()
    builder.prose(text[offset:])
