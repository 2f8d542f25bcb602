"""Lifts a JSON document to triples in the ontology's terms, with the facts that plain triples would lose."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from odrgen.ontology.data.applicable import Applied, in_place, of_index, of_key
from odrgen.ontology.model.bindings import Slot, Spread
from odrgen.ontology.model.json_values import (
    CONTAINERS,
    canonical_json,
    kind_of,
    number_text,
    scalar_literal,
    whole_decimal,
)
from odrgen.ontology.model.names import whole_value
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.string_formats import typed_datatype
from odrgen.ontology.model.subschemas import Pointer, SchemaNode, Unchecked, pointer_text
from odrgen.rdf.graph import Graph, Triple, fresh_blank
from odrgen.rdf.namespaces import JSON, RDF
from odrgen.rdf.terms import Term, boolean, integer, iri, literal

_SAFE_IN_FRAGMENT = "/~!$&'()*+,;=:@"
# SPARQL engines need keep only so many digits of a decimal.
_EXACT_DIGITS = 24


@dataclass(slots=True)
class Lifted:
    """A document's graph, and the way back from the graph into the document."""

    document: Any
    graph: Graph = field(default_factory=Graph)
    pointers: dict[Term, Pointer] = field(default_factory=dict)
    """Where each node is in the document."""
    positions: dict[Triple, list[Pointer]] = field(default_factory=dict)
    """Where the value of each statement is. Equal items of a list are one statement."""
    absent: dict[tuple[Term, Term], str] = field(default_factory=dict)
    """By node and property, the keys that some subschema asks for and the node lacks."""
    unchecked: list[Unchecked] = field(default_factory=list)
    """What the shapes cannot judge in this document, beyond what they never can."""


def lift(document: Any, base: str, ontology: Ontology, structure: Structure) -> Lifted:
    return _Lifter(document, base, ontology, structure).run()


