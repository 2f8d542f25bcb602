"""Prepares what pages show of hand-written statements: those about a term or a header, and those with no name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from odrgen.ontology.explain.uses import mentioned
from odrgen.ontology.model.adopted import DESCRIPTIONS, NAMES
from odrgen.ontology.model.constraint_words import MOST_LISTED
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.serialiser.spelling import usual_case
from odrgen.rdf.terms import Term, is_blank, is_iri, is_literal, literal_parts
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.headings import OF_WRITTEN_TERMS, REVERSED, heading_of
from odrgen.site.linked_words import phrase
from odrgen.site.owl_words import OwlWords
from odrgen.site.written_shapes import ShapeSection, WrittenShapes

_CHARACTERISTICS = {
    OWL.FunctionalProperty: "functional: nothing has more than one value",
    OWL.InverseFunctionalProperty: "inverse functional: no two things have the same value",
    OWL.TransitiveProperty: "transitive: if it links A to B and B to C, it links A to C",
    OWL.SymmetricProperty: "symmetric: if it links A to B, it links B to A",
    OWL["AsymmetricProperty"]: "asymmetric: if it links A to B, it never links B to A",
    OWL["ReflexiveProperty"]: "reflexive: it links everything to itself",
    OWL["IrreflexiveProperty"]: "irreflexive: it links nothing to itself",
    OWL.ObjectProperty: "an object property: its values are things",
    OWL.DatatypeProperty: "a datatype property: its values are text, numbers and the like",
    OWL.AnnotationProperty: "an annotation property: it carries notes",
    RDFS.Datatype: "a datatype",
}
_TYPES_OF_KIND = {
    "class": {OWL.Class, RDFS.Class, OWL.Restriction},
    "property": {RDF.Property},
    "scheme": {SKOS.ConceptScheme},
    "concept": {SKOS.Concept},
    "shape": {SH.NodeShape, SH.PropertyShape},
    "individual": {OWL.NamedIndividual},
}
_WORDING = frozenset({*NAMES, *DESCRIPTIONS})
_SYMMETRIC = (OWL.disjointWith, OWL.equivalentClass, OWL.equivalentProperty, OWL.inverseOf, SKOS.related)
_REVERSED = {
    **REVERSED,
    "Broader": [SKOS.narrower],
    "Members": [RDF.type],
    **{OF_WRITTEN_TERMS[predicate]: [predicate] for predicate in _SYMMETRIC},
}
_LISTED_ELSEWHERE = (RDFS.domain, SKOS.inScheme, SKOS.topConceptOf)


class WrittenFacts:
    """Words the hand-written statements of a project."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, graph = catalogue, catalogue.written
        self.words = OwlWords(catalogue, catalogue.graph)
        self._base = WrittenShapes(catalogue)
        profiles = sorted(name for name, profile in catalogue.ontology.profiles.items() if profile.shapes)
        self.profiles = {name: WrittenShapes(catalogue, name) for name in profiles}
        self._mentions: dict[Term, set[Term]] = defaultdict(set)
        for subject in catalogue.terms.keys() & graph.by_subject.keys():
            for term in mentioned(graph, subject, catalogue.ontology.readable_prefixes):
                self._mentions[term].add(subject)
        self._axioms_on: dict[Term, list[Ref]] = defaultdict(list)
        self.axioms: list[Ref] = []
        self.unnamed_shapes: list[ShapeSection] = []
        self._read_unnamed()

    def template_values(self, term: Term) -> dict[str, Any]:
        """Return the hand-written shapes that bear on any term, and the file that describes it, if one does."""
        layers, file = (self._base, *self.profiles.values()), self._catalogue.file_of(term)
        return {
            "written_in": file.name if file else None,
            "written_shapes": [*self._base.own(term), *(shape for layer in layers for shape in layer.on_class(term))],
            "written_rows": [row for layer in layers for row in layer.on_property(term)],
            "translations": self.translations(term) if file else [],
        }

    def facts(self, term: Term, shown: Collection[str | None]) -> Iterator[tuple[str, list[Ref]]]:
        """Yield a heading and values for each relation of a hand-written term, leaving out the wording in `shown`."""
        catalogue, facts = self._catalogue, self.stated(term, shown)
        linked = {term, *(other for link in _LISTED_ELSEWHERE for other in catalogue.referrers(link, term))}
        for heading, links in _REVERSED.items():
            others = [other for link in links for other in catalogue.referrers(link, term) if other != term]
            facts[heading] = list(dict.fromkeys([*facts.get(heading, ()), *catalogue.by_label(others)]))
            linked.update(others)
        linked.update(value for _, value in catalogue.graph.by_subject[term])
        facts["Also stated"] = sorted(self._axioms_on.get(term, ()))
        facts["Mentioned by"] = catalogue.by_label(sorted(self._mentions.get(term, set()) - linked))
        yield from facts.items()

    def stated(self, subject: Term, shown: Collection[str | None] = ()) -> dict[str, list[Ref]]:
        """Return a subject's statements by heading, but for its SHACL, its translations and the wording in `shown`."""
        catalogue = self._catalogue
        page, values = catalogue.terms.get(subject), defaultdict(list)
        apart = {DCT.source, *([OWL.deprecated] if page.status else [])} if page else set()
        if subject in catalogue.ontology.retirements:
            apart.add(DCT.isReplacedBy)
        implied = _TYPES_OF_KIND.get(page.kind, set()) if page else {OWL.Ontology}
        for predicate, value in catalogue.graph.by_subject.get(subject, ()):
            is_shown = is_literal(value) and predicate in _WORDING and literal_parts(value).text in shown
            is_implied = predicate == RDF.type and value in implied
            is_shacl = page is not None and predicate in SH and predicate not in _WORDING
            if not (predicate in apart or is_shown or is_implied or is_shacl or self._foreign_language(value)):
                values[predicate].append(value)
        facts: dict[str, list[Ref]] = defaultdict(list)
        for predicate in [*(p for p in OF_WRITTEN_TERMS if p in values), *sorted(values.keys() - OF_WRITTEN_TERMS)]:
            facts[heading_of(catalogue, predicate)] += self.values(predicate, values[predicate])
        return facts

    def values(self, predicate: Term, values: Iterable[Term]) -> list[Ref]:
        """Return values in words: the named ones first, then the phrases."""
        refs = (
            phrase(_CHARACTERISTICS[value])
            if predicate == RDF.type and value in _CHARACTERISTICS
            else self.words.statement(predicate, value)
            for value in values
        )
        return sorted(refs, key=lambda ref: (bool(ref.parts), ref))

    def translations(self, subject: Term) -> list[tuple[str, list[tuple[str, str]]]]:
        """Return a subject's texts in other languages: for each language, pairs of a heading and a text."""
        catalogue, texts = self._catalogue, defaultdict(list)
        for predicate, value in catalogue.graph.by_subject.get(subject, ()):
            if (language := self._foreign_language(value)) and predicate != SH.message:
                is_label = predicate in NAMES
                texts[language].append((not is_label, heading_of(catalogue, predicate), literal_parts(value).text))
        return [(language, [text[1:] for text in sorted(texts[language])]) for language in sorted(texts)]

    def _foreign_language(self, value: Term) -> str | None:
        language = literal_parts(value).language if is_literal(value) else None
        return usual_case(language) if language and not self._catalogue.is_readers_language(language) else None

    def _read_unnamed(self) -> None:
        """Word the blank nodes that nothing refers to, and note each on the pages of the terms that it is about."""
        catalogue, graph = self._catalogue, self._catalogue.written
        briefly = OwlWords(catalogue, graph, MOST_LISTED)
        values = {value for _, _, value in graph if is_blank(value)}
        for node in (node for node in graph.by_subject if is_blank(node) and node not in values):
            if any(predicate in SH for predicate, _ in graph.by_subject[node]):
                self.unnamed_shapes.append(self._base.section(node))
                continue
            source, words = graph.value(node, OWL.annotatedSource), briefly.value(node)
            for term in [source] if source and is_iri(source) else set(mentioned(graph, node, {})):
                self._axioms_on[term].append(words)
            if source not in catalogue.terms:
                self.axioms.append(self.words.value(node))
        self.axioms.sort()
        self.unnamed_shapes.sort(key=ShapeSection.sort_key)
