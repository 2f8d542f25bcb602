"""Lifts a JSON document to triples in the ontology's terms, with the facts that plain triples would lose."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from odrgen.base.memory import collector_paused
from odrgen.ontology.data.plain_lifter import PlainLift
from odrgen.ontology.data.plans import NodePlan, Planner, Position
from odrgen.ontology.model.bindings import Slot, Spread
from odrgen.ontology.model.json_values import canonical_json, kind_of, number_text, scalar_literal, whole_decimal
from odrgen.ontology.model.names import whole_value
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.string_formats import typed_datatype
from odrgen.ontology.model.subschemas import Pointer, SchemaNode, Unchecked, pointer_text
from odrgen.rdf.graph import Graph, Triple, fresh_blank
from odrgen.rdf.namespaces import JSON, RDF
from odrgen.rdf.terms import Term, boolean, integer, iri, literal

# SPARQL engines need keep only so many digits of a decimal.
_EXACT_DIGITS = 24
_CONTAINERS = (dict, list)

_Pairs: TypeAlias = dict[tuple[Term, Term], None]


class _Sources(NamedTuple):
    pointers: dict[Term, Pointer]
    positions: dict[Triple, list[Pointer]]
    absent: dict[tuple[Term, Term], str]


class Lifter:
    """Lifts documents by one schema. Keep it for all of them, since it remembers what the schema says of each part."""

    def __init__(self, ontology: Ontology, structure: Structure) -> None:
        self.planner = Planner(ontology, structure)
        self._plain_planner = Planner.without_depth_limit(ontology, structure)
        self.strict_integers = ontology.strict_integers

    def lift(self, document: Any, base: str) -> "Lifted":
        """Lift a value as the JSON and YAML readers give it. `base` is the IRI of its root."""
        with collector_paused():
            return Lifted(self, document, base)

    def lift_plain(self, document: Any, base: str) -> PlainLift:
        """Lift a value to the ontology's terms alone."""
        with collector_paused():
            return PlainLift(self._plain_planner, document, base)


