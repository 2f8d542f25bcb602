"""The rules that keep classes, shapes and annotations apart, held against what the inputs give."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from odrgen.base.codes.output_codes import GateCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.emitted import CLASS_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import OWL, RDF, SH, is_advisory
from odrgen.rdf.terms import Term

NAME = "graph-separation"


@dataclass(frozen=True, slots=True)
class _Kind:
    name: str
    matches: Callable[[Term, Term], bool]


_SHACL = _Kind("SHACL", lambda predicate, value: predicate in SH or (predicate == RDF.type and value in SH))
_CLASS = _Kind("owl:Class", lambda predicate, value: value == OWL.Class and predicate == RDF.type)
_IMPORT = _Kind("owl:imports", lambda predicate, _: predicate == OWL.imports)
_ADVICE = _Kind("advisory annotations", lambda predicate, _: is_advisory(predicate))

_NEVER_HOLDS = {
    Part.classes: (_SHACL, _ADVICE),
    Part.shapes: (_CLASS, _IMPORT, _ADVICE),
    Part.profile: (_IMPORT, _ADVICE),  # It declares the classes that only its form has.
    Part.annotations: (_SHACL, _CLASS),
}


def check(evidence: EmittedGraphs) -> GateResult:
    corpus = evidence.corpus
    graphs = [(entry.part, corpus.graph(entry.name)) for entry in corpus.entries if entry.part in _NEVER_HOLDS]
    return concluded(NAME, _findings(evidence, graphs), counted(len(graphs), "graph"))


def misplaced(part: Part, graph: Graph) -> Iterator[tuple[str, list[Triple]]]:
    """Each rule that the graph breaks, in words, and the statements that break it."""
    for kind in _NEVER_HOLDS.get(part, ()):
        if found := [triple for triple in graph if kind.matches(triple[1], triple[2])]:
            yield f"the {part} graph must not hold {kind.name}", found


def classes_in(graphs: Iterable[Graph]) -> set[Term]:
    return {name for graph in graphs for name, kind in graph.pairs(RDF.type) if kind in CLASS_TYPES}


def undeclared_targets(part: Part, graph: Graph, classes: set[Term]) -> list[Triple]:
    if part not in (Part.shapes, Part.profile):
        return []
    known = classes | classes_in([graph]) if part is Part.profile else classes
    return [(shape, SH.targetClass, target) for shape, target in graph.pairs(SH.targetClass) if target not in known]


def _findings(evidence: EmittedGraphs, graphs: list[tuple[Part, Graph]]) -> Iterator[Diagnostic]:
    classes = classes_in(graph for part, graph in graphs if part is Part.classes)
    for part, graph in graphs:
        for rule, found in misplaced(part, graph):
            remedy = "Move the statement to a `turtle odr` block for the graph that it belongs in."
            for triple in found:
                yield evidence.finding(GateCode.MISPLACED, f"{rule}: {evidence.spelt(*triple)}", [triple], remedy)
        for triple in undeclared_targets(part, graph, classes):
            message = f"{evidence.spelt(triple[0])} targets {evidence.spelt(triple[2])}, which no class graph declares"
            yield evidence.finding(GateCode.UNDECLARED_TARGET, message, [triple], "Declare it, or correct the target.")
