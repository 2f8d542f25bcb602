"""What every adapter's inline parser shares: building nested spans, bare addresses, and parsing on demand."""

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
    """`Source.spans`, from a parser of inline content. Each block is parsed once."""
    parsed: dict[Block, Spans] = {}

    def spans(block: Block) -> Spans:
        if not block.text:
            return ()
        if block.kind not in INLINE_KINDS or len(block.text) > INLINE_LIMIT:
            kind: SpanKind = "code" if block.kind == "code" else "unknown"
            return () if block.kind in ("comment", "directive", "html") else (Span(kind, block.text, block.line),)
        found = parsed.get(block)
        if found is None:
            found = parsed[block] = parse(block)
        return found

    return spans


def visible(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans if span.kind != "html")


def trim_address(address: str) -> str:
    """A bare address without the punctuation of the sentence around it."""
    end, surplus = len(address), address.count(")") - address.count("(")
    while address[end - 1] in ".,;:!?'*_~]" or (address[end - 1] == ")" and surplus > 0):
        surplus -= address[end - 1] == ")"
        end -= 1
    return address[:end]


class SpanBuilder:
    """Takes inline content in reading order. Whatever is left open is closed, and stray closings are ignored."""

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
        """Text of any number of lines, in which a bare web address is a link."""
        for index, line in enumerate(text.split("\n")):
            if index:
                self.newline()
            done = 0
            if "://" in line and all(span.kind != "link" for span, _ in self._open):
                for found in _ADDRESS.finditer(line):
                    address = trim_address(found[0])
                    self.add("text", line[done : found.start()])
                    self.add("link", address, address)
                    done = found.start() + len(address)
            self.add("text", line[done:])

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
    """Gives each match to `take`, and what lies between them to the builder as prose."""
    done = 0
    for found in pattern.finditer(text):
        builder.prose(text[done : found.start()])
        line = builder.line
        take(found)
        builder.line, done = line + found[0].count("\n"), found.end()
    builder.prose(text[done:])
