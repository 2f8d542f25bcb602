"""Validation against background knowledge: constraints can read it, but targets select only a document's nodes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from odrgen.base.diagnostics import Location
from odrgen.rdf.graph import Graph, Items, fresh_blank, union, union_view
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SH, TARGETS
from odrgen.rdf.shacl.engine import Engine, ShaclVerdict
from odrgen.rdf.shacl.readable_background import ReadableBackground, nodes_of
from odrgen.rdf.shacl.targets import DeclaredTarget, retargeted
from odrgen.rdf.terms import Term


class BackgroundEngine:
    """Validates documents as if each also held a background graph, whose own nodes are not judged.

    A target that would select nodes of the background is replaced, for that document, by the nodes that the document
    gives it. `engine` is the kind of engine that gives the results.
    """

    def __init__(self, shapes: Graph, background: Graph, engine: type[Engine] = Engine) -> None:
        shapes = _with_explicit_targets(shapes)
        for child, parent in background.pairs(RDFS.subClassOf):
            shapes.add(child, RDFS.subClassOf, parent)
        self.shapes = shapes
        self._background = background
        self._engine = engine(shapes)
        source = self._engine.source
        self._targets = [
            DeclaredTarget(shape, kind, value) for kind in sorted(TARGETS) for shape, value in source.pairs(kind)
        ]
        self._hierarchy = source.hierarchy
        # The engine adds the class hierarchy to every document, so it is background too, however far from that one.
        self._in_hierarchy = _FocusIndex(self._hierarchy)
        self._has_rules = bool(source.subjects(SH.rule))
        self._readable = ReadableBackground(background, source)

    def validate(self, data: Graph, source: Location | None = None, *, with_branches: bool = False) -> ShaclVerdict:
        """Validate a document. The arguments are those of `Engine.validate`."""
        visible = self._readable.seen_from(data)
        replaced = self._replaced_targets(data, visible, source)
        return self._engine.validate(union_view(data, visible), source, with_branches=with_branches, replaced=replaced)

    def _replaced_targets(
        self, data: Graph, visible: Graph, source: Location | None
    ) -> dict[DeclaredTarget, set[Term]]:
        """Return the document's focus nodes for each target that would also select some of the background."""
        in_data, in_visible = (_FocusIndex(graph, self._hierarchy, data) for graph in (data, visible))
        replaced: dict[DeclaredTarget, set[Term]] = {}
        computed = []
        for target in self._targets:
            if target.kind == SH.target:
                computed.append(target)
            elif target.kind == SH.targetNode:
                if target.value in self._background.by_subject and target.value not in in_data.nodes:
                    replaced[target] = set()
            elif any(index.selects_more(target, in_data) for index in (in_visible, self._in_hierarchy)):
                replaced[target] = in_data.focus_nodes(target)
                computed += [target] if self._has_rules else []
        return replaced | (self._computed_focus_nodes(computed, data, visible, source) if computed else {})

    def _computed_focus_nodes(
        self, targets: list[DeclaredTarget], data: Graph, visible: Graph, source: Location | None
    ) -> dict[DeclaredTarget, set[Term]]:
        """Return a document's focus nodes for targets that depend on queries or rules, which only the engine can run.

        The document's nodes are those that a target selects in it alone, and those that it selects in it and the
        background together but not in the background alone.
        """
        engine, probes = self._probes
        idle = {DeclaredTarget(probe, *target[1:]): () for target, probe in probes.items() if target not in targets}
        graphs = (data, union([visible, data]), visible)
        alone, together, others = (
            {(r.shape, r.focus) for r in engine.validate(graph, source, replaced=idle).results} for graph in graphs
        )
        selected = alone | (together - others)
        return {target: {focus for shape, focus in selected if shape == probes[target] and focus} for target in targets}

    @cached_property
    def _probes(self) -> tuple[Engine, dict[DeclaredTarget, Term]]:
        """An engine in which each target belongs to a shape that every node fails, and that shape for each target."""
        idle = (target for target in self._targets if not self.shapes.objects(target.shape, SH.rule))
        shapes = retargeted(self.shapes, dict.fromkeys(idle, ()))
        probes = {target: fresh_blank() for target in self._targets}
        for target, probe in probes.items():
            shapes.describe(probe, [(RDF.type, SH.NodeShape), (target.kind, target.value), (SH.in_, Items(()))])
        return Engine(shapes), probes


class _FocusIndex:
    """Finds the nodes of a graph that class, subject and object targets select. It indexes the graph only if asked."""

    def __init__(self, graph: Graph, *hierarchies: Graph) -> None:
        self._graph, self._hierarchies = graph, hierarchies

    @cached_property
    def nodes(self) -> set[Term]:
        return nodes_of(self._graph)

    def focus_nodes(self, target: DeclaredTarget) -> set[Term]:
        return self._selected.get((target.kind, target.value), set())

    def selects_more(self, target: DeclaredTarget, other: "_FocusIndex") -> bool:
        """Return whether a target selects a node here that it does not select in another graph."""
        nodes = self.focus_nodes(target)
        return bool(nodes) and not nodes <= other.focus_nodes(target)

    @cached_property
    def _selected(self) -> Mapping[tuple[Term, Term], set[Term]]:
        selected, instances = defaultdict(set), defaultdict(set)
        for subject, predicate, value in self._graph:
            selected[SH.targetSubjectsOf, predicate].add(subject)
            selected[SH.targetObjectsOf, predicate].add(value)
            if predicate == RDF.type:
                instances[value].add(subject)
        for class_, members in instances.items():
            classes = [class_]
            for child in classes:
                selected[SH.targetClass, child] |= members
                parents = {parent for other in self._hierarchies for parent in other.objects(child, RDFS.subClassOf)}
                classes += parents.difference(classes)
        return selected


def _with_explicit_targets(shapes: Graph) -> Graph:
    """Return a copy in which a shape that is also a class targets that class with a statement, like any other."""
    kinds_of_class = {RDFS.Class, OWL.Class, *shapes.subjects(RDFS.subClassOf, RDFS.Class)}
    explicit = union([shapes])
    for subject, kind in shapes.pairs(RDF.type):
        if kind in kinds_of_class and any(predicate in SH for predicate, _ in shapes.by_subject[subject]):
            del explicit.by_subject[subject][RDF.type, kind]
            explicit.add(subject, SH.targetClass, subject)
    return explicit
