"""Pruning a shapes graph to the part that some data can reach, which makes set-up and validation much faster."""

from collections.abc import Iterable

from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DASH, DCT, ODR, OWL, RDF, RDFS, SH, TARGETS
from odrgen.rdf.terms import Term, is_iri

_KEPT_KINDS = frozenset(
    {OWL.Ontology, RDFS.Class, SH.ConstraintComponent, SH.SPARQLFunction, SH.SPARQLTargetType, SH.SPARQLRule}
)
_LEADS_TO_NO_SHAPE = frozenset({ODR.replaces, ODR.replacesTargetsOf, DCT.source, SH.group, DASH.editor, DASH.viewer})
_IN, _IMPLIED_BY_A_PATH = SH.in_, (RDF.type, SH.PropertyShape)
# A property shape made of these alone holds wherever its path has no value.
_NEED_A_VALUE = frozenset(
    {RDF.type, RDFS.label, RDFS.comment, DCT.identifier, *_LEADS_TO_NO_SHAPE}
    | {SH.path, SH.name, SH.order, SH.message, SH.severity, SH.maxCount, SH.in_, SH.class_, SH.datatype}
    | {SH.nodeKind, SH.node, SH.or_, SH.xone, SH.not_, SH.and_, SH.pattern, SH.minLength, SH.maxLength}
    | {SH.minInclusive, SH.maxInclusive, SH.minExclusive, SH.maxExclusive}
)


def reachable_shapes(shapes: Graph, data: Iterable[Graph]) -> Graph:
    """Return the part of `shapes` that gives the same results as the whole on each of these data graphs."""
    data_predicates = {predicate for graph in data for pairs in graph.by_subject.values() for predicate, _ in pairs}
    pending, infers = [], False
    for subject, pairs in shapes.by_subject.items():
        for predicate, value in pairs:
            infers = infers or predicate == SH.rule
            if predicate in TARGETS or predicate == SH.declare or (predicate == RDF.type and value in _KEPT_KINDS):
                pending.append(subject)
    kept = Graph()
    lists: dict[tuple[Term, ...], Term] = {}
    for subject in pending:
        if subject in kept.by_subject or subject not in shapes.by_subject:
            continue
        pairs = {
            # Many shapes allow the same values, and one list can serve them all.
            (predicate, lists.setdefault(tuple(shapes.members(value)), value) if predicate == _IN else value): None
            for predicate, value in shapes.by_subject[subject]
            if predicate not in _LEADS_TO_NO_SHAPE
            and (predicate, value) != _IMPLIED_BY_A_PATH
            and (infers or predicate != SH.property or not _is_idle(shapes, value, data_predicates))
        }
        kept.by_subject[subject] = pairs
        pending += [value for _, value in pairs]
    for child, parent in shapes.pairs(RDFS.subClassOf):
        kept.add(child, RDFS.subClassOf, parent)
    return kept


def _is_idle(shapes: Graph, shape: Term, data_predicates: set[Term]) -> bool:
    """Return whether a property shape must hold because the data never uses its path."""
    path = shapes.value(shape, SH.path)
    if not path or not is_iri(path) or path in data_predicates or path == RDFS.subClassOf:
        return False
    return all(predicate in _NEED_A_VALUE for predicate, _ in shapes.by_subject[shape])
