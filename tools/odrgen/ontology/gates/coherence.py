"""Checks that each class can have a member, that linked properties are of one kind, and that versions have one IRI."""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, excerpt
from odrgen.base.memory import collector_paused
from odrgen.ontology.gates.class_axioms import NOTHING, ClassAxioms
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.property_kinds import inherited_clashes
from odrgen.ontology.gates.satisfiability import EmptyClass, Satisfiability
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import links
from odrgen.rdf.namespaces import OWL, RDFS
from odrgen.rdf.terms import Term, is_iri

NAME = "coherence"

_ON_CLASSES = (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith, OWL.unionOf, OWL.onProperty)
_NAMED_DEPENDANTS = 3


def check(emitted: EmittedGraphs) -> GateResult:
    with collector_paused():
        classes = _classes(emitted)
        judge = Satisfiability(ClassAxioms(emitted.with_imports, emitted.known), classes)
        findings = [_finding(emitted, empty, classes[empty.iri]) for empty in judge.empty_classes()]
    findings += [*inherited_clashes(emitted), *_version_iris(emitted)]
    checked = f"{len(classes)} class{'' if len(classes) == 1 else 'es'}"
    return concluded(NAME, findings, checked + (", with too many cases to try them all" if judge.is_cut_short else ""))


def _classes(emitted: EmittedGraphs) -> dict[Term, Triple]:
    """Return the named classes that the project says something of, each with such a statement."""
    axioms = emitted.triples(*_ON_CLASSES, OWL["intersectionOf"], OWL["complementOf"], OWL["disjointUnionOf"])
    classes = {triple[2]: triple for triple in emitted.triples(OWL.equivalentClass)}
    classes |= {triple[0]: triple for triple in axioms} | emitted.typed([OWL.Class, RDFS.Class])
    return {
        name: triple
        for name, triple in classes.items()
        if is_iri(name) and name != NOTHING and not emitted.is_deprecated(name)
    }


def _finding(emitted: EmittedGraphs, empty: EmptyClass, mention: Triple) -> Diagnostic:
    message = f"{emitted.spelt(empty.iri)} can have no member{_because(emitted, empty.contradiction)}:"
    message += excerpt([emitted.spelt_out(triple) for triple in empty.proof])
    remedy = "Remove or correct one of these statements."
    if count := len(empty.dependants):
        names = [
            *map(emitted.spelt, sorted(empty.dependants)[:_NAMED_DEPENDANTS]),
            *["..."] * (count > _NAMED_DEPENDANTS),
        ]
        remedy += f" {count} other class{' has' if count == 1 else 'es have'} none because of it: {', '.join(names)}"
    stated = [triple for triple in empty.proof if triple in emitted.graph]
    # The last link from the class itself is the one that completes the contradiction.
    blamed = [triple for triple in stated if triple[0] == empty.iri][-1:] or stated[:1] or [mention]
    return emitted.finding(CheckCode.UNSATISFIABLE, message, blamed, remedy, [empty.iri])


def _because(emitted: EmittedGraphs, contradiction: tuple[Term, ...]) -> str:
    if len(set(contradiction)) == 2 and all(map(is_iri, contradiction)):
        return f", since nothing is both {emitted.spelt(contradiction[0])} and {emitted.spelt(contradiction[1])}"
    return ""


def _version_iris(emitted: EmittedGraphs) -> Iterator[Diagnostic]:
    in_header = (triple for triple in emitted.corpus.graphs(Part.foundation) if triple[1] == OWL.versionIRI)
    for ontology, versions in links([*in_header, *emitted.triples(OWL.versionIRI)]).items():
        if len(versions) > 1:
            message = f"{emitted.spelt(ontology)} has {counted(len(versions), 'version IRI')}:"
            message += excerpt(sorted(map(emitted.spelt, versions)))
            remedy = "Keep one. Name earlier versions by owl:priorVersion."
            yield emitted.finding(CheckCode.TWO_VERSIONS, message, versions.values(), remedy, [ontology])
