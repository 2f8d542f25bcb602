"""The integrity conditions of the SKOS Reference, unique notations, and no cycle of broader concepts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, excerpt
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import cycles, links, reachable
from odrgen.rdf.namespaces import SKOS
from odrgen.rdf.terms import Term, is_literal, literal_parts

NAME = "skos-integrity"

_UP = (SKOS.broader, SKOS.broaderTransitive, SKOS.broadMatch)
_DOWN = (SKOS.narrower, SKOS.narrowerTransitive, SKOS.narrowMatch)
_ACROSS = (SKOS.related, SKOS.relatedMatch)
_RELATIONS = (*_UP, *_DOWN, *_ACROSS, SKOS.exactMatch, SKOS.closeMatch, SKOS.mappingRelation, SKOS.semanticRelation)
# For each kind: its classes, the properties whose subjects are of it, and those whose values are.
_KINDS = {
    "concept": ((SKOS.Concept,), (*_RELATIONS, SKOS.topConceptOf), (*_RELATIONS, SKOS.hasTopConcept)),
    "scheme": ((SKOS.ConceptScheme,), (SKOS.hasTopConcept,), (SKOS.inScheme, SKOS.topConceptOf)),
    "collection": ((SKOS.Collection, SKOS.OrderedCollection), (SKOS.member, SKOS.memberList), ()),
}
_REMEDIES = {
    CheckCode.SKOS_KINDS: "Give each its own IRI, or remove the link that implies the wrong kind.",
    CheckCode.SKOS_LABELS: "Keep one of the labels, or change the others.",
    CheckCode.SKOS_RELATIONS: "Remove one of the links.",
    CheckCode.SKOS_NOTATION: "Give each concept its own notation.",
    CheckCode.SKOS_CYCLE: "Remove one of the links.",
}

_Breach = tuple[CheckCode, str, list[Triple]]


def check(evidence: EmittedGraphs) -> GateResult:
    rules = (_kinds, _labels, _hierarchy, _matches, _notations)
    findings = [_finding(evidence, *breach) for rule in rules for breach in rule(evidence)]
    return concluded(NAME, findings, counted(len(evidence.typed([SKOS.Concept])), "concept"))


def _finding(evidence: EmittedGraphs, code: CheckCode, message: str, triples: list[Triple]) -> Diagnostic:
    statements = excerpt(sorted(evidence.spelt(*triple) for triple in triples))
    return evidence.finding(code, f"{message}:{statements}", triples, _REMEDIES[code])


def _kinds(evidence: EmittedGraphs) -> Iterator[_Breach]:
    members = {
        kind: {triple[0]: triple for triple in evidence.triples(*of_subjects)}
        | {triple[2]: triple for triple in evidence.triples(*of_values)}
        | evidence.typed(classes)
        for kind, (classes, of_subjects, of_values) in _KINDS.items()
    }
    for one, other in combinations(members, 2):
        for term in members[one].keys() & members[other].keys():
            message = f"{evidence.spelt(term)} is both a {one} and a {other} ({'S9' if other == 'scheme' else 'S37'})"
            yield CheckCode.SKOS_KINDS, message, [members[one][term], members[other][term]]


def _labels(evidence: EmittedGraphs) -> Iterator[_Breach]:
    labels = evidence.triples(SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel)
    for triples in _clashes(((triple[0], triple[2]), triple) for triple in labels):
        yield CheckCode.SKOS_LABELS, "one text is a label in two roles (S13)", triples
    preferred = (triple for triple in evidence.triples(SKOS.prefLabel) if is_literal(triple[2]))
    for triples in _clashes(((triple[0], literal_parts(triple[2]).language), triple) for triple in preferred):
        yield CheckCode.SKOS_LABELS, "one language has several preferred labels (S14)", triples


def _hierarchy(evidence: EmittedGraphs) -> Iterator[_Breach]:
    broader = links(evidence.triples(*_UP), evidence.triples(*_DOWN))
    for ring, triples in cycles(broader):
        yield CheckCode.SKOS_CYCLE, f"{evidence.spelt(ring[0])} is broader than itself", triples
    for triple in evidence.triples(*_ACROSS):
        if triple[2] in reachable(broader, triple[0]) or triple[0] in reachable(broader, triple[2]):
            yield CheckCode.SKOS_RELATIONS, "of two related concepts, one is broader than the other (S27)", [triple]


def _matches(evidence: EmittedGraphs) -> Iterator[_Breach]:
    exact = links(evidence.triples(SKOS.exactMatch), evidence.triples(SKOS.exactMatch))
    for triple in evidence.triples(SKOS.broadMatch, SKOS.narrowMatch, SKOS.relatedMatch):
        if triple[2] in reachable(exact, triple[0]):
            yield CheckCode.SKOS_RELATIONS, "an exact match is also a match of another kind (S46)", [triple]


def _notations(evidence: EmittedGraphs) -> Iterator[_Breach]:
    schemes = links(evidence.triples(SKOS.inScheme, SKOS.topConceptOf), evidence.triples(SKOS.hasTopConcept))
    notations = evidence.triples(SKOS.notation)
    keyed: Iterable[tuple[tuple[Term, Term], Triple]] = (
        ((scheme, triple[2]), triple) for triple in notations for scheme in schemes.get(triple[0], ())
    )
    for triples in _clashes(keyed):
        yield CheckCode.SKOS_NOTATION, "concepts of one scheme share a notation", triples


def _clashes(keyed: Iterable[tuple[Hashable, Triple]]) -> list[list[Triple]]:
    groups = defaultdict(list)
    for key, triple in keyed:
        groups[key].append(triple)
    return [triples for triples in groups.values() if len(triples) > 1]
