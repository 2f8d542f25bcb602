"""One profile's shapes beside the base's, and the overlay location that each comes from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from odrgen.base.codes import Code
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.model.ontology_terms import OntologyTerm
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.diff.generated_iris import place_of_shape
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import ODR, SH
from odrgen.rdf.terms import Term

_LISTS_OF_SHAPES = (SH.and_, SH.or_, SH.xone)
_WHOLE = ":whole>"


class Usage(NamedTuple):
    """A property at the places that a shape is about: one of a shared property's, or all of another's."""

    term: OntologyTerm
    places: tuple[Place, ...]


def inner_shapes(graph: Graph, shape: Term) -> Iterator[Term]:
    """Yield the shapes that a shape applies directly, except through `sh:not`."""
    for predicate, value in graph.by_subject.get(shape, ()):
        if predicate in (SH.property, SH.node, SH.qualifiedValueShape):
            yield value
        elif predicate in _LISTS_OF_SHAPES:
            yield from graph.members(value)


def reach(graph: Graph, shapes: Iterable[Term], enters: Callable[[Term], bool] = lambda _: True) -> set[Term]:
    """Return these shapes and all that they apply at any depth, entering only those that pass `enters`."""
    reached = set(shapes)
    pending = list(reached)
    for shape in pending:
        fresh = {inner for inner in inner_shapes(graph, shape) if inner not in reached and enters(inner)}
        reached |= fresh
        pending += fresh
    return reached


class ProfileView:
    """One profile as the contract's rules read it.

    `graph` is the union of `base` and `profile_graph`. `replaced` maps each of the profile's shapes to the base shape
    that it restates or replaces.
    """

    def __init__(self, emitted: EmittedGraphs, name: str, base: Graph, profile_graph: Graph) -> None:
        self.emitted, self.ontology, self.name = emitted, emitted.ontology, name
        self.profile = emitted.ontology.profiles[name]
        self.base, self.profile_graph, self.graph = base, profile_graph, Graph()
        restated = {shape: base.by_subject.get(shape, {}) | pairs for shape, pairs in profile_graph.by_subject.items()}
        self.graph.by_subject = base.by_subject | restated
        self.replaced = {shape: shape for shape in profile_graph.by_subject if shape in base.by_subject}
        self.replaced |= dict(profile_graph.pairs(ODR.replaces))
        self._places: dict[OntologyTerm, dict[str | None, list[Place]]] = {}

    @cached_property
    def nodes(self) -> dict[Place, list[SchemaNode]]:
        """The subschemas that the overlays add or change, by place."""
        nodes = defaultdict(list)
        structure = self.profile.structure
        for node, place in self.ontology.places.of.items():
            if self.profile.overlays and structure and node.file is structure.schema.root.file:
                nodes[place].append(node)
        return dict(nodes)

    def usage_of(self, shape: Term) -> Usage | None:
        """Return the property that a shape constrains. A `:whole` shape takes it from the shape of the key's items."""
        if shape.endswith(_WHOLE):
            named = (shape, self.replaced.get(shape, shape))
            shapes = [f"{whole.removesuffix(_WHOLE)}>" for whole in named]
        else:
            shapes = [shape]
        paths = (self.graph.value(item_shape, SH.path) or "" for item_shape in shapes)
        term = next((self.ontology.terms[path] for path in paths if path in self.ontology.terms), None)
        if not term:
            return None
        at_shape = self._places_by_key(term).get(place_of_shape(shape)) if term.is_shared else None
        return Usage(term, tuple(at_shape) if at_shape else term.places)

    def _places_by_key(self, term: OntologyTerm) -> dict[str | None, list[Place]]:
        if term not in self._places:
            by_key = self._places[term] = {}
            for place in term.places:
                by_key.setdefault(place_of_shape(self.ontology.names.shape(place.name)), []).append(place)
        return self._places[term]

    def describe(self, usage: Usage) -> str:
        """Return a property's paths for a message, preferring those that the overlays change."""
        places = [place for place in usage.places if place in self.nodes] or usage.places
        return ", ".join(sorted(map(path_of, places))) or self.emitted.spelt(usage.term.iri)

    def locate(self, places: Sequence[Place]) -> Location:
        """Return where an overlay changes one of these places, or else the nearest place above them."""
        while places:
            if nodes := [node for place in places for node in self.nodes.get(place, ())]:
                return self.profile.locate(max(nodes, key=lambda node: node.types == frozenset()).pointer)
            places = [place.parent for place in places if place.parent]
        return self.profile.locate(())

    def finding(self, code: Code, path: str, message: str, location: Location, remedy: str) -> Diagnostic:
        return Diagnostic(
            code, f"profile {self.name}, {path}: {message}", location, remedy, subject=f"{self.name} {path}"
        )
