"""Checks that no class is its own ancestor."""

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import counted, excerpt
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.hierarchy import cycles, links
from odrgen.rdf.namespaces import RDFS

NAME = "class-cycles"

_REMEDY = "Remove one of the parents. If the classes are meant to be the same, say that they are equivalent."


def check(emitted: EmittedGraphs) -> GateResult:
    findings = []
    for cycle, triples in cycles(links(emitted.known(RDFS.subClassOf))):
        if any(triple in emitted.graph for triple in triples):
            message = f"{emitted.spelt(cycle[0])} is its own ancestor:{excerpt([emitted.spelt(*t) for t in triples])}"
            findings.append(emitted.finding(CheckCode.CLASS_CYCLE, message, triples, _REMEDY, sorted(cycle[1:])))
    return concluded(NAME, findings, counted(len(emitted.triples(RDFS.subClassOf)), "subclass link"))
