"""Checks that no property is of two kinds: object, datatype or annotation property."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, Severity, counted, excerpt
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import links
from odrgen.rdf.namespaces import OWL, RDF, RDFS
from odrgen.rdf.terms import Term, is_iri

NAME = "property-kinds"

_DATATYPE, _OBJECT, _ANNOTATION = "a datatype property", "an object property", "an annotation property"
# OWL gives these characteristics to object properties alone.
_OBJECT_KINDS = ("Object", "InverseFunctional", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
_KIND_OF_TYPE = {
    OWL.DatatypeProperty: _DATATYPE,
    OWL.AnnotationProperty: _ANNOTATION,
    **{OWL[f"{kind}Property"]: _OBJECT for kind in _OBJECT_KINDS},
}
_BUILT_IN = (
    *(RDFS.label, RDFS.comment, RDFS.seeAlso, RDFS.isDefinedBy, OWL.deprecated, OWL.versionInfo, OWL.priorVersion),
    *(OWL["backwardCompatibleWith"], OWL["incompatibleWith"]),
)
_REMEDY = "Keep one of the two kinds, or use two properties."
_LINK_REMEDY = "Give both properties one kind, or link them by skos:closeMatch or rdfs:seeAlso instead."

_Kinds = dict[Term, dict[str, Triple]]
"""The kinds of each property, each with a statement that gives it."""


def check(emitted: EmittedGraphs) -> GateResult:
    kinds, findings = _kinds(emitted), []
    for term, reasons in kinds.items():
        for pair in combinations([kind for kind in (_DATATYPE, _OBJECT, _ANNOTATION) if kind in reasons], 2):
            triples = [reasons[kind] for kind in pair]
            if any(triple in emitted.graph for triple in triples):
                statements = excerpt([emitted.spelt(*triple) for triple in triples])
                message = f"{emitted.spelt(term)} is both {pair[0]} and {pair[1]}:{statements}"
                about = [term, *([OWL.AnnotationProperty] if _ANNOTATION in pair else [])]
                findings.append(
                    emitted.finding(CheckCode.MIXED_PROPERTY, message, triples, _REMEDY, about, _severity(pair))
                )
    return concluded(
        NAME, findings, counted(len(kinds.keys() & emitted.graph.by_subject.keys()), "property declaration")
    )


def inherited_clashes(emitted: EmittedGraphs) -> Iterator[Diagnostic]:
    """Yield a finding for each property that is under, or equivalent to, one of another kind.

    Properties of no kind are passed through. One of those may have children of both kinds, as RDFS allows.
    """
    kinds, reported = _kinds(emitted), set()
    above = links(emitted.known(RDFS.subPropertyOf, OWL.equivalentProperty), emitted.known(OWL.equivalentProperty))
    for term in sorted(
        filter(is_iri, kinds.keys() & above.keys()), key=lambda t: (t not in emitted.graph.by_subject, t)
    ):
        pending: list[tuple[Term, list[Triple]]] = [(term, [])]
        seen = {term}
        for node, chain in pending:
            for other, link in sorted(above.get(node, {}).items()):
                if other not in seen and other not in kinds:
                    pending.append((other, [*chain, link]))
                elif (
                    other not in seen and not kinds[term].keys() & kinds[other].keys() and (other, term) not in reported
                ):
                    reported.add((term, other))
                    yield from _clash(emitted, kinds, term, other, [*chain, link])
                seen.add(other)


def _clash(emitted: EmittedGraphs, kinds: _Kinds, term: Term, other: Term, chain: list[Triple]) -> Iterator[Diagnostic]:
    (kind, reason), (other_kind, other_reason) = min(kinds[term].items()), min(kinds[other].items())
    statements = [reason, *chain, other_reason]
    if blamed := [triple for triple in (*chain, reason, other_reason) if triple in emitted.graph][:1]:
        relation = "equivalent to" if all(link[1] == OWL.equivalentProperty for link in chain) else "under"
        message = f"{emitted.spelt(term)} is {kind}, but is {relation} {emitted.spelt(other)}, {other_kind}:"
        message += excerpt([emitted.spelt(*triple) for triple in statements])
        severity = _severity((kind, other_kind))
        yield emitted.finding(CheckCode.KIND_CLASH, message, blamed, _LINK_REMEDY, (term, other), severity)


def _kinds(emitted: EmittedGraphs) -> _Kinds:
    kinds: _Kinds = defaultdict(dict)
    for triple in (*emitted.known(RDF.type), *((term, RDF.type, OWL.AnnotationProperty) for term in _BUILT_IN)):
        if kind := _KIND_OF_TYPE.get(triple[2]):
            kinds[triple[0]].setdefault(kind, triple)
    for triple in emitted.known(OWL.inverseOf):
        for end in triple[::2]:
            kinds[end].setdefault(_OBJECT, triple)
    return dict(kinds)


def _severity(kinds: Collection[str]) -> Severity:
    """Return the severity of a clash. One with an annotation property leaves OWL 2 DL, but contradicts nothing."""
    return "warning" if _ANNOTATION in kinds else "error"
