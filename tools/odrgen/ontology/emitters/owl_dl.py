"""Makes the classes and vocabularies into one ontology in OWL 2 DL: one header, and everything declared."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from odrgen.ontology.model.adopted import kind_by_types
from odrgen.ontology.model.constraints import is_datatype
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import ADVICE, DCT, OWL, RDF, RDFS, SCHEMA, SH, SKOS, XSD
from odrgen.rdf.terms import Term, is_blank, is_iri

_OBJECT, _DATA, _ANNOTATION = OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty
_OF_OBJECTS_ONLY = {OWL.InverseFunctionalProperty, OWL.SymmetricProperty, OWL.TransitiveProperty}
_SKOS_KINDS = {SKOS.notation: _DATA} | dict.fromkeys(
    (SKOS.inScheme, SKOS.topConceptOf, SKOS.hasTopConcept, SKOS.broader, SKOS.narrower, SKOS.related, SKOS.member),
    _OBJECT,
)
_BUILT_IN_ANNOTATIONS = {RDFS.label, RDFS.comment, RDFS.seeAlso, RDFS.isDefinedBy, OWL.deprecated, OWL.versionInfo}
_UNKNOWN_TO_OWL = re.compile(r"#(?:date|time|\w*[dD]uration|g[A-Z]\w+|QName|ID|IDREF|ENTITY|langString|HTML|JSON)>")

# What is left of a link between two properties that OWL 2 DL does not allow.
_AS_ANNOTATION = {
    RDFS.subPropertyOf: SKOS.broadMatch,
    OWL.equivalentProperty: SKOS.exactMatch,
    OWL.inverseOf: RDFS.seeAlso,
}
_INCLUDES = {RDFS.domain: SCHEMA.domainIncludes, RDFS.range: SCHEMA.rangeIncludes}
_BETWEEN_CLASSES = {RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith, OWL.complementOf}
_TO_CLASS = {RDF.type, *_INCLUDES, *_BETWEEN_CLASSES, OWL.someValuesFrom, OWL.allValuesFrom, OWL.onClass}
_TO_CLASSES = {OWL.unionOf, OWL.intersectionOf, OWL.disjointUnionOf}
_TO_PROPERTIES = {OWL.hasKey, OWL.propertyChainAxiom}
_RESERVED = tuple(f"<{namespace.iri}" for namespace in (RDF, RDFS, OWL, XSD))
_AXIOM_PREDICATES = {*_AS_ANNOTATION, *_TO_CLASS, *_TO_CLASSES, *_TO_PROPERTIES, OWL.onProperty, OWL.imports}
_TO_REVIEW = {RDF.type, *_AS_ANNOTATION, *_INCLUDES, *_BETWEEN_CLASSES, OWL.hasKey, ADVICE.column}

_Pair: TypeAlias = tuple[Term, Term]


def owl_dl(ontology: Ontology, graphs: Sequence[Graph]) -> list[Graph]:
    """Return the parts of the ontology file, given the header, class and vocabulary graphs.

    The last part is the declarations.
    """
    usage = _Usage(graphs)
    rewriter = _Rewriter(ontology, usage, _PropertyKinds(ontology, usage))
    parts = [rewriter.rewritten(graph) for graph in graphs]
    return [*parts, _declarations(ontology, _Usage(parts), rewriter)]


def under_one_header(ontology: Ontology, graphs: Sequence[Graph]) -> list[Graph]:
    """Return the graphs without the modules' headers, and otherwise as they are. The last part is the imports."""
    usage = _Usage(graphs)
    rewriter = _Rewriter(ontology, usage, _PropertyKinds(ontology, usage), as_written=True)
    imports = Graph((ontology.names.ontology, OWL.imports, imported) for imported in rewriter.imports)
    return [*map(rewriter.rewritten, graphs), imports]


