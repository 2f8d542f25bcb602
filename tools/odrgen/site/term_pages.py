"""Prepares the page of each class, property, scheme, concept, glossary entry and declared shape."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from odrgen.ontology.explain.uses import users_by_term
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SH, SKOS, XSD
from odrgen.rdf.serialiser.turtle import TurtleWriter
from odrgen.rdf.terms import Term, iri_value
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import sentence
from odrgen.site.diagrams import Diagram, Neighbour, neighbourhood
from odrgen.site.rules import ProfileDemand, Rules

_TURTLE_LETTERS = 40_000
_TOLD_IN_WORDS = (XSD.string, XSD.boolean, XSD.integer, XSD.decimal, XSD.date, XSD.dateTime, RDFS.Literal)
_HEADINGS = {
    DCT.isReplacedBy: "Replaced by",
    DCT.replaces: "Replaces",
    RDFS.subClassOf: "A kind of",
    RDFS.subPropertyOf: "Narrows",
    RDFS.domain: "Property of",
    RDFS.range: "Holds",
    ODR.valueScheme: "Values from",
    OWL.inverseOf: "Inverse of",
    OWL.hasKey: "Identified by",
    OWL.disjointWith: "Never also",
    SH.targetClass: "Applies to",
    SKOS.inScheme: "In scheme",
    SKOS.notation: "Value in data",
    SKOS.altLabel: "Also called",
    SKOS.broader: "Broader",
}
_REVERSED = {
    RDFS.subClassOf: "Kinds",
    RDFS.subPropertyOf: "Narrowed by",
    RDFS.range: "Held by",
    ODR.valueScheme: "Used by",
    SKOS.broader: "Narrower",
    SH.targetClass: "Shapes",
    DCT.source: "Gives meaning to",
}
_SHOWN_ELSEWHERE = frozenset(
    {RDF.type, RDFS.isDefinedBy, DCT.source, OWL.deprecated, SKOS.topConceptOf, SH.property, SH.prefixes}
)


class PropertyRow(NamedTuple):
    """A property as a page shows it: its range, its base constraints and those of each profile."""

    ref: Ref
    holds: list[Ref]
    sentences: list[str]
    profiles: list[ProfileDemand]


class TermPages:
    """Collects what the page of a term shows."""

    def __init__(self, corpus: Corpus, catalogue: Catalogue, rules: Rules) -> None:
        self._catalogue, self._rules, self._ontology = catalogue, rules, corpus.ontology
        self._blocks = TurtleWriter(corpus.prefixes, blank_nodes="nest").render(catalogue.graph).blocks
        self._shapes = users_by_term(corpus.graphs(Part.shapes), corpus.prefixes)

    def template_values(self, term: Term) -> dict[str, Any]:
        """Return the values for the template of a term's page."""
        catalogue, declared = self._catalogue, self._ontology.declared.get(term)
        kind, sourced, shape = (
            catalogue.terms[term].kind,
            self._ontology.terms.get(term),
            self._ontology.shapes.get(term),
        )
        identity, ufo = (sourced.identity, sourced.ufo) if sourced else (None, None)
        wording = [text for text in catalogue.texts(term, SKOS.definition, RDFS.comment) if text != identity]
        shown = {*wording, identity, catalogue.terms[term].label, f"UFO category: {ufo}"}
        resolution = sourced.meaning.resolution if sourced else None
        decisions = (("Decided by", declared), ("Meaning settled by", resolution))
        return {
            "iri": iri_value(term),
            "trail": self._trail(term),
            "wording": wording,
            "identity": identity,
            "ufo": ufo,
            "decisions": [
                (how, catalogue.record(decision.record, decision.section)) for how, decision in decisions if decision
            ],
            "facts": [(heading, refs) for heading, refs in self._facts(term, shown) if refs],
            "meaning": sourced.meaning if sourced else None,
            "sources": catalogue.refs(catalogue.values(term, DCT.source)),
            "diagram": self._diagram(term) if kind == "class" else None,
            "properties": list(self._properties(term)) if kind == "class" else [],
            "demands": self._row(term, None) if kind == "property" else None,
            "whole": self._rules.of_whole(term) if kind == "class" else [],
            "concepts": catalogue.refs(catalogue.referrers(SKOS.inScheme, term)),
            "shape": shape,
            "shape_paths": [(path, sentence(path.constraints, path.severity)) for path in shape.paths] if shape else [],
            "turtle": self._turtle(term),
        }

    def _trail(self, term: Term) -> list[Ref]:
        """Return a term's breadcrumbs: its module, then its scheme or the classes that contain it."""
        catalogue, sourced = self._catalogue, self._ontology.terms.get(term)
        above = [scheme for scheme in catalogue.values(term, SKOS.inScheme) if scheme != catalogue.glossary][:1]
        place = sourced.places[0].parent if sourced and len(sourced.places) == 1 and not sourced.declared else None
        while place:
            above[:0] = self._ontology.bindings.innermost_classes(place)[:1]
            place = place.parent
        module = catalogue.module_of(term)
        return [*([catalogue.module(module)] if module else []), *catalogue.refs(above)]

    def _facts(self, term: Term, shown: set[str | None]) -> Iterator[tuple[str, list[Ref]]]:
        """Yield a heading and values for each of a term's relations, leaving out the wording in `shown`."""
        catalogue = self._catalogue
        predicates = {predicate for predicate, _ in catalogue.graph.by_subject[term]} - _SHOWN_ELSEWHERE
        for predicate in [*(p for p in _HEADINGS if p in predicates), *sorted(predicates - _HEADINGS.keys())]:
            refs = catalogue.refs(catalogue.values(term, predicate))
            heading = _HEADINGS.get(predicate) or capitalised(spaced(catalogue.name(predicate).rpartition(":")[2]))
            is_wording = predicate in (RDFS.label, RDFS.comment, SKOS.prefLabel, SKOS.definition, SKOS.scopeNote)
            yield heading, [ref for ref in refs if not (is_wording and ref.label in shown)]
        for predicate, heading in _REVERSED.items():
            yield heading, catalogue.refs(catalogue.referrers(predicate, term))
        if sourced := self._ontology.terms.get(term):
            paths = sorted({path_of(place) for place in sourced.places})
            yield "In documents at", [Ref(path, kind="code") for path in paths]
            yield "Only in forms", [catalogue.profile(name) for name in sorted(sourced.profiles)]

    def _properties(self, term: Term) -> Iterator[tuple[Ref | None, list[PropertyRow]]]:
        """Yield the rows of a class's own properties, then those of each superclass with that class."""
        classes = [term]
        for owner in classes:
            classes += [parent for parent in self._catalogue.values(owner, RDFS.subClassOf) if parent not in classes]
            if properties := self._properties_of(owner):
                yield None if owner == term else self._catalogue.ref(owner), [self._row(p, owner) for p in properties]

    def _properties_of(self, term: Term) -> list[Term]:
        """Return the properties whose domain is this class, in the schema's order where they have one."""
        properties, sourced = self._catalogue.referrers(RDFS.domain, term), self._ontology.terms.get(term)
        places = (slot for place in sourced.places for slot in place.slots.values()) if sourced else ()
        in_schema_order = (self._ontology.bindings.slots[place].predicate for place in places)
        known = set(properties)
        return list(dict.fromkeys([*(predicate for predicate in in_schema_order if predicate in known), *properties]))

    def _row(self, term: Term, owner: Term | None) -> PropertyRow:
        catalogue, sentences = self._catalogue, self._rules.sentences(term, owner)
        ranges = [*catalogue.values(term, RDFS.range), *catalogue.values(term, ODR.valueScheme)]
        has_slots = term in self._ontology.terms and self._ontology.terms[term].places
        holds = catalogue.refs(range_ for range_ in ranges if not (has_slots and range_ in _TOLD_IN_WORDS))
        return PropertyRow(catalogue.terms[term], holds, sentences, self._rules.by_profiles(term, owner))

    def _diagram(self, term: Term) -> Diagram | None:
        catalogue = self._catalogue
        incoming = [
            Neighbour(catalogue.ref(owner), catalogue.terms[link].label)
            for link in catalogue.referrers(RDFS.range, term)
            for owner in catalogue.values(link, RDFS.domain)
        ]
        outgoing = [
            Neighbour(catalogue.terms[range_], catalogue.terms[link].label)
            for link in self._properties_of(term)
            for range_ in catalogue.values(link, RDFS.range)
            if range_ in catalogue.terms
        ]
        subclasses, parents = catalogue.referrers(RDFS.subClassOf, term), catalogue.values(term, RDFS.subClassOf)
        incoming[:0] = [Neighbour(ref, "subclass", "kind") for ref in catalogue.refs(subclasses)]
        outgoing[:0] = [Neighbour(ref, "superclass", "kind") for ref in catalogue.refs(parents)]
        return neighbourhood(Neighbour(catalogue.terms[term], "class"), incoming, outgoing)

    def _turtle(self, term: Term) -> str:
        """Return the Turtle of a term and of the shapes that describe it, cut at a limit."""
        sourced = self._ontology.terms.get(term)
        shapes = {*self._shapes.get(term, ()), *self._catalogue.graph.objects(term, SH.property)}
        shapes |= {self._ontology.names.shape(place.name) for place in sourced.places} if sourced else set()
        subjects = (term, *sorted(shapes - {term}))
        text = "\n".join(self._blocks[subject].text for subject in subjects if subject in self._blocks)
        if len(text) <= _TURTLE_LETTERS:
            return text.rstrip()
        return text[:_TURTLE_LETTERS].rpartition("\n")[0] + "\n# The rest is in the ontology's files."
