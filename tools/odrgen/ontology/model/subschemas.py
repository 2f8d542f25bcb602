"""A JSON Schema of any draft, in one form. Nothing changes a node once the reader has handed it over."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypeAlias

from odrgen.base.diagnostics import Location

Number: TypeAlias = int | Decimal
Pointer: TypeAlias = tuple[str | int, ...]

_EMPTY: Mapping[Any, Any] = MappingProxyType({})


def _empty() -> Any:
    return field(default_factory=lambda: _EMPTY)


def pointer_text(keys: Pointer) -> str:
    return "".join(map(_pointer_step, keys))


@lru_cache(maxsize=8192)
def _pointer_step(key: str | int) -> str:
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


@dataclass(frozen=True, slots=True, eq=False)
class SchemaFile:
    name: str
    """The same on every machine: a posix path from the project's folder, with no `..`."""
    id: str | None
    """Its `$id`, where that is a valid absolute IRI (not `file:`), less any fragment."""
    locate: Callable[[Pointer], Location]


@dataclass(frozen=True, slots=True)
class Pattern:
    source: str
    regex: str
    """Means to Python's `re.search` what `source` means to ECMA-262, but for `refuses_final_newline`."""
    refuses_final_newline: bool = False
    """Text that ends in a newline does not match, though Python's `$` would let it."""


@dataclass(frozen=True, slots=True)
class Unchecked:
    """A keyword that the shapes do not enforce. `pointer` ends in the keyword itself."""

    keyword: str
    file: str
    pointer: str
    reason: str


@dataclass(slots=True, eq=False)
class SchemaNode:
    """One subschema. `true` is a node with nothing set, and `false` is one whose `types` is empty."""

    file: SchemaFile
    pointer: Pointer
    title: str | None = None
    description: str | None = None
    annotations: Mapping[str, Any] = _empty()
    """Every other keyword that constrains nothing, with its JSON value: `default`, `examples`, unknown ones."""

    types: frozenset[str] | None = None
    enum: tuple[Any, ...] | None = None
    """`enum`, or `const` as one value; where both are given, the values they share."""
    limits: Mapping[str, Number] = _empty()
    """The numeric keywords as 2020-12 spells them: `minimum`, `exclusiveMinimum`, `multipleOf`, `minLength`,
    `minItems`, `minContains`, `minProperties` and their opposites. Counts are `int`."""
    pattern: Pattern | None = None
    format: str | None = None
    """One of `model.formats.FORMATS`; any other is an annotation."""

    properties: Mapping[str, "SchemaNode"] = _empty()
    pattern_properties: tuple[tuple[Pattern, "SchemaNode"], ...] = ()
    additional_properties: "SchemaNode | None" = None
    unevaluated_properties: "SchemaNode | None" = None
    property_names: "SchemaNode | None" = None
    required: tuple[str, ...] = ()
    dependent_required: Mapping[str, tuple[str, ...]] = _empty()
    dependent_schemas: Mapping[str, "SchemaNode"] = _empty()

    prefix_items: tuple["SchemaNode", ...] = ()
    items: "SchemaNode | None" = None
    """What follows `prefix_items`: `items` in 2020-12, `additionalItems` beside an older tuple."""
    unevaluated_items: "SchemaNode | None" = None
    contains: "SchemaNode | None" = None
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

    def branches(self) -> Iterator["SchemaNode"]:
        """The subschemas written here that judge this same value, but only in some cases."""
        yield from self.any_of
        yield from self.one_of
        yield from filter(None, (self.then, self.otherwise))
        if self.dependent_schemas:
            yield from (self.dependent_schemas[key] for key in sorted(self.dependent_schemas))

    def tests(self) -> Iterator["SchemaNode"]:
        """The subschemas written here that ask about this same value, and do not describe it."""
        return filter(None, (self.condition, self.negated))

    def written_inside(self) -> Iterator["SchemaNode"]:
        yield from (*self.properties.values(), *self.prefix_items, *self.all_of, *self.branches(), *self.tests())
        yield from (inner for _, inner in self.pattern_properties)
        yield from filter(None, (self.additional_properties, self.unevaluated_properties, self.property_names))
        yield from filter(None, (self.items, self.unevaluated_items, self.contains))


@dataclass(frozen=True, slots=True, eq=False)
class Schema:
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
