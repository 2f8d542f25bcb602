"""The keywords for objects. Only `required` can fail on a value that has no keys, so only it needs a guard."""

from collections.abc import Iterator

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.common_shapes import (
    AT_LEAST_ONE,
    at,
    either,
    inline,
    negation,
    one_of_values,
)
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.emitters.schema_shapes.slot_shapes import presence_path, slot_shapes
from odrgen.ontology.model.json_values import OBJECTS, STRINGS
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Anonymous, Items, Statement, Value
from odrgen.rdf.namespaces import JSON, SH
from odrgen.rdf.terms import literal


def objects(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    if scope.scalars_only:
        return
    surely_object = scope.kinds <= OBJECTS
    for key, child in node.properties.items():
        for shape in slot_shapes(scope, key, child, surely_object and key in node.required):
            yield SH.property, shape
    if "object" not in scope.kinds:
        return
    if others := [key for key in node.required if not surely_object or key not in node.properties]:
        yield from scope.only_for(OBJECTS, JSON.NotObject, "object", _required(scope, node, others))
    yield from _dependencies(scope, node)
    yield from _unnamed_values(scope, node)
    if node.property_names:
        keys = scope.inner(scope.name.part("key"), STRINGS)
        yield SH.property, keys.property_shape(JSON.key, keys.constraints(node.property_names))
    if sizes := as_shacl(node.key_count):
        yield scope.on("size", JSON.size, *sizes)


def _presence(scope: Scope, node: SchemaNode, key: str) -> tuple[Value, Statement]:
    """Return a path and a constraint that together hold where the object has a key."""
    slot = scope.compiler.ontology.bindings.slot_of(node, key)
    return (presence_path(slot), AT_LEAST_ONE) if slot else (JSON.key, (SH.hasValue, literal(key)))


def having(scope: Scope, node: SchemaNode, key: str) -> Anonymous:
    return at(*_presence(scope, node, key))


def _required(scope: Scope, node: SchemaNode, keys: list[str]) -> list[Statement]:
    return [scope.on(f"requires-{escape(key)}", *_presence(scope, node, key)) for key in keys]


def _dependencies(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    for key, needed in node.dependent_required.items():
        dependent = scope.part(f"needed-with-{escape(key)}")
        if needed:
            shape = dependent.node_shape(_required(dependent, node, list(needed)))
            yield either(negation(having(scope, node, key)), shape)
    for key, child in node.dependent_schemas.items():
        shape = scope.narrowed(OBJECTS).part(f"with-{escape(key)}").shape_of(child)
        yield either(negation(having(scope, node, key)), shape)


def known_keys(node: SchemaNode) -> list[Anonymous]:
    """Return shapes for the keys that `properties` and `patternProperties` speak of."""
    named = [inline(one_of_values([literal(key) for key in sorted(node.properties)]))] if node.properties else []
    return named + [inline(*as_shacl(pattern)) for pattern, _ in node.pattern_properties]


def _unnamed_values(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    for pattern, child in node.pattern_properties:
        suffix = f"matching-{escape(pattern.source)}"
        shape = scope.inner(scope.name.part(suffix).part("value")).shape_of(child)
        unmatched = at(JSON.name, (SH.not_, inline(*as_shacl(pattern))))
        yield scope.on(suffix, JSON.entry, either(unmatched, at(JSON.value, (SH.node, shape))))
    if not (rest := node.additional_properties):
        return
    known = known_keys(node)
    is_known = list(known[0].statements) if len(known) == 1 else [either(*known)]
    value = scope.inner(scope.name.part("value"))
    if rest.types == frozenset():
        yield scope.on("closed", JSON.key, *is_known)
    elif not (constraints := value.constraints(rest)):
        return
    elif known:
        additional = at(JSON.value, (SH.node, value.node_shape(constraints)))
        yield scope.on("additional", JSON.entry, either(at(JSON.name, *is_known), additional))
    else:
        yield SH.property, value.property_shape(Items((JSON.entry, JSON.value)), constraints)
