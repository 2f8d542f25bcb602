"""How each slot's values are stated as triples."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from odrgen.ontology.model.json_values import NUMBERS, Kinds
from odrgen.ontology.term_sourcing.places import Place, Places, Spread, Use, stated_kinds
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

TYPED_FORMATS: dict[str, Term] = {"date": XSD.date, "date-time": XSD.dateTime, "time": XSD.time}
_MOST_COMBINATIONS = 50_000


def kinds_by_depth(uses: Iterable[Use]) -> dict[int, Kinds]:
    """What a place is said to hold, or failing that what its keywords suggest."""
    stated: dict[int, Kinds] = defaultdict(frozenset)
    suggested: dict[int, Kinds] = defaultdict(frozenset)
    for node, depth, _ in uses:
        if kinds := stated_kinds(node):
            stated[depth] |= kinds
        elif node.properties or node.pattern_properties:
            suggested[depth] |= {"object"}
        elif node.items or node.prefix_items:
            suggested[depth] |= {"array"}
        elif node.pattern or node.format or "minLength" in node.limits or "maxLength" in node.limits:
            suggested[depth] |= {"string"}
        elif "minimum" in node.limits or "maximum" in node.limits:
            suggested[depth] |= NUMBERS
    return {**suggested, **stated}


def settle_slots(places: Places, declared_formats: Mapping[Place, str | None]) -> None:
    for place in places:
        if not place.is_slot:
            continue
        uses = places.reach(place.uses)
        arrays = [depth for depth, kinds in kinds_by_depth(uses).items() if "array" in kinds]
        if 0 in arrays:
            place.spread = Spread.LEAVES if 1 in arrays else Spread.ITEMS
        place.typed_format = declared_formats.get(place) or _typed_format(uses)
        if place.typed_format:
            for reached in places.together(place):
                reached.may_be_typed = True


def _typed_format(uses: list[Use]) -> str | None:
    """RDF libraries respell typed times, which would change what `pattern` and `enum` see."""
    formats = {use.node.format for use in uses if use.node.format}
    if len(formats) != 1 or any(use.node.pattern or use.node.enum for use in uses):
        return None
    return next((name for name in formats if name in TYPED_FORMATS), None)


def separate_shared_slots(places: Places) -> None:
    """Find the slots whose property would mix their values with another slot's, on some one node."""
    by_predicate: dict[Term, list[Place]] = defaultdict(list)
    for place in places:
        if place.is_slot:
            by_predicate[place.predicate].append(place)
    at_risk = [slots for slots in by_predicate.values() if _differ(slots)]
    if not at_risk:
        return
    combinations = _combinations(places)
    for slots in at_risk:
        groups = [slots] if combinations is None else ([s for s in slots if s.parent in each] for each in combinations)
        for group in filter(_differ, groups):
            for slot in group:
                slot.judged_whole = True


def _differ(slots: list[Place]) -> bool:
    return len({(slot.key, slot.spread, slot.typed_format) for slot in slots}) > 1


def _combinations(places: Places) -> set[frozenset[Place]] | None:
    """Every set of places that can describe one node together, or None where they are too many to list."""
    found: set[frozenset[Place]] = set()
    pending = [[places.root]]
    while pending:
        together = frozenset(reached for place in pending.pop() for reached in places.together(place))
        if together in found:
            continue
        found.add(together)
        if len(found) > _MOST_COMBINATIONS:
            return None
        unnamed = [place.unnamed["value"] for place in together if "value" in place.unnamed]
        pending.append(unnamed)
        for key in {key for place in together for key in place.slots}:
            pending.append([place.slots[key] for place in together if key in place.slots] + unnamed)
    return found
