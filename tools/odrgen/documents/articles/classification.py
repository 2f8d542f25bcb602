"""Stage 3: a document as an article of units, of components, of inline attributes."""

from collections.abc import Mapping, Sequence

from odrgen.diagnostics import Problems
from odrgen.documents.articles.article_types import TYPE_KEYS, declared_type, inferred_type, text_entry
from odrgen.documents.articles.components import component
from odrgen.documents.articles.model import Article, ArticleType, Component, Metadata, Unit
from odrgen.documents.articles.unit_types import unit_type
from odrgen.documents.articles.validation import misfits
from odrgen.documents.enrichment import Enriched

_DESCRIPTION_KEYS = ("description", "summary", "abstract", "shortdesc")


def classify(enriched: Enriched, problems: Problems) -> Article:
    source, metadata = enriched.source, dict(enriched.metadata)
    components = [component(block, source, problems) for block in source.blocks]
    heading = _take_title(components)
    units = tuple(map(_unit, _split(components)))
    declared = text_entry(metadata, TYPE_KEYS)
    known = declared_type(declared[1]) if declared else None
    description = text_entry(metadata, _DESCRIPTION_KEYS)
    unfit = misfits(metadata)
    return Article(
        type=known or _type_of_units(enriched.title or "", units, metadata, declared is not None),
        type_from="metadata" if known else "units",
        title=enriched.title or None,
        description=description[1] if description else None,
        metadata=Metadata.model_validate({key: value for key, value in metadata.items() if key not in unfit}),
        unknown_metadata={key: metadata[key] for key in unfit},
        front_matter="\n".join(source.text.split("\n")[: source.front_matter_end]),
        heading=heading,
        units=units,
    )


def _type_of_units(title: str, units: Sequence[Unit], metadata: Mapping[str, object], declared: bool) -> ArticleType:
    """An article that calls itself something else is not passed off as a plain topic."""
    inferred = inferred_type(title, units, metadata)
    return "unknown" if declared and inferred == "topic" else inferred


def _take_title(components: list[Component]) -> Component | None:
    first = next((index for index, part in enumerate(components) if part.type == "heading"), None)
    return components.pop(first) if first is not None and components[first].level == 1 else None


def _opens_unit(part: Component) -> bool:
    return part.type == "heading" and part.level <= 2


def _split(components: Sequence[Component]) -> list[list[Component]]:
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