class _Usage:
    """The axioms of some graphs by predicate, and the other predicates and the datatypes that they use."""

    def __init__(self, graphs: Sequence[Graph]) -> None:
        self._graphs = graphs
        self.axioms: dict[Term, list[_Pair]] = defaultdict(list)
        self.with_literals: set[Term] = set()
        self.with_nodes: set[Term] = set()
        self.datatypes: set[Term] = set()
        for graph in graphs:
            for subject, pairs in graph.by_subject.items():
                for predicate, value in pairs:
                    if predicate in _AXIOM_PREDICATES:
                        self.axioms[predicate].append((subject, value))
                    elif value[0] != '"':
                        self.with_nodes.add(predicate)
                    else:
                        self.with_literals.add(predicate)
                        if value[-1] == ">":
                            self.datatypes.add(value[value.rindex("^") + 1 :])
        self.predicates = self.with_literals | self.with_nodes
        self.types: dict[Term, set[Term]] = defaultdict(set)
        for subject, type_ in self.axioms[RDF.type]:
            self.types[subject].add(type_)

    def members(self, head: Term) -> list[Term]:
        return next((graph.members(head) for graph in self._graphs if head in graph.by_subject), [])

    def listed(self, predicates: Iterable[Term]) -> set[Term]:
        return {
            member for predicate in predicates for _, head in self.axioms[predicate] for member in self.members(head)
        }

    def properties(self) -> set[Term]:
        """Return the properties that axioms are about."""
        linked = {term for predicate in _AS_ANNOTATION for pair in self.axioms[predicate] for term in pair}
        bounded = {subject for predicate in _INCLUDES for subject, _ in self.axioms[predicate]}
        typed = {term for term, types in self.types.items() if kind_by_types(types) == "property"}
        restricted = {value for _, value in self.axioms[OWL.onProperty]}
        return set(filter(is_iri, linked | bounded | typed | restricted | self.listed(_TO_PROPERTIES)))


class _PropertyKinds:
    """Decides whether each property is an object, a datatype or an annotation property, since it must be just one."""

    def __init__(self, ontology: Ontology, usage: _Usage) -> None:
        self._ontology, self._usage = ontology, usage
        properties = sorted(usage.properties() | usage.predicates)
        self._kinds = {term: kind for term in properties if (kind := self._stated(term))}
        for term, kind in self._suggested():
            self._kinds.setdefault(term, kind)
        neighbours: dict[Term, list[Term]] = defaultdict(list)
        for predicate in _AS_ANNOTATION:
            for one, other in sorted(usage.axioms[predicate]):
                neighbours[one].append(other)
                neighbours[other].append(one)
        pending = sorted(self._kinds, key=lambda term: (self._kinds[term] == _ANNOTATION, term))
        for term in pending:
            for other in (other for other in neighbours.get(term, ()) if other not in self._kinds):
                self._kinds[other] = self._kinds[term]
                pending.append(other)
        for term in sorted({value for _, value in usage.axioms[OWL.onProperty]} | usage.listed(_TO_PROPERTIES)):
            self._kinds.setdefault(term, _OBJECT)

    def __getitem__(self, term: Term) -> Term:
        return _OBJECT if is_blank(term) else self._kinds.get(term, _ANNOTATION)

    def _stated(self, term: Term) -> Term | None:
        """Return the kind that a property is given, or that its use leaves no choice about."""
        usage, own = self._usage, self._ontology.terms.get(term)
        if term in _BUILT_IN_ANNOTATIONS:
            return _ANNOTATION
        if stated := [kind for kind in (_OBJECT, _DATA, _ANNOTATION) if kind in usage.types.get(term, ())]:
            return stated[0]
        imported = [kind for kind in (_OBJECT, _DATA) if kind in self._ontology.adoption.objects(term, RDF.type)]
        if term in usage.predicates:
            kind = next(iter(imported), _SKOS_KINDS.get(term))
            return (
                kind
                if kind and term not in (usage.with_literals if kind == _OBJECT else usage.with_nodes)
                else _ANNOTATION
            )
        if own and own.places and not imported:
            # Only an annotation property can hold both objects and plain values.
            return _ANNOTATION if own.kind is TermKind.PROPERTY else own.kind.value
        return next(iter(imported), None)

    def _suggested(self) -> Iterator[_Pair]:
        """Return the kinds that ranges, characteristics and restrictions call for."""
        usage = self._usage

        def kind_for(value: Term) -> Term:
            return _DATA if is_datatype(value) or RDFS.Datatype in usage.types.get(value, ()) else _OBJECT

        yield from (
            (term, kind_for(value)) for term, value in sorted(usage.axioms[RDFS.range]) if value != RDFS.Resource
        )
        yield from ((term, _OBJECT) for term, types in usage.types.items() if types & _OF_OBJECTS_ONLY)
        yield from ((term, _OBJECT) for pair in usage.axioms[OWL.inverseOf] for term in pair)
        fillers = dict([*usage.axioms[OWL.someValuesFrom], *usage.axioms[OWL.allValuesFrom]])
        yield from sorted(
            (term, kind_for(fillers[node])) for node, term in usage.axioms[OWL.onProperty] if node in fillers
        )


