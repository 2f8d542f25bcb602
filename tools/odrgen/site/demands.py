"""Collects the constraints that a schema puts on each slot, with the conditions under which they apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from odrgen.base.memory import Memo
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.model.subschemas import Schema, SchemaNode
from odrgen.site.demand_words import condition_words, field_is, value_words, without_repeats

_Conditions: TypeAlias = tuple[str, ...]


class Case(NamedTuple):
    """A subschema or a requirement that applies to a slot when all the conditions in `when` hold."""

    when: _Conditions
    node: SchemaNode | None
    """None where the case is only that something is required."""
    required: str = "required"


class Demands:
    """The cases of each slot in one schema. Schemas that share nodes can share the cache `words`."""

    def __init__(self, schema: Schema | None, places: Places, words: Memo[SchemaNode, list[str]] | None = None) -> None:
        self._places = places
        self.words = Memo(value_words) if words is None else words
        self.cases: dict[Place, list[Case]] = defaultdict(list)
        for root in (schema.root, *schema.definitions.values()) if schema else ():
            self._walk(root, ())

    def sentences(self, slot: Place) -> list[str]:
        """Return sentences for a slot's constraints: first those that always hold, then the conditional ones."""
        cases, implied = self.cases.get(slot, []), self._implied_conditions(slot)
        phrases: dict[_Conditions, list[str]] = defaultdict(list)
        for when, node, required in sorted(
            cases, key=lambda case: (case.required != "required", case.node is not None)
        ):
            phrases[tuple(condition for condition in when if condition not in implied)] += (
                self.words[node] if node else [required]
            )
        is_always = () in phrases
        always = without_repeats(phrases.pop((), []))
        by_demand: dict[str, list[str]] = defaultdict(list)
        for when, case_phrases in phrases.items():
            by_demand["; ".join(phrase for phrase in without_repeats(case_phrases) if phrase not in always)].append(
                " and ".join(when)
            )
        alternatives = {demand: ", or ".join(whens) for demand, whens in by_demand.items()}
        if not is_always and len(alternatives) == 1 and any(case.node for case in cases):
            return [f"{demand or 'any value'}; only when {when}" for demand, when in alternatives.items()]
        first = ["; ".join(always) or "any value"] if is_always else []
        return first + [f"when {when}: {demand}" for demand, when in alternatives.items() if demand]

    def is_required(self, slot: Place) -> bool:
        """Return whether a slot's key must be given wherever its object is."""
        conditions = [case.when for case in self.cases.get(slot, ()) if not case.node and case.required == "required"]
        return bool(conditions) and any(map(self._implied_conditions(slot).issuperset, conditions))

    def _implied_conditions(self, slot: Place) -> set[str]:
        """Return the conditions that hold wherever the slot's owner is described, and so need no repeating."""
        owner = self.cases.get(slot.parent, []) if slot.parent else []
        described = [set(case.when) for case in owner if case.node]
        return set.intersection(*described) if described else set()

    def _walk(self, node: SchemaNode, when: _Conditions, deciding: Sequence[str] = ()) -> None:
        for key, inner in node.properties.items():
            if key not in deciding and (slot := self._places.of.get(inner)):
                self.cases[slot].append(Case(when, inner))
            self._walk(inner, when)
        self._require(node, node.required, when)
        for key, others in node.dependent_required.items():
            self._require(node, others, (*when, f"{key} is given"))
        unnamed = (node.items, node.unevaluated_items, node.additional_properties, node.unevaluated_properties)
        for inner in (*node.all_of, *filter(None, unnamed), *(matched for _, matched in node.pattern_properties)):
            self._walk(inner, when)
        for inner, condition, keys in self._branches(node):
            self._walk(inner, (*when, condition) if condition else when, keys)

    def _require(self, node: SchemaNode, keys: Sequence[str], when: _Conditions) -> None:
        """Record that keys are required. One with no slot here, as in a shared definition, is noted on the owner."""
        if not (owner := self._places.of.get(node)):
            return
        for key in keys:
            if slot := owner.slots.get(key):
                self.cases[slot].append(Case(when, None))
            else:
                self.cases[owner].append(Case(when, None, f"must have {key}"))

    def _branches(self, node: SchemaNode) -> Iterator[tuple[SchemaNode, str, list[str]]]:
        """Yield each conditional subschema, its condition in words, and the keys whose values that condition gives."""
        for branches in (node.one_of, node.any_of):
            for number, branch in enumerate(branches, 1):
                keys = _deciding_keys(node, branch, branches)
                by_keys = " and ".join(field_is(key, branch.properties[key]) for key in keys)
                named = f"“{branch.title}”" if branch.title else f"{number} of {len(branches)}"
                unnamed = f"it takes alternative {named}" if len(branches) > 1 else ""
                yield branch, by_keys or unnamed, [key for key in keys if key in node.properties]
        if node.condition:
            test = condition_words(node.condition) or "the schema's condition holds"
            outcomes = ((node.then, test), (node.otherwise, f"not ({test})"))
            yield from ((inner, condition, []) for inner, condition in outcomes if inner)
        yield from ((inner, f"{key} is given", []) for key, inner in sorted(node.dependent_schemas.items()))
        yield from ((inner, f"it is item {number}", []) for number, inner in enumerate(node.prefix_items, 1))
        if node.contains:
            yield node.contains, "it is an item that the list must contain", []


def _deciding_keys(node: SchemaNode, branch: SchemaNode, branches: Sequence[SchemaNode]) -> list[str]:
    """Return the keys whose listed values distinguish a branch from the other branches."""

    def decides(key: str, values: object) -> bool:
        others = [other.properties[key].enum for other in branches if other is not branch and key in other.properties]
        return key in node.properties or (len(others) == len(branches) - 1 and any(enum != values for enum in others))

    return [key for key, inner in branch.properties.items() if inner.enum and decides(key, inner.enum)]
