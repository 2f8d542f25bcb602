"""A schema as the tree of a document's fields, each with the subschemas that apply to it and their conditions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from odrgen.base.memory import Memo
from odrgen.ontology.model.data_paths import PathStep, format_path
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.model.subschemas import Schema, SchemaNode
from odrgen.site.conditions import (
    ALWAYS,
    NEVER,
    Alternative,
    Clause,
    Condition,
    Junction,
    KeyPath,
    alternatives,
    condition_of,
    given,
    negation,
    tag_values,
)
from odrgen.site.demand_words import ValueList, value_lists, value_words

_MOST_VISITS = 8
"""How often one field follows `$ref`s to the same subschema. Each level of alternatives could double that."""
_IS_OBJECT = Clause((), "is a group of fields", "is not a group of fields")


class Premise(NamedTuple):
    """A condition on one field's value, or on the items that lie `depth` arrays within it."""

    subject: "DocumentField"
    depth: int
    condition: Condition


Premises: TypeAlias = tuple[Premise, ...]


class Case(NamedTuple):
    """A subschema that bears on a field when all the premises in `when` hold."""

    when: Premises
    node: SchemaNode
    is_requirement: bool = False
    """Whether the subschema is one of the field's object, and requires its key."""
    tag_values: Sequence[Any] | None = None
    """For a key that chooses among alternatives, the values that they list. Empty if one of them lists none."""

    @property
    def describes(self) -> bool:
        return not self.is_requirement and self.tag_values is None


class SchemaReadings:
    """What is worked out once for each subschema, since the base and the profiles share most of theirs."""

    def __init__(self, places: Places) -> None:
        self.places = places
        self.words = Memo(value_words)
        self.alternatives = Memo(_read_alternatives)
        self.steps = Memo(_path_step)
        self.values = Memo(_listed_values)


class _Applied(NamedTuple):
    """A subschema that applies to a field's value, or to its items."""

    node: SchemaNode
    when: Premises
    depth: int = 0
    around: tuple[SchemaNode, ...] = ()
    """The subschemas that led to it, which the same value meets."""
    tags: Mapping[str, Sequence[Any]] = MappingProxyType({})
    """The keys that choose the alternative that it belongs to, with the values that all the alternatives list."""
    before_choice: Premises = ()
    refs: tuple[SchemaNode, ...] = ()


class DocumentField:
    """A document, a definition or a field of either. Its children follow `$ref`s, so they are found on demand."""

    def __init__(
        self, readings: SchemaReadings, cases: list[Case], parent: "DocumentField | None" = None, key: str | None = None
    ) -> None:
        self.readings, self.cases, self.parent = readings, cases, parent
        self.key = key
        """None for the top, and for the fields that the schema does not name."""
        self.owner_depth = 0
        """How many arrays lie between its parent and the object that has its key."""

    @cached_property
    def nodes(self) -> list[SchemaNode]:
        return [case.node for case in self.cases if not case.is_requirement]

    @cached_property
    def place(self) -> Place | None:
        """Its parent's own slot if that describes it, else a definition's. None for a key that is only required."""
        places = [self.readings.places.of[node] for node in self.nodes]
        above = self.parent.place if self.parent else None
        if not places and above and self.key is not None:
            return above.slots.get(self.key)
        return next((place for place in places if place.parent is above), places[0] if places else None)

    @cached_property
    def scope(self) -> Premises:
        """The premises under which anything is said of the fields within it."""
        first, *others = [case.when for case in self.cases if case.describes] or [()]
        return tuple(premise for premise in first if all(premise in when for when in others))

    @cached_property
    def path(self) -> str:
        """Its path from the top of the document or of its definition."""
        if self.parent:
            return self.parent.path_to((self.key,), self.owner_depth)
        return path_of(self.place) if self.place else "$"

    def path_to(self, keys: Sequence[str | None], depth: int) -> str:
        """Return the path of a value that lies `depth` arrays, and then some keys, within it."""
        path = self.path + "[]" * depth + "".join(self.readings.steps[key] for key in keys)
        return path.removeprefix("$.") if keys else path

    @property
    def children(self) -> dict[str | None, "DocumentField"]:
        return self._expansion.children

    @property
    def branch_cases(self) -> list[Case]:
        """The `then`, `else` and dependent subschemas that judge its own value."""
        return self._expansion.branch_cases

    def is_rewritten(self, base: "DocumentField | None") -> bool:
        """Return whether a profile has other subschemas here than the base. If not, all within them is the same too."""
        return not base or self.nodes != base.nodes

    def ancestors(self) -> Iterator["DocumentField"]:
        field = self.parent
        while field:
            yield field
            field = field.parent

    def by_branch(self) -> Iterator[tuple[Premises, "DocumentField"]]:
        """Yield it once for each set of premises that brings it in, with only the cases that can then apply."""
        whens = {frozenset(case.when): case.when for case in self.cases}
        least = [premises for premises in whens if not any(other < premises for other in whens)]
        if len(least) == 1:
            yield whens[least[0]], self
            return
        for premises in least:
            part = DocumentField(self.readings, [c for c in self.cases if premises <= {*c.when}], self.parent, self.key)
            part.owner_depth, part.place = self.owner_depth, self.place
            yield whens[premises], part

    @cached_property
    def _expansion(self) -> "_Expansion":
        return _Expansion(self)


