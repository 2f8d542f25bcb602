"""The words that describe a place or a group of places, from which names are made."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from odrgen.base.memory import Memo
from odrgen.base.unicode import is_alpha, lower
from odrgen.ontology.model.bindings import Spread
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.places import Place
from odrgen.ontology.naming.key_words import LINKS, Words, abridged, fold, qualified, words_of
from odrgen.ontology.naming.singulars import noun_phrase, singular

LONGEST_PHRASE = 6
"""The most words in a name that is put together from a title, several keys or values."""

_FILLER = {"json", "yaml", "yml", "schema", "schemas", "a", "an", "the"}
_PACKAGED = re.compile(r"(?:[a-z][^./]*|[^./]+[./][^./]+)[./](?:.*[./])?[A-Z][^./]*")
_PREDICATES = {"is", "has", "are", "have"}
_EMPTY_NOUNS = {"details", "information", "info", "data", "item", "entry", "object"}
_VAGUE = _EMPTY_NOUNS | {"type", "kind", "status", "state", "value", "mode", "code", "category", "level", "format"}
_VAGUE |= {"method", "action", "order", "condition", "scale", "options", "config", "settings", "general", "other"}
_VAGUE |= {"name", "title", "spec", "properties", "parameters", "attributes", "result", "content"}
_LONGEST_QUALIFIER = 3
_MOST_ANCESTORS = 8


class PlaceNamer:
    """Says what places are, and what tells them from others."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self.subject = Memo[Place, Words](self._subject)
        """What one value at a place is: its key, in the singular if it holds an array."""
        self._sizes = Counter[Place | None]()
        for place in reversed(list(ontology.places)):
            self._sizes[place] += not place.profiles
            self._sizes[place.parent] += self._sizes[place]

    def shared_subject(self, places: Sequence[Place]) -> Words:
        """Return the words that most of some places' keys are about, or else start with. Empty if there are none."""
        subjects = list({fold(self.subject[place]): self.subject[place] for place in places}.values())
        if len(subjects) == 1:
            return subjects[0]
        commonest, uses = Counter(self.subject[place] for place in places).most_common(1)[0]
        if ending := _commonest_part([_endings(words) for words in subjects]):
            return ending
        shortest = min(subjects, key=len)
        if all(words[: len(shortest)] == shortest for words in subjects):
            return shortest
        beginnings = [[words[:end] for end in range(2, len(words) + 1)] for words in subjects]
        return commonest if uses * 4 >= len(places) * 3 else _commonest_part(beginnings)

    def parent(self, slots: Sequence[Place]) -> Words:
        """Return what the objects that have some keys all are. Empty if they differ."""
        parents = [self._qualifier(slot.parent) if slot.parent and slot.is_slot else () for slot in slots]
        distinct = list(dict.fromkeys(parents))
        if len(distinct) == 1 or not all(distinct):
            return distinct[0] if all(distinct) else ()
        return _commonest_part([_endings(words) for words in distinct], share=1)

    def ancestors(self, places: Sequence[Place]) -> list[Words]:
        """Return what all of some places lie within, nearest first."""
        shared = self._ancestors(places[0])
        for place in places[1:]:
            others = self._ancestors(place) if shared else []
            shared = [words for words in shared if words in others]
        return list(filter(None, dict.fromkeys([self.parent(places), *shared])))

    def within_ancestors(self, places: Sequence[Place], words: Words) -> Iterator[Words]:
        """Return words qualified by each ancestor in turn, and then by ever longer runs of them."""
        ancestors = self.ancestors(places)
        yield from (qualified(ancestor, words) for ancestor in ancestors)
        for index, ancestor in enumerate(ancestors):
            words = qualified(ancestor, words) or words
            if index:
                yield words

    def definition_names(self, place: Place) -> Iterator[Words]:
        """Return a definition's name without its package or file, and then with more and more of them."""
        *outer, own = map(unquote, place.name.text.split("::"))
        parts = [*outer, *(re.split("[./]", own) if _PACKAGED.fullmatch(own) else [place.key])]
        words: Words = ()
        for part in filter(None, reversed(parts)):
            # A name in capitals is an acronym, which a definition keeps.
            words = (*((part,) if re.fullmatch("[A-Z]{2,5}", part) else words_of(part)), *words)
            yield words
        yield words or words_of("")

    def _ancestors(self, place: Place) -> list[Words]:
        """Return the qualifiers of a place's ancestors, less any that holds most of the schema and so tells nothing."""
        ancestors: list[Words] = []
        while place.parent and place.parent is not self._ontology.places.root and len(ancestors) < _MOST_ANCESTORS:
            is_most = self._sizes[place.parent] * 4 > self._sizes[None] * 3
            # The subject of an unnamed value already has its parent's words.
            if place.is_slot and not is_most:
                ancestors.append(self._qualifier(place.parent))
            place = place.parent
        return [*ancestors, self.subject[place]] if ancestors and place.parent is None else ancestors

    def _qualifier(self, place: Place) -> Words:
        """Return a place's subject, cut short to go in front of other words."""
        words = self.subject[place]
        if place is self._ontology.places.root:
            return noun_phrase(words)[-1:]
        if len(words) > 1 and words[-1] in _EMPTY_NOUNS:
            words = words[:-1]
        if len(words) <= _LONGEST_QUALIFIER:
            return words
        link = next((index for index, word in enumerate(words) if index and word in LINKS), None)
        return words[:link] if link or place.parent else words[-2:]

    def _subject(self, place: Place) -> Words:
        if place.is_slot:
            words = abridged(words_of(place.key))
            words = words[1:] if words[0] in _PREDICATES and len(words) > 1 else words
            is_map = "value" in place.unnamed and not place.slots
            return words if is_map or self._ontology.bindings.slots[place].spread is Spread.NONE else singular(words)
        if place.parent is None:
            return self._root() if place is self._ontology.places.root else next(self.definition_names(place))
        whole = self.subject[place.parent]
        if place is place.parent.unnamed.get("key"):
            return (*singular(whole), "key")
        return singular(whole) if singular(whole) != whole else (*whole, "entry")

    def _root(self) -> Words:
        """Return the first short one of the root's own key, its title, its file's name and the ontology's title."""
        ontology, texts = self._ontology, []
        if ontology.has_schema and ontology.structure:
            root = ontology.structure.schema.root
            texts += [*map(str, root.pointer[-1:]), root.title, PurePosixPath(root.file.name).stem]
        for text in filter(None, (*texts, ontology.header.title)):
            words = [word for word in words_of(re.split(r"\s[-(]|[:,]", text)[0]) if lower(word) not in _FILLER]
            words = words[1:] if words and words[0] in LINKS else words
            if 0 < len(words) <= LONGEST_PHRASE:
                return tuple(words)
        return ("document",)


def is_vague(words: Words) -> bool:
    """Return whether words say too little to name a class or a scheme, as `type` and `details` do."""
    return len(words) == 1 and words[0] in _VAGUE


def either(subjects: Sequence[Words], longest: int = LONGEST_PHRASE) -> Words:
    """Return two subjects with `or` between them. Empty if there are more, or if that would be long."""
    if len(distinct := list(dict.fromkeys(subjects))) != 2:
        return ()
    first, second = distinct
    words = (*first, "or", *(second[1:] if first[0] == second[0] and second[1:] else second))
    return words if len(words) <= longest else ()


def _endings(words: Words) -> list[Words]:
    phrase = noun_phrase(words)
    return [phrase[start:] for start in range(len(phrase))]


def _commonest_part(parts_of_each: Sequence[Sequence[Words]], share: float = 0.66) -> Words:
    """Return the longest part that a share of some keys have, if it is a phrase by itself."""
    counts = Counter(part for parts in parts_of_each for part in parts)
    shared = (part for part, count in counts.items() if count >= len(parts_of_each) * share)
    phrases = (part for part in shared if LINKS.isdisjoint((part[0], part[-1])) and is_alpha(part[0][0]))
    return max(phrases, key=lambda part: (counts[part], len(part)), default=())
