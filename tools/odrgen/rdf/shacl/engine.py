"""SHACL validation of any RDF: by the checker in this package, or by pySHACL where a second opinion is wanted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from odrgen.base.diagnostics import Location, OdrgenError
from odrgen.base.memory import collector_paused, deep_recursion
from odrgen.rdf.graph import Graph, union_view
from odrgen.rdf.shacl.advanced_features import AdvancedFeatures
from odrgen.rdf.shacl.compiled_shape import CompiledShapes
from odrgen.rdf.shacl.components import (
    cardinality_components,
    logical,
    other_components,
    property_pair,
    shape_based,
    string_based,
    value_range,
    value_type,
)
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult, in_order
from odrgen.rdf.shacl.shape_queries import refuse_remote_queries
from odrgen.rdf.shacl.shapes_graph import FRAME_LIMIT, Locator, ShapesGraph, too_deep
from odrgen.rdf.shacl.targets import Replacements, ShapeTargets, retargeted
from odrgen.rdf.terms import Term

if TYPE_CHECKING:
    from odrgen.rdf.shacl.pyshacl_calls import PyshaclShapes

_FAMILIES = (
    value_type,
    cardinality_components,
    value_range,
    string_based,
    property_pair,
    logical,
    shape_based,
    other_components,
)


@dataclass(frozen=True, slots=True)
class ShaclVerdict:
    """The outcome of validating one data graph."""

    results: tuple[ShaclResult, ...]
    """The outermost results, of every severity."""
    targeted: bool
    """Whether any shape targets a node of the data. If none does, conforming says nothing."""

    @property
    def conforms(self) -> bool:
        return not self.results


class Engine:
    """Validates many data graphs against one shapes graph, which is set up once. Threads may share an engine.

    The `rdfs:subClassOf` statements of the shapes graph count as part of each data graph. With `locate`, an error in a
    shape is reported where the shape is written.
    """

    def __init__(self, graph: Graph, locate: Locator | None = None) -> None:
        with collector_paused():
            self.source = ShapesGraph(graph, locate)
            refuse_remote_queries(self.source)
            self._advanced = AdvancedFeatures(self.source)
            self._targets = ShapeTargets(self.source, self._advanced.focus_nodes)
        tables = [*(family.RULES for family in _FAMILIES), self._advanced.component_rules()]
        self._shapes = CompiledShapes(self.source, tables, self._targets.shapes)

    def validate(
        self,
        data: Graph,
        source: Location | None = None,
        *,
        with_branches: bool = False,
        replaced: Replacements | None = None,
    ) -> ShaclVerdict:
        """Validate a data graph. `source` is the location to report if no verdict can be reached.

        With `with_branches`, a failed `sh:or` or `sh:xone` also gives the results of each alternative.
        `replaced` changes what some targets select, for this graph alone.
        """
        with _failing_at(source):
            return self._verdict(union_view(data, self.source.hierarchy), with_branches, replaced)

    def _verdict(self, graph: Graph, with_branches: bool, replaced: Replacements | None) -> ShaclVerdict:
        data = DataGraph(self._advanced.with_inferences(graph, replaced), with_branches)
        focus_nodes = self._targets.focus_nodes(data, replaced)
        results: list[ShaclResult] = []
        for shape, nodes in focus_nodes.items():
            for node in nodes:
                results += self._shapes[shape].results(data, node)
        return ShaclVerdict(in_order(results), _any_occurs(data, focus_nodes))


class PyshaclEngine(Engine):
    """An engine whose results are pySHACL's. It is far slower, and gives no branches."""

    def _verdict(self, graph: Graph, with_branches: bool, replaced: Replacements | None) -> ShaclVerdict:
        # pySHACL does not say what it targeted. The rules, which it runs too, are run again only if that could matter.
        targeted = self._has_target(graph, replaced) or self._has_target(
            self._advanced.with_inferences(graph, replaced), replaced
        )
        shapes = self._for_pyshacl(retargeted(self.source.graph, replaced)) if replaced else self._unchanged
        return ShaclVerdict(shapes.results(DataGraph(graph).in_rdflib), targeted)

    @cached_property
    def _unchanged(self) -> "PyshaclShapes":
        return self._for_pyshacl(self.source.graph)

    def _for_pyshacl(self, shapes: Graph) -> "PyshaclShapes":
        from odrgen.rdf.shacl.pyshacl_calls import PyshaclShapes

        return PyshaclShapes(shapes, advanced=self._advanced.needs_advanced_mode)

    def _has_target(self, graph: Graph, replaced: Replacements | None) -> bool:
        data = DataGraph(graph)
        return _any_occurs(data, self._targets.focus_nodes(data, replaced))


def _any_occurs(data: DataGraph, focus_nodes: dict[Term, dict[Term, None]]) -> bool:
    """Return whether the data mentions some focus node. `sh:targetNode` selects its node even if not."""
    nodes = [node for selected in focus_nodes.values() for node in selected]
    return not data.properties.keys().isdisjoint(nodes) or not data.objects.isdisjoint(nodes)


@contextmanager
def _failing_at(source: Location | None) -> Iterator[None]:
    """Allow recursion as deep as shapes may nest, and give any error the location of the data."""
    try:
        with deep_recursion(FRAME_LIMIT), collector_paused():
            yield
    except (OdrgenError, RecursionError) as raised:
        error = raised if isinstance(raised, OdrgenError) else too_deep()
        raise (error.located_at(source) if source else error) from None
