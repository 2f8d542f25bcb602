"""States the classes and properties that glossary sheets declare as RDF, to be adopted like a hand-written file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import is_alnum, lower
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.property_columns import warn_unresolved
from odrgen.ontology.inputs.ontology_files import OntologyFile
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.inputs.value_types import datatype_of, named_type
from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.model.constraints import is_datatype
from odrgen.ontology.model.names import Names, capitalised, escape, expand, is_term_name
from odrgen.ontology.term_sourcing.glossary_concepts import PARENT_LINKS, EntryIndex, entry_wording, glossary_iri
from odrgen.rdf.graph import Anonymous, Graph, Items, Statement, Value
from odrgen.rdf.namespaces import ADVICE, DCT, OWL, RDF, RDFS, SKOS
from odrgen.rdf.parsing.subject_lines import SubjectLines
from odrgen.rdf.terms import Term, iri, literal
from odrgen.text.tables.cell_values import split_cell

_TO_CLASSES = (RDFS.subClassOf, RDFS.domain, RDFS.range, OWL.equivalentClass, OWL.disjointWith)
_OR = re.compile(r"\s+or\s+(?=(?:[^']*'[^']*')*[^']*\Z)")
_REMEDY = "Name a row of the sheet by its id or label, or write an IRI. Of class expressions, only `or` is read."


class _SheetLines(SubjectLines):
    """Gives the row that declares each term."""

    def __init__(self, path: Path, rows: Mapping[Term, Location]) -> None:
        super().__init__(b"", path, {})
        self._rows = rows

    def locate(self, subject: Term, *within: Term | None) -> Location:
        return self._rows.get(subject) or self.mention(subject)


def sheet_ontologies(inputs: Inputs, problems: Problems) -> Iterator[OntologyFile]:
    """Yield the statements of each glossary that declares classes or properties."""
    if not any(entry.kind for entry in inputs.glossary):
        return
    terms = _SheetTerms(inputs, problems)
    for file in inputs.project.glossaries:
        graph, rows = Graph(), dict[Term, Location]()
        for entry in inputs.glossary:
            if entry.location.path == file.path and (term := terms.term_of(entry)):
                rows.setdefault(term, entry.location)
                graph.describe(term, terms.statements(entry, file.name))
        if rows:
            yield OntologyFile(file.name, file.path, graph, {}, _SheetLines(file.path, rows))


class _SheetTerms:
    """Names the terms of the entries that have a kind, and resolves what they refer to."""

    def __init__(self, inputs: Inputs, problems: Problems) -> None:
        settings = inputs.project.ontology
        self._names, self._language = Names(settings.prefix, settings.namespace), settings.language
        self._prefixes, self._problems = inputs.readable_prefixes, problems
        declaring = [entry for entry in inputs.glossary if entry.kind]
        self._terms = {glossary_iri(entry, self._names): self._named(entry) for entry in reversed(declaring)}
        self._is_class = {glossary_iri(entry, self._names): entry.kind == OWL.Class for entry in declaring}
        self._classes = {term for concept, term in self._terms.items() if self._is_class[concept]}
        # `Book` and `book` may be a class and a property, so each is looked for among its own kind.
        self._indexes = {
            is_class: EntryIndex(
                (entry for entry in declaring if (entry.kind == OWL.Class) == is_class),
                lambda entry: self._terms[glossary_iri(entry, self._names)],
                problems,
            )
            for is_class in (True, False)
        }
        self._stated: set[tuple[Term, Term, str]] = set()

    def term_of(self, entry: GlossaryEntry) -> Term | None:
        """Return the class or property that an entry declares or translates, if any."""
        return self._terms.get(glossary_iri(entry, self._names))

    def statements(self, entry: GlossaryEntry, file_name: str) -> Iterator[Statement]:
        concept = glossary_iri(entry, self._names)
        yield from entry_wording(entry, self._language, RDFS.label)
        yield DCT.source, self._names.source(file_name, local_name(concept) or entry.id) if entry.iri else concept
        if entry.source:
            yield DCT.source, expand(entry.source, self._prefixes) or literal(entry.source)
        yield from entry.statements
        of_parent = RDFS.subClassOf if self._is_class[concept] else RDFS.subPropertyOf
        written = [*((SKOS.broader, text) for text in entry.broader), *entry.links]
        written += [(SKOS[f"{kind}Match"], text) for kind, text in entry.matches]
        # An entry with no IRI of its own is a concept too, which keeps its other cells.
        unread = list(entry.extra) if entry.iri else []
        ranges = [datatype] if (datatype := datatype_of(entry.datatype)) and not self._is_class[concept] else []
        for link, text in written:
            predicate = of_parent if link in PARENT_LINKS else link
            if not (targets := self._targets(predicate, text, entry, self._is_class[concept])):
                unread.append((local_name(predicate), text))
            elif predicate == RDFS.range:
                ranges = targets
            elif self._is_new(concept, predicate, text):
                yield predicate, _union(targets)
        if ranges and self._is_new(concept, RDFS.range, " ".join(ranges)):
            yield RDFS.range, _union(ranges)
        if entry.kind:
            self._warn_of_unfit_range(entry, ranges)
            yield RDF.type, _property_kind(ranges) if entry.kind == RDF.Property else entry.kind
        for header, text in unread:
            if self._is_new(concept, header, text):
                yield ADVICE.column, Anonymous(((ADVICE.name, literal(header)), (RDF.value, literal(text))))

    def _warn_of_unfit_range(self, entry: GlossaryEntry, ranges: Sequence[Term]) -> None:
        """Warn of a range that OWL forbids for a property of this kind. An outside IRI may be a class or a datatype."""
        if entry.kind == OWL.ObjectProperty and any(map(is_datatype, ranges)):
            message = f"{entry.id!r} is an object property, but its range is a datatype"
        elif entry.kind == OWL.DatatypeProperty and not self._classes.isdisjoint(ranges):
            message = f"{entry.id!r} is a data property, but its range is a class"
        else:
            return
        remedy = "Correct one of the two, or make the kind just `property`, so that the range decides."
        self._problems.warn(TableCode.CELL, message, entry.location, remedy, cause=(entry.location.path, remedy))

    def _is_new(self, concept: Term, predicate: Term, text: str) -> bool:
        """Return whether no other language's entry has stated this. A blank node would be stated twice."""
        is_new = (concept, predicate, text) not in self._stated
        self._stated.add((concept, predicate, text))
        return is_new

    def _named(self, entry: GlossaryEntry) -> Term:
        """Return an entry's IRI. Failing one, its name is its id, or its label as `DueDate` or `dueDate`."""
        if entry.iri:
            return iri(entry.iri)
        if is_term_name(entry.id) and entry.id != entry.label:
            return self._names.declared(entry.id)
        words = "".join(character if is_alnum(character) else " " for character in entry.id).split() or [entry.id]
        name = "".join(map(capitalised, words)) if " " in entry.id else capitalised(entry.id)
        is_capital = entry.kind == OWL.Class or words[0][1:2] != lower(words[0][1:2])
        return self._names.declared(escape(name if is_capital else lower(name[:1]) + name[1:]))

    def _targets(self, predicate: Term, text: str, entry: GlossaryEntry, is_class: bool) -> list[Term]:
        """Return the term that a cell names, or the several of which it names any one. Warn if it names none."""
        index = self._indexes[predicate in _TO_CLASSES or (is_class and predicate in SKOS)]
        if whole := self._target(predicate, text, entry, index):
            return [whole]
        parts = _OR.split(text) if predicate in _TO_CLASSES else [text]
        if predicate in (RDFS.domain, RDFS.range) and len(parts) == 1:
            parts = split_cell(text)
        targets = [target for part in parts if (target := self._target(predicate, part, entry, index))]
        if len(targets) == len(parts):
            return targets
        warn_unresolved(text, f"the {local_name(predicate)}", entry.location, self._problems, _REMEDY)
        return []

    def _target(self, predicate: Term, text: str, entry: GlossaryEntry, index: EntryIndex) -> Term | None:
        name = text[1:-1] if text.startswith("'") and text.endswith("'") else text
        # `date` is the datatype even beside a class `Date`, unless a row has just that id.
        is_type = predicate == RDFS.range and name not in index.by_id and name == lower(name[:1]) + name[1:]
        datatype = datatype_of(named_type(lower(name))) if predicate == RDFS.range and ":" not in name else None
        known = (is_type and datatype) or index.find(name, entry) or expand(name, self._prefixes) or datatype
        return known or None


def _union(targets: Sequence[Term]) -> Value:
    if len(targets) == 1:
        return targets[0]
    kind = RDFS.Datatype if all(map(is_datatype, targets)) else OWL.Class
    return Anonymous(((RDF.type, kind), (OWL.unionOf, Items(tuple(targets)))))


def _property_kind(ranges: Sequence[Term]) -> Term:
    """Return the kind of property that has these ranges."""
    kinds = {OWL.DatatypeProperty if is_datatype(term) else OWL.ObjectProperty for term in ranges}
    return kinds.pop() if len(kinds) == 1 else RDF.Property
