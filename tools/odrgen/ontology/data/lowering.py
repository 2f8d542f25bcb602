"""Lowers the nodes of a graph to JSON values, and notes which statements that accounts for."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from odrgen.base.memory import Memo
from odrgen.ontology.data.key_choice import HeldValue, KeyValues, Nesting
from odrgen.ontology.data.literal_values import NO_VALUE, json_value
from odrgen.ontology.data.plans import NodePlan, Planner, Position
from odrgen.ontology.model.json_values import CONTAINERS, canonical_json, kind_of
from odrgen.ontology.model.names import whole_value
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import JSON, RDF
from odrgen.rdf.terms import Term, integer, iri_value, is_iri, is_literal, literal, literal_parts
from odrgen.text.value_limits import NESTING_LIMIT

MOST_REPEATED_VALUES = 1_000_000
ITEM_PROPERTY = re.compile(f"<{re.escape(RDF.iri)}_([1-9][0-9]{{0,17}})>")

_IRI_FORMATS = ("uri", "uri-reference", "iri", "iri-reference")
# These only repeat what the keys and items say, for the shapes to read.
_DERIVED = (JSON.text, JSON.repeats)

_Objects: TypeAlias = dict[Term, list[Term]]


class NotATreeError(Exception):
    """The graph has no JSON form. `cycle` holds the nodes that lead back to the first, if that is why."""

    def __init__(self, node: Term, reason: str, cycle: tuple[Term, ...] = ()) -> None:
        super().__init__(reason)
        self.node, self.cycle = node, cycle


class Guess(NamedTuple):
    """A statement that could have gone under any of several keys, the chosen one first."""

    statement: Triple
    keys: tuple[str, ...]


class _Layout(NamedTuple):
    """What an object at some position can have."""

    plan: NodePlan
    keys: dict[Term, list[str]]
    """By property."""
    order: dict[str, int]
    nestings: Memo[str, Nesting]
    classes: frozenset[Term]


class Lowering:
    """Turns one graph into JSON. A node that states its keys or items gets those; the schema decides for any other."""

    def __init__(self, graph: Graph, planner: Planner) -> None:
        self.placed: set[Triple] = set()
        self.guesses: list[Guess] = []
        self.arranged: set[tuple[Term, Term, str]] = set()
        """The node, property and key of values whose grouping or position matters, and is not stated."""
        self._graph, self._planner, self._ontology = graph, planner, planner.ontology
        self._objects = Memo(self._objects_of)
        self._layouts = Memo(self._layout)
        self._open: dict[Term, None] = {}
        self._lowered: dict[tuple[Term, Position], tuple[Any, int]] = {}
        self._written = self._repeated = 0

    def states_its_json(self, node: Term) -> bool:
        """Return whether a node comes from a full lift."""
        return not self._objects[node].keys().isdisjoint((JSON.size, JSON.length, JSON.scalar))

    def document(self, root: Term) -> Any:
        """Return the document that has this root."""
        position = self._planner.root()
        for term in self._objects[root].get(JSON.scalar, ()):
            if is_literal(term) and (scalar := self._value(term, position)) is not NO_VALUE:
                self.placed.add((root, JSON.scalar, term))
                return scalar
        return self._value(root, position)

    def array_document(self, items: Iterable[Term], nesting: Nesting) -> Any:
        """Return the document that is an array of these nodes."""
        values = KeyValues(nesting, self._misfit)
        for item in items:
            values.add(HeldValue(item, "object"))
        return values.assemble(self._value, least=1) if values else []

    def fits(self, node: Term, position: Position) -> bool:
        """Return whether any statement about a node has a place in an object at a position."""
        return self._misfit(HeldValue(node, "object"), position) < len(self._graph.by_subject.get(node, ()))

    def _value(self, term: Term, position: Position) -> Any:
        """Return a term's JSON value, or `NO_VALUE` for a literal that has none."""
        if is_literal(term):
            return json_value(term, self._ontology.language)
        if (term, position) in self._lowered:
            value, size = self._lowered[term, position]
            self._written, self._repeated = self._written + size, self._repeated + size
            if self._repeated > MOST_REPEATED_VALUES:
                raise NotATreeError(term, f"shared nodes would repeat more than {MOST_REPEATED_VALUES:,} values")
            return value
        if term in self._open:
            path = list(self._open)
            raise NotATreeError(term, "a node contains itself", tuple(path[path.index(term) :]))
        if len(self._open) >= NESTING_LIMIT:
            raise NotATreeError(term, f"nodes are nested more than {NESTING_LIMIT} levels deep")
        self._open[term], start = None, self._written
        value = self._array(term, position) if self._is_array(term) else self._object(term, position)
        del self._open[term]
        self._written += 1 + len(value)
        self._lowered[term, position] = value, self._written - start
        objects = self._objects[term]
        self._place(term, RDF.type, self._layouts[position].classes.intersection(objects.get(RDF.type, ())))
        for predicate in _DERIVED:
            self._place(term, predicate, objects.get(predicate, ()))
        return value

    def _is_array(self, node: Term) -> bool:
        return node == RDF.nil or JSON.length in self._objects[node] or RDF.first in self._objects[node]

    def _place(self, node: Term, predicate: Term, terms: Iterable[Term]) -> None:
        self.placed.update((node, predicate, term) for term in terms)

    def _place_count(self, node: Term, predicate: Term, count: int) -> None:
        """Account for a stated size or length, unless it says that something is missing."""
        for term in filter(is_literal, self._objects[node].get(predicate, ())):
            if isinstance(stated := json_value(term, ""), int) and stated <= count:
                self.placed.add((node, predicate, term))

    def _members(self, node: Term, link: Term, labelling: Term) -> dict[Term, Term]:
        """Return the nodes that pair a value with its key or its index, by that label."""
        members = self._objects[node].get(link, ())
        return {label: member for member in members for label in self._objects[member].get(labelling, ())}

    def _array(self, node: Term, position: Position) -> list[Any]:
        plan, elements = position.plan([]), self._members(node, JSON.element, JSON.index)
        items: list[Any] = []
        for index, statements in self._items(node):
            term = statements[0][2]
            if (item := self._value(term, plan.item(len(items)))) is not NO_VALUE:
                items.append(item)
                self.placed.update([*statements, (node, JSON.item, term)])
                if element := elements.get(label := integer(index)):
                    self.placed.update(
                        [(node, JSON.element, element), (element, JSON.index, label), (element, JSON.value, term)]
                    )
        self._place_count(node, JSON.length, len(items))
        return items

    def _items(self, node: Term) -> Iterator[tuple[int, list[Triple]]]:
        """Yield the index of each item of a lifted array or an RDF list, and its statements, the value's first."""
        objects = self._objects[node]
        if JSON.length in objects:
            numbered = ((int(match[1]), match[0]) for match in map(ITEM_PROPERTY.fullmatch, objects) if match)
            yield from ((number - 1, [(node, link, objects[link][0])]) for number, link in sorted(numbered))
            return
        cells: dict[Term, None] = {}
        while RDF.first in (objects := self._objects[node]):
            if node in cells:
                raise NotATreeError(node, "a list has no end", tuple(cells))
            following = objects.get(RDF.rest, [RDF.nil])[0]
            goes_on = following == RDF.nil or RDF.first in self._objects[following]
            yield len(cells), [(node, RDF.first, objects[RDF.first][0]), *[(node, RDF.rest, following)] * goes_on]
            cells[node], node = None, following

    def _object(self, node: Term, position: Position) -> dict[str, Any]:
        layout = self._layouts[position]
        used: set[Triple] = set()
        members = dict(self._stated_members(node, layout.plan, used))
        members |= self._described_members(node, layout, members, used)
        self.placed |= used
        if JSON.size in self._objects[node]:
            self._place_count(node, JSON.size, len(members))
        else:
            members |= dict(_implied_members(position.plan(members, is_whole=False), members))
        return {key: members[key] for key in sorted(members, key=lambda k: (layout.order.get(k, len(layout.order)), k))}

    def _stated_members(self, node: Term, plan: NodePlan, used: set[Triple]) -> Iterator[tuple[str, Any]]:
        """Yield the keys that a full lift lists, each with its value. `used` gains the statements about them."""
        objects, entries = self._objects[node], self._members(node, JSON.entry, JSON.name)
        for name in filter(is_literal, objects.get(JSON.key, ())):
            key = literal_parts(name).text
            step, entry, whole = plan.step(key), entries.get(name), whole_value(key)
            terms = [*objects.get(whole, ()), *(self._objects[entry].get(JSON.value, ()) if entry else ())]
            terms += [term for slot in step.slots if not slot.judged_whole for term in objects.get(slot.predicate, ())]
            if not terms or name != literal(key) or (value := self._value(terms[0], step.position)) is NO_VALUE:
                continue
            used.update([(node, JSON.key, name), (node, whole, terms[0])])
            if entry:
                used.update([(node, JSON.entry, entry), (entry, JSON.name, name), (entry, JSON.value, terms[0])])
            inside = set(map(self._identity, self._with_items(terms[0])))
            for predicate in {slot.predicate for slot in step.slots}:
                used.update((node, predicate, t) for t in objects.get(predicate, ()) if self._identity(t) in inside)
            yield key, value

    def _with_items(self, term: Term) -> list[Term]:
        """Return a term, and its items at any depth if it is an array."""
        terms = [term]
        for outer in terms:
            if not is_literal(outer) and self._is_array(outer):
                terms += [statements[0][2] for _, statements in self._items(outer)]
        return terms

    def _identity(self, term: Term) -> str:
        """Return what is equal for terms that have the same JSON value, as a date has with and without its type."""
        held = self._held(term)
        return held.identity if held else term

    def _held(self, term: Term) -> HeldValue | None:
        if not is_literal(term):
            return HeldValue(term, "array" if self._is_array(term) else "object")
        scalar = json_value(term, self._ontology.language)
        return None if scalar is NO_VALUE else HeldValue(term, kind_of(scalar), scalar)

    def _described_members(
        self, node: Term, layout: _Layout, stated: dict[str, Any], used: set[Triple]
    ) -> dict[str, Any]:
        """Return the members that the schema gives a node's other statements."""
        values = Memo[str, KeyValues](lambda key: KeyValues(layout.nestings[key], self._misfit))
        objects = self._objects[node]
        for predicate in sorted(objects.keys() & layout.keys.keys(), key=lambda p: (len(layout.keys[p]), p)):
            keys = [key for key in layout.keys[predicate] if key not in stated]
            for term in objects[predicate] if keys else ():
                if (statement := (node, predicate, term)) not in used:
                    self._put(statement, keys, values, layout)
        for key in (key for key in values if values[key].needs_arranging()):
            predicate = min(objects.keys() & {slot.predicate for slot in layout.plan.slots[key]})
            self.arranged.add((node, predicate, key))
        return {key: values[key].assemble(self._value) for key in values if values[key]}

    def _put(self, statement: Triple, keys: list[str], values: Memo[str, KeyValues], layout: _Layout) -> None:
        """Put a statement's object under the key that suits it best, if any has room."""
        node, _, term = statement
        options = {key: held for key in keys if (held := self._held_at(term, layout.nestings[key]))}
        if any(held in values[key] for key, held in options.items()):
            self.placed.add(statement)
        elif free := [key for key, held in options.items() if values[key].has_room_for(held)]:
            if len(free) > 1:
                is_foreign = partial(self._is_foreign, node, layout.plan)
                ranks = {key: (is_foreign(key), values[key].best_depth(options[key])[0]) for key in free}
                free = [key for key in free if ranks[key] == min(ranks.values())]
            if len(free) > 1:
                self.guesses.append(Guess(statement, tuple(free)))
            values[free[0]].add(options[free[0]])
            self.placed.add(statement)

    def _held_at(self, term: Term, nesting: Nesting) -> HeldValue | None:
        """Return what a term becomes under a key. An IRI is text where the schema asks for an IRI and no object."""
        if is_iri(term) and not nesting.depths("object") and not self._is_array(term):
            nodes = (node for depth in nesting.depths("string") for node in nesting.position(depth).subschemas)
            if any(node.format in _IRI_FORMATS for node in nodes):
                return HeldValue(term, "string", iri_value(term))
        return self._held(term)

    def _is_foreign(self, node: Term, plan: NodePlan, key: str) -> bool:
        """Return whether a key belongs only to classes that the node is not said to have."""
        types, classes = self._objects[node].get(RDF.type, ()), self._ontology.bindings.classes
        owners = (classes[slot.place.parent] for slot in plan.slots[key] if slot.place.parent)
        return not any(term in types for by_level in owners for terms in by_level.values() for term in terms)

    def _misfit(self, value: HeldValue, position: Position) -> int:
        """Return how many of a node's statements have no place at a position, or 1 for a scalar that is not listed."""
        if value.kind not in CONTAINERS:
            listed = [canonical_json(option) for node in position.subschemas for option in node.enum or ()]
            return int(bool(listed) and value.identity not in listed)
        layout, pairs = self._layouts[position], self._graph.by_subject.get(value.term, ())
        return sum(term not in layout.classes if link == RDF.type else link not in layout.keys for link, term in pairs)

    def _objects_of(self, node: Term) -> _Objects:
        objects: _Objects = {}
        for predicate, term in sorted(self._graph.by_subject.get(node, ())):
            objects.setdefault(predicate, []).append(term)
        return objects

    def _layout(self, position: Position) -> _Layout:
        plan, ontology = position.plan({}, is_whole=False), self._ontology
        written = (key for node in position.subschemas for key in node.properties)
        order = {key: index for index, key in enumerate(dict.fromkeys([*written, *plan.slots]))}
        keys: dict[Term, list[str]] = {}
        for key in order:
            for predicate in {slot.predicate for slot in plan.slots[key]}:
                keys.setdefault(predicate, []).append(key)
        classes: set[Term] = set()
        for node in position.subschemas:
            place = ontology.places.of[node]
            classes.update(ontology.bindings.classes[place].get(place.level(ontology.places.use_of[node].depth), ()))
        classes.update(*(ontology.superclasses.get(term, ()) for term in list(classes)))
        nestings = Memo[str, Nesting](
            lambda key: Nesting(plan.step(key).position, (slot.place for slot in plan.slots[key]))
        )
        return _Layout(plan, keys, order, nestings, frozenset(classes))


def _implied_members(plan: NodePlan, members: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each required key that has no statement and may be `[]` or null, since neither of those states anything."""
    for key in {key for node, _, meant in plan.applied if meant for key in node.required} - members.keys():
        nodes = plan.step(key).position.subschemas
        stated = frozenset[str]().union(*(node.stated_kinds() or () for node in nodes))
        if "array" in stated and not any(node.item_count.least or node.contains for node in nodes):
            yield key, []
        elif "null" in stated:
            yield key, None
