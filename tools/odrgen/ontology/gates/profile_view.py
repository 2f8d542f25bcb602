"""One profile's graph beside the base's, and the way back from its shapes to the lines of its overlays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from odrgen.base.codes import Code
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.model.ontology_terms import OntologyTerm
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import ODR, SH
from odrgen.rdf.terms import Term

_LISTS_OF_SHAPES = (SH.and_, SH.or_, SH.xone)
_WHOLE = ":whole>"


def inner_shapes(graph: Graph, shape: Term) -> Iterator[Term]:
    """The shapes that one holds its values to. What it only negates is left out."""
    for predicate, value in graph.by_subject.get(shape, ()):
        if predicate in (SH.property, SH.node, SH.qualifiedValueShape):
            yield value
        elif predicate in _LISTS_OF_SHAPES:
            yield from graph.members(value)


def reach(graph: Graph, shapes: Iterable[Term], enters: Callable[[Term], bool] = lambda _: True) -> set[Term]:
    found = set(shapes)
    pending = list(found)
    for shape in pending:
        fresh = {inner for inner in inner_shapes(graph, shape) if inner not in found and enters(inner)}
        found |= fresh
        pending += fresh
    return found


class ProfileView:
    """`graph` holds the base's shapes and the profile's `own`."""

    def __init__(self, evidence: EmittedGraphs, name: str, base: Graph, own: Graph) -> None:
        self.evidence, self.ontology, self.name = evidence, evidence.ontology, name
        self.profile = evidence.ontology.profiles[name]
        self.base, self.own, self.graph = base, own, Graph()
        restated = {shape: base.by_subject.get(shape, {}) | pairs for shape, pairs in own.by_subject.items()}
        self.graph.by_subject = base.by_subject | restated
        self.replaced = {shape: shape for shape in own.by_subject if shape in base.by_subject}
        self.replaced |= dict(own.pairs(ODR.replaces))

    @cached_property
    def nodes(self) -> dict[Place, list[SchemaNode]]:
        """The subschemas that the overlays touch."""
        found = defaultdict(list)
        for node, place in self.ontology.places.of.items():
            if node.file is self.profile.structure.schema.root.file:
                found[place].append(node)
        return dict(found)

    def term_of(self, shape: Term) -> OntologyTerm | None:
        """The property that a shape is about. That on a key's whole value goes with that on the key's items."""
        if shape.endswith(_WHOLE):
            named = (shape, self.replaced.get(shape, shape))
            shapes = [f"{each.removesuffix(_WHOLE)}>" for each in named]
        else:
            shapes = [shape]
        paths = (self.graph.value(each, SH.path) or "" for each in shapes)
        return next((self.ontology.terms[path] for path in paths if path in self.ontology.terms), None)

    def describe(self, term: OntologyTerm) -> str:
        places = [place for place in term.places if place in self.nodes] or term.places
        return ", ".join(sorted(map(path_of, places))) or self.evidence.spelt(term.iri)

    def locate(self, places: Sequence[Place]) -> Location:
        """Where an overlay speaks of one of these places, or else of the nearest above them."""
        while places:
            if nodes := [node for place in places for node in self.nodes.get(place, ())]:
                return self.profile.locate(max(nodes, key=lambda node: node.types == frozenset()).pointer)
            places = [place.parent for place in places if place.parent]
        return self.profile.locate(())

    def finding(self, code: Code, path: str, message: str, location: Location, remedy: str) -> Diagnostic:
        return Diagnostic(code, f"profile {self.name}, {path}: {message}", location, remedy)
