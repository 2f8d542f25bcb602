"""Proposes the rows and cells that the term map lacks."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from odrgen.base.memory import collector_paused, deep_recursion
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.term_map import COLUMNS, Column, RowTarget, find_target
from odrgen.ontology.naming.class_names import ClassNames
from odrgen.ontology.naming.map_cells import MapCells
from odrgen.ontology.naming.name_pool import NamePool
from odrgen.ontology.naming.place_words import PlaceNamer
from odrgen.ontology.naming.property_names import PropertyNames
from odrgen.ontology.naming.scheme_names import SchemeNames
from odrgen.rdf.terms import Term


@dataclass(frozen=True, slots=True)
class RowProposal:
    """A new row of the term map, or the cells that an existing row lacks."""

    target: RowTarget
    names: Mapping[Column, str]
    has_row: bool


def propose(ontology: Ontology, to_keep: Container[Term] = ()) -> tuple[RowProposal, ...]:
    """Return a proposal for each target that lacks a name, in the schema's reading order.

    A new row whose place has a term of `to_keep` leaves it that term.
    """
    if not ontology.structure:
        return ()
    with collector_paused(), deep_recursion():
        cells, words = MapCells(ontology, to_keep), PlaceNamer(ontology)
        pool = NamePool(cells.taken())
        PropertyNames(cells, words).propose(pool)
        requests = [*ClassNames(cells, words).requests(), *SchemeNames(cells, words).requests()]
        for request, name in pool.grant(requests).items():
            for target in request.targets:
                cells.proposed[target][request.column] = name
        return tuple(_proposals(cells))


def _proposals(cells: MapCells) -> Iterator[RowProposal]:
    for place in cells.places:
        for level in (0,) if place.parent else (0, 1):
            target = RowTarget(place, level)
            if names := cells.proposed.get(target, {}) | cells.kept.get(target, {}):
                row = cells.rows.get(target)
                # Rows that reach a place through a `$ref` count only while they agree, so it gets one of its own.
                if row and find_target(cells.ontology.places, row)[1]:
                    names, row = {**row.names, **names}, None
                yield RowProposal(target, frozen({c: names[c] for c in COLUMNS if c in names}), has_row=bool(row))
