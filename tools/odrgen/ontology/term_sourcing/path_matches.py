"""Data paths: which places a declared one matches, and how a place's own is written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.declarations import Declared
from odrgen.ontology.model.data_paths import PathStep, format_path, parse_path
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.places import Place, Places
from odrgen.ontology.term_sourcing.slots import kinds_by_depth

_DEFINITION_KEYS = ("$defs", "definitions")


def take_over(
    declarations: Iterable[Declared[Any]], places: Places, fits: Callable[[Place], bool], what: str, context: Context
) -> dict[Place, Declared[Any]]:
    """The places that declarations name. A live one wins over a retired one, and a full path over a wildcard."""
    claims: dict[Place, list[tuple[tuple[bool, bool], Declared[Any], int]]] = defaultdict(list)
    for declared in declarations:
        retired = context.governance.is_retired(declared)
        # The schema is free to move on from a retired record.
        problems = Problems() if retired else context.problems
        for index, path in enumerate(declared.body.paths):
            for place in _matches(declared, index, places, fits, what, problems):
                claims[place].append(((retired, "*" in path), declared, index))
    taken = {}
    for place, claimed in claims.items():
        best, taken[place], _ = min(claimed, key=lambda claim: claim[0])
        for rank, other, index in claimed:
            if rank == best and not rank[0] and other is not taken[place]:
                message = f"{path_of(places, place)} is taken by {other.name} and by {taken[place].name}"
                remedy = f"Remove it here or at {taken[place].location}."
                context.problems.error(TermCode.PATH_TAKEN, message, other.locate(["paths", index]), remedy)
    return taken


def _matches(
    declared: Declared[Any], index: int, places: Places, fits: Callable[[Place], bool], what: str, problems: Problems
) -> list[Place]:
    path, location = declared.body.paths[index], declared.locate(["paths", index])
    try:
        matched = matching_places(places, path)
    except ValueError as error:
        remedy = "Write keys with dots between them and [] after an array, as in a.b[].c."
        problems.error(TermCode.PATH_INVALID, f"{path!r}: {error}", location, remedy)
        return []
    if not (found := list(filter(fits, matched))):
        hint = "" if matched else did_you_mean(path, (path_of(places, place) for place in places if fits(place)))
        remedy = f"{hint}Name a path of the schema or the dictionary, or remove this one."
        problems.error(TermCode.PATH_UNMATCHED, f"{path!r} matches no {what}", location, remedy)
    return found


def matching_places(places: Places, path: str) -> list[Place]:
    """Raises ValueError for a path that cannot be read. `$defs.Name` leads to a definition."""
    steps = [step for index, step in enumerate(parse_path(path.removeprefix("#"))) if step.key or index]
    found = [places.root]
    if len(steps) > 1 and steps[0].key in _DEFINITION_KEYS and not places.root.base_slot(steps[0].key):
        definitions = [place for place in places.definitions.values() if not place.profiles]
        found = [place for place in definitions if _fits(steps[1], place.key) or _fits(steps[1], place.name.text)]
        steps = steps[2:]
    for step in steps:
        if step.wildcard and step.key == "**":
            found = _with_descendants(places, found)
        else:
            found = list(dict.fromkeys(slot for slot in _slots(places, found) if _fits(step, slot.key)))
    return found


def _fits(step: PathStep, key: str) -> bool:
    if not step.wildcard:
        return step.key == key
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", step.key))), key, re.DOTALL))


def _slots(places: Places, owners: list[Place]) -> list[Place]:
    reached = (each for owner in owners for each in places.together(owner))
    return [slot for each in reached for slot in each.slots.values() if not slot.profiles]


def _with_descendants(places: Places, starts: list[Place]) -> list[Place]:
    found, layer = dict.fromkeys(starts), starts
    while layer:
        layer = [slot for slot in dict.fromkeys(_slots(places, layer)) if slot not in found]
        found.update(dict.fromkeys(layer))
    return list(found)


def path_of(places: Places, place: Place) -> str:
    """The path that a declaration would use to take this place over."""
    steps: list[PathStep] = []
    while place.parent:
        kinds = kinds_by_depth(places.reach(place.uses))
        arrays = sum("array" in each for each in kinds.values())
        steps.insert(0, PathStep(place.key, arrays) if place.is_slot else PathStep("*", arrays, wildcard=True))
        place = place.parent
    start = [] if place is places.root else [PathStep(_DEFINITION_KEYS[0]), PathStep(place.key)]
    return format_path([*start, *steps]) or "$"
