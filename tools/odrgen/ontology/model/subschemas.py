"""The constraint tree of a JSON Schema of any draft, or of a data dictionary, in one form."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeAlias

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.constraints import Comparison, Count, Counted, MultipleOf, Pattern
from odrgen.ontology.model.freezing import no_entries
from odrgen.ontology.model.json_values import ANY, Kinds, kind_of, kinds_of_types

Pointer: TypeAlias = tuple[str | int, ...]

_NO_LIMITS = {counted: Count(counted) for counted in Counted}


def pointer_text(keys: Pointer) -> str:
    """Return keys as a JSON Pointer."""
    return "".join(map(_pointer_step, keys))


@lru_cache(maxsize=8192)
def _pointer_step(key: str | int) -> str:
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


@dataclass(frozen=True, slots=True, eq=False)
class SchemaFile:
    """The file in which subschemas are written."""

    name: str
    """The same on every machine: a posix path from the project's folder, with no `..`."""
    id: str | None
    """Its `$id`, where that is a valid absolute IRI (not `file:`), less any fragment."""
    locate: Callable[[Pointer], Location]


@dataclass(frozen=True, slots=True)
class Unchecked:
    """A keyword that the shapes do not enforce. `pointer` ends in the keyword itself."""

    keyword: str
    file: str
    pointer: str
    reason: str


@dataclass(frozen=True, slots=True, eq=False)
class SchemaNode:
    """One subschema. `true` is a node with nothing set, and `false` is one whose `types` is empty."""

    file: SchemaFile
    pointer: Pointer
    title: str | None = None
    description: str | None = None
    annotations: Mapping[str, Any] = no_entries()
    """Every other keyword that constrains nothing, with its JSON value: `default`, `examples`, unknown ones."""

    types: frozenset[str] | None = None
    enum: tuple[Any, ...] | None = None
    """`enum`, or `const` as one value; where both are given, the values they share."""
    bounds: tuple[Comparison, ...] = ()
    """The limits on a number, lower ones first."""
    multiple_of: MultipleOf | None = None
    length: Count = _NO_LIMITS[Counted.CHARACTERS]
    pattern: Pattern | None = None
    format: str | None = None
    """One of `string_formats.FORMATS`; any other is an annotation."""

    properties: Mapping[str, "SchemaNode"] = no_entries()
    pattern_properties: tuple[tuple[Pattern, "SchemaNode"], ...] = ()
    additional_properties: "SchemaNode | None" = None
    unevaluated_properties: "SchemaNode | None" = None
    property_names: "SchemaNode | None" = None
    required: tuple[str, ...] = ()
    dependent_required: Mapping[str, tuple[str, ...]] = no_entries()
    dependent_schemas: Mapping[str, "SchemaNode"] = no_entries()
    key_count: Count = _NO_LIMITS[Counted.KEYS]

    prefix_items: tuple["SchemaNode", ...] = ()
    items: "SchemaNode | None" = None
    """What follows `prefix_items`: `items` in 2020-12, `additionalItems` beside an older tuple."""
    unevaluated_items: "SchemaNode | None" = None
    contains: "SchemaNode | None" = None
    contained_count: Count = _NO_LIMITS[Counted.CONTAINED]
    item_count: Count = _NO_LIMITS[Counted.ITEMS]
    unique_items: bool = False

    ref: "SchemaNode | None" = None
    """The very node that `$ref` names, so the graph of nodes can be cyclic here and nowhere else."""
    all_of: tuple["SchemaNode", ...] = ()
    any_of: tuple["SchemaNode", ...] = ()
    one_of: tuple["SchemaNode", ...] = ()
    negated: "SchemaNode | None" = None
    condition: "SchemaNode | None" = None
    then: "SchemaNode | None" = None
    otherwise: "SchemaNode | None" = None

    has_refs: bool = False
    """Whether this node, or any written inside it, has a `ref`."""

    @property
    def location(self) -> Location:
        return self.file.locate(self.pointer)

    def constrains(self) -> bool:
        """Return whether it has any keyword that a value could fail, counting its `$ref` and `allOf` too."""
        nodes = self.with_conjuncts()
        return any(getattr(node, name) != nothing for node in nodes for name, nothing in _UNCONSTRAINED.items())

    def branches(self) -> tuple["SchemaNode", ...]:
        """Return the subschemas written here that judge this same value, but only in some cases."""
        branches = self.any_of + self.one_of
        if self.then or self.otherwise:
            branches += tuple(filter(None, (self.then, self.otherwise)))
        if self.dependent_schemas:
            branches += tuple(self.dependent_schemas[key] for key in sorted(self.dependent_schemas))
        return branches

    def tests(self) -> tuple["SchemaNode", ...]:
        """Return the subschemas written here that ask about this same value, and do not describe it."""
        return tuple(filter(None, (self.condition, self.negated))) if self.condition or self.negated else ()

    def stated_kinds(self) -> Kinds | None:
        """Return the kinds of value that its own `type` and `enum` admit, or None if it has neither."""
        kinds = None if self.types is None else kinds_of_types(self.types)
        if self.enum is None:
            return kinds
        listed = frozenset(map(kind_of, self.enum))
        return listed if kinds is None else kinds & listed

    def possible_kinds(self) -> Kinds:
        """Return the kinds of value that it admits, counting its `$ref` and `allOf` too."""
        kinds = ANY
        for node in self.with_conjuncts():
            if (stated := node.stated_kinds()) is not None:
                kinds &= stated
        return kinds

    def with_conjuncts(self) -> list["SchemaNode"]:
        """Return this subschema, then all that `$ref` and `allOf` apply to the same value."""
        nodes = [self]
        for node in nodes:
            nodes += [inner for inner in (node.ref, *node.all_of) if inner and inner not in nodes]
        return nodes

    def written_inside(self) -> list["SchemaNode"]:
        """Return the subschemas that are written directly inside this one."""
        inside = [*self.properties.values(), *self.prefix_items, *self.all_of, *self.branches(), *self.tests()]
        inside += map(itemgetter(1), self.pattern_properties)
        inside += filter(None, (self.additional_properties, self.unevaluated_properties, self.property_names))
        inside += filter(None, (self.items, self.unevaluated_items, self.contains))
        return inside


_UNCONSTRAINED: dict[str, object] = {
    field.name: {} if field.default is MISSING else field.default
    for field in fields(SchemaNode)
    if field.name not in ("file", "pointer", "title", "description", "annotations", "ref", "all_of", "has_refs")
}


@dataclass(frozen=True, slots=True, eq=False)
class Schema:
    """A root subschema and its definitions."""

    root: SchemaNode
    definitions: Mapping[tuple[str, ...], SchemaNode]
    """Every subschema that is not written inside the root's own constraints or another's, by a unique name that
    depends on its own place alone: `("Address",)` for `#/$defs/Address`, `#/definitions/Address` or
    `#/components/schemas/Address`; `("a", "Address")` for `#/properties/a/$defs/Address`; `("common",)` for the
    root of common.json and `("common", "Address")` for a definition in it. Every `ref` is the root, one of
    these, or a node written inside one."""
    unchecked: tuple[Unchecked, ...] = ()
    strict_integers: bool = False
    """Draft 4, where `1.0` is no integer."""
    is_openapi: bool = False
    """Whether its file is an OpenAPI document, whose top level describes no data."""