class Lifted:
    """A document's graph, and the way back from the graph into the document, which is worked out on request.

    Below, a `stem` is the start of a node's term: `<`, the base, `#` and the node's JSON Pointer.
    """

    def __init__(self, lifter: Lifter, document: Any, base: str) -> None:
        self.document, self.graph = document, Graph()
        self._lifter, self._root, self._root_stem = lifter, iri(base), f"<{base}#"
        self._start = lifter.planner.root()
        self._too_deep: set[SchemaNode] = set()
        self._inexact: set[SchemaNode] = set()
        term = self._describe(document, self._start, self._root_stem)
        if term == self._root:
            self.graph.by_subject[term].update(lifter.planner.typing(lifter.planner.root_classes))
        else:
            self.graph.add(self._root, JSON.scalar, term)

    @property
    def unchecked(self) -> list[Unchecked]:
        """What the shapes cannot judge in this document, beyond what they never can."""
        levels = self._lifter.planner.structure.recursion.levels
        gaps = [("$ref", n, f"the data recurs more than {levels(n)} levels deep here") for n in self._too_deep]
        gaps += [("multipleOf", n, f"a number has more than {_EXACT_DIGITS} digits") for n in self._inexact]
        return [Unchecked(k, n.file.name, pointer_text((*n.pointer, k)), why) for k, n, why in gaps]

    @property
    def pointers(self) -> dict[Term, Pointer]:
        """Where each node is in the document."""
        return self._sources.pointers

    @property
    def positions(self) -> dict[Triple, list[Pointer]]:
        """Where the value of each statement is. Equal items of a list are one statement."""
        return self._sources.positions

    @property
    def absent(self) -> dict[tuple[Term, Term], str]:
        """By node and property, the keys that some subschema asks for and the node lacks."""
        return self._sources.absent

    def _describe(self, value: Any, position: Position, stem: str) -> Term:
        """State a value and all that is in it, and return its term."""
        if position.too_deep:
            self._too_deep |= position.too_deep
        if isinstance(value, str):
            return literal(value)
        if not isinstance(value, _CONTAINERS):
            if position.factor_lengths and kind_of(value) in ("integer", "fraction"):
                spare = _EXACT_DIGITS - len(number_text(value))
                self._inexact.update(node for node, length in position.factor_lengths.items() if length > spare)
            return self._term(value, stem)
        node, plan = self._term(value, stem), position.plan(value)
        pairs = self.graph.by_subject[node] = plan.typing.copy()
        if plan.asks_text:
            pairs[JSON.text, literal(canonical_json(value))] = None
        if isinstance(value, dict):
            self._object(pairs, value, plan, stem)
        else:
            self._array(pairs, value, plan, stem)
        return node

    def _term(self, value: Any, stem: str, typed_format: str | None = None) -> Term:
        if isinstance(value, _CONTAINERS):
            return self._root if stem is self._root_stem else f"{stem}>"
        if isinstance(value, str):
            return literal(value, typed_format and typed_datatype(typed_format, value))
        if self._lifter.strict_integers and isinstance(value, Decimal) and kind_of(value) == "integer":
            return whole_decimal(value)
        return scalar_literal(value)

    def _object(self, pairs: _Pairs, value: dict[str, Any], plan: NodePlan, stem: str) -> None:
        pairs[JSON.size, integer(len(value))] = None
        for key, member in value.items():
            position, fragment, name, _, direct, converting, has_entry = plan.step(key)
            inner = stem + fragment
            term = self._describe(member, position, inner)
            pairs[JSON.key, name] = None
            for predicate in direct:
                pairs[predicate, term] = None
            for slot in converting:
                for spread_term, _ in self._spread(slot, member, inner):
                    pairs[slot.predicate, spread_term] = None
            if has_entry:
                pairs[JSON.entry, self._member(JSON.name, name, term)] = None

    def _spread(self, slot: Slot, value: Any, stem: str) -> Iterator[tuple[Term, Pointer]]:
        """Yield what a slot's property holds, which is the key's value or its items, each with its indexes."""
        pending: list[tuple[Any, str, Pointer]] = [(value, stem, ())]
        for member, inner, indexes in pending:
            opens = slot.spread is Spread.LEAVES or (slot.spread is Spread.ITEMS and not indexes)
            if opens and isinstance(member, list):
                pending += [(item, f"{inner}/{index}", (*indexes, index)) for index, item in enumerate(member)]
            elif member is not None or slot.spread is Spread.NONE or indexes:
                yield self._term(member, inner, slot.typed_format), indexes

    def _array(self, pairs: _Pairs, value: list[Any], plan: NodePlan, stem: str) -> None:
        pairs[JSON.length, integer(len(value))] = None
        if plan.asks_repeats and len(set(map(canonical_json, value))) < len(value):
            pairs[JSON.repeats, boolean(True)] = None
        for index, item in enumerate(value):
            term = self._describe(item, plan.item(index), f"{stem}/{index}")
            pairs[JSON.item, term] = pairs[_item_property(index), term] = None
            if plan.asks_members:
                pairs[JSON.element, self._member(JSON.index, integer(index), term)] = None

    def _member(self, labelling: Term, label: Term, value: Term) -> Term:
        """State a node that pairs a value with its key or its index."""
        member = fresh_blank()
        self.graph.by_subject[member] = {(labelling, label): None, (JSON.value, value): None}
        return member

    @cached_property
    def _sources(self) -> _Sources:
        sources = _Sources({self._root: ()}, {}, {})
        if isinstance(self.document, _CONTAINERS):
            self._trace(sources, self.document, self._start, self._root_stem, ())
        else:
            sources.positions[self._root, JSON.scalar, self._term(self.document, "")] = [()]
        return sources

    def _trace(self, sources: _Sources, value: Any, position: Position, stem: str, pointer: Pointer) -> None:
        """Note where the statements about a value, and about all that is in it, come from."""
        if not isinstance(value, _CONTAINERS):
            return
        node, plan, graph = self._term(value, stem), position.plan(value), self.graph
        sources.pointers[node] = pointer
        link, labelling = (JSON.entry, JSON.name) if isinstance(value, dict) else (JSON.element, JSON.index)
        members = {graph.value(member, labelling): member for member in graph.objects(node, link)}
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            at = (*pointer, key)
            if isinstance(key, str):
                inner_position, fragment, label, _, direct, converting, _ = plan.step(key)
                inner = stem + fragment
                term = self._term(child, inner)
                triples = [(node, JSON.key, label), *((node, predicate, term) for predicate in direct)]
                for slot in converting:
                    for spread_term, indexes in self._spread(slot, child, inner):
                        sources.positions.setdefault((node, slot.predicate, spread_term), []).append((*at, *indexes))
            else:
                inner_position, inner, label = plan.item(key), f"{stem}/{key}", integer(key)
                term = self._term(child, inner)
                triples = [(node, JSON.item, term), (node, _item_property(key), term)]
            if member := members.get(label):
                sources.pointers[member] = at
                triples += [(node, link, member), (member, labelling, label), (member, JSON.value, term)]
            for triple in triples:
                sources.positions.setdefault(triple, []).append(at)
            self._trace(sources, child, inner_position, inner, at)
        for key in sorted(plan.slots.keys() - value.keys()) if isinstance(value, dict) else ():
            for slot in plan.slots[key]:
                sources.absent[node, whole_value(key) if slot.judged_whole else slot.predicate] = key


def _item_property(index: int) -> Term:
    """Return the property that holds an array's item: `rdf:_1` for index 0."""
    return f"<{RDF.iri}_{index + 1}>"
