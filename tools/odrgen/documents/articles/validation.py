"""Stage 4: an article against the published model, and against the sections that its type needs."""

from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from odrgen.diagnostics import Diagnostic, Location, did_you_mean
from odrgen.diagnostics.codes.articles import ArticleCode
from odrgen.documents.articles.article_types import NAMES, TYPE_KEYS, text_entry
from odrgen.documents.articles.components import walk
from odrgen.documents.articles.model import Article, ArticleType, Metadata, UnitType
from odrgen.documents.articles.unit_types import named_sections
from odrgen.documents.source import Source

_NEEDS: dict[ArticleType, tuple[UnitType, ...]] = {
    "decision": ("context", "decision", "consequences"),
    "how-to": ("procedure",),
    "reference": ("reference",),
    "glossary": ("glossary",),
    "troubleshooting": ("problem", "solution"),
}


def misfits(metadata: Mapping[str, object]) -> list[str]:
    """The keys whose values the model refuses. All else in an article is checked as it is built."""
    try:
        Metadata.model_validate(metadata)
    except ValidationError as error:
        return list(dict.fromkeys(str(found["loc"][0]) for found in error.errors()))
    return []


def validate(article: Article, source: Source) -> tuple[Diagnostic, ...]:
    return tuple(
        Diagnostic(code, message, Location(source.path, line), remedy, "warning")
        for code, message, line, remedy in _faults(article, source)
    )


def missing_sections(article: Article) -> list[UnitType]:
    present = named_sections(article.units) | {unit.type for unit in article.units}
    parts = [part for unit in article.units for part in walk(unit.components)]
    if any(part.type in ("table", "definitions") for part in parts):
        present |= {"reference", "glossary"}
    if any(part.type == "list" and part.info == "ordered" for part in parts):
        present.add("procedure")
    if sum(part.type == "heading" for part in parts) > 1:  # A heading for each entry.
        present |= {"reference", "glossary"}
    return [kind for kind in _NEEDS.get(article.type, ()) if kind not in present]


def _faults(article: Article, source: Source) -> Iterator[tuple[ArticleCode, str, int, str]]:
    top = article.heading.line if article.heading else 1
    for key in article.unknown_metadata:
        message = f"the value of {key!r} does not fit the schema, and is kept under unknown_metadata"
        yield ArticleCode.SCHEMA, message, _line_of(key, source), "Write it as text; `odrgen doc schema` has the rule."
    if article.type_from == "units" and (declared := text_entry(article.metadata.model_dump(), TYPE_KEYS)):
        key, name = declared
        remedy = f"{did_you_mean(name, NAMES)}The types are {', '.join(NAMES)}."
        yield ArticleCode.TYPE, f"{name!r} is not a type of article", _line_of(key, source), remedy
    if not article.units:
        yield ArticleCode.EMPTY, "the article has no content", top, "Write some, or remove the file."
    for kind in missing_sections(article):
        remedy = f"Add a section headed {kind.title()!r}, or give another `type` in the metadata."
        yield ArticleCode.SECTION, f"this {article.type} article has no {kind} section", top, remedy


def _line_of(key: str, source: Source) -> int:
    if source.front_matter and key in source.front_matter.value:
        return source.front_matter.locate([key]).line
    return next((each.line for each in source.attributes if each.name.lower() == key.lower()), 1)
