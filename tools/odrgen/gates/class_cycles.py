"""No class is its own ancestor."""

from odrgen.diagnostics.codes.checks import CheckCode
from odrgen.diagnostics.wording import counted, excerpt
from odrgen.gates.evidence import Evidence
from odrgen.gates.result import GateResult, concluded
from odrgen.model.hierarchy import cycles, links
from odrgen.model.vocabulary import RDFS

NAME = "class-cycles"

_REMEDY = "Remove one of the parents. If the classes are meant to be the same, say that they are equivalent."


def check(evidence: Evidence) -> GateResult:
    parents = evidence.triples(RDFS.subClassOf)
    findings = []
    for ring, triples in cycles(links(parents)):
        message = f"{evidence.spelt(ring[0])} is its own ancestor:{excerpt([evidence.spelt(*t) for t in triples])}"
        findings.append(evidence.finding(CheckCode.CLASS_CYCLE, message, triples, _REMEDY))
    return concluded(NAME, findings, counted(len(parents), "subclass link"))
