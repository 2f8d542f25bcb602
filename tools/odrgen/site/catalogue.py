"""The index of everything that has a page, and of the statements that the pages show."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from odrgen.base.diagnostics import Location, shortened
from odrgen.base.memory import Memo
from odrgen.base.unicode import casefold
from odrgen.ontology.emitters.classes import describe_term
from odrgen.ontology.emitters.vocabularies import add_scheme
from odrgen.ontology.explain.explainer import KIND_BY_TYPE
from odrgen.ontology.model.adopted import DESCRIPTIONS, NAMES, AdoptedFile, local_name, merged
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.namespaces import ODR, OWL, RDF, RDFS, SCHEMA, SH, SKOS
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record
from odrgen.site.addresses import Ref, address, is_live, section_id
from odrgen.site.decision_words import words_behind
from odrgen.site.linked_words import abridged
from odrgen.site.shared_uses import SharedUses
from odrgen.site.standing import find_replacements, find_standings

# The site lists all properties together, so "datatype property" and the like are cut to their last word.
_PAGE_KINDS = {RDFS.Class: "class"} | {type_: kind.split()[-1] for type_, kind in KIND_BY_TYPE.items()}
_LONGEST_LABEL = 200
_CLASS_AXIOMS = (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith)


class Catalogue:
    """Looks up the graph of the site, and makes the `Ref` for any term, record, profile or module."""

    def __init__(self, corpus: Corpus) -> None:
        self.ontology = ontology = corpus.ontology
        self.records = corpus.records
        self.links = DecisionGraph(corpus.records)
        self.replacements = find_replacements(self.links)
        self.standings = find_standings(self.replacements, ontology.log)
        adoption = ontology.adoption
        self.written = merged(adoption.files)
        """The statements of the hand-written files."""
        self.graph = _site_graph(corpus, self.written)
        self.uses = SharedUses(ontology)
        self.paths = Memo(path_of)
        self.outside = {iri for iri, term in ontology.terms.items() if term.is_outside}
        self.outside |= {iri for iri, scheme in ontology.schemes.items() if scheme.is_outside}
        self.outside -= adoption.terms.keys()
        self.glossary = ontology.names.glossary
        has_rdf = adoption.files or adoption.imported or any(profile.shapes for profile in ontology.profiles.values())
        self._speller = Speller(ontology.readable_prefixes if has_rdf else corpus.prefixes)
        self._glossary_entries = {concept.iri for concept in ontology.glossary}
        kinds = {subject: self._kind(subject) for subject in sorted(self.graph.by_subject) if is_iri(subject)}
        self.terms = {term: self._term_ref(term, kind) for term, kind in kinds.items() if kind}
        self._citations = {
            ontology.log.iri(record, anchor): self.record(record, anchor)
            for record in ontology.log.records
            for anchor in (None, *(section.anchor for section in record.sections))
        }
        self._pageless = Memo(self._pageless_ref)
        self._decisions: dict[tuple[Location, str | None], Ref] = {}
        self._referrers: dict[tuple[Term, Term], list[Term]] = defaultdict(list)
        for term in self.terms:
            for predicate, value in self.graph.by_subject[term]:
                is_worded = predicate in _CLASS_AXIOMS and term in self.written.by_subject
                for member in [value] if is_worded else self.members(value):
                    if member in self.terms and not (is_worded and predicate == RDFS.subClassOf):
                        self._referrers[predicate, member].append(term)
            for parent in self.parents(term) if term in self.written.by_subject else ():
                self._referrers[RDFS.subClassOf, parent].append(term)

    def of_kind(self, kind: str) -> list[Term]:
        return [term for term, ref in self.terms.items() if ref.kind == kind]

    def refs(self, terms: Iterable[Term]) -> list[Ref]:
        return [self.ref(term) for term in terms]

    def ref(self, value: Term) -> Ref:
        """Return the `Ref` for an IRI or a literal. An IRI in the project's namespace never links to the web."""
        return self.terms.get(value) or self._citations.get(value) or self._pageless[value]

    def _pageless_ref(self, value: Term) -> Ref:
        if is_literal(value):
            text, _, language = literal_parts(value)
            return Ref(text, kind="text", name=language if language and not self._is_project_language(language) else "")
        text, namespace = iri_value(value), self.ontology.names.namespace
        if text.startswith(files := f"{namespace}source/"):
            return Ref(unquote(text.removeprefix(files)), kind="code")
        path = text if is_live(text) and not text.startswith(namespace) else ""
        if value in self.ontology.adoption.imported and (label := self.label(value)):
            return Ref(label, path, "imported", self.name(value))
        return Ref(self.name(value), path, "code")

    def label(self, term: Term) -> str:
        """Return the label of a hand-written or imported term, or nothing."""
        return shortened(next(iter(self.wording(term, NAMES)), ""), _LONGEST_LABEL)

    def wording(self, term: Term, predicates: Sequence[Term]) -> list[str]:
        """Return a hand-written or imported term's texts in one language, in the order of the predicates.

        It is the project's language, or failing that a variety of it, English, or the first by its tag.
        """
        pairs = [*self.graph.by_subject.get(term, ()), *self.ontology.adoption.imported.get(term, ())]
        by_language: dict[tuple[int, str], list[str]] = defaultdict(list)
        for _, value in sorted((predicates.index(p), v) for p, v in pairs if p in predicates and is_literal(v)):
            text, _, tag = literal_parts(value)
            ranks = (self._is_project_language(tag), self.is_readers_language(tag or ""), tag == "en", True)
            if text.strip():
                by_language[ranks.index(True), "" if ranks[0] else tag or ""].append(text)
        return list(dict.fromkeys(by_language[min(by_language)])) if by_language else []

    def is_readers_language(self, language: str) -> bool:
        """Return whether a language is the project's, or a variety of the same."""
        return language.partition("-")[0] == self.ontology.language.lower().partition("-")[0]

    def file_of(self, term: Term) -> AdoptedFile | None:
        """Return the hand-written file that describes a term, if one does."""
        return self.ontology.adoption.file_of(term) if term in self.written.by_subject else None

    def parents(self, term: Term) -> list[Term]:
        """Return a class's named superclasses. Those of a hand-written class include the parts of an intersection."""
        if term not in self.written.by_subject:
            imported = self.ontology.adoption.imported.get(term, ())
            stated = sorted(value for p, value in imported if p == RDFS.subClassOf and is_iri(value))
            return [*self.values(term, RDFS.subClassOf), *stated]
        graph, supers = self.graph, self.graph.objects(term, RDFS.subClassOf)
        wholes = (term, *filter(is_blank, (*supers, *graph.objects(term, OWL.equivalentClass))))
        parts = (
            part for whole in wholes for v in graph.objects(whole, OWL.intersectionOf) for part in graph.members(v)
        )
        return sorted(set(filter(is_iri, (*supers, *parts))) - {term})

    def record(self, record: Record, anchor: str | None = None) -> Ref:
        """Return the `Ref` for a record's page, or for one section of it."""
        path = address("records", iri_value(self.ontology.log.iri(record)))
        path += f"#{section_id(anchor)}" if anchor else ""
        title = shortened(record.title, _LONGEST_LABEL) or record.id
        return Ref(title, path, "record", record.id, record.description or "", self.standings[record.location].status)

    def decision(self, declared: Declaration) -> Ref:
        """Return the `Ref` for the words of the decision behind a declaration. Its summary quotes them."""
        key = declared.record.location, declared.section
        if key not in self._decisions:
            anchor, words = words_behind(declared.record, declared.section)
            self._decisions[key] = self.record(declared.record, anchor)._replace(summary=words)
        return self._decisions[key]

    @staticmethod
    def profile(name: str) -> Ref:
        return Ref(name, address("forms", name), "form")

    @staticmethod
    def module(name: str) -> Ref:
        return Ref(name, address("modules", name), "module")

    def module_of(self, term: Term) -> str | None:
        """Return the module of the hand-written file or the record that declares a term, if there is one."""
        declared, file = self.ontology.declared.get(term), self.file_of(term)
        if file and (term in self.ontology.adoption.terms or not declared):
            return file.module
        return declared.record.module if declared else None

    def name(self, term: Term) -> str:
        """Return a term's prefixed name, or else its IRI, without Turtle's brackets and escapes."""
        return self._speller.spell(term)[0].strip("<>").replace("\\", "")

    def values(self, term: Term, predicate: Term) -> list[Term]:
        """Return a term's values for a predicate in a stable order, with lists and unions flattened."""
        groups = sorted(self.members(value) for value in self.graph.objects(term, predicate))
        return list(dict.fromkeys(member for group in groups for member in group))

    def domains(self, term: Term) -> list[Term]:
        return [*self.values(term, RDFS.domain), *self.values(term, SCHEMA.domainIncludes)]

    def ranges(self, term: Term) -> list[Term]:
        return [*self.values(term, RDFS.range), *self.values(term, SCHEMA.rangeIncludes)]

    def by_label(self, terms: Iterable[Term]) -> list[Ref]:
        return sorted(self.refs(terms), key=lambda ref: casefold(ref.label))

    def referrers(self, predicate: Term, term: Term) -> list[Term]:
        """Return the terms with a page that have this term as a value of the predicate."""
        return self._referrers.get((predicate, term), [])

    def members(self, value: Term) -> list[Term]:
        """Return the members of a list or a union, or else the value itself. Other blank nodes are left out."""
        if not is_blank(value):
            return [value]
        head = self.graph.value(value, OWL.unionOf) or value
        return [member for member in self.graph.members(head) if not is_blank(member)]

    def texts(self, term: Term, *predicates: Term) -> list[str]:
        """Return the texts of a term's literals in the project's language, or in any language if it has none."""
        literals = [literal_parts(v) for p in predicates for v in self.values(term, p) if is_literal(v)]
        return [parts.text for parts in literals if self._is_project_language(parts.language)] or [
            parts.text for parts in literals
        ]

    def _is_project_language(self, language: str | None) -> bool:
        return language in (None, self.ontology.language.lower())

    def _kind(self, subject: Term) -> str | None:
        if adopted := self.ontology.adoption.terms.get(subject):
            return adopted.kind
        kind = next((name for type_, name in _PAGE_KINDS.items() if (subject, RDF.type, type_) in self.graph), None)
        if kind in (None, "shape") and (pairs := self.written.by_subject.get(subject)):
            is_header = any(file.header == subject for file in self.ontology.adoption.files)
            return None if is_header else "shape" if any(p in SH for p, _ in pairs) else "resource"
        if kind == "shape" and subject not in self.ontology.declared:
            return None
        return "glossary entry" if subject in self._glossary_entries else kind

    def _term_ref(self, term: Term, kind: str) -> Ref:
        name = unquote(self.name(term))
        if term in self.outside:
            return Ref(self.label(term) or name, address("terms", iri_value(term)), kind, name)
        status = "deprecated" if self.texts(term, OWL.deprecated) == ["true"] else ""
        if term in self.written.by_subject:
            summary = abridged(next(iter(self.wording(term, DESCRIPTIONS)), ""))
            label = self.label(term) or shortened(unquote(local_name(term)) or name, _LONGEST_LABEL)
            return Ref(label, address("terms", iri_value(term)), kind, name, summary, status)
        labels = self.texts(term, RDFS.label, SKOS.prefLabel)
        label = shortened(labels[0], _LONGEST_LABEL) if labels else ""
        summaries = self.texts(term, SKOS.definition) or self.texts(term, RDFS.comment)
        summary = abridged(summaries[0]) if summaries else ""
        return Ref(label or name.partition(":")[2], address("terms", iri_value(term)), kind, name, summary, status)


