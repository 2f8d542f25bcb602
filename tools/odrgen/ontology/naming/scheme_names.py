"""Proposes schemes: equal lists of values share one, and each definition has its own."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from odrgen.base.unicode import is_alpha, lower, upper
from odrgen.ontology.model.json_values import number_text
from odrgen.ontology.model.places import Place, Role, Use, describing, listed_values
from odrgen.ontology.model.term_map import RowTarget
from odrgen.ontology.naming.key_words import Words, fold, qualified, words_of
from odrgen.ontology.naming.map_cells import MapCells, base_first, commonest_first
from odrgen.ontology.naming.name_pool import NameRequest
from odrgen.ontology.naming.place_words import LONGEST_PHRASE, PlaceNamer, either, is_vague
from odrgen.rdf.terms import Term

_ANSWERS = ({"yes", "no"}, {"true", "false"}, {"y", "n"})
_FEW_WORDS = 3


class SchemeNames:
    """Fills the `scheme` cells."""

    def __init__(self, cells: MapCells, words: PlaceNamer) -> None:
        self._cells, self._words, self._scheme_at = cells, words, cells.ontology.scheme_at
        listing = (place for place in cells.places if place in self._scheme_at)
        self._values = {place: values for place in listing if (values := listed_values(describing(place.uses)))}
        self._names = {
            place: name
            for place in self._values
            if (name := cells.joinable(self._written(place), self._scheme_at[place].iri))
        }

    def requests(self) -> Iterator[NameRequest]:
        """Join new lists to the schemes that there are, and return a request for each scheme that is new."""
        of_definitions = {name for place, name in self._names.items() if place.parent is None}
        for group in self._groups():
            if not (targets := [_target(place) for place in group if self._needs_name(place)]):
                continue
            names = [name for target in targets for name in self._cells.former_names(target, "scheme")]
            names += commonest_first(map(self._names.get, group))
            is_definition = targets[0].place.parent is None
            if name := next((name for name in names if not (is_definition and name in of_definitions)), None):
                of_definitions |= {name} if is_definition else set()
                for target in targets:
                    self._cells.proposed[target]["scheme"] = name
            else:
                places = base_first(target.place for target in targets)
                rank = (0, 2) if is_definition else (2, -len(places))
                yield NameRequest("scheme", targets, self._candidates(places), rank)

    def _groups(self) -> Iterator[list[Place]]:
        """Return the places that share each scheme. A definition comes first in its group."""
        equal: dict[frozenset[tuple[Term, str | None]], list[Place]] = defaultdict(list)
        for place, values in self._values.items():
            labels = self._cells.ontology.value_labels.get(place, {})
            equal[frozenset((value, labels.get(value)) for value in values)].append(place)
        for places in equal.values():
            groups: dict[Place | None, list[Place]] = {
                p: [p] for p in places if p.parent is None and not self._follows(p)
            }
            in_base = [definition for definition in groups if definition and not definition.profiles]
            by_head = {fold(self._words.subject[definition][-1:]): definition for definition in reversed(in_base)}
            for place in places:
                if place not in groups:
                    referred = (other for other in self._cells.ontology.places.together(place) if other in groups)
                    alike = by_head.get(
                        fold(self._words.subject[place][-1:]), in_base[0] if len(in_base) == 1 else None
                    )
                    groups.setdefault(next(referred, alike), []).append(place)
            yield from groups.values()

    def _written(self, place: Place) -> str | None:
        return self._cells.written(RowTarget(place), "scheme") or self._cells.written(RowTarget(place, 1), "scheme")

    def _needs_name(self, place: Place) -> bool:
        if self._written(place) or self._follows(place):
            return False
        scheme = self._scheme_at[place].iri
        return not self._cells.settle(_target(place), "scheme", scheme, scheme)

    def _follows(self, place: Place) -> bool:
        """Return whether a place lists nothing itself, and gets all its values from one that it refers to."""
        if listed_values(_own_uses(place)):
            return False
        together, values = self._cells.ontology.places.together, self._values[place].keys()
        alike = (other for other in together(place)[1:] if self._values.get(other, {}).keys() == values)
        return any(listed_values(_own_uses(other)) or place not in together(other) for other in alike)

    def _candidates(self, places: list[Place]) -> Iterator[Words]:
        if places[0].parent is None:
            places = places[:1]
        texts = [v if isinstance(v, str) else number_text(v) for v in self._values[places[0]].values()]
        values = tuple(word for text in texts for word in words_of(text))
        short_values = values if len(values) <= LONGEST_PHRASE + 1 else ()
        subject, subjects = self._words.shared_subject(places), [self._words.subject[place] for place in places]
        is_answers = any(map(set(map(lower, texts)).issuperset, _ANSWERS))
        if places[0].name.in_definition and places[0].parent is None:
            yield from self._words.definition_names(places[0])
        elif len(texts) == 1 and len(values) <= _FEW_WORDS and is_alpha("".join(values)):
            # A lone value tags its object, as `type: circle` does.
            yield qualified(values, subject or (subjects[0] if is_vague(subjects[0]) else ())) or values
            yield () if subject else values
        elif not subject or is_answers or set(subject) - {"or"} <= set(values):
            # A list of answers is the same whatever the question, and a key such as `yesNo` only repeats some values.
            yield from (short_values, short_values and (*short_values, *_case_of(texts)))
        if subject:
            by_ancestor = self._words.within_ancestors(places, subject)
            yield from chain(islice(by_ancestor, int(is_vague(subject))), [subject], by_ancestor, [short_values])
        else:
            yield either(subjects, LONGEST_PHRASE + 1)
            yield from (qualified(ancestor, ("option",)) for ancestor in self._words.ancestors(places)[:1])
        first, last = (words_of(text)[:LONGEST_PHRASE] for text in (texts[0], texts[-1]))
        yield (*subject, "scheme") if subject else (*first, "to", *last)
        yield from ((*(subject or ("values",)), "with", *words) for words in (last, first))


def _own_uses(place: Place) -> list[Use]:
    return [use for use in place.uses if use.role is not Role.TEST]


def _target(place: Place) -> RowTarget:
    """Return the row for a place's scheme: that of its items, where only they list values."""
    return RowTarget(place, place.level(min((use.depth for use in _own_uses(place) if use.node.enum), default=0)))


def _case_of(texts: list[str]) -> Words:
    """Return how values are written, which is all that tells `Not Known` from `Not known`."""
    text = " ".join(texts)
    if text in (lower(text), upper(text)):
        return ("lower" if text == lower(text) else "upper", "case")
    return ("title" if all(word[0] == upper(word[0]) for word in text.split()) else "sentence", "case")
