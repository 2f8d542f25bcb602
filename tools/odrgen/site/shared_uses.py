"""Indexes the places of shared terms, so that a page finds those of one class without a pass over them all."""

from collections import defaultdict
from collections.abc import Sequence

from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.places import Place
from odrgen.rdf.terms import Term


class SharedUses:
    """Where the terms that may have many places are used: those of a term map, and those of other vocabularies."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        shared = [term for term in ontology.terms.values() if term.is_shared]
        self.places: dict[Term, list[Place]] = {term.iri: list(term.places) for term in shared if term.places}
        """The places of each shared class, property and scheme that has any."""
        for place, scheme in ontology.scheme_at.items() if ontology.term_map else ():
            self.places.setdefault(scheme.iri, []).append(place)
        self._slots: dict[Term, dict[Term, list[Place]]] = defaultdict(lambda: defaultdict(list))
        self._holders: dict[Term, dict[tuple[Term, Term], None]] = defaultdict(dict)
        for term in (term for term in shared if term.kind is not TermKind.CLASS):
            for slot in term.places:
                for owner in self.owners(slot):
                    self._slots[owner][term.iri].append(slot)
                    for held in self.classes_at(slot):
                        self._holders[held][owner, term.iri] = None

    def properties_on(self, owner: Term) -> list[Term]:
        """Return the shared properties that a class has at any of its places."""
        return list(self._slots.get(owner, ()))

    def slots_on(self, owner: Term, term: Term) -> Sequence[Place]:
        """Return the places at which a shared property is used on a class."""
        return self._slots.get(owner, {}).get(term, ())

    def holders(self, held: Term) -> list[tuple[Term, Term]]:
        """Return each class and shared property that lead to a class at one place."""
        return list(self._holders.get(held, ()))

    def owners(self, slot: Place) -> tuple[Term, ...]:
        """Return the class of the object that has a slot's key, if it has one."""
        parent = slot.parent
        return self._ontology.bindings.classes[parent].get(parent.level(slot.owner_depth), ())[:1] if parent else ()

    def classes_at(self, place: Place) -> list[Term]:
        """Return the class of a place's objects, or else those of the definitions that it refers to."""
        classes = self._ontology.bindings.innermost_classes
        referred = (term for other in self._ontology.places.together(place) for term in classes(other)[:1])
        return list(classes(place)[:1] or dict.fromkeys(referred))

    def held_at(self, slots: Sequence[Place]) -> list[Term]:
        """Return the classes and the schemes of the values at these places."""
        scheme_at = self._ontology.scheme_at
        classes = (term for slot in slots for term in self.classes_at(slot))
        return list(dict.fromkeys([*classes, *(scheme_at[slot].iri for slot in slots if slot in scheme_at)]))
