"""Checks that no property is both a datatype property and an object property."""

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import counted, excerpt
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.namespaces import OWL

NAME = "property-kinds"

# OWL gives these characteristics to object properties alone.
_OBJECT_KINDS = ("Object", "InverseFunctional", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
_REMEDY = "Keep one of the two kinds, or use two properties."


def check(emitted: EmittedGraphs) -> GateResult:
    of_literals = emitted.typed([OWL.DatatypeProperty])
    of_nodes = {end: triple for triple in emitted.triples(OWL.inverseOf) for end in (triple[0], triple[2])}
    of_nodes |= emitted.typed(OWL[f"{kind}Property"] for kind in _OBJECT_KINDS)
    findings = []
    for term in of_literals.keys() & of_nodes.keys():
        triples = [of_literals[term], of_nodes[term]]
        reasons = excerpt([emitted.spelt(*triple) for triple in triples])
        message = f"{emitted.spelt(term)} is both a datatype property and an object property:{reasons}"
        findings.append(emitted.finding(CheckCode.MIXED_PROPERTY, message, triples, _REMEDY))
    return concluded(NAME, findings, counted(len(of_literals.keys() | of_nodes.keys()), "property declaration"))
