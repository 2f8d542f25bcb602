"""Scopes: what each key means in the objects that one set of places describes, as far as JSON-LD can say it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from odrgen.ontology.model.bindings import Slot
from odrgen.ontology.model.json_values import STRINGS
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.places import Place, Role, describing, kinds_by_depth
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.rdf.terms import Term, iri_value

TOO_INTRICATE = "left out where the context would nest too deep or grow too large"

_MOST_SCOPES = 50_000


class KeyMeaning(NamedTuple):
    """A key's property, which is None if the key must state nothing, and the scope of the objects under it."""

    predicate: Term | None
    datatype: Term | None
    inner: "KeyScope | None"


@dataclass(slots=True, eq=False)
class KeyScope:
    """The keys of the objects that one set of places describes."""

    meanings: dict[str, KeyMeaning] = field(default_factory=dict)
    places: dict[str, list[Place]] = field(default_factory=dict)
    """The slots of each key."""


class KeyScopes:
    """Every scope of the base schema, the root's first."""

    def __init__(self, ontology: Ontology) -> None:
        self.all: list[KeyScope] = []
        self.gaps: dict[Place, set[str]] = defaultdict(set)
        """For each slot or map that a context cannot fully express, what becomes of it and why."""
        self._places, self._slots = ontology.places, ontology.bindings.slots
        self._known: dict[frozenset[tuple[Place, bool]], KeyScope] = {}
        self._pending: list[tuple[KeyScope, dict[Place, bool]]] = []
        self._scope({self._places.root: True})
        for scope, owners in self._pending:
            self._fill(scope, owners)

    def _scope(self, starts: dict[Place, bool]) -> KeyScope | None:
        """Return the scope of some places, or None if they name no key. Each comes with whether it always applies."""
        owners, pending = dict(starts), list(starts)
        for place in pending:
            referring = [(use.node.ref, use.role) for use in place.uses if use.node.ref]
            for node, role in referring:
                target = self._places.of[node]
                # With nothing beside it, as in `anyOf: [null, $ref]`, a branch is all that an object can be.
                is_certain = owners[place] and (role is Role.CERTAIN or (len(referring) == 1 and not place.slots))
                if target not in owners or (is_certain and not owners[target]):
                    owners[target] = is_certain
                    pending.append(target)
        for values in (owner.unnamed.get("value") for owner in owners):
            if values and not values.profiles and kinds_by_depth(describing(values.uses)):
                self.gaps[values].add("left out, with all that is under it: no property holds the values of a map")
        owners = {place: is_certain for place, is_certain in owners.items() if place.slots}
        if owners and (key := frozenset(owners.items())) not in self._known:
            self._known[key] = KeyScope()
            self.all.append(self._known[key])
            self._pending.append((self._known[key], owners))
        return self._known[key] if owners else None

    def _fill(self, scope: KeyScope, owners: dict[Place, bool]) -> None:
        by_key: dict[str, dict[Place, bool]] = defaultdict(dict)
        for owner in sorted(owners, key=lambda place: place.name.text):
            for key, place in owner.slots.items():
                if not place.profiles:
                    by_key[key][place] = owners[owner] and any(use.role is Role.CERTAIN for use in place.uses)
        for key, places in sorted(by_key.items()):
            scope.places[key] = list(places)
            slot = self._chosen(key, places)
            if slot is None:
                scope.meanings[key] = KeyMeaning(None, None, None)
                continue
            starts = dict.fromkeys(places, True) if len(places) == 1 else places
            inner = self._scope(dict.fromkeys(self._also_describing(owners, key), False) | starts)
            scope.meanings[key] = KeyMeaning(slot.predicate, self._datatype(slot, places), inner)

    def _chosen(self, key: str, places: dict[Place, bool]) -> Slot | None:
        """Return the slot whose property a key gets, and note those that are thereby not expressed."""
        slots = [self._slots[place] for place in places]
        if len({slot.predicate for slot in slots}) > 1:
            chosen = next((slot for slot in slots if places[slot.place]), None)
        else:
            chosen = slots[0]
        if chosen is None:
            reason = "left out: its property depends on which branch the object takes"
        elif unusable := _why_no_term(key, iri_value(chosen.predicate)):
            chosen, reason = None, unusable
        elif len(self.all) > _MOST_SCOPES:
            chosen, reason = None, TOO_INTRICATE
        else:
            reason = f"stated only as {iri_value(chosen.predicate)}: a key can have one property"
        for slot in slots:
            if chosen is None or slot.predicate != chosen.predicate:
                self.gaps[slot.place].add(reason)
        return chosen

    def _datatype(self, chosen: Slot, places: dict[Place, bool]) -> Term | None:
        slots = [self._slots[place] for place in places if self._slots[place].predicate == chosen.predicate]
        # A context would give the type to numbers and booleans too.
        if all(slot.typed_format == chosen.typed_format and slot.kinds <= STRINGS | {"object"} for slot in slots):
            return TYPED_FORMATS.get(chosen.typed_format or "")
        for slot in slots:
            if slot.typed_format:
                self.gaps[slot.place].add("its dates and times are plain text: the key also holds other values")
        return None

    def _also_describing(self, owners: dict[Place, bool], key: str) -> Iterator[Place]:
        """Yield the places of `patternProperties` and `additionalProperties` that also reach a named key."""
        for node in (use.node for owner in owners if owner.unnamed for use in owner.uses):
            children = [child for pattern, child in node.pattern_properties if pattern.matches(key)]
            if not children and key not in node.properties and node.additional_properties:
                children.append(node.additional_properties)
            yield from (self._places.of[child] for child in children)


def _why_no_term(key: str, property_iri: str) -> str | None:
    """Return why JSON-LD cannot define a key as a property, if it cannot."""
    if key.startswith("@"):
        return "left out, or read as a keyword: JSON-LD reserves keys that start with @"
    if not key:
        return "left out: JSON-LD has no empty term"
    if (":" in key or "/" in key) and key != property_iri:
        return "left out: JSON-LD takes a key with : or / for an IRI"
    if property_iri.startswith(f"{key}:") and not property_iri.startswith(f"{key}://"):
        return "left out: JSON-LD would take the key for a prefix of its own IRI"
    return None
