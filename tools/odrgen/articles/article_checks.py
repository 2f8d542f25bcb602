"""Stage 4: validates an article against the published model and the sections that its type requires."""

from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from odrgen.articles.article_model import Article, ArticleType, Metadata, UnitType, walk
from odrgen.articles.article_types import TYPE_KEYS, TYPE_NAMES, text_entry
from odrgen.articles.unit_types import named_sections
from odrgen.base.codes.front_codes import ArticleCode
from odrgen.base.diagnostics import Diagnostic, Location, did_you_mean
from odrgen.text.markup.source import Source

_REQUIRED_SECTIONS: dict[ArticleType, tuple[UnitType, ...]] = {
    "decision": ("context", "decision", "consequences"),
    "how-to": ("procedure",),
    "reference": ("reference",),
    "glossary": ("glossary",),
    "troubleshooting": ("problem", "solution"),
}


def invalid_metadata_keys(metadata: Mapping[str, object]) -> list[str]:
    """Return the metadata keys whose values the model rejects. The rest of an article is validated as it is built."""
    try:
        Metadata.model_validate(metadata)
    except ValidationError as error:
        return list(dict.fromkeys(str(detail["loc"][0]) for detail in error.errors()))
    return []


def validate(article: Article, source: Source) -> tuple[Diagnostic, ...]:
    """Return a warning for invalid metadata, an unknown type, an empty article and each missing section."""
    return tuple(
        Diagnostic(code, message, Location(source.path, line), remedy, "warning")
        for code, message, line, remedy in _faults(article, source)
    )


def missing_sections(article: Article) -> list[UnitType]:
    """Return the sections that an article's type requires and that it has neither by heading nor by content."""
    present = named_sections(article.units) | {unit.type for unit in article.units}
    parts = [part for unit in article.units for part in walk(unit.components)]
    if any(part.type in ("table", "definitions") for part in parts):
        present |= {"reference", "glossary"}
    if any(part.type == "list" and part.info == "ordered" for part in parts):
        present.add("procedure")
    if sum(part.type == "heading" for part in parts) > 1:  # A heading for each entry.
        present |= {"reference", "glossary"}
    return [kind for kind in _REQUIRED_SECTIONS.get(article.type, ()) if kind not in present]


def _faults(article: Article, source: Source) -> Iterator[tuple[ArticleCode, str, int, str]]:
    """Yield the code, message, line and remedy of each fault."""
    top = article.heading.line if article.heading else 1
    for key in article.unknown_metadata:
        message = f"the value of {key!r} does not fit the schema, and is kept under unknown_metadata"
        yield ArticleCode.SCHEMA, message, _line_of(key, source), "Write it as text; `odrgen doc schema` has the rule."
    if article.type_from == "units" and (declared := text_entry(article.metadata.model_dump(), TYPE_KEYS)):
        key, name = declared
        remedy = f"{did_you_mean(name, TYPE_NAMES)}The types are {', '.join(TYPE_NAMES)}."
        yield ArticleCode.TYPE, f"{name!r} is not a type of article", _line_of(key, source), remedy
    if not article.units:
        yield ArticleCode.EMPTY, "the article has no content", top, "Write some, or remove the file."
    for kind in missing_sections(article):
        remedy = f"Add a section headed {kind.title()!r}, or give another `type` in the metadata."
        yield ArticleCode.SECTION, f"this {article.type} article has no {kind} section", top, remedy


def _line_of(key: str, source: Source) -> int:
    """Return the line of a metadata key, in the front matter or among the document's attributes."""
    if source.front_matter and key in source.front_matter.value:
        return source.front_matter.locate([key]).line
    return next((attribute.line for attribute in source.attributes if attribute.name.lower() == key.lower()), 1)
