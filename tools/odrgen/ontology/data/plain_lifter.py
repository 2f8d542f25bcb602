"""Lifts a JSON document to triples in the ontology's terms alone, leaving out whatever has no term."""

from collections.abc import Callable, Iterator
from typing import Any

from odrgen.base.diagnostics import Location
from odrgen.ontology.data.left_out import LeftOut
from odrgen.ontology.data.plans import Planner, Position
from odrgen.ontology.model.bindings import Slot
from odrgen.ontology.model.json_values import kind_of, scalar_literal
from odrgen.ontology.model.string_formats import TYPED_FORMATS, typed_datatype
from odrgen.ontology.model.subschemas import Pointer, pointer_text
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.terms import Term, iri, literal

_FORMAT_OF_RANGE: dict[tuple[Term, ...], str] = {(datatype,): name for name, datatype in TYPED_FORMATS.items()}


class PlainLift:
    """A document's graph with no statement about JSON itself, and where the document says more than the graph.

    An object has the node that it has in a full lift. An array has none: its items, at any depth, stand for it.
    """

    def __init__(self, planner: Planner, document: Any, base: str) -> None:
        self.graph = Graph()
        self.unnamed_keys: list[Pointer] = []
        """The keys that the schema does not name. Nothing inside their values is stated."""
        self.map_keys: list[Pointer] = []
        """Those of them whose values `additionalProperties` or the like describes."""
        self.repeated_items: list[Pointer] = []
        """The items that add no statement, because an earlier one under the same key is equal."""
        self.unfit_values: list[Pointer] = []
        """The values that no property can hold."""
        self._base, self._terms = base, planner.ontology.terms
        for value, position, fragment, pointer in _leaves(document, planner.root(), "", ()):
            node = self._object(value, position, fragment, pointer) if isinstance(value, dict) else None
            if node and value is document:
                self.graph.describe(node, ((RDF.type, term) for term in planner.root_classes))
            elif node not in self.graph.by_subject:
                self.unfit_values.append(pointer)

    def left_out(self, locate: Callable[[Pointer], Location]) -> LeftOut:
        """Return what the graph lacks. `locate` finds a place in the document's file."""
        pointers = self.unnamed_keys or self.unfit_values or self.repeated_items
        keys, values, map_keys, items = (
            tuple(map(pointer_text, kind))
            for kind in (self.unnamed_keys, self.unfit_values, self.map_keys, self.repeated_items)
        )
        return LeftOut(keys, values, locate(pointers[0]) if pointers else None, map_keys, items)

    def _object(self, value: dict[str, Any], position: Position, fragment: str, pointer: Pointer) -> Term:
        """State an object and all that is in it, and return its node."""
        node, plan = iri(f"{self._base}#{fragment}" if fragment else self._base), position.plan(value)
        statements = [(RDF.type, term) for term in plan.classes]
        for key, member in value.items():
            step = plan.step(key)
            if not step.slots:
                self.unnamed_keys.append((*pointer, key))
                if any(node.stated_kinds() or node.properties for node in step.position.subschemas):
                    self.map_keys.append((*pointer, key))
                continue
            stated: dict[tuple[Term, Term], None] = {}
            for leaf in _leaves(member, step.position, fragment + step.fragment, (*pointer, key)):
                held = self._held(plan.meant_slots[key], *leaf) or self._held(step.slots, *leaf)
                if not held:
                    self.unfit_values.append(leaf[-1])
                elif held[0] in stated:
                    self.repeated_items.append(leaf[-1])
                stated.update(dict.fromkeys(held))
            statements += stated
        self.graph.describe(node, statements)
        return node

    def _held(
        self, slots: tuple[Slot, ...], value: Any, position: Position, fragment: str, pointer: Pointer
    ) -> list[tuple[Term, Term]]:
        """Return the statements of a value by those slots whose properties' ranges admit it."""
        kind = kind_of(value)
        fitting = [slot for slot in slots if not slot.kinds or kind in slot.kinds]
        if kind == "object" and fitting:
            node = self._object(value, position, fragment, pointer)
            return [(slot.predicate, node) for slot in fitting]
        return [(slot.predicate, term) for slot in fitting if (term := self._literal(slot, value))]

    def _literal(self, slot: Slot, value: Any) -> Term | None:
        """Return a scalar's literal, or None if the property holds only dates or times and the value is none."""
        described = self._terms.get(slot.predicate)
        demanded = _FORMAT_OF_RANGE.get(described.ranges) if described else None
        if demanded and isinstance(value, str):
            # JSON Schema allows a lower-case `t` and `z`, and XSD does not.
            text = value.replace("t", "T").replace("z", "Z")
            datatype = typed_datatype(demanded, text)
            return datatype and literal(text, datatype)
        if slot.typed_format and isinstance(value, str):
            return literal(value, typed_datatype(slot.typed_format, value))
        return None if demanded else scalar_literal(value)


def _leaves(
    value: Any, position: Position, fragment: str, pointer: Pointer
) -> Iterator[tuple[Any, Position, str, Pointer]]:
    """Yield a value, or all its items at any depth if it is an array, each with where it is. Null is left out."""
    if isinstance(value, list):
        plan = position.plan(value)
        for index, item in enumerate(value):
            yield from _leaves(item, plan.item(index), f"{fragment}/{index}", (*pointer, index))
    elif value is not None:
        yield value, position, fragment, pointer