class _Lifter:
    def __init__(self, document: Any, base: str, ontology: Ontology, structure: Structure) -> None:
        self._base, self._ontology, self._structure = base, ontology, structure
        self._places, self._bindings, self._recursion = ontology.places, ontology.bindings, structure.recursion
        targeted = (structure.schema.root, *self._recursion.targeted)
        self._targets = {self._bindings.own_class(self._places.of[node]): node for node in targeted}
        self._lifted = Lifted(document)
        self._too_deep: set[SchemaNode] = set()
        self._inexact: set[SchemaNode] = set()

    def run(self) -> Lifted:
        lifted, root, node = self._lifted, self._structure.schema.root, iri(self._base)
        lifted.pointers[node] = ()
        value = self._describe(lifted.document, (), [Applied(root, self._recursion.start(root))])
        if kind_of(lifted.document) in CONTAINERS:
            lifted.graph.describe(node, ((RDF.type, term) for term in self._bindings.classes[self._places.root][0]))
        else:
            self._state(node, JSON.scalar, value, ())
        levels = self._recursion.levels
        gaps = [("$ref", n, f"the data recurs more than {levels(n)} levels deep here") for n in self._too_deep]
        gaps += [("multipleOf", n, f"a number has more than {_EXACT_DIGITS} digits") for n in self._inexact]
        lifted.unchecked += [Unchecked(k, n.file.name, pointer_text((*n.pointer, k)), why) for k, n, why in gaps]
        return lifted

    def _describe(self, value: Any, pointer: Pointer, starts: list[Applied]) -> Term:
        """State a value and all that is in it, and return its term."""
        applied = self._applied(value, starts)
        kind = kind_of(value)
        if kind not in CONTAINERS:
            self._note_inexact(value, applied)
            return self._term(value, pointer)
        node = self._term(value, pointer)
        self._lifted.pointers[node] = pointer
        self._lifted.graph.describe(node, ((RDF.type, term) for term in self._classes(kind, applied)))
        if any(kind_of(listed) == kind for subschema in applied for listed in subschema.node.enum or ()):
            self._lifted.graph.add(node, JSON.text, literal(canonical_json(value)))
        (self._object if kind == "object" else self._array)(node, value, pointer, applied)
        return node

    def _applied(self, value: Any, starts: list[Applied]) -> list[Applied]:
        applied = in_place(starts, value, self._recursion, self._too_deep)
        addition = self._ontology.dictionary_addition
        roots = [subschema for subschema in applied if subschema.node is self._structure.schema.root]
        return applied + [subschema._replace(node=addition) for subschema in roots] if addition else applied

    def _term(self, value: Any, pointer: Pointer, typed_format: str | None = None) -> Term:
        if kind_of(value) in CONTAINERS:
            return iri(f"{self._base}#{quote(pointer_text(pointer), _SAFE_IN_FRAGMENT)}" if pointer else self._base)
        if typed_format and isinstance(value, str):
            return literal(value, typed_datatype(typed_format, value))
        if self._ontology.strict_integers and isinstance(value, Decimal) and kind_of(value) == "integer":
            return whole_decimal(value)
        return scalar_literal(value)

    def _classes(self, kind: str, applied: list[Applied]) -> set[Term]:
        """Return the classes to state for a node. A targeted class is stated only where its shape applies."""
        classes: set[Term] = set()
        for node, _, meant in applied:
            place = self._places.of[node]
            level = place.level(self._places.use_of[node].depth)
            if node in self._recursion.targeted:
                classes.update(self._bindings.classes[place][0])
            elif meant and kind == "object" and (place is not self._places.root or level):
                classes.update(self._bindings.classes[place].get(level, ()))
        due = {node for node, _, meant in applied if meant or node in self._recursion.targeted}
        return {term for term in classes if term not in self._targets or self._targets[term] in due}

    def _object(self, node: Term, value: dict[str, Any], pointer: Pointer, applied: list[Applied]) -> None:
        self._lifted.graph.add(node, JSON.size, integer(len(value)))
        slots = self._slots(applied)
        asks_entries = any(_asks_entries(subschema.node) for subschema in applied)
        for key in slots.keys() - value.keys():
            for slot in slots[key]:
                self._lifted.absent[node, whole_value(key) if slot.judged_whole else slot.predicate] = key
        for key, member in value.items():
            inner = (*pointer, key)
            term = self._describe(member, inner, list(of_key(applied, key)))
            self._state(node, JSON.key, literal(key), inner)
            for slot in slots.get(key, ()):
                self._spread(node, slot, member, inner)
                if slot.spread is not Spread.NONE or slot.judged_whole:
                    self._state(node, whole_value(key), term, inner)
            if asks_entries or key not in slots:
                self._member(node, JSON.entry, (JSON.name, literal(key)), term, inner)

    def _slots(self, applied: list[Applied]) -> dict[str, set[Slot]]:
        """Return the slots of each key that any of an object's subschemas names."""
        slots: dict[str, set[Slot]] = {}
        for node, _, _ in applied:
            for key, slot in self._bindings.keys.get(node, {}).items():
                slots.setdefault(key, set()).add(slot)
        return slots

    def _spread(self, node: Term, slot: Slot, value: Any, pointer: Pointer) -> None:
        """State a key's value, or its items, by the slot's property."""
        pending = [(value, pointer)]
        for member, at in pending:
            opens = slot.spread is Spread.LEAVES or (slot.spread is Spread.ITEMS and at is pointer)
            if isinstance(member, list) and opens:
                pending += [(item, (*at, index)) for index, item in enumerate(member)]
            elif member is not None or slot.spread is Spread.NONE or at is not pointer:
                self._state(node, slot.predicate, self._term(member, at, slot.typed_format), at)

    def _array(self, node: Term, value: list[Any], pointer: Pointer, applied: list[Applied]) -> None:
        self._lifted.graph.add(node, JSON.length, integer(len(value)))
        if any(subschema.node.unique_items for subschema in applied) and len(set(map(canonical_json, value))) < len(
            value
        ):
            self._lifted.graph.add(node, JSON.repeats, boolean(True))
        asks_elements = any(_asks_elements(subschema.node) for subschema in applied)
        for index, item in enumerate(value):
            inner = (*pointer, index)
            term = self._describe(item, inner, list(of_index(applied, index)))
            self._state(node, JSON.item, term, inner)
            self._state(node, RDF[f"_{index + 1}"], term, inner)
            if asks_elements:
                self._member(node, JSON.element, (JSON.index, integer(index)), term, inner)

    def _member(self, node: Term, link: Term, label: tuple[Term, Term], value: Term, pointer: Pointer) -> None:
        """State a node that pairs a value with its key or its index."""
        member = fresh_blank()
        self._lifted.pointers[member] = pointer
        for triple in ((node, link, member), (member, *label), (member, JSON.value, value)):
            self._state(*triple, pointer)

    def _state(self, subject: Term, predicate: Term, value: Term, pointer: Pointer) -> None:
        self._lifted.graph.add(subject, predicate, value)
        self._lifted.positions.setdefault((subject, predicate, value), []).append(pointer)

    def _note_inexact(self, value: Any, applied: list[Applied]) -> None:
        for node, _, _ in applied:
            if node.multiple_of and kind_of(value) in ("integer", "fraction"):
                digits = number_text(node.multiple_of.factor)
                if digits.strip("0.") != "1" and len(number_text(value)) + len(digits) > _EXACT_DIGITS:
                    self._inexact.add(node)


def _asks_entries(node: SchemaNode) -> bool:
    rest = node.additional_properties
    return bool(node.pattern_properties or node.unevaluated_properties or (rest and rest.types != frozenset()))


def _asks_elements(node: SchemaNode) -> bool:
    return bool(node.contains or node.unevaluated_items or (node.prefix_items and node.items))
