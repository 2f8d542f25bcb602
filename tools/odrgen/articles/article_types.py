"""The type of an article: from its metadata, else from its units."""

import re
from collections.abc import Mapping, Sequence

from odrgen.articles.article_model import ArticleType, Component, Unit, UnitType, walk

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


# A heading is of the first type whose words open it, so narrower names come before wider ones.
_OPENINGS: dict[UnitType, str] = {
    "status": r"(current |decision )?status|state$|change ?log|(revision )?history",
    "drivers": r"(decision )?(drivers?|criteria)|forces|constraints|assumptions|(non )?goals?",
    "options": r"(\w+ )?(options? considered|alternatives?)|(considered|rejected|other|possible) "
    r"(options?|approaches|solutions)|pros and cons|option \w+",
    "consequences": r"(decision |positive |negative )?consequences?|implications|impacts?$|trade ?offs?|risks",
    "decision": r"(the |final |proposed )?decisions?( outcomes?| made)?( and .*)?$|chosen (option|solution|approach)"
    r"|proposal$|proposed (solution|design|approach)|outcome$|what$",
    "context": r"context|background|motivation|problem statement|why$",
    "prerequisites": r"pre ?requisites?|before you (begin|start)|requirements$|what you( will| ll)? need",
    "procedure": r"steps?( \d+|$| to)|procedure|instructions|how to|install(ation|ing)?|set ?up"
    r"|getting started|quick ?start",
    "problem": r"(the )?(problems?|issues?)$|symptoms?|troubleshooting|(known|common) (issues|problems|errors)",
    "cause": r"(root |possible |likely )?causes?$|diagnosis",
    "solution": r"(the )?(solutions?|resolution|remedy|fix|workarounds?)$",
    "glossary": r"glossary|terminology|(terms and )?definitions$|abbreviations|acronyms",
    "links": r"references$|(useful |external )?links$|see also|related|further reading|more information|next steps",
    "example": r"examples?",
    "reference": r"(api |command )?reference$|api$|parameters|arguments|options$|flags|syntax|synopsis|fields$"
    r"|settings$|properties$|return values?|exit (status|codes?)",
    "introduction": r"introduction|overview|summary|abstract|purpose|tl dr",
    "concept": r"what (is|are)|why|about|(key |core )?concepts?|how .* works?|understanding|architecture$|principles"
    r"|rationale",
}
_TRANSLATIONS: dict[UnitType, str] = {
    "status": "statut|estado|stato",
    "context": "contexte|contexto|contesto|kontext",
    "decision": "décision|decisión|decisão|decisione|entscheidung|besluit",
    "consequences": "conséquences|consecuencias|consequências|conseguenze|konsequenzen|gevolgen",
}
_RULES = [(kind, re.compile(rf"(?:{words})\b")) for kind, words in (*_OPENINGS.items(), *_TRANSLATIONS.items())]
_NUMBERING = re.compile(r"^(\d+ )+")
_SHELLS = frozenset({"sh", "bash", "shell", "console", "zsh", "powershell"})
_LONGEST_LABEL = 60


def named_type(heading: str) -> UnitType | None:
    """What a heading calls its section. A remark after a colon, a dash or a bracket does not count."""
    name = re.split(r"[:(]| [-\u2013\u2014] ", heading[:200], maxsplit=1)[0]
    words = _NUMBERING.sub("", " ".join(re.findall(r"[^\W_]+", name.lower())))
    return next((kind for kind, rule in _RULES if rule.match(words)), None)


def unit_type(title: str | None, components: tuple[Component, ...]) -> UnitType:
    if title and (named := named_type(title)):
        return named
    return _type_by_content(components) or ("introduction" if title is None else "unknown")


def named_sections(units: Sequence[Unit]) -> set[UnitType]:
    """The types that the author named: by headings of any level, and by labels such as `Status:`."""
    parts = (part for unit in units for part in walk(unit.components))
    return {kind for part in parts for label in _labels(part) if (kind := named_type(label))}


def size(components: Sequence[Component]) -> int:
    return sum(len(part.text) for part in walk(tuple(components)))


def _labels(part: Component) -> list[str]:
    if part.type in ("heading", "term"):
        return [part.text]
    if part.type == "row":
        return [part.children[0].text] if len(part.children) == 2 else []
    if part.type != "paragraph":
        return []
    bold = [inline.text for inline in part.inlines if inline.type == "strong" and inline.text == part.text]
    return bold + [line for line in part.text.split("\n") if ":" in line[:_LONGEST_LABEL]]


def _type_by_content(components: tuple[Component, ...]) -> UnitType | None:
    body = [part for part in components if part.type not in ("heading", "comment")]
    shares: dict[UnitType, int] = {}
    for part in body:
        if kind := _suggested_type(part):
            shares[kind] = shares.get(kind, 0) + size([part])
    leader = max(shares, key=shares.__getitem__, default=None)
    return leader if leader and 2 * shares[leader] >= size(body) else None


def _suggested_type(part: Component) -> UnitType | None:
    if part.type == "definitions":
        return "glossary"
    if part.type == "table":
        corner = next((cell.text for cell in walk(part.children) if cell.type == "cell"), "")
        return "glossary" if corner.lower() in ("term", "abbreviation", "acronym") else "reference"
    if part.type == "code":
        return "procedure" if part.info.partition(" ")[0] in _SHELLS else "example"
    if part.type != "list":
        return None
    texts = [each for each in walk(part.children) if each.text]
    if texts and all(_is_a_link(each) for each in texts):
        return "links"
    return "procedure" if part.info == "ordered" and len(part.children) > 1 else None


def _is_a_link(part: Component) -> bool:
    return 2 * sum(len(each.text) for each in part.inlines if each.type in ("link", "wikilink")) > len(part.text)
