"""Data paths: which places a declared one matches, and how a place's own is written."""

import re

from odrgen.model.paths import Step, format_path, parse_path
from odrgen.term_sourcing.places import Place, Places
from odrgen.term_sourcing.slots import kinds_by_depth

_DEFINITION_KEYS = ("$defs", "definitions")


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


def _fits(step: Step, key: str) -> bool:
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
    steps: list[Step] = []
    while place.parent:
        kinds = kinds_by_depth(places.reach(place.uses))
        arrays = sum("array" in each for each in kinds.values())
        steps.insert(0, Step(place.key, arrays) if place.is_slot else Step("*", arrays, wildcard=True))
        place = place.parent
    start = [] if place is places.root else [Step(_DEFINITION_KEYS[0]), Step(place.key)]
    return format_path([*start, *steps]) or "$"
