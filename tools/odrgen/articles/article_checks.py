"""Stage 4: an article against the published model, and against the sections that its type needs."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import ValidationError

from odrgen.articles.article_model import Article, ArticleType, Metadata, Readiness, State, UnitType, Verdict, walk
from odrgen.articles.article_types import NAMES, TYPE_KEYS, named_sections, text_entry
from odrgen.base.codes.front_codes import ArticleCode
from odrgen.base.diagnostics import Diagnostic, Location, did_you_mean
from odrgen.text.markup.source import Source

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


_DITA: dict[ArticleType, str] = {
    "decision": "topic",
    "concept": "concept",
    "how-to": "task",
    "reference": "reference",
    "glossary": "glossgroup",
    "troubleshooting": "troubleshooting",
    "topic": "topic",
}
_SCHEMA_ORG: dict[ArticleType, str] = {"how-to": "HowTo", "glossary": "DefinedTermSet", "unknown": "Article"}
_NO_TITLE = "it has no title"


def assess(article: Article, parse_faults: Sequence[Diagnostic], *, valid: bool) -> Readiness:
    untitled = {_NO_TITLE: not article.title}
    parts = [part for unit in article.units for part in walk(unit.components)]
    raw = next((part.line for part in parts if part.type in ("unknown", "html", "directive")), None)
    opaque = {f"it holds raw or unknown content, first on line {raw}": raw is not None}
    unclean = {f"the parse is not clean: {found.code}": True for found in parse_faults}
    return Readiness(
        dita=_verdict(
            _DITA.get(article.type),
            blocks=untitled | {"its type maps to no DITA topic": article.type not in _DITA},
            degrades=opaque | {"it does not pass validation": not valid},
        ),
        schema_org=_verdict(
            _SCHEMA_ORG.get(article.type, "TechArticle"),
            blocks=untitled,
            degrades={"it has no description": not article.description},
        ),
        retrieval=_verdict(None, blocks=untitled | {"it has no unit": not article.units} | unclean, degrades=opaque),
    )


def _verdict(maps_to: str | None, *, blocks: Mapping[str, bool], degrades: Mapping[str, bool]) -> Verdict:
    """Each mapping tells which reasons hold."""
    state: State = "blocked" if any(blocks.values()) else "degraded" if any(degrades.values()) else "ready"
    reasons = tuple(reason for reason, holds in {**blocks, **degrades}.items() if holds)
    return Verdict(state=state, maps_to=maps_to, reasons=reasons)
