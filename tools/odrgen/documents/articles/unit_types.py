"""The type of a unit: from its heading, else from what it holds."""

import re
from collections.abc import Sequence

from odrgen.documents.articles.components import walk
from odrgen.documents.articles.model import Component, Unit, UnitType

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
