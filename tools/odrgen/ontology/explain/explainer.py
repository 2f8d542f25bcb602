"""Works out which record decided a term, where its meaning comes from, and what uses it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from odrgen.base.diagnostics import Location
from odrgen.ontology.explain.explanation import Decision, Explanation, MeaningSource
from odrgen.ontology.explain.term_lookup import find_term
from odrgen.ontology.explain.uses import users_by_term
from odrgen.ontology.model.adopted import DEFINITIONS, DESCRIPTIONS, NAMES
from odrgen.ontology.model.meanings import Meaning, Origin, SourceClaim
from odrgen.ontology.model.names import expand
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.serialiser.spelling import Speller, usual_case
from odrgen.rdf.terms import Term, boolean, iri_value, is_iri, is_literal, literal_parts

KIND_BY_TYPE = {
    OWL.Class: "class",
    OWL.DatatypeProperty: "datatype property",
    OWL.ObjectProperty: "object property",
    OWL.AnnotationProperty: "annotation property",
    RDF.Property: "property",
    SKOS.ConceptScheme: "scheme",
    SKOS.Concept: "concept",
    SH.NodeShape: "shape",
    SH.PropertyShape: "shape",
}
_DEFINED_OUTSIDE = Meaning(reason="its own vocabulary defines it")


class Explainer:
    """Explains the terms of one corpus, sharing its indexes between them."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._ontology = corpus, corpus.ontology
        self._graph = corpus.graphs(Part.classes, Part.vocabularies, Part.shapes, Part.profile)
        self._speller = Speller(corpus.prefixes)
        of_profiles = (file for profile in self._ontology.profiles.values() for file in profile.shapes)
        self._files = (*self._ontology.adoption.files, *of_profiles)

    def find(self, text: str) -> Term:
        """Return the term that a local name, prefixed name, IRI or schema path names."""
        typed = {subject for subject, kind in self._graph.pairs(RDF.type) if is_iri(subject) and kind != OWL.Ontology}
        ontology = self._ontology
        known = {*typed, *ontology.terms, *ontology.schemes, *ontology.declared, *ontology.adoption.terms}
        headers = {file.header for file in self._files if file.header}
        written = {subject for file in self._files for statements in file.graphs.values() for subject in statements}
        return find_term(ontology, known | set(filter(is_iri, written - headers)), text)

    def explain(self, term: Term) -> Explanation:
        graph, declared = self._graph, self._ontology.declared.get(term)
        written_in, decision = self._written_in(term), self._ontology.decision_on(term)
        labels = self._texts(term, RDFS.label) | self._texts(term, SKOS.prefLabel)
        definitions = self._texts(term, SKOS.definition)
        if written_in or self._outside_type(term):
            labels = labels or self._stated_texts(term, NAMES)
            definitions = definitions or self._stated_texts(term, DESCRIPTIONS)
        comments = (literal_parts(text).text for text in graph.objects(term, RDFS.comment) if is_literal(text))
        schemes = {term, *graph.objects(term, SKOS.inScheme)}
        properties, shapes = self._users(term)
        places = self._places(term, schemes)
        outside_type, retirement = self._outside_type(term), self._ontology.retirements.get(term)
        types = graph.objects(term, RDF.type) if outside_type is None else [outside_type]
        meaning = _DEFINED_OUTSIDE if outside_type else self._meaning(term, definitions, places)
        sources, reason = self._sources(term, meaning, written_in)
        return Explanation(
            term=self._name(term),
            iri=iri_value(term),
            kind=self._kind(term, types, is_written=written_in is not None),
            labels=labels,
            definitions=definitions,
            comments=tuple(sorted(text for text in comments if not (written_in and text in definitions.values()))),
            candidates=tuple(sources),
            reason=reason,
            decided_by=self._decision(decision) if decision else None,
            resolved_by=self._decision(meaning.resolution) if meaning.resolution else None,
            earlier=tuple(map(self._decision, self._earlier(declared))) if declared else (),
            deprecated=(term, OWL.deprecated, boolean(True)) in graph,
            replaced_by=self._names(filter(is_iri, graph.objects(term, DCT.isReplacedBy))),
            paths=tuple(sorted({path_of(place) for place in places})),
            properties=self._names(properties),
            shapes=self._names(shapes),
            profiles=self.profiles(term),
            outside=outside_type is not None,
            map_rows=tuple(self._map_rows.get(term, ())),
            retired_by=self._decision(retirement.by) if retirement else None,
            retirement_reason=retirement.reason if retirement else None,
            written_in=written_in,
        )

    def _kind(self, term: Term, types: Sequence[Term], *, is_written: bool) -> str:
        kind = next((name for type_, name in KIND_BY_TYPE.items() if type_ in types), "")
        if (adopted := self._ontology.adoption.terms.get(term)) and not kind.endswith(adopted.kind):
            return adopted.kind
        is_shape = is_written and any(predicate in SH for predicate, _ in self._graph.by_subject.get(term, ()))
        return kind or ("shape" if is_shape else "resource")

    def _sources(self, term: Term, meaning: Meaning, written_in: Location | None) -> tuple[list[MeaningSource], str]:
        """Return a term's sources, and why one wins. A hand-written file does, unless only another defines the term."""
        adoption = self._ontology.adoption
        sources = [self._meaning_source(claim, claim is meaning.winner) for claim in meaning.claims]
        reason = meaning.reason or "no source gives a definition"
        if not written_in or (sources and term not in adoption.terms):
            return sources, reason
        stated = {usual_case(tag): text for tag, text in sorted(adoption.texts(term, DEFINITIONS, "")[1].items())}
        if not stated and any(source.wins and source.definitions for source in sources):
            return [*sources, MeaningSource("ontology", written_in, {})], reason
        others = (replace(source, wins=False) for source in sources)
        return [MeaningSource("ontology", written_in, stated, wins=True), *others], "it is adopted as it stands"

    def _written_in(self, term: Term) -> Location | None:
        file = self._ontology.adoption.file_of(term) or next((file for file in self._files if file.about(term)), None)
        return file.locate(term, None) if file else None

    def _stated_texts(self, term: Term, predicates: Sequence[Term]) -> dict[str, str]:
        """Return by language the texts of the first predicate that the output, or else an import, has for a term."""
        in_output = next(filter(None, (self._texts(term, predicate) for predicate in predicates)), None)
        _, stated = self._ontology.adoption.texts(term, predicates, "")
        return in_output or {usual_case(tag): text for tag, text in sorted(stated.items())}

    def _outside_type(self, term: Term) -> Term | None:
        """Return what another vocabulary's term is used as, which the output does not state. None for any other."""
        if term in self._ontology.adoption.terms:
            return None
        if sourced := self._ontology.terms.get(term):
            return sourced.kind.value if sourced.is_outside else None
        scheme = self._ontology.schemes.get(term)
        return SKOS.ConceptScheme if scheme and scheme.is_outside else None

    @cached_property
    def _map_rows(self) -> dict[Term | None, list[Location]]:
        """The rows of the term map that give each name, in the order of the file."""
        ontology, prefixes = self._ontology, self._ontology.readable_prefixes
        rows = [*ontology.term_map.rows.values(), *ontology.term_map.gone] if ontology.term_map else []
        by_term: dict[Term | None, list[Location]] = {}
        for row in sorted(rows, key=lambda row: row.location.line or 0):
            for name in row.names.values():
                term = expand(name, prefixes) if ":" in name else ontology.names.declared(name)
                by_term.setdefault(term, []).append(row.location)
        return by_term

    @cached_property
    def shape_users(self) -> dict[Term, set[Term]]:
        """The base shapes that mention each term."""
        return users_by_term(self._corpus.graphs(Part.shapes), self._corpus.prefixes)

    @cached_property
    def _profile_contents(self) -> dict[str, tuple[set[Term], set[Term]]]:
        """The terms that each profile describes and those that it mentions, by the profile's name."""
        corpus = self._corpus
        graphs = {
            PurePosixPath(entry.name).stem: corpus.graph(entry.name)
            for entry in corpus.entries
            if entry.part is Part.profile
        }
        return {
            name: (set(graph.by_subject), set(users_by_term(graph, corpus.prefixes))) for name, graph in graphs.items()
        }

    @cached_property
    def _properties_by_scheme(self) -> dict[Term, set[Term]]:
        properties: dict[Term, set[Term]] = {}
        for term in self._ontology.terms.values():
            for scheme in term.schemes:
                properties.setdefault(scheme, set()).add(term.iri)
        return properties

    def _users(self, term: Term) -> tuple[set[Term], set[Term]]:
        """Return the properties that take values from this scheme or concept, and the shapes that use it or them."""
        schemes = (term, *self._graph.objects(term, SKOS.inScheme))
        properties = {user for scheme in schemes for user in self._properties_by_scheme.get(scheme, ())}
        return properties, {shape for used in (term, *properties) for shape in self.shape_users.get(used, ())} - {term}

    def profiles(self, term: Term) -> tuple[str, ...]:
        """Return the names of the profiles that add the term, mention it, or change a shape that uses it."""
        properties, shapes = self._users(term)
        used = {term, *properties}
        names = set(self._ontology.terms[term].profiles) if term in self._ontology.terms else set()
        for name, (described, mentioned) in self._profile_contents.items():
            if described & (used | shapes) or mentioned & used:
                names.add(name)
        return tuple(sorted(names))

    def _places(self, term: Term, schemes: set[Term]) -> Sequence[Place]:
        if term in self._ontology.terms:
            return self._ontology.terms[term].places
        return [place for place, scheme in self._ontology.scheme_at.items() if scheme.iri in schemes]

    def _meaning(self, term: Term, definitions: dict[str, str], places: Sequence[Place]) -> Meaning:
        """Return the claims on a term's meaning, and the winner.

        Term sourcing records claims only for classes and properties that a source other than the schema knows. Those of
        any other term are collected here.
        """
        sourced = self._ontology.terms.get(term)
        if sourced and sourced.meaning.claims:
            return sourced.meaning
        if term in self._ontology.adoption.terms:
            return Meaning()
        if declared := self._ontology.declared.get(term):
            claims = [SourceClaim(Origin.record, declared.location, (), definitions)]
        else:
            entries = (concept for concept in self._ontology.glossary if concept.iri == term)
            claims = [SourceClaim(Origin.glossary, entry.location, (), definitions) for entry in entries]
            rows = [row.location for place in places for row in self._ontology.rows.get(place, ())]
            claims += [SourceClaim(Origin.dictionary, location) for location in dict.fromkeys(rows)]
            nodes = (place.uses[0].node.location for place in places if place.uses and self._ontology.has_schema)
            claims += [
                SourceClaim(Origin.schema, location) for location in dict.fromkeys(nodes) if location not in rows
            ]
        if not claims:
            return Meaning(reason="it is generated, and has no source of its own")
        return Meaning(tuple(claims), claims[0], "no other kind of source knows the term")

    def _earlier(self, declared: Declaration) -> list[Declaration]:
        """Return the retired declarations of the same name."""
        named = self._ontology.named_declarations
        namesakes = (other for other in named if other.name == declared.name and other is not declared)
        return [other for other in namesakes if other.is_retired] if declared in named else []

    def _meaning_source(self, claim: SourceClaim, wins: bool) -> MeaningSource:
        datatype = self._name(claim.datatype) if claim.datatype else None
        definitions = {usual_case(tag): text for tag, text in sorted(claim.definitions.items())}
        return MeaningSource(claim.origin.value, claim.location, definitions, datatype, wins)

    def _decision(self, declared: Declaration) -> Decision:
        record = declared.record
        heading = next((section.heading for section in record.sections if section.anchor == declared.section), None)
        status = record.status
        if record.location in self._ontology.log.retired and status != "deprecated":
            status = "superseded"
        cited = iri_value(declared.citation)
        return Decision(record.id, record.title, status, heading, cited, declared.location)

    def _texts(self, term: Term, predicate: Term) -> dict[str, str]:
        literals = (literal_parts(value) for value in self._graph.objects(term, predicate) if is_literal(value))
        return dict(sorted((usual_case(parts.language or ""), parts.text) for parts in literals))

    def _name(self, term: Term) -> str:
        return self._speller.spell(term)[0]

    def _names(self, terms: Iterable[Term]) -> tuple[str, ...]:
        return tuple(sorted(map(self._name, terms)))
