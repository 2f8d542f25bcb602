"""Proposes the rows and cells that the term map lacks."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.term_map import Column, RowTarget


@dataclass(frozen=True, slots=True)
class Proposal:
    """A new row of the term map, or the cells that an existing row lacks."""

    target: RowTarget
    names: Mapping[Column, str]
    has_row: bool


def propose(ontology: Ontology) -> tuple[Proposal, ...]:
    """Return a proposal for each target that lacks a name, in the schema's reading order."""
    rows, gone = (ontology.term_map.rows, ontology.term_map.gone) if ontology.term_map else ({}, ())
    taken = {name for row in (*rows.values(), *gone) for name in row.names.values()}
    taken |= {declared.name for declared in ontology.named_declarations}
    cells = list(_cells(ontology))
    chosen = {(c, like): rows[t].names[c] for t, c, like in cells if t in rows and c in rows[t].names}
    proposed: dict[RowTarget, dict[Column, str]] = {}
    for target, column, like in cells:
        if target in rows and column in rows[target].names:
            continue
        if (column, like) not in chosen:
            stem = "".join(c for c in spaced(target.place.key).title() if c.isascii() and c.isalnum())
            stem = stem if stem[:1].isalpha() else f"Key{stem}"
            stem = stem[0].lower() + stem[1:] if column == "property" else capitalised(stem)
            chosen[column, like] = next(name for n in count() if (name := f"{stem}{n or ''}") not in taken)
            taken.add(chosen[column, like])
        proposed.setdefault(target, {})[column] = chosen[column, like]
    return tuple(Proposal(target, frozen(names), target in rows) for target, names in proposed.items())


def _cells(ontology: Ontology) -> Iterator[tuple[RowTarget, Column, Hashable]]:
    """Return each cell that needs a name, with what it has in common with the cells that share that name."""
    pending: list[Place] = [*reversed(list(ontology.places.definitions.values())), ontology.places.root]
    while pending:
        place = pending.pop()
        pending += reversed(place.children())
        if place.is_slot:
            yield RowTarget(place), "property", (place.key, ontology.bindings.slots[place].kinds)
        for level in ontology.bindings.classes[place]:
            is_shared = place.parent and place.slots
            yield RowTarget(place, level), "class", frozenset(place.slots) if is_shared else (place, level)
        if place in ontology.scheme_at and any(use.node.enum for use in place.uses):
            yield RowTarget(place), "scheme", frozenset(ontology.scheme_at[place].concepts)
