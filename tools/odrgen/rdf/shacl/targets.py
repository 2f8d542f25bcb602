"""The targets of shapes, which select the focus nodes in the data."""

from collections import defaultdict
from collections.abc import Callable, Collection

from odrgen.rdf.namespaces import OWL, RDFS, SH, TARGETS
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from odrgen.rdf.terms import Term, boolean, is_blank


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

    def focus_nodes(self, data: DataGraph) -> dict[Term, dict[Term, None]]:
        """Return the focus nodes of each shape that has any."""
        subjects: dict[Term, list[Term]] = defaultdict(list)
        for node, properties in data.properties.items() if self._predicates else ():
            for predicate in properties.keys() & self._predicates:
                subjects[predicate].append(node)
        selections = [
            *((shape, [node]) for shape, node in self._declared[SH.targetNode]),
            *((shape, data.instances(class_)) for shape, class_ in self._declared[SH.targetClass]),
            *((shape, subjects[predicate]) for shape, predicate in self._declared[SH.targetSubjectsOf]),
            *(
                (shape, [value for node in subjects[predicate] for value in data.values(node, predicate)])
                for shape, predicate in self._declared[SH.targetObjectsOf]
            ),
            *((shape, self._custom(data, shape)) for shape in dict(self._declared[SH.target])),
        ]
        focus_nodes: dict[Term, dict[Term, None]] = {}
        for shape, nodes in selections:
            if nodes:
                focus_nodes.setdefault(shape, {}).update(dict.fromkeys(nodes))
        return focus_nodes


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
