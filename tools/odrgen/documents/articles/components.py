"""Blocks and spans as components and inline attributes."""

from odrgen.diagnostics import Location, Problems
from odrgen.diagnostics.codes.articles import ArticleCode
from odrgen.documents.articles.model import Component, Inline
from odrgen.documents.markup.spans import INLINE_KINDS
from odrgen.documents.source import Block, Source, Span

COMPONENT_DEPTH, INLINE_DEPTH = 48, 16


def component(block: Block, source: Source, problems: Problems, depth: int = 1) -> Component:
    end_line = max(block.line, block.end_line)
    if depth >= COMPONENT_DEPTH and block.children:
        message = f"blocks are nested more than {COMPONENT_DEPTH} deep"
        problems.warn(ArticleCode.TOO_DEEP, message, Location(source.path, block.line), "Flatten the structure.")
        text = "\n".join(part.text for part in block.walk() if part.text)
        return Component(type="unknown", line=block.line, end_line=end_line, text=text)
    spans = source.spans(block) if block.kind in INLINE_KINDS else ()
    return Component(
        type=block.kind,
        line=block.line,
        end_line=end_line,
        text="".join(span.text for span in spans if span.kind != "html") if spans else block.text,
        level=block.level,
        info=block.info,
        inlines=tuple(map(_inline, spans)),
        children=tuple(component(child, source, problems, depth + 1) for child in block.children),
    )


def walk(components: tuple[Component, ...]) -> list[Component]:
    """Components and all that they hold, in reading order."""
    return [found for each in components for found in (each, *walk(each.children))]


def _inline(span: Span, depth: int = 1) -> Inline:
    if depth >= INLINE_DEPTH and span.children:
        return Inline(type="unknown", text=span.text, line=span.line, target=span.target)
    children = tuple(_inline(child, depth + 1) for child in span.children)
    return Inline(type=span.kind, text=span.text, line=span.line, target=span.target, children=children)
