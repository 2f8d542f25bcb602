"""The term map: which row names the terms of each place, and how a row spells its path."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.diagnostics import Location
from odrgen.base.unicode import is_alpha, lower, nfc
from odrgen.ontology.model.data_paths import PathStep, format_path
from odrgen.ontology.model.names import Name, escape
from odrgen.ontology.model.places import Place, Places, array_depth
from odrgen.rdf.terms import Term

Column: TypeAlias = Literal["property", "class", "scheme"]
COLUMNS: tuple[Column, ...] = ("property", "class", "scheme")
KEEP = "-"
"""The cell that keeps the generated name on purpose."""

_DEFINITIONS = "$defs"
_UNNAMED = {"value": "*", "key": "*:key"}


@dataclass(frozen=True, slots=True, eq=False)
class MapRow:
    """One row of the term map."""

    path: str
    steps: tuple[PathStep, ...]
    names: Mapping[Column, str]
    """The cells that are not empty, as written."""
    location: Location
    kept: frozenset[Column] = frozenset()
    """The cells that hold a dash, which keeps the generated name on purpose."""


class RowTarget(NamedTuple):
    """What one row is about. A root or a definition has a row for itself (level 0) and one for its items (1)."""

    place: Place
    level: int = 0

    @property
    def path(self) -> str:
        """The path that leads to this place and no other, spelt so that a spreadsheet leaves it as it is."""
        place, steps = self.place, list[PathStep]()
        while parent := place.parent:
            unnamed = next((_UNNAMED[suffix] for suffix, inner in parent.unnamed.items() if inner is place), None)
            steps.insert(0, PathStep(unnamed or place.key, array_depth(place), wildcard=bool(unnamed)))
            place = parent
        if place.name.in_definition:
            name = place.key if place.name.text == escape(place.key) else place.name.text
            return format_path([PathStep(_DEFINITIONS), PathStep(name, self.level), *steps])
        if not steps:
            return "$" + "[]" * self.level
        text = format_path(steps)
        if steps[0].key == _DEFINITIONS:
            return f"\\{text}"
        is_plain = text[0] in "$_*[\\" or (is_alpha(text[0]) and lower(text) not in ("true", "false"))
        return text if is_plain else f"$.{text}"


@dataclass(frozen=True, slots=True, eq=False)
class TermMap:
    """The rows of the term map, matched to places."""

    iri: Term
    """How the output cites the file."""
    rows: Mapping[RowTarget, MapRow]
    gone: tuple[MapRow, ...]
    """The rows that name nothing: their path has gone, or leads to a place that has a row of its own."""


def find_target(places: Places, row: MapRow) -> tuple[RowTarget | None, bool]:
    """Return what a row is about, if anything, and whether its path leads there through a `$ref`."""
    steps = [step for index, step in enumerate(row.steps) if step.key or index or not step.arrays]
    place: Place | None = places.root
    if len(steps) > 1 and _starts_at_definition(places, row.path, steps[0].key):
        names = (
            Name(text, in_definition=True) for key in (steps[1].key, nfc(steps[1].key)) for text in (escape(key), key)
        )
        place = next((places.definitions[name] for name in names if name in places.definitions), None)
        steps = steps[2:]
    is_indirect = False
    for step in steps:
        if place and not (inner := _child(place, step)):
            inner = next(filter(None, (_child(referred, step) for referred in places.together(place))), None)
            is_indirect = True
        place = place and inner
    arrays = row.steps[-1].arrays if row.steps else 0
    return (RowTarget(place, place.level(arrays)) if place else None), is_indirect


def _starts_at_definition(places: Places, path: str, first_key: str) -> bool:
    """Return whether a path starts at a definition. A top-level key that is called `$defs` has a backslash in front."""
    if first_key == _DEFINITIONS:
        return not path.startswith("\\")
    return first_key == "definitions" and first_key not in places.root.slots


def _child(place: Place, step: PathStep) -> Place | None:
    if step.wildcard:
        return next((inner for suffix, inner in place.unnamed.items() if _UNNAMED[suffix] == step.key), None)
    alike = (slot for key, slot in place.slots.items() if nfc(key) == nfc(step.key))
    return place.slots.get(step.key) or (None if step.key.isascii() else next(alike, None))
