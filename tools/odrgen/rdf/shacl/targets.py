"""The targets of shapes, which select the focus nodes in the data."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from odrgen.rdf.graph import Graph, union
from odrgen.rdf.namespaces import OWL, RDFS, SH, TARGETS
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from odrgen.rdf.terms import Term, boolean, is_blank


class DeclaredTarget(NamedTuple):
    """One statement that gives a shape focus nodes."""

    shape: Term
    kind: Term
    value: Term


Replacements = Mapping[DeclaredTarget, Iterable[Term]]
"""The nodes that some targets are to select, in place of their own."""


class ShapeTargets:
    """The targets of every shape that is not deactivated. `custom` gives the focus nodes of a shape's `sh:target`."""

    def __init__(self, source: ShapesGraph, custom: Callable[[DataGraph, Term], Collection[Term]]) -> None:
        self._custom = custom
        inactive = {shape for shape, value in source.pairs(SH.deactivated) if value == boolean(True)}
        declared = {kind: source.pairs(kind) for kind in TARGETS}
        declared[SH.targetClass] += [(shape, shape) for shape in _classes_that_are_shapes(source)]
        self._declared = {kind: [pair for pair in pairs if pair[0] not in inactive] for kind, pairs in declared.items()}
        self.shapes = {shape for pairs in self._declared.values() for shape, _ in pairs}
        self._predicates = {p for kind in (SH.targetSubjectsOf, SH.targetObjectsOf) for _, p in self._declared[kind]}

    def focus_nodes(self, data: DataGraph, replaced: Replacements | None = None) -> dict[Term, dict[Term, None]]:
        """Return the focus nodes of each shape that has any."""
        declared = self._replacing(replaced) if replaced else self._declared
        subjects: dict[Term, list[Term]] = defaultdict(list)
        for node, properties in data.properties.items() if self._predicates else ():
            for predicate in properties.keys() & self._predicates:
                subjects[predicate].append(node)
        selections = [
            *((shape, [node]) for shape, node in declared[SH.targetNode]),
            *((shape, data.instances(class_)) for shape, class_ in declared[SH.targetClass]),
            *((shape, subjects[predicate]) for shape, predicate in declared[SH.targetSubjectsOf]),
            *(
                (shape, [value for node in subjects[predicate] for value in data.values(node, predicate)])
                for shape, predicate in declared[SH.targetObjectsOf]
            ),
            *((shape, self._custom(data, shape)) for shape in dict(declared[SH.target])),
        ]
        focus_nodes: dict[Term, dict[Term, None]] = {}
        for shape, nodes in selections:
            if nodes:
                focus_nodes.setdefault(shape, {}).update(dict.fromkeys(nodes))
        return focus_nodes

    def _replacing(self, replaced: Replacements) -> dict[Term, list[tuple[Term, Term]]]:
        declared = {
            kind: [(shape, value) for shape, value in pairs if (shape, kind, value) not in replaced]
            for kind, pairs in self._declared.items()
        }
        active = (target for target in replaced if target.shape in self.shapes)
        declared[SH.targetNode] += [(target.shape, node) for target in active for node in replaced[target]]
        return declared


def retargeted(shapes: Graph, replaced: Replacements) -> Graph:
    """Return a copy of a shapes graph in which some targets, if it has them, are replaced by `sh:targetNode`."""
    result, present = union([shapes]), [target for target in replaced if target in shapes]
    for shape, kind, value in present:
        del result.by_subject[shape][kind, value]
    for target in present:
        result.describe(target.shape, ((SH.targetNode, node) for node in replaced[target]))
    return result


def _classes_that_are_shapes(source: ShapesGraph) -> list[Term]:
    """Return the shapes that have an implicit class target.

    As in pySHACL, an `owl:Class` is a class, and a class with `sh:property` or `sh:node` is a shape, typed so or not.
    """
    shapes = {
        *source.instances(SH.NodeShape, SH.PropertyShape),
        *source.subjects(SH.property),
        *source.subjects(SH.node),
    }
    classes = [node for node in source.instances(RDFS.Class, OWL.Class) if node in shapes]
    for node in filter(is_blank, classes):
        raise source.ill_formed(node, "a shape that is also a class needs an IRI")
    return classes
