"""Puts what records declare about classes and properties onto their terms."""

from collections.abc import Iterable, Mapping
from typing import Any

from odrgen.diagnostics import Problems
from odrgen.diagnostics.codes.terms import TermCode
from odrgen.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.model.terms import Term
from odrgen.model.vocabulary import DPV, OWL, RDF, RDFS, SKOS, XSD
from odrgen.term_sourcing.citations import Citations
from odrgen.term_sourcing.names import Names, capitalised, spaced
from odrgen.term_sourcing.references import References
from odrgen.term_sourcing.terms import Kind, OntologyTerm

_DATATYPE_NAMES = {
    **{name: XSD[name] for name in ("string", "boolean", "integer", "decimal", "date", "dateTime", "time", "anyURI")},
    "number": XSD.decimal,
    "date-time": XSD.dateTime,
}


def is_datatype(term: Term) -> bool:
    return term in XSD or term in (RDFS.Literal, RDF.langString, RDF.HTML, RDF.JSON)


def range_of(declared: Declared[PropertyDeclaration], references: References) -> Term | None:
    text = declared.body.range
    return (_DATATYPE_NAMES.get(text) or references.term(text, declared.locate(["range"]))) if text else None


class DeclaredTerms:
    def __init__(
        self,
        terms: dict[Term, OntologyTerm],
        names: Names,
        references: References,
        citations: Citations,
        problems: Problems,
    ) -> None:
        self._terms, self._names, self._references = terms, names, references
        self._citations, self._problems = citations, problems

    def add_class(self, declared: Declared[ClassDeclaration]) -> None:
        body = declared.body
        term = self._term(declared, Kind.CLASS, capitalised(spaced(declared.name)))
        term.parents += self._all(declared, "parents", body.parents)
        term.keys += self._all(declared, "key", body.key)
        term.relations += [(OWL.disjointWith, t) for t in self._all(declared, "disjoint-with", body.disjoint_with)]
        self._matches(term, declared, body.matches, OWL.equivalentClass)

    def add_property(self, declared: Declared[PropertyDeclaration]) -> None:
        body = declared.body
        term = self._term(declared, Kind.PROPERTY, spaced(declared.name))
        term.parents += self._all(declared, "parents", body.parents)
        term.domains = self._all(declared, "domain", body.domain) or term.domains
        if stated := range_of(declared, self._references):
            self._narrow(term, declared, stated)
        elif not term.places and (body.scheme or body.inverse):
            term.kind = Kind.OBJECT_PROPERTY if body.inverse else Kind.DATATYPE_PROPERTY
        if body.inverse:
            term.relations += [(OWL.inverseOf, t) for t in self._all(declared, "inverse", [body.inverse])]
        self._matches(term, declared, body.matches, OWL.equivalentProperty)
        term.advice += [(DPV.hasPersonalData, t) for t in self._all(declared, "personal-data", body.personal_data)]
        term.advice += [(DPV.hasLegalBasis, t) for t in self._all(declared, "lawful-basis", body.lawful_basis)]

    def check_kinds(self) -> None:
        for term in self._terms.values():
            if not term.declared:
                continue
            is_class = term.kind is Kind.CLASS
            stated = [(t, "parents", is_class) for t in term.parents] + [(t, "key", False) for t in term.keys]
            stated += [(t, "domain", True) for t in term.domains] + [(t, "range", True) for t in term.ranges]
            stated += [(t, "disjoint-with", True) for p, t in term.relations if p == OWL.disjointWith]
            stated += [(t, "inverse", False) for p, t in term.relations if p == OWL.inverseOf]
            for iri, key, must_be_class in stated:
                if (other := self._terms.get(iri)) and (other.kind is Kind.CLASS) != must_be_class:
                    wanted = "class" if must_be_class else "property"
                    message = f"{key} of {term.name} names {other.name}, which is no {wanted}"
                    self._problems.error(TermCode.KIND, message, term.declared.locate([key]), f"Name a {wanted}.")

    def _term(self, declared: Declared[Any], kind: Kind, label: str) -> OntologyTerm:
        iri = self._names.declared(declared.name)
        term = self._terms.setdefault(iri, OntologyTerm(iri, kind, declared.name, label))
        # Titles written for one path seldom suit a term that may have many.
        term.other_labels = [t for t in (node.title for node in term.nodes) if t and t.casefold() != label.casefold()]
        term.name, term.label, term.declared = declared.name, label, declared
        term.sources.append(self._citations.section(declared.record, declared.section))
        if declared.body.source:
            term.sources.append(self._references.iri_or_text(declared.body.source))
        return term

    def _narrow(self, term: OntologyTerm, declared: Declared[PropertyDeclaration], stated: Term) -> None:
        kind = Kind.DATATYPE_PROPERTY if is_datatype(stated) else Kind.OBJECT_PROPERTY
        fits = {*term.ranges, stated} <= {XSD.integer, XSD.decimal} or stated in (*term.ranges, RDFS.Literal)
        clashes = term.kind not in (kind, Kind.PROPERTY) or (term.kind is Kind.DATATYPE_PROPERTY and not fits)
        if clashes:
            held = "objects" if term.kind is Kind.OBJECT_PROPERTY else term.ranges[0][:-1].rpartition("#")[2]
            message = f"the range of {term.name} is {declared.body.range}, but its paths hold {held}"
            remedy = "Leave the range to the schema, or change the schema."
            self._problems.error(TermCode.KIND, message, declared.locate(["range"]), remedy)
        term.kind, term.ranges = kind, [stated]

    def _matches(
        self, term: OntologyTerm, declared: Declared[Any], matches: Mapping[Any, Iterable[str]], equivalent: Term
    ) -> None:
        for kind, texts in matches.items():
            predicate = equivalent if kind == "equivalent" else SKOS[f"{kind}Match"]
            term.relations += [(predicate, target) for target in self._all(declared, "matches", texts)]

    def _all(self, declared: Declared[Any], key: str, texts: Iterable[str]) -> list[Term]:
        return [term for text in texts if (term := self._references.term(text, declared.locate([key])))]
