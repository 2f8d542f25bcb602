"""The keywords for arrays, as constraints on the node that stands for an array."""

from collections.abc import Iterator
from dataclasses import replace

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.common_shapes import at, either
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.constraints import Count
from odrgen.ontology.model.json_values import ARRAYS
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Anonymous, Statement
from odrgen.rdf.namespaces import JSON, RDF, SH
from odrgen.rdf.terms import integer


def arrays(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    if "array" not in scope.kinds:
        return
    for index, child in enumerate(node.prefix_items, 1):
        item = scope.inner(scope.name.part(f"item-{index}"))
        yield SH.property, item.property_shape(RDF[f"_{index}"], item.constraints(child))
    if lengths := as_shacl(_item_count(node)):
        yield scope.on("length", JSON.length, *lengths)
    if node.items and scope.items_judged is not node and not _ends_tuple(node):
        yield _items(scope, node, node.items)
    if node.unique_items:
        yield SH.property, JSON.HasNoRepeats
    if node.contains:
        yield from scope.only_for(ARRAYS, JSON.NotArray, "array", [_contains(scope, node, node.contains)])


def is_plain_list(node: SchemaNode) -> bool:
    """Return whether a subschema admits only arrays, or null, and treats all their items alike."""
    return node.types in (ARRAYS, ARRAYS | {"null"}) and not node.prefix_items and not node.unevaluated_items


def among_first(count: int) -> Anonymous:
    return at(JSON.index, (SH.maxExclusive, integer(count)))


def _ends_tuple(node: SchemaNode) -> bool:
    return bool(node.prefix_items and node.items and node.items.types == frozenset())


def _item_count(node: SchemaNode) -> Count:
    """Return the limits on the number of items. A tuple that admits no further item sets one too."""
    count, size = node.item_count, len(node.prefix_items)
    return replace(count, most=size if count.most is None else min(count.most, size)) if _ends_tuple(node) else count


def _items(scope: Scope, node: SchemaNode, items: SchemaNode) -> Statement:
    if items in scope.compiler.named_items:
        return scope.on("items", JSON.item, (SH.node, scope.compiler.referenced(items, scope.level, False)))
    item = scope.inner(scope.name.part("item"))
    if not node.prefix_items:
        return SH.property, item.property_shape(JSON.item, item.constraints(items))
    later = at(JSON.value, (SH.node, item.shape_of(items)))
    return scope.on("later-items", JSON.element, either(among_first(len(node.prefix_items)), later))


def _contains(scope: Scope, node: SchemaNode, wanted: SchemaNode) -> Statement:
    # Elements are counted, not items, since equal items are one RDF value.
    shape = scope.inner(scope.name.part("contained")).shape_of(wanted)
    counts = as_shacl(node.contained_count.or_at_least(1))
    return scope.on("contains", JSON.element, (SH.qualifiedValueShape, at(JSON.value, (SH.node, shape))), *counts)