def top_fields(readings: SchemaReadings, schema: Schema, addition: SchemaNode | None) -> dict[Place, DocumentField]:
    """Return the fields of a schema's root, with what a dictionary adds to it, and of its definitions."""
    tops = [[*filter(None, (schema.root, addition))], *([node] for node in schema.definitions.values())]
    return {readings.places.of[nodes[0]]: DocumentField(readings, [Case((), node) for node in nodes]) for nodes in tops}


class _Expansion:
    """Walks the subschemas that apply to one field's value, and gives each case to the child that it is about."""

    def __init__(self, field: DocumentField) -> None:
        self._field = field
        self.children: dict[str | None, DocumentField] = {}
        self.branch_cases: list[Case] = []
        self._visits: dict[SchemaNode, int] = defaultdict(int)
        pending = [_Applied(case.node, case.when) for case in reversed(field.cases) if case.describes]
        steps = []
        while pending:
            steps.append(step := pending.pop())
            pending += reversed([*self._same_value(step), *self._items(step)])
        if len({step.depth for step in steps if step.node.properties or step.node.required}) > 1:
            # One place stands for a key of an object and of a list's objects, so its rules must say which.
            steps = [step._replace(when=self._under(step, _IS_OBJECT), tags={}) for step in steps]
        for step in steps:
            self._describe(step)
        for step in steps:
            self._require(step)

    def _child(self, key: str | None, step: _Applied) -> DocumentField:
        if key not in self.children:
            self.children[key] = DocumentField(self._field.readings, [], self._field, key)
            self.children[key].owner_depth = step.depth
        return self.children[key]

    def _describe(self, step: _Applied) -> None:
        node = step.node
        for key, inner in node.properties.items():
            is_tag = key in step.tags and not inner.properties
            case = Case(step.before_choice, inner, tag_values=step.tags[key]) if is_tag else Case(step.when, inner)
            self._child(key, step).cases.append(case)
        unnamed = [(inner, f"has a name that matches {pattern.source}") for pattern, inner in node.pattern_properties]
        if node.additional_properties:
            unnamed.append((node.additional_properties, "has a name that no pattern matches" if unnamed else ""))
        if node.unevaluated_properties:
            unnamed.append((node.unevaluated_properties, "is described by no other rule"))
        for inner, words in (pair for pair in unnamed if pair[0].types != frozenset()):
            child = self._child(None, step)
            premises = [Premise(child, 0, Clause((), words, "", source=inner))] if words else []
            child.cases.append(Case((*step.when, *premises), inner))

    def _require(self, step: _Applied) -> None:
        for key in step.node.required:
            self._child(key, step).cases.append(Case(step.when, step.node, is_requirement=True))
        for key, others in step.node.dependent_required.items():
            for other in others:
                case = Case(self._under(step, given((key,))), step.node, is_requirement=True)
                self._child(other, step).cases.append(case)

    def _under(self, step: _Applied, condition: Condition, depth: int = 0) -> Premises:
        """Return a step's premises with a further condition, each part of an `and` on its own."""
        parts = condition.parts if isinstance(condition, Junction) and condition.word == "and" else (condition,)
        return tuple(dict.fromkeys([*step.when, *(Premise(self._field, step.depth + depth, part) for part in parts)]))

    def _same_value(self, step: _Applied) -> Iterator[_Applied]:
        node = step.node
        step = step._replace(around=(*step.around, node))
        if node.ref and node.ref not in step.refs and self._visits[node.ref] < _MOST_VISITS:
            self._visits[node.ref] += 1
            yield step._replace(node=node.ref, refs=(*step.refs, node.ref))
        yield from (step._replace(node=inner) for inner in node.all_of)
        for branches in filter(None, (node.one_of, node.any_of)):
            for (branch, condition, _), tags in self._field.readings.alternatives[branches]:
                yield step._replace(node=branch, when=self._under(step, condition), tags=tags, before_choice=step.when)
        for inner, condition in self._conditionals(step):
            when = self._under(step, condition)
            self.branch_cases += [] if step.depth else [Case(when, inner)]
            yield step._replace(node=inner, when=when, tags={})

    def _conditionals(self, step: _Applied) -> Iterator[tuple[SchemaNode, Condition]]:
        node = step.node
        if node.condition:
            cases = () if step.depth else self._field.cases
            known = [case.node for case in cases if case.describes and {*case.when} <= {*step.when}]
            test = condition_of(node.condition, [*step.around, *known])
            outcomes = ((node.then, test), (node.otherwise, negation(test)))
            yield from ((inner, condition) for inner, condition in outcomes if inner and condition != NEVER)
        yield from ((inner, given((key,))) for key, inner in sorted(node.dependent_schemas.items()))

    def _items(self, step: _Applied) -> Iterator[_Applied]:
        node, count = step.node, len(step.node.prefix_items)
        for inner, words in (
            *((inner, f"is item {number}") for number, inner in enumerate(node.prefix_items, 1)),
            (node.items, f"comes after item {count}" if count else ""),
            (node.unevaluated_items, "is described by no other rule"),
            (node.contains, "is an item that the list must contain"),
        ):
            if inner:
                when = self._under(step, Clause((), words, "", source=inner) if words else ALWAYS, depth=1)
                yield _Applied(inner, when, step.depth + 1, refs=step.refs)


def _read_alternatives(branches: tuple[SchemaNode, ...]) -> list[tuple[Alternative, dict[str, Sequence[Any]]]]:
    """Return each alternative, and for each key that chooses it the values that all the branches list."""
    chosen, listed = list(alternatives(branches)), [tag_values(branch) for branch in branches]
    keys: KeyPath = tuple(dict.fromkeys(key for alternative in chosen for key in alternative.tags))
    in_all = {
        key: list({canonical_json(value): value for values in listed for value in values[key]}.values())
        for key in keys
        if all(key in values for values in listed)
    }
    return [(alternative, {key: in_all.get(key, ()) for key in alternative.tags}) for alternative in chosen]


def _listed_values(node: SchemaNode) -> list[ValueList]:
    return list(map(ValueList.of, value_lists(node)))


def _path_step(key: str | None) -> str:
    """Return what a key adds to a path."""
    return format_path([PathStep("x"), PathStep("*", wildcard=True) if key is None else PathStep(key)])[1:]
