"""What a keyword's rule knows about the value that it constrains, and how it names new shapes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from odrgen.ontology.emitters.schema_shapes.common_shapes import either, with_repeats_apart
from odrgen.ontology.model.bindings import Slot
from odrgen.ontology.model.json_values import ANY, Kinds
from odrgen.ontology.model.names import Name
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.recursion import Level, Recursion
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Statement, Value
from odrgen.rdf.namespaces import DCT, RDF, RDFS, SH
from odrgen.rdf.terms import Term

_IS_NODE_SHAPE, _IS_PROPERTY_SHAPE = (RDF.type, SH.NodeShape), (RDF.type, SH.PropertyShape)
_STAYS_ON_PROPERTY = frozenset(
    {SH.nodeKind, SH.minCount, SH.maxCount, RDFS.label, RDFS.comment, DCT.source, DCT.identifier}
)


class Compiler(Protocol):
    """What the keyword rules need of `ShapeCompiler`."""

    ontology: Ontology
    recursion: Recursion
    shapes: dict[Term, tuple[Statement, ...]]
    named_items: dict[SchemaNode, Name]

    def constraints(self, scope: "Scope", node: SchemaNode) -> list[Statement]: ...

    def field(self, node: SchemaNode, slot: Slot) -> list[Statement]: ...

    def referenced(self, node: SchemaNode, level: Level, scalars_only: bool) -> Term: ...


@dataclass(slots=True)
class Scope:
    """The shape that is being written, and what is already known of its value."""

    compiler: Compiler
    name: Name
    level: Level
    kinds: Kinds = ANY
    """What the value can be, given what the enclosing shapes demand anyway."""
    scalars_only: bool = False
    typed_dates: bool = False
    """Valid dates are certain to be `xsd:date` here."""
    items_judged: SchemaNode | None = None
    """An array whose `items` another shape has taken care of."""

    def part(self, suffix: str) -> "Scope":
        """Return the scope of another shape on the same value."""
        return self._with(self.name.part(suffix), self.kinds)

    def narrowed(self, kinds: Kinds) -> "Scope":
        """Return this scope, with its value known to be of some kinds."""
        return self._with(self.name, self.kinds & kinds)

    def inner(self, name: Name, kinds: Kinds = ANY, *, typed_dates: bool = False) -> "Scope":
        """Return the scope of a shape on another value."""
        return Scope(self.compiler, name, self.level, kinds, typed_dates=typed_dates)

    def constraints(self, node: SchemaNode) -> list[Statement]:
        return self.compiler.constraints(self, node)

    def shape_of(self, node: SchemaNode) -> Term:
        return self.node_shape(self.constraints(node))

    def node_shape(self, statements: Iterable[Statement]) -> Term:
        return self._define((_IS_NODE_SHAPE, *statements))

    def property_shape(self, path: Value, statements: list[Statement]) -> Term:
        if SH.property in dict(statements):
            node = self.part("node").node_shape([s for s in statements if s[0] not in _STAYS_ON_PROPERTY])
            statements = [s for s in statements if s[0] in _STAYS_ON_PROPERTY] + [(SH.node, node)]
        return self._define((_IS_PROPERTY_SHAPE, (SH.path, path), *statements))

    def on(self, suffix: str, path: Value, *statements: Statement) -> Statement:
        """Return the statement that adds a property shape for a path."""
        return SH.property, self.part(suffix).property_shape(path, list(statements))

    def only_for(self, kinds: Kinds, others: Term, suffix: str, statements: list[Statement]) -> list[Statement]:
        """Return statements that bind only values of some kinds. Values that have the shape `others` pass."""
        if not statements or self.kinds <= kinds:
            return statements
        return [either(others, self.part(suffix).node_shape(statements))]

    def _with(self, name: Name, kinds: Kinds) -> "Scope":
        # Every shape needs a scope, and `dataclasses.replace` is several times slower.
        return Scope(self.compiler, name, self.level, kinds, self.scalars_only, self.typed_dates, self.items_judged)

    def _define(self, statements: tuple[Statement, ...]) -> Term:
        shape = self.compiler.ontology.names.shape(self.name)
        self.compiler.shapes[shape] = with_repeats_apart(statements)
        return shape
