"""Decides how each slot's values are stated as triples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from odrgen.ontology.model.bindings import Slot, Spread
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.places import Place, Places, Use, describing, kinds_by_depth
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.terms import Term

_MOST_COMBINATIONS = 50_000


def settle_slots(
    places: Places, predicates: Mapping[Place, Term], declared_formats: Mapping[Place, str | None]
) -> dict[Place, Slot]:
    """Return the slot at each place that has a property."""
    slots = {place: _slot(place, predicate, declared_formats.get(place)) for place, predicate in predicates.items()}
    return slots | {slot.place: replace(slot, judged_whole=True) for slot in _mixed(places, slots.values())}


def slots_by_key(places: Places, slots: Mapping[Place, Slot]) -> Iterator[tuple[SchemaNode, Mapping[str, Slot]]]:
    """Return, for each subschema that describes or requires keys, the slot of each key that has one."""
    for node, place in places.of.items():
        if node.properties or node.required or node.dependent_required or node.dependent_schemas:
            needed = (key for keys in node.dependent_required.values() for key in keys)
            mentioned = (*node.required, *node.dependent_schemas, *node.dependent_required, *needed)
            by_key = {key: slots[slot] for key in mentioned if (slot := place.base_slot(key))}
            yield node, frozen(by_key | {key: slots[places.of[child]] for key, child in node.properties.items()})


def _slot(place: Place, predicate: Term, declared_format: str | None) -> Slot:
    uses = describing(place.uses)
    by_depth = kinds_by_depth(uses)
    arrays = [depth for depth, kinds in by_depth.items() if "array" in kinds]
    spread = Spread.NONE if 0 not in arrays else Spread.LEAVES if 1 in arrays else Spread.ITEMS
    held = (kinds for depth, kinds in by_depth.items() if depth == 0 or spread is not Spread.NONE)
    value_kinds = frozenset[str]().union(*held) - {"array", "null"}
    return Slot(place, predicate, spread, value_kinds, declared_format or _typed_format(uses))


def _typed_format(uses: list[Use]) -> str | None:
    formats = {use.node.format for use in uses if use.node.format}
    # RDF libraries respell typed times, which would change what `pattern` and `enum` see.
    if len(formats) != 1 or any(use.node.pattern or use.node.enum for use in uses):
        return None
    return next((name for name in formats if name in TYPED_FORMATS), None)


def _mixed(places: Places, slots: Iterable[Slot]) -> Iterator[Slot]:
    """Return the slots whose property would mix their values with another slot's, on some one node."""
    by_predicate: dict[Term, list[Slot]] = defaultdict(list)
    for slot in slots:
        by_predicate[slot.predicate].append(slot)
    at_risk = [sharers for sharers in by_predicate.values() if _differ(sharers)]
    combinations = _combinations(places) if at_risk else None
    for sharers in at_risk:
        groups = [[slot for slot in sharers if slot.place.parent in owners] for owners in combinations or ()]
        for group in filter(_differ, groups or [sharers]):
            yield from group


def _differ(slots: list[Slot]) -> bool:
    return len({(slot.key, slot.spread, slot.typed_format) for slot in slots}) > 1


def _combinations(places: Places) -> set[frozenset[Place]] | None:
    """Return every set of places that can describe one node together, or None where they are too many to list."""
    combinations: set[frozenset[Place]] = set()
    pending = [[places.root]]
    while pending:
        together = frozenset(reached for place in pending.pop() for reached in places.together(place))
        if together in combinations:
            continue
        combinations.add(together)
        if len(combinations) > _MOST_COMBINATIONS:
            return None
        unnamed = [place.unnamed["value"] for place in together if "value" in place.unnamed]
        pending.append(unnamed)
        for key in {key for place in together for key in place.slots}:
            pending.append([place.slots[key] for place in together if key in place.slots] + unnamed)
    return combinations
