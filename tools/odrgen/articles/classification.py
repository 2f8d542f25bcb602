"""Stage 3: classifies a document as an article, made of units, components and inline attributes."""

from collections.abc import Mapping, Sequence

from odrgen.articles.article_checks import invalid_metadata_keys
from odrgen.articles.article_model import Article, ArticleType, Component, Inline, Metadata, Unit
from odrgen.articles.article_types import TYPE_KEYS, declared_type, inferred_type, text_entry
from odrgen.articles.unit_types import unit_type
from odrgen.base.codes.front_codes import ArticleCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.text.markup.enrichment import Enriched
from odrgen.text.markup.source import Block, Source, Span
from odrgen.text.markup.spans import INLINE_KINDS

COMPONENT_DEPTH, INLINE_DEPTH = 48, 16

_DESCRIPTION_KEYS = ("description", "summary", "abstract", "shortdesc")


def classify(enriched: Enriched, problems: Problems) -> Article:
    """Build the article for an enriched document. Its type comes from the metadata, or else from its units."""
    source, metadata = enriched.source, dict(enriched.metadata)
    components = [_component(block, source, problems) for block in source.blocks]
    heading = _take_title(components)
    units = tuple(map(_unit, _split(components)))
    declared = text_entry(metadata, TYPE_KEYS)
    known_type = declared_type(declared[1]) if declared else None
    description = text_entry(metadata, _DESCRIPTION_KEYS)
    invalid_keys = invalid_metadata_keys(metadata)
    return Article(
        type=known_type or _type_of_units(enriched.title or "", units, metadata, declared is not None),
        type_from="metadata" if known_type else "units",
        title=enriched.title or None,
        description=description[1] if description else None,
        metadata=Metadata.model_validate({key: value for key, value in metadata.items() if key not in invalid_keys}),
        unknown_metadata={key: metadata[key] for key in invalid_keys},
        front_matter="\n".join(source.text.split("\n")[: source.front_matter_end]),
        heading=heading,
        units=units,
    )


def _type_of_units(title: str, units: Sequence[Unit], metadata: Mapping[str, object], is_declared: bool) -> ArticleType:
    """Infer an article's type from its units.

    An article that declares an unrecognised type is `unknown` where it would otherwise default to `topic`.
    """
    inferred = inferred_type(title, units, metadata)
    return "unknown" if is_declared and inferred == "topic" else inferred


def _take_title(components: list[Component]) -> Component | None:
    """Remove and return the first heading, if it is of level 1."""
    first = next((index for index, part in enumerate(components) if part.type == "heading"), None)
    return components.pop(first) if first is not None and components[first].level == 1 else None


def _opens_unit(part: Component) -> bool:
    return part.type == "heading" and part.level <= 2


def _split(components: Sequence[Component]) -> list[list[Component]]:
    """Split components into groups, starting a new group at each heading of level 1 or 2."""
    groups: list[list[Component]] = []
    for part in components:
        if not groups or _opens_unit(part):
            groups.append([])
        groups[-1].append(part)
    return groups


def _unit(group: Sequence[Component]) -> Unit:
    parts = tuple(group)
    title = parts[0].text if _opens_unit(parts[0]) else None
    end_line = max(part.end_line for part in parts)
    return Unit(type=unit_type(title, parts), title=title, line=parts[0].line, end_line=end_line, components=parts)


def _component(block: Block, source: Source, problems: Problems, depth: int = 1) -> Component:
    """Convert a block to a component. Blocks nested too deeply are flattened to text, with a warning."""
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
        children=tuple(_component(child, source, problems, depth + 1) for child in block.children),
    )


def _inline(span: Span, depth: int = 1) -> Inline:
    """Convert a span to an inline attribute. Spans nested too deeply are flattened to text."""
    if depth >= INLINE_DEPTH and span.children:
        return Inline(type="unknown", text=span.text, line=span.line, target=span.target)
    children = tuple(_inline(child, depth + 1) for child in span.children)
    return Inline(type=span.kind, text=span.text, line=span.line, target=span.target, children=children)
