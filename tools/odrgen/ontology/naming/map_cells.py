"""The cells of the term map as it stands: which are filled, which names new paths may join, and which are taken."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from odrgen.ontology.model.names import expand, folded, is_term_name
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.term_map import KEEP, Column, MapRow, RowTarget, find_target
from odrgen.rdf.terms import Term


class MapCells:
    """The names that the map and the records have given, and in `proposed` those that are added to them."""

    def __init__(self, ontology: Ontology, to_keep: Container[Term]) -> None:
        self.ontology, self._to_keep = ontology, to_keep
        self.kept: dict[RowTarget, dict[Column, str]] = defaultdict(dict)
        """The new cells that keep a term of `to_keep`: its name, or a dash if no cell may hold that."""
        self.places = list(_in_reading_order(ontology))
        self.rows = ontology.term_map.rows if ontology.term_map else {}
        self.gone = ontology.term_map.gone if ontology.term_map else ()
        self.proposed: dict[RowTarget, dict[Column, str]] = defaultdict(dict)
        self._former_rows: dict[RowTarget | None, list[MapRow]] = defaultdict(list)
        for row in self.gone:
            self._former_rows[find_target(ontology.places, row)[0]].append(row)

    def written(self, target: RowTarget, column: Column) -> str | None:
        """Return what a cell holds, if it is filled."""
        return self.rows[target].names.get(column) if target in self.rows else None

    def current_name(self, target: RowTarget, column: Column, term: Term) -> str | None:
        """Return the name that a place has and will go on having, if new paths may take it."""
        return self.joinable(self.written(target, column) or self._kept_name(target, term), term)

    def _kept_name(self, target: RowTarget, term: Term) -> str | None:
        if target in self.rows or term not in self._to_keep or term in self.ontology.declared:
            return None
        name = self.ontology.names.local_name(term)
        return name if name and is_term_name(name) else None

    def settle(self, target: RowTarget, column: Column, term: Term, generated: Term) -> bool:
        """Propose a record's name for a place that it has taken. Return whether the cell now needs nothing more.

        `term` is what the place has, and `generated` what it would have if nothing named it.
        """
        if (row := self.rows.get(target)) and (column in row.names or column in row.kept):
            return True
        # A record that retires a generated name needs the place to go on having it.
        if generated in self.ontology.retirements and generated not in self.ontology.declared:
            return True
        if declared := self.ontology.declared.get(term):
            self.proposed[target][column] = declared.name
        elif not row and term in self._to_keep:
            self.kept[target][column] = self._kept_name(target, term) or KEEP
            return True
        return bool(declared)

    def joinable(self, written: str | None, term: Term | None = None) -> str | None:
        """Return the latest form of a cell's name, if new paths may take it. `term` is what the cell's place has."""
        if not written:
            return None
        term = term or self.term(written)
        if term in self.ontology.claimed or self._is_retired(term):
            return None
        return self.ontology.declared[term].name if term in self.ontology.declared else written

    def is_defined_by_path(self, place: Place, iri: Term) -> bool:
        """Return whether a glossary or an outside source knows a place's term by its path, as in `lab.code`.

        Such an entry would not apply to a shared term, so the place shares with no other.
        """
        claims = self.ontology.terms[iri].meaning.claims if iri in self.ontology.terms else ()
        return any(folded(claim.id).endswith(f".{folded(place.key)}") for claim in claims if claim.id)

    def former_names(self, target: RowTarget, column: Column) -> list[str]:
        """Return the names in the rows that a place had before it moved into a definition, the commonest first."""
        return commonest_first(self.joinable(row.names.get(column)) for row in self._former_rows.get(target, ()))

    def taken(self) -> Iterator[str]:
        """Return every local name that a row, a record, or a retired or kept term has."""
        ontology = self.ontology
        written = {name for row in (*self.rows.values(), *self.gone) for name in row.names.values()}
        written |= {declaration.name for declaration in ontology.named_declarations}
        terms = [*map(self.term, written), *ontology.declared, *filter(self._is_retired, ontology.terms)]
        terms += [term for term in ontology.terms if term in self._to_keep]
        terms += [*ontology.schemes, *(subject for added in ontology.additions for subject in added.terms)]
        return filter(None, map(ontology.names.local_name, terms))

    def term(self, written: str) -> Term:
        outside = expand(written, self.ontology.readable_prefixes) if ":" in written else None
        return outside or self.ontology.names.declared(written)

    def _is_retired(self, iri: Term) -> bool:
        term = self.ontology.terms.get(iri) or self.ontology.schemes.get(iri)
        return bool(term and term.is_retired)


def commonest_first(names: Iterable[str | None]) -> list[str]:
    """Return distinct names by how often they occur, and then by which came first."""
    return [name for name, _ in Counter(filter(None, names)).most_common()]


def base_first(places: Iterable[Place]) -> list[Place]:
    """Return those of some places that the base has, or all of them if it has none."""
    places = list(places)
    return [place for place in places if not place.profiles] or places


def _in_reading_order(ontology: Ontology) -> Iterator[Place]:
    pending = [*reversed(list(ontology.places.definitions.values())), ontology.places.root]
    while pending:
        yield (place := pending.pop())
        pending += reversed(place.children())
