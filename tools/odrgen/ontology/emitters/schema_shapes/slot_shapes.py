"""The property shapes for one key of an object."""

from collections.abc import Iterator
from dataclasses import replace

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.arrays import is_plain_list
from odrgen.ontology.emitters.schema_shapes.common_shapes import AT_LEAST_ONE, AT_MOST_ONE, inline
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.bindings import Slot, Spread
from odrgen.ontology.model.constraints import Count, Counted
from odrgen.ontology.model.json_values import ARRAYS
from odrgen.ontology.model.names import whole_value
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Items, Statement, Value
from odrgen.rdf.namespaces import SH
from odrgen.rdf.terms import Term, literal


def presence_path(slot: Slot) -> Value:
    """Return a path that has a value just where the key is present, in lifted data and in data written as RDF."""
    if slot.judged_whole:
        return whole_value(slot.key)
    if slot.spread is Spread.NONE:
        return slot.predicate
    return inline((SH.alternativePath, Items((slot.predicate, whole_value(slot.key)))))


def slot_shapes(owner: Scope, key: str, node: SchemaNode, required: bool) -> list[Term]:
    """Return the shapes that the owner's shape must hold. Those with a target of their own are left out."""
    ontology = owner.compiler.ontology
    slot = ontology.bindings.slots[ontology.places.of[node]]
    field = owner.compiler.field(node, slot)
    scope = owner.inner(owner.name.child(key), typed_dates=slot.typed_format == "date" and not slot.judged_whole)
    holds_items = slot.spread is Spread.ITEMS and not slot.judged_whole
    if slot.spread is Spread.NONE and not slot.judged_whole:
        counts = [AT_LEAST_ONE, AT_MOST_ONE] if required else [AT_MOST_ONE]
        shapes = [scope.property_shape(slot.predicate, [*counts, *scope.constraints(node)])]
    elif holds_items and is_plain_list(node):
        shapes = _list_shapes(scope, slot, node, required)
    else:
        whole = owner.inner(scope.name.part("whole"))
        shapes = [
            scope.property_shape(slot.predicate, [*_referenced_items(scope, node)] if holds_items else []),
            whole.property_shape(whole_value(key), whole.constraints(node)),
            *([_presence_shape(scope, slot)] if required else []),
        ]
    owner.compiler.shapes[shapes[0]] += tuple(field)
    return _as_declared(scope, slot, node, shapes)


def _referenced_items(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    """Return what the lists that `$ref` and `allOf` bring in demand of the property's own values."""
    compiler = scope.compiler
    if node.items and node.items in compiler.named_items:
        yield SH.node, compiler.referenced(node.items, scope.level, scalars_only=False)
    for part in node.all_of:
        yield from _referenced_items(scope, part)
    level = compiler.recursion.follow(node, scope.level) if node.ref else None
    if level and node.ref and node.ref not in compiler.recursion.targeted:
        yield from _referenced_items(replace(scope, level=level), node.ref)


def _presence_shape(scope: Scope, slot: Slot) -> Term:
    return scope.part("required").property_shape(presence_path(slot), [AT_LEAST_ONE])


def _list_shapes(scope: Scope, slot: Slot, node: SchemaNode, required: bool) -> list[Term]:
    """Return a list's shapes. Its items are judged as the property's own values, which is how people write RDF."""
    of_items = scope.constraints(node.items) if node.items else []
    never_empty = node.types == ARRAYS and bool(node.item_count.least)
    if required and never_empty:
        of_items = [AT_LEAST_ONE, *of_items]
    of_items = [*as_shacl(Count(Counted.VALUES, most=node.item_count.most)), *of_items]
    whole = scope.inner(scope.name.part("whole"))
    return [
        scope.property_shape(slot.predicate, of_items),
        whole.property_shape(whole_value(slot.key), replace(whole, items_judged=node).constraints(node)),
        *([_presence_shape(scope, slot)] if required and not never_empty else []),
    ]


def _as_declared(scope: Scope, slot: Slot, node: SchemaNode, shapes: list[Term]) -> list[Term]:
    """Give a slot the message and severity that a record declares for its property."""
    ontology, defined = scope.compiler.ontology, scope.compiler.shapes
    rule = ontology.terms[slot.predicate].rule
    if not rule:
        return shapes
    target = ontology.bindings.softened.get(node)
    stated: list[Statement] = [(SH.message, literal(rule.message))] if rule.message else []
    if target:
        stated += [(SH.severity, SH[rule.severity]), (SH.targetClass, target)]
    for shape in shapes:
        defined[shape] += tuple(stated)
    return [] if target else shapes
