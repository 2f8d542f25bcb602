"""The type of an article: from its metadata, else from its units."""

import re
from collections.abc import Mapping, Sequence

from odrgen.documents.articles.model import ArticleType, Unit, UnitType
from odrgen.documents.articles.unit_types import named_sections, size

TYPE_KEYS = ("article-type", "doc-type", "content-type", "topic-type", "ms-topic", "type")
NAMES: dict[ArticleType, tuple[str, ...]] = {
    "decision": ("decision", "decision-record", "architecture-decision-record", "adr", "odr"),
    "concept": ("concept", "conceptual", "explanation", "overview"),
    "how-to": ("how-to", "howto", "how-to-guide", "task", "procedure", "tutorial", "guide", "quickstart"),
    "reference": ("reference", "api"),
    "glossary": ("glossary",),
    "troubleshooting": ("troubleshooting",),
    "topic": ("topic", "article"),
}

_DECISION_PARTS: frozenset[UnitType] = frozenset({"status", "context", "drivers", "options", "consequences"})
_DECISION_TITLE = re.compile(r"\W*((adr|odr)[\W_]*([a-z]+-)?\d|(architect\w+ )?decision record\b)", re.IGNORECASE)
_DECISION_STATUS = re.compile(r"\W*(proposed|accepted|rejected|superseded)\b", re.IGNORECASE)
_TITLES: dict[ArticleType, re.Pattern[str]] = {
    "troubleshooting": re.compile(r"troubleshoot", re.IGNORECASE),
    "glossary": re.compile(r"(\w+ )?glossary( of .*)?$", re.IGNORECASE),
    "how-to": re.compile(r"how to\b|tutorial\b|getting started\b", re.IGNORECASE),
}
_MADE_OF: dict[ArticleType, tuple[UnitType, ...]] = {
    "how-to": ("procedure", "prerequisites"),
    "glossary": ("glossary",),
    "reference": ("reference",),
    "concept": ("concept",),
}


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


def text_entry(metadata: Mapping[str, object], names: Sequence[str]) -> tuple[str, str] | None:
    """The key and text of the first of these names to have any, however the key is cased and punctuated."""
    texts = {slug(key): (key, value.strip()) for key, value in metadata.items() if isinstance(value, str)}
    return next((texts[name] for name in names if name in texts and texts[name][1]), None)


def declared_type(name: str) -> ArticleType | None:
    return next((kind for kind, names in NAMES.items() if slug(name) in names), None)


def inferred_type(title: str, units: Sequence[Unit], metadata: Mapping[str, object]) -> ArticleType:
    if not units:
        return "unknown"
    named = named_sections(units)
    if status := text_entry(metadata, ["status"]):
        if _DECISION_STATUS.match(status[1]):
            return "decision"
        named.add("status")
    if _is_decision(title, named):
        return "decision"
    if titled := next((kind for kind, opening in _TITLES.items() if opening.match(title)), None):
        return titled
    if {"problem", "solution"} <= named or {"cause", "solution"} <= named:
        return "troubleshooting"
    return _prevailing_type(units)


def _is_decision(title: str, named: set[UnitType]) -> bool:
    parts = len(named & _DECISION_PARTS)
    if "decision" in named or _DECISION_TITLE.match(title):
        return parts >= 1
    return parts >= 3 or {"context", "consequences"} <= named


def _prevailing_type(units: Sequence[Unit]) -> ArticleType:
    """The type of at least half the text, not counting what any article may have."""
    sizes = [(unit.type, size(unit.components)) for unit in units if unit.type not in ("links", "example")]
    if any(kind != "introduction" for kind, _ in sizes):
        sizes = [(kind, amount) for kind, amount in sizes if kind != "introduction"]
    shares = {kind: sum(amount for part, amount in sizes if part in parts) for kind, parts in _MADE_OF.items()}
    leader = max(shares, key=shares.__getitem__)
    return leader if shares[leader] and 2 * shares[leader] >= sum(amount for _, amount in sizes) else "topic"
