"""Checks that the compiled classes, shapes and annotations each stay in their own graph."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from odrgen.base.codes.output_codes import GateCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.hierarchy import class_types
from odrgen.rdf.namespaces import OWL, RDF, SH, is_advisory
from odrgen.rdf.terms import Term, is_blank, is_iri

NAME = "graph-separation"


@dataclass(frozen=True, slots=True)
class _Kind:
    """A kind of statement, recognised by its predicate and value."""

    name: str
    matches: Callable[[Term, Term], bool]
    may_be_nested: bool = False
    """Whether it may stand on a blank node, which cannot be split between two files."""


_SHACL = _Kind("SHACL", lambda predicate, value: predicate in SH or (predicate == RDF.type and value in SH))
_CLASS = _Kind("owl:Class", lambda predicate, value: value == OWL.Class and predicate == RDF.type, may_be_nested=True)
_IMPORT = _Kind("owl:imports", lambda predicate, _: predicate == OWL.imports)
_ADVICE = _Kind("advisory annotations", lambda predicate, _: is_advisory(predicate), may_be_nested=True)

_NEVER_HOLDS = {
    Part.classes: (_SHACL, _ADVICE),
    Part.shapes: (_CLASS, _IMPORT, _ADVICE),
    Part.profile: (_IMPORT, _ADVICE),  # It declares the classes that only the profile has.
    Part.annotations: (_SHACL, _CLASS),
}


def check(emitted: EmittedGraphs) -> GateResult:
    corpus = emitted.corpus
    graphs = [(entry.part, corpus.graph(entry.name)) for entry in corpus.entries if entry.part in _NEVER_HOLDS]
    return concluded(NAME, _findings(emitted, graphs), counted(len(graphs), "graph"))


def misplaced(part: Part, graph: Graph) -> Iterator[tuple[str, list[Triple]]]:
    """Yield each rule that a graph breaks, in words, with the statements that break it."""
    distinct = set().union(*graph.by_subject.values()) if part in _NEVER_HOLDS else set()
    for kind in _NEVER_HOLDS.get(part, ()):
        pairs = {pair for pair in distinct if kind.matches(*pair)}
        matching = (triple for triple in graph if triple[1:] in pairs) if pairs else ()
        if triples := [triple for triple in matching if not (kind.may_be_nested and is_blank(triple[0]))]:
            yield f"the {part} graph must not hold {kind.name}", triples


def classes_in(graphs: Iterable[Graph]) -> set[Term]:
    types = class_types(graphs := list(graphs))
    return {name for graph in graphs for name, kind in graph.pairs(RDF.type) if kind in types}


def undeclared_targets(part: Part, graph: Graph, classes: set[Term], namespace: str) -> list[Triple]:
    """Return the `sh:targetClass` statements for a class in the namespace that `classes` and the profile lack."""
    if part not in (Part.shapes, Part.profile):
        return []
    known = classes | classes_in([graph]) if part is Part.profile else classes
    unknown = ((shape, target) for shape, target in graph.pairs(SH.targetClass) if target not in known)
    return [
        (shape, SH.targetClass, target)
        for shape, target in unknown
        if not is_iri(target) or target.startswith(f"<{namespace}")
    ]


def _findings(emitted: EmittedGraphs, graphs: list[tuple[Part, Graph]]) -> Iterator[Diagnostic]:
    classes = classes_in(graph for part, graph in graphs if part is Part.classes)
    for part, graph in graphs:
        for rule, triples in misplaced(part, graph):
            remedy = "Move the statement to a `turtle odr` block for the graph that it belongs in."
            for triple in triples:
                message = f"{rule}: {emitted.spelt(*triple)}"
                yield emitted.finding(GateCode.MISPLACED, message, [triple], remedy, triple[:2])
        for triple in undeclared_targets(part, graph, classes, emitted.ontology.names.namespace):
            message = f"{emitted.spelt(triple[0])} targets {emitted.spelt(triple[2])}, which no class graph declares"
            remedy = "Declare it, or correct the target."
            yield emitted.finding(GateCode.UNDECLARED_TARGET, message, [triple], remedy, triple[::2])
