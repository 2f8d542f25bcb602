"""Checks the integrity conditions of the SKOS Reference, that notations are unique, and that `broader` has no cycle."""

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

_Breach = tuple[CheckCode, str, list[Triple], Iterable[Term]]
"""A code, a message, the statements at fault and the terms that they are about."""


def check(emitted: EmittedGraphs) -> GateResult:
    rules = (_kinds, _labels, _hierarchy, _matches, _notations)
    findings = [_finding(emitted, *breach) for rule in rules for breach in rule(emitted)]
    return concluded(NAME, findings, counted(len(emitted.typed([SKOS.Concept])), "concept"))


def _finding(
    emitted: EmittedGraphs, code: CheckCode, message: str, triples: list[Triple], about: Iterable[Term]
) -> Diagnostic:
    statements = excerpt(sorted(emitted.spelt(*triple) for triple in triples))
    return emitted.finding(code, f"{message}:{statements}", triples, _REMEDIES[code], about)


def _kinds(emitted: EmittedGraphs) -> Iterator[_Breach]:
    members = {
        kind: {triple[0]: triple for triple in emitted.triples(*of_subjects)}
        | {triple[2]: triple for triple in emitted.triples(*of_values)}
        | emitted.typed(classes)
        for kind, (classes, of_subjects, of_values) in _KINDS.items()
    }
    for one, other in combinations(members, 2):
        for term in members[one].keys() & members[other].keys():
            message = f"{emitted.spelt(term)} is both a {one} and a {other} ({'S9' if other == 'scheme' else 'S37'})"
            yield CheckCode.SKOS_KINDS, message, [members[one][term], members[other][term]], [term]


def _labels(emitted: EmittedGraphs) -> Iterator[_Breach]:
    labels = emitted.triples(SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel)
    for triples in _clashes(((triple[0], triple[2]), triple) for triple in labels):
        yield CheckCode.SKOS_LABELS, "one text is a label in two roles (S13)", triples, triples[0][::2]
    preferred = (triple for triple in emitted.triples(SKOS.prefLabel) if is_literal(triple[2]))
    for triples in _clashes(((triple[0], literal_parts(triple[2]).language), triple) for triple in preferred):
        about = (triples[0][0], f"@{literal_parts(triples[0][2]).language or ''}")
        yield CheckCode.SKOS_LABELS, "one language has several preferred labels (S14)", triples, about


def _hierarchy(emitted: EmittedGraphs) -> Iterator[_Breach]:
    broader = links(emitted.triples(*_UP), emitted.triples(*_DOWN))
    for cycle, triples in cycles(broader):
        yield CheckCode.SKOS_CYCLE, f"{emitted.spelt(cycle[0])} is broader than itself", triples, sorted(cycle[1:])
    # These links are symmetric, and are often stated both ways.
    pairs = {frozenset(triple[::2]): triple for triple in sorted(emitted.triples(*_ACROSS), reverse=True)}
    for pair, triple in pairs.items():
        if triple[2] in reachable(broader, triple[0]) or triple[0] in reachable(broader, triple[2]):
            message = "of two related concepts, one is broader than the other (S27)"
            yield CheckCode.SKOS_RELATIONS, message, [triple], sorted(pair)


def _matches(emitted: EmittedGraphs) -> Iterator[_Breach]:
    exact = links(emitted.triples(SKOS.exactMatch), emitted.triples(SKOS.exactMatch))
    for triple in emitted.triples(SKOS.broadMatch, SKOS.narrowMatch, SKOS.relatedMatch):
        if triple[2] in reachable(exact, triple[0]):
            yield CheckCode.SKOS_RELATIONS, "an exact match is also a match of another kind (S46)", [triple], triple


def _notations(emitted: EmittedGraphs) -> Iterator[_Breach]:
    schemes = links(emitted.triples(SKOS.inScheme, SKOS.topConceptOf), emitted.triples(SKOS.hasTopConcept))
    notations = emitted.triples(SKOS.notation)
    keyed: Iterable[tuple[tuple[Term, Term], Triple]] = (
        ((scheme, triple[2]), triple) for triple in notations for scheme in schemes.get(triple[0], ())
    )
    for triples in _clashes(keyed):
        # Each further concept is a finding of its own, so that a baseline does not cover a new one.
        first, *others = sorted(triples)
        for triple in others:
            yield CheckCode.SKOS_NOTATION, "concepts of one scheme share a notation", [first, triple], triple[::2]


def _clashes(keyed: Iterable[tuple[Hashable, Triple]]) -> list[list[Triple]]:
    """Return the groups of two or more statements that share a key."""
    groups = defaultdict(list)
    for key, triple in keyed:
        groups[key].append(triple)
    return [triples for triples in groups.values() if len(triples) > 1]