def _site_graph(corpus: Corpus, written: Graph) -> Graph:
    """Return the base graphs, with what only profiles say of terms, and with how outside terms are used.

    The profiles' shapes are left out, because the site describes their constraints from their schemas. What is said of
    outside terms serves to link pages, and is never shown as Turtle.
    """
    ontology = corpus.ontology
    graph = corpus.graphs(Part.classes, Part.vocabularies, Part.annotations, Part.shapes)
    # The hand-written header is in none of those parts.
    graph = union([graph, written]) if written.by_subject else graph
    for term in ontology.terms.values():
        if term.is_outside and not term.is_adopted:
            uses = ((SCHEMA.domainIncludes, term.domains), (SCHEMA.rangeIncludes, term.ranges))
            links = [(p, value) for p, values in (*uses, (ODR.valueScheme, term.schemes)) for value in values]
            graph.describe(term.iri, [(RDF.type, term.kind.value), *links])
        elif term.profiles:
            graph.describe(term.iri, describe_term(ontology, term))
        elif term.is_shared:
            pairs = describe_term(ontology, term)
            graph.describe(term.iri, [(p, o) for p, o in pairs if isinstance(o, str) and ontology.profiles_adding(o)])
    for scheme in ontology.schemes.values():
        if scheme.iri in ontology.adoption.terms:
            continue
        if scheme.is_outside:
            graph.describe(scheme.iri, [(RDF.type, SKOS.ConceptScheme)])
        elif scheme.iri not in graph.by_subject:
            add_scheme(graph, scheme)
    return graph
