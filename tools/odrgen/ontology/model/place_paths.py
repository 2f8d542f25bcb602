"""Translates between places and data paths."""

import re

from odrgen.ontology.model.data_paths import PathStep, format_path, parse_path
from odrgen.ontology.model.places import Place, Places, array_depth

_DEFINITION_KEYS = ("$defs", "definitions")


def matching_places(places: Places, path: str) -> list[Place]:
    """Return the base's places that a path matches. `$defs.Name` leads to a definition.

    Raises ValueError for a path that cannot be read.
    """
    steps = [step for index, step in enumerate(parse_path(path.removeprefix("#"))) if step.key or index]
    matched = [places.root]
    if len(steps) > 1 and steps[0].key in _DEFINITION_KEYS and not places.root.base_slot(steps[0].key):
        definitions = [place for place in places.definitions.values() if not place.profiles]
        matched = [place for place in definitions if _fits(steps[1], place.key) or _fits(steps[1], place.name.text)]
        steps = steps[2:]
    for step in steps:
        if step.wildcard and step.key == "**":
            matched = _with_descendants(places, matched)
        else:
            matched = list(dict.fromkeys(slot for slot in _slots(places, matched) if _fits(step, slot.key)))
    return matched


def path_of(place: Place) -> str:
    """Return the path that a declaration would use to take a place over."""
    steps: list[PathStep] = []
    while place.parent:
        arrays = array_depth(place)
        steps.insert(0, PathStep(place.key, arrays) if place.is_slot else PathStep("*", arrays, wildcard=True))
        place = place.parent
    start = [PathStep(_DEFINITION_KEYS[0]), PathStep(place.key)] if place.name.in_definition else []
    return format_path([*start, *steps])


def _fits(step: PathStep, key: str) -> bool:
    if not step.wildcard:
        return step.key == key
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", step.key))), key, re.DOTALL))


def _slots(places: Places, owners: list[Place]) -> list[Place]:
    reached = (place for owner in owners for place in places.together(owner))
    return [slot for place in reached for slot in place.slots.values() if not slot.profiles]


def _with_descendants(places: Places, starts: list[Place]) -> list[Place]:
    reached, layer = dict.fromkeys(starts), starts
    while layer:
        layer = [slot for slot in dict.fromkeys(_slots(places, layer)) if slot not in reached]
        reached.update(dict.fromkeys(layer))
    return list(reached)
