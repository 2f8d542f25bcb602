"""Finds where the term map and the paths have come apart. Each cause gives one warning, with a count."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from odrgen.base.codes.input_codes import MapCode
from odrgen.base.diagnostics import Diagnostic, Location, counted, excerpt, shown
from odrgen.ontology.model.data_paths import PathStep, parse_path
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.term_map import Column, MapRow, RowTarget, TermMap, find_target
from odrgen.ontology.naming.proposals import RowProposal, propose
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term

_Keys: TypeAlias = tuple[str, ...]

_LACKING: Mapping[Column, str] = {"property": "is not a key", "class": "holds no objects", "scheme": "lists no values"}
_ALIKE = 0.6
"""How much of two keys must agree for one to pass as a new spelling of the other."""


def gone_rows(ontology: Ontology, proposals: Sequence[RowProposal] | None = None) -> Iterator[Diagnostic]:
    """Yield the warning for rows whose path is gone or mistyped, and whose names therefore reach no term."""
    if ontology.term_map and ontology.term_map.gone:
        rowless = [proposal for proposal in proposals or propose(ontology) if not proposal.has_row]
        gone = _gone(ontology, ontology.term_map, rowless)
        remedy = (
            "Where a key was renamed or moved, write its new path in the row to keep its names. Else delete the row."
        )
        yield _warning(MapCode.GONE, f"the path of {counted(len(gone), 'row')} is gone", gone, remedy)


def stale_rows(ontology: Ontology, proposals: Sequence[RowProposal]) -> Iterator[Diagnostic]:
    """Yield a warning for rows whose path is gone, one for cells that name nothing, and one for cells left empty."""
    if not (term_map := ontology.term_map):
        return
    yield from gone_rows(ontology, proposals)
    idle = [
        (row, f"the {column} {name}, but {row.path} {_LACKING[column]}")
        for target, row in term_map.rows.items()
        for column, name in row.names.items()
        if not term_at(ontology, target, column)
    ]
    if idle:
        message = f"there is nothing for {counted(len(idle), 'cell')} to name"
        yield _warning(MapCode.IDLE_CELL, message, idle, "Empty the cell, or move the name to its own column.")
    empty = [
        (row, f"{row.path} needs the {column} {name}")
        for proposal in proposals
        if proposal.has_row and (row := term_map.rows.get(proposal.target))
        for column, name in proposal.names.items()
        if column not in row.kept
    ]
    if empty:
        message = f"a name is missing from {counted(len(empty), 'cell')}, so the generated one is used"
        remedy = "Write each name in its column, adding any column that is absent. A dash keeps the generated name."
        yield _warning(MapCode.EMPTY_CELL, message, empty, remedy)


def missing_rows(paths: Sequence[str], location: Location) -> Diagnostic:
    """Return the warning that some paths have no row."""
    message = f"the term map has no row for {counted(len(paths), 'path')}:{excerpt(paths)}"
    return Diagnostic(MapCode.NO_ROW, message, location, "Run `odrgen terms --apply`.", "warning", "\n".join(paths))


def kept_names(ontology: Ontology, spared: Mapping[Term, str], files: Mapping[Term, Path]) -> Diagnostic:
    """Return the warning that some terms keep their generated names. It lists them all, since nothing else does.

    `spared` has the name that each would have been given, and `files` a file that uses it.
    """
    speller = Speller(ontology.prefixes)
    lines = (
        f"\n      {speller.spell(term)[0]}, in {shown(files[term])}, would be {name}" for term, name in spared.items()
    )
    message = f"the new rows keep {counted(len(spared), 'generated name')} that the project uses:{''.join(lines)}"
    remedy = "To rename one, write the new name in its cell, and wherever the old one is used."
    return Diagnostic(MapCode.KEPT, message, Location(files[next(iter(spared))]), remedy, "warning")


def _warning(code: MapCode, message: str, details: Iterable[tuple[MapRow, str]], remedy: str) -> Diagnostic:
    ordered = sorted(details, key=lambda detail: detail[0].location.line)
    lines = [f"line {row.location.line}: {text}" for row, text in ordered]
    subject = "\n".join(row.path for row, _ in ordered)
    return Diagnostic(code, f"{message}:{excerpt(lines)}", ordered[0][0].location, remedy, "warning", subject)


def term_at(ontology: Ontology, target: RowTarget, column: Column) -> Term | None:
    """Return the property, class or scheme that a row's place now has, if it has one."""
    place, bindings = target.place, ontology.bindings
    if column == "class":
        return bindings.classes[place].get(target.level, (None,))[0]
    if column == "property":
        return bindings.slots[place].predicate if place in bindings.slots else None
    return ontology.scheme_at[place].iri if place in ontology.scheme_at else None


def _gone(ontology: Ontology, term_map: TermMap, rowless: Sequence[RowProposal]) -> list[tuple[MapRow, str]]:
    """Return each row that names nothing, with its path and what has become of it, where that can be told."""
    old = {_keys(row.steps): row for row in term_map.gone}
    new = {_keys(parse_path(proposal.target.path)): proposal for proposal in rowless}
    moves = _moves(old, new)
    details = []
    for row in term_map.gone:
        if target := find_target(ontology.places, row)[0]:
            details.append((row, f"{row.path} now leads to {target.path}"))
        elif successor := moves.get(_keys(row.steps)):
            details.append((row, f"{row.path} may now be {new[successor].target.path}"))
        else:
            details.append((row, row.path))
    return details


def _keys(steps: Iterable[PathStep]) -> _Keys:
    return tuple(step.key for step in steps)


def _moves(old: Mapping[_Keys, MapRow], new: Mapping[_Keys, RowProposal]) -> dict[_Keys, _Keys]:
    """Return the new path of each old one whose key was plainly renamed or moved. Parents take their children along."""
    old_by_key, new_by_key = (_grouped(paths, slice(-1, None)) for paths in (old, new))
    old_by_parent, new_by_parent = (_grouped(paths, slice(-1)) for paths in (old, new))
    moves: dict[_Keys, _Keys] = {}
    free = set(new)
    for path in sorted(filter(None, old), key=len):
        parent, key = moves.get(path[:-1], path[:-1]), path[-1:]
        siblings = {
            other[-1]: other
            for other in new_by_parent[parent]
            if other in free and new[other].names.keys() == old[path].names.keys()
        }
        if parent + key in free:
            successor = parent + key
        elif len(old_by_key[key]) == len(new_by_key[key]) == 1:
            successor = new_by_key[key][0]
        elif len(old_by_parent[path[:-1]]) == len(siblings) == 1:
            [successor] = siblings.values()
        else:
            nearest = difflib.get_close_matches(path[-1], siblings, n=1, cutoff=_ALIKE)
            successor = siblings[nearest[0]] if nearest else ()
        if successor and successor in free:
            moves[path] = successor
            free.remove(successor)
    return moves


def _grouped(paths: Iterable[_Keys], part: slice) -> dict[_Keys, list[_Keys]]:
    groups = defaultdict(list)
    for path in filter(None, paths):
        groups[path[part]].append(path)
    return groups
