"""Prepares the list of places on a shared term's page, in sections that follow the document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.base.memory import Memo
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.places import Place, Role
from odrgen.rdf.namespaces import SH
from odrgen.rdf.terms import Term, literal_parts
from odrgen.site.addresses import Ref, place_id
from odrgen.site.catalogue import Catalogue
from odrgen.site.rules import ProfileDemand, Rules

_MOST_IN_SECTION, _FEWEST_IN_SECTION = 30, 4


class PlaceTexts(NamedTuple):
    """The titles and descriptions that the schema and the dictionary give one place."""

    titles: list[str]
    descriptions: list[str]


class PlaceRow(NamedTuple):
    """One place of a term: its own wording, and what the base and each profile demand there."""

    id: str
    path: str
    """From its section."""
    link: Ref | None
    """The place's property, or on that property's page the class that has it."""
    words: PlaceTexts
    within: str
    """The title of the object that has it, unless that heads the section."""
    sentences: list[str]
    holds: list[Ref]
    only_in: list[Ref]
    """The profiles that add the place."""
    profiles: list[ProfileDemand]


class PlaceSection(NamedTuple):
    """The places under one path."""

    title: str
    path: str
    rows: list[PlaceRow]


class PlaceSections:
    """Words the places of shared terms."""

    def __init__(self, catalogue: Catalogue, rules: Rules) -> None:
        self._catalogue, self._rules, self._ontology = catalogue, rules, catalogue.ontology
        self._words = Memo(self._read_words)

    def of(self, term: Term) -> list[PlaceSection]:
        """Return the sections of a term's page. One that is not shared has none."""
        places = sorted(self._catalogue.uses.places.get(term, ()), key=lambda place: place.name)
        sections = []
        for top, members in _split({place: _ancestors(place) for place in places}, None, 0):
            path = self._catalogue.paths[top] if top else ""
            title = (self._title(top) or capitalised(spaced(top.key))) if top and path else ""
            for start in range(0, len(members), 2 * _MOST_IN_SECTION):
                rows = [self._row(term, place, top, path) for place in members[start : start + 2 * _MOST_IN_SECTION]]
                sections.append(PlaceSection(title, path, rows))
        return sections

    def description(self, places: Sequence[Place]) -> str:
        """Return the description that some places all have first, or nothing."""
        first, *others = [self._words[place].descriptions[:1] for place in places] or [[]]
        return "".join(first) if all(other == first for other in others) else ""

    def searchable(self) -> Iterator[tuple[Ref, str]]:
        """Yield a search entry for each place with wording of its own, which leads to its row on a term's page."""
        listed = set()
        by_kind = sorted(self._catalogue.uses.places.items(), key=lambda pair: self._rank(pair[0]))
        for term, places in by_kind:
            page = self._catalogue.terms[term]
            for place in (place for place in places if place not in listed):
                listed.add(place)
                titles, descriptions = self._words[place]
                if descriptions or {*titles} - {page.label}:
                    label, *others = titles or [page.label]
                    summary = next(iter(descriptions), "")
                    ref = Ref(label, f"{page.path}#{place_id(place)}", "place", self._catalogue.paths[place], summary)
                    yield ref, " ".join((*others, *descriptions))

    def _rank(self, term: Term) -> tuple[int, Term]:
        return ("property", "class", "scheme").index(self._catalogue.terms[term].kind), term

    def _row(self, term: Term, place: Place, top: Place | None, top_path: str) -> PlaceRow:
        catalogue, words = self._catalogue, self._words[place]
        sentences, profiles = self._rules.of_place(place)
        is_property, slot = catalogue.terms[term].kind == "property", self._ontology.bindings.slots.get(place)
        linked = catalogue.uses.owners(place) if is_property else [slot.predicate] if slot else []
        return PlaceRow(
            id=place_id(place),
            path=catalogue.paths[place].removeprefix(f"{top_path}.") or "$",
            link=next(iter(catalogue.refs(linked)), None),
            words=words,
            within=self._title(place.parent) if place.parent and place.parent is not top else "",
            sentences=sentences,
            holds=catalogue.refs(catalogue.uses.held_at([place]) if is_property else ()),
            only_in=[catalogue.profile(name) for name in sorted(place.profiles)],
            profiles=profiles,
        )

    def _title(self, place: Place) -> str:
        return next(iter(self._words[place].titles), "") if place.parent or place.name.in_definition else ""

    def _read_words(self, place: Place) -> PlaceTexts:
        # A branch's title names one of the values, and not the place.
        branches = {branch for use in place.uses for branch in use.node.branches()}
        nodes = [use.node for use in place.uses if use.role is not Role.TEST and use.node not in branches]
        stated = [pair for node in nodes for pair in ((SH.name, node.title), (SH.description, node.description))]
        for predicate, value in self._ontology.shape_wording.from_rows.get(place, ()):
            if predicate in (SH.name, SH.description):
                stated.append((predicate, literal_parts(value).text))
        texts = [(predicate, text) for predicate, text in dict.fromkeys(stated) if text and not text.isspace()]
        return PlaceTexts(*([text for p, text in texts if p == wanted] for wanted in (SH.name, SH.description)))


def _ancestors(place: Place) -> list[Place]:
    """Return the places above a place, from its root or definition down."""
    above = []
    while place.parent:
        place = place.parent
        above.append(place)
    return above[::-1]


def _split(
    above: dict[Place, list[Place]], top: Place | None, depth: int
) -> Iterator[tuple[Place | None, Sequence[Place]]]:
    """Yield each section's top and its places. A long one gives its larger branches sections of their own."""
    branches: dict[Place | None, dict[Place, list[Place]]] = defaultdict(dict)
    for place, ancestors in above.items():
        branches[ancestors[depth] if depth < len(ancestors) else None][place] = ancestors
    is_long = len(above) > _MOST_IN_SECTION
    parted = {
        branch: members
        for branch, members in branches.items()
        if branch and len(members) >= _FEWEST_IN_SECTION and (is_long or len(branches) == 1)
    }
    moved = {place for members in parted.values() for place in members}
    if staying := [place for place in above if place not in moved]:
        yield top, staying
    for branch, members in parted.items():
        yield from _split(members, branch, depth + 1)
