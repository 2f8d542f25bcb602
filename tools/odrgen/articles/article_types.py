"""Decides an article's type: the one that its metadata declares, or one inferred from its title and units."""

import re
from collections.abc import Mapping, Sequence

from odrgen.articles.article_model import ArticleType, Unit, UnitType
from odrgen.articles.unit_types import named_sections, text_length

TYPE_KEYS = ("article-type", "doc-type", "content-type", "topic-type", "ms-topic", "type")
TYPE_NAMES: dict[ArticleType, tuple[str, ...]] = {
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
_TYPICAL_UNITS: dict[ArticleType, tuple[UnitType, ...]] = {
    "how-to": ("procedure", "prerequisites"),
    "glossary": ("glossary",),
    "reference": ("reference",),
    "concept": ("concept",),
}


def _normalised(text: str) -> str:
    """Return text as lower-case words joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


def text_entry(metadata: Mapping[str, object], names: Sequence[str]) -> tuple[str, str] | None:
    """Return the key and text of the first of `names` that has text, ignoring the key's case and punctuation."""
    texts = {_normalised(key): (key, value.strip()) for key, value in metadata.items() if isinstance(value, str)}
    return next((texts[name] for name in names if name in texts and texts[name][1]), None)


def declared_type(name: str) -> ArticleType | None:
    """Return the article type that a name in the metadata means, or None if it is not recognised."""
    return next((kind for kind, names in TYPE_NAMES.items() if _normalised(name) in names), None)


def inferred_type(title: str, units: Sequence[Unit], metadata: Mapping[str, object]) -> ArticleType:
    """Infer an article's type from its status, title and section names, or else from most of its content."""
    if not units:
        return "unknown"
    sections = named_sections(units)
    if status := text_entry(metadata, ["status"]):
        if _DECISION_STATUS.match(status[1]):
            return "decision"
        sections.add("status")
    if _is_decision(title, sections):
        return "decision"
    if type_by_title := next((kind for kind, opening in _TITLES.items() if opening.match(title)), None):
        return type_by_title
    if {"problem", "solution"} <= sections or {"cause", "solution"} <= sections:
        return "troubleshooting"
    return _prevailing_type(units)


def _is_decision(title: str, sections: set[UnitType]) -> bool:
    """Return whether the title and the named sections are those of a decision record."""
    parts = len(sections & _DECISION_PARTS)
    if "decision" in sections or _DECISION_TITLE.match(title):
        return parts >= 1
    return parts >= 3 or {"context", "consequences"} <= sections


def _prevailing_type(units: Sequence[Unit]) -> ArticleType:
    """Return the type that makes up at least half the text, or else `topic`.

    Links, examples and the introduction are not counted, since any type of article may have them.
    """
    sizes = [(unit.type, text_length(unit.components)) for unit in units if unit.type not in ("links", "example")]
    if any(kind != "introduction" for kind, _ in sizes):
        sizes = [(kind, amount) for kind, amount in sizes if kind != "introduction"]
    shares = {kind: sum(amount for part, amount in sizes if part in parts) for kind, parts in _TYPICAL_UNITS.items()}
    leader = max(shares, key=shares.__getitem__)
    return leader if shares[leader] and 2 * shares[leader] >= sum(amount for _, amount in sizes) else "topic"
