"""Stage 5: assesses whether an article is ready for DITA, for schema.org and for retrieval."""

from collections.abc import Mapping, Sequence

from odrgen.articles.article_model import Article, ArticleType, Readiness, State, Verdict, walk
from odrgen.base.diagnostics import Diagnostic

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
    """Return a verdict for each of the three purposes, with the reasons for any that is not `ready`."""
    untitled = {_NO_TITLE: not article.title}
    parts = [part for unit in article.units for part in walk(unit.components)]
    raw_line = next((part.line for part in parts if part.type in ("unknown", "html", "directive")), None)
    opaque = {f"it holds raw or unknown content, first on line {raw_line}": raw_line is not None}
    unclean = {f"the parse is not clean: {fault.code}": True for fault in parse_faults}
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
    """Return a verdict. `blocks` and `degrades` map each possible reason to whether it applies."""
    state: State = "blocked" if any(blocks.values()) else "degraded" if any(degrades.values()) else "ready"
    reasons = tuple(reason for reason, holds in {**blocks, **degrades}.items() if holds)
    return Verdict(state=state, maps_to=maps_to, reasons=reasons)