class _Rewriter:
    """Takes out the modules' headers and what OWL 2 DL does not allow, keeping as an annotation what it can."""

    def __init__(self, ontology: Ontology, usage: _Usage, kinds: _PropertyKinds, *, as_written: bool = False) -> None:
        self.kinds, self._usage, self._header = kinds, usage, ontology.names.ontology
        self._headers = {term for term, types in usage.types.items() if OWL.Ontology in types}
        versions = (
            v for file in ontology.adoption.files for p, v in file.about(file.header or "") if p == OWL.versionIRI
        )
        own = {*self._headers, *versions, *(file.header for file in ontology.adoption.files)}
        self._as_written = as_written
        self.imports = {value for _, value in usage.axioms[OWL.imports]} - own

    def rewritten(self, graph: Graph) -> Graph:
        changes = {
            subject: new
            for subject, pairs in graph.by_subject.items()
            if (new := self._changed(subject, pairs)) is not None
        }
        if not changes:
            return graph
        result = Graph()
        result.by_subject = {subject: pairs for subject, pairs in (graph.by_subject | changes).items() if pairs}
        kept = {value for pairs in changes.values() for _, value in pairs}
        orphans = [
            value
            for subject in changes
            for _, value in graph.by_subject[subject]
            if is_blank(value) and value not in kept
        ]
        for node in orphans:
            orphans += [value for _, value in result.by_subject.pop(node, ()) if is_blank(value)]
        return result

    def _changed(self, subject: Term, pairs: Collection[_Pair]) -> dict[_Pair, None] | None:
        """Return a subject's statements as OWL 2 DL can have them, or None if they need no change."""
        if subject in self._headers:
            is_main, is_term = subject == self._header, kind_by_types(self._usage.types[subject]) == "scheme"
            dropped = (OWL.imports,) if self._as_written else (OWL.imports, SH.declare, DCT.hasPart)
            own = (pair for pair in pairs if pair[0] not in dropped)
            return {
                pair: None for pair in own if is_main or (is_term and pair[0] not in OWL and pair[1] != OWL.Ontology)
            }
        if self._as_written:
            return None
        # Most statements are annotations, which all stay.
        if all(pair[0] not in _TO_REVIEW or self._allowed(subject, *pair) == [pair] for pair in pairs):
            return None
        return {
            new: None for pair in pairs for new in (self._allowed(subject, *pair) if pair[0] in _TO_REVIEW else [pair])
        }

    def _allowed(self, subject: Term, predicate: Term, value: Term) -> list[_Pair]:
        kind = self.kinds[subject]
        if predicate == RDF.type:
            if value == OWL.FunctionalProperty or value in _OF_OBJECTS_ONLY:
                fits = kind == _OBJECT or (kind == _DATA and value == OWL.FunctionalProperty)
                return [(predicate, value)] if fits else []
            return [(predicate, kind if value == RDF.Property else OWL.Class if value == RDFS.Class else value)]
        if predicate in _AS_ANNOTATION:
            allowed = {OWL.inverseOf: [_OBJECT], OWL.equivalentProperty: [_OBJECT, _DATA]}.get(predicate, [kind])
            fits = kind in allowed and self.kinds[value] == kind
            return [(predicate if fits else _AS_ANNOTATION[predicate], value)]
        if predicate in _INCLUDES and kind == _ANNOTATION and is_blank(value):
            heads = (head for node, head in self._usage.axioms[OWL.unionOf] if node == value)
            return [
                (_INCLUDES[predicate], member)
                for head in heads
                for member in self._usage.members(head)
                if is_iri(member)
            ]
        if predicate == OWL.hasKey and any(self.kinds[key] == _ANNOTATION for key in self._usage.members(value)):
            return []
        is_of_rdf_itself = (
            value.startswith(_RESERVED) and value not in OWL and not is_datatype(value) and value != RDF.nil
        )
        return [] if predicate == ADVICE.column or is_of_rdf_itself else [(predicate, value)]


def _declarations(ontology: Ontology, usage: _Usage, rewriter: _Rewriter) -> Graph:
    """Return a declaration of each property, class and datatype that is used and has none, and the header's imports."""
    graph = Graph((ontology.names.ontology, OWL.imports, imported) for imported in rewriter.imports)
    kinds = {term: rewriter.kinds[term] for term in usage.properties() | usage.predicates}
    named = {value for predicate in _TO_CLASS for _, value in usage.axioms[predicate]} | usage.listed(_TO_CLASSES)
    named |= {subject for predicate in _BETWEEN_CLASSES for subject, _ in usage.axioms[predicate]}
    datatypes = {value for term, value in usage.axioms[RDFS.range] if rewriter.kinds[term] == _DATA} | usage.datatypes
    for term in filter(is_iri, named | datatypes):
        is_a_datatype = term in datatypes or is_datatype(term) or RDFS.Datatype in usage.types.get(term, ())
        kinds[term] = RDFS.Datatype if is_a_datatype else OWL.Class
    for term, kind in kinds.items():
        is_built_in = term.startswith(_RESERVED) and not (kind == RDFS.Datatype and _UNKNOWN_TO_OWL.search(term))
        if not is_built_in and kind not in usage.types.get(term, ()):
            graph.add(term, RDF.type, kind)
    return graph
