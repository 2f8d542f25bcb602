"""Decides the type of a unit, a top-level section of an article, from its heading or else from its content."""

import re
from collections.abc import Sequence

from odrgen.articles.article_model import Component, Unit, UnitType, walk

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
    """Return the unit type that a heading names, ignoring any remark after a colon, a dash or a bracket."""
    name = re.split(r"[:(]| [-\u2013\u2014] ", heading[:200], maxsplit=1)[0]
    words = _NUMBERING.sub("", " ".join(re.findall(r"[^\W_]+", name.lower())))
    return next((kind for kind, rule in _RULES if rule.match(words)), None)


def unit_type(title: str | None, components: tuple[Component, ...]) -> UnitType:
    """Return a unit's type, from its title if that names one, or else from its content."""
    if title and (type_by_title := named_type(title)):
        return type_by_title
    return _type_by_content(components) or ("introduction" if title is None else "unknown")


def named_sections(units: Sequence[Unit]) -> set[UnitType]:
    """Return the unit types that the author named, in headings of any level or in labels such as `Status:`."""
    parts = (part for unit in units for part in walk(unit.components))
    return {kind for part in parts for label in _labels(part) if (kind := named_type(label))}


def text_length(components: Sequence[Component]) -> int:
    """Return the number of characters of text in some components, children included."""
    return sum(len(part.text) for part in walk(tuple(components)))


def _labels(part: Component) -> list[str]:
    """Return the texts in a component that could name a section."""
    if part.type in ("heading", "term"):
        return [part.text]
    if part.type == "row":
        return [part.children[0].text] if len(part.children) == 2 else []
    if part.type != "paragraph":
        return []
    bold = [inline.text for inline in part.inlines if inline.type == "strong" and inline.text == part.text]
    return bold + [line for line in part.text.split("\n") if ":" in line[:_LONGEST_LABEL]]


def _type_by_content(components: tuple[Component, ...]) -> UnitType | None:
    """Return the type that at least half of the content suggests, if there is one."""
    body = [part for part in components if part.type not in ("heading", "comment")]
    shares: dict[UnitType, int] = {}
    for part in body:
        if kind := _suggested_type(part):
            shares[kind] = shares.get(kind, 0) + text_length([part])
    leader = max(shares, key=shares.__getitem__, default=None)
    return leader if leader and 2 * shares[leader] >= text_length(body) else None


def _suggested_type(part: Component) -> UnitType | None:
    """Return the unit type that one list, table or code block suggests."""
    if part.type == "definitions":
        return "glossary"
    if part.type == "table":
        corner = next((cell.text for cell in walk(part.children) if cell.type == "cell"), "")
        return "glossary" if corner.lower() in ("term", "abbreviation", "acronym") else "reference"
    if part.type == "code":
        return "procedure" if part.info.partition(" ")[0] in _SHELLS else "example"
    if part.type != "list":
        return None
    texts = [child for child in walk(part.children) if child.text]
    if texts and all(_is_a_link(child) for child in texts):
        return "links"
    return "procedure" if part.info == "ordered" and len(part.children) > 1 else None


def _is_a_link(part: Component) -> bool:
    """Return whether more than half of a component's text is links."""
    return 2 * sum(len(inline.text) for inline in part.inlines if inline.type in ("link", "wikilink")) > len(part.text)
