"""Matches the rows of the term map to places, and turns their cells into terms."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from odrgen.base.codes.input_codes import MapCode
from odrgen.ontology.model.adopted import kind_by_types
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import is_term_name
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.model.term_map import Column, MapRow, RowTarget, TermMap, find_target
from odrgen.ontology.term_sourcing.context import Context
from odrgen.project.project_file import InputFile
from odrgen.rdf.namespaces import RDF
from odrgen.rdf.terms import Term


class MapCell(NamedTuple):
    """A name in the term map."""

    term: Term
    row: MapRow
    column: Column


class MappedNames:
    """The terms that the term map gives. A project with no map has none."""

    def __init__(self, context: Context, places: Places, file: InputFile | None, rows: Sequence[MapRow]) -> None:
        self._context = context
        self._terms = {row: {c: term for c in row.names if (term := self._term(row, c))} for row in rows}
        self._at = self._match(places, rows)
        self.cells: dict[Term, list[MapCell]] = {}
        """Every use of each name, in rows that are gone too."""
        for row, terms in self._terms.items():
            for column, term in terms.items():
                self.cells.setdefault(term, []).append(MapCell(term, row, column))
        for cells in self.cells.values():
            self._check_kind(cells)
        matched = {row for group in self._at.values() for row in group}
        # The row of a retired term is all that keeps it in the ontology, so it is not reported.
        gone = (row for row in rows if row not in matched and not context.changes.keys() & self._terms[row].values())
        in_base = {row for target, group in self._at.items() if not target.place.profiles for row in group}
        beyond = {term for row in rows if row not in in_base for term in self._terms[row].values()}
        self.beyond_base = {term for term in beyond if len(self.cells[term]) > 1}
        """The shared names in rows for places that the base lacks: the same whichever profiles are compiled."""
        by_target = frozen({target: group[0] for target, group in self._at.items()})
        self.term_map = TermMap(context.names.source(file.name), by_target, tuple(gone)) if file else None

    def cell(self, place: Place, column: Column, level: int = 0) -> MapCell | None:
        """Return what the map calls a place's property, class or scheme, if it names one."""
        row = self._at.get(RowTarget(place, level), [None])[0]
        return MapCell(self._terms[row][column], row, column) if row and column in self._terms[row] else None

    def refuse_merge(self, cell: MapCell, fault: str, remedy: str) -> None:
        message = f"{cell.row.path} cannot be called {cell.row.names[cell.column]}: {fault}"
        self._context.problems.error(MapCode.MERGE, message, cell.row.location, remedy)

    def _term(self, row: MapRow, column: Column) -> Term | None:
        text, context = row.names[column], self._context
        term = context.references.named(text, row.location) if ":" in text else context.names.declared(text)
        name = context.references.own_name(term) if term and context.references.is_minted(term) else None
        if name is not None and not is_term_name(name):
            remedy = "Use a letter, then letters, digits, '_' or '-'; or a prefixed name, such as schema:name."
            context.problems.error(MapCode.NAME, f"{text!r} cannot name a {column}", row.location, remedy)
            return None
        return term

    def _match(self, places: Places, rows: Sequence[MapRow]) -> dict[RowTarget, list[MapRow]]:
        """Return the rows for each place. Those that reach one through a `$ref` count if no other differs."""
        direct: dict[RowTarget, list[MapRow]] = {}
        indirect: dict[RowTarget, list[MapRow]] = {}
        for row in rows:
            target, is_indirect = find_target(places, row)
            if target:
                (indirect if is_indirect else direct).setdefault(target, []).append(row)
        for first, *repeats in direct.values():
            for row in repeats:
                if self._terms[row] != self._terms[first]:
                    message = f"{row.path} has other names on line {first.location.line}"
                    self._context.problems.error(MapCode.REPEATED, message, row.location, "Keep one row for the path.")
        agreed = {
            target: group
            for target, group in indirect.items()
            if all(self._terms[row] == self._terms[group[0]] for row in group)
        }
        return agreed | direct

    def _check_kind(self, cells: list[MapCell]) -> None:
        """Refuse a name that stands in two columns, or that is already another kind of term."""
        if declared := self._context.in_force.declaring.get(cells[0].term):
            kind, where = declared.kind, f"in {declared.record.id}"
        elif adopted := self._context.adoption.terms.get(cells[0].term):
            kind, where = adopted.kind, f"in {adopted.file.name}"
        elif imported := kind_by_types(self._context.adoption.objects(cells[0].term, RDF.type)):
            kind, where = imported, "in its own vocabulary"
        else:
            # The rarer use is the likelier mistake.
            kind = Counter(cell.column for cell in cells).most_common(1)[0][0]
            where = f"on line {next(cell.row.location.line for cell in cells if cell.column == kind)}"
        if stray := next((cell for cell in cells if cell.column != kind), None):
            self.refuse_merge(
                stray,
                f"that is {'an' if kind == 'individual' else 'a'} {kind} {where}",
                f"Give this {stray.column} another name.",
            )
