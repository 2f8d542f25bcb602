"""`unevaluatedProperties` and `unevaluatedItems`: each member is evaluated by a subschema that holds, or conforms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from odrgen.ontology.emitters.schema_shapes.arrays import among_first
from odrgen.ontology.emitters.schema_shapes.common_shapes import at, either, inline, negation
from odrgen.ontology.emitters.schema_shapes.objects import having, known_keys
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Anonymous, Items, Statement, Value
from odrgen.rdf.namespaces import JSON, SH
from odrgen.rdf.terms import Term


class _Evaluator(NamedTuple):
    """A subschema that may evaluate some members of the value."""

    scope: Scope
    node: SchemaNode
    conditions: tuple[Value, ...]
    """The shapes that the whole value must have for this subschema to count."""


def unevaluated(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    of_keys = node.unevaluated_properties if "object" in scope.kinds else None
    of_items = node.unevaluated_items if "array" in scope.kinds else None
    if not of_keys and not of_items:
        return
    evaluators = list(_evaluators(_Evaluator(scope.part("evaluated"), node, ())))
    if of_keys:
        excuses = [(evaluator, _evaluated_keys(evaluator.node, evaluator.node is node)) for evaluator in evaluators]
        yield _members(scope, "unevaluated-keys", JSON.entry, of_keys, excuses)
    if of_items:
        excuses = [(evaluator, _evaluated_items(evaluator, evaluator.node is node)) for evaluator in evaluators]
        yield _members(scope, "unevaluated-items", JSON.element, of_items, excuses)


def _members(
    scope: Scope, suffix: str, member: Term, rest: SchemaNode, excuses: list[tuple[_Evaluator, list[Anonymous]]]
) -> Statement:
    evaluated: list[Value] = []
    for evaluator, shapes in excuses:
        if evaluator.conditions:
            # Some engines mishandle sh:and on a property shape.
            holder = at(inline((SH.inversePath, member)), (SH.node, inline((SH.and_, Items(evaluator.conditions)))))
            evaluated += [inline((SH.and_, Items((shape, holder)))) for shape in shapes]
        else:
            evaluated += shapes
    conforming = at(JSON.value, (SH.node, scope.inner(scope.name.part(suffix).part("value")).shape_of(rest)))
    return scope.on(suffix, member, either(*evaluated, conforming))


def _evaluated_keys(node: SchemaNode, outermost: bool) -> list[Anonymous]:
    if node.additional_properties or (node.unevaluated_properties and not outermost):
        return [inline((SH.nodeKind, SH.BlankNodeOrIRI))]
    return [at(JSON.name, *shape.statements) for shape in known_keys(node)]


def _evaluated_items(evaluator: _Evaluator, outermost: bool) -> list[Anonymous]:
    scope, node, _ = evaluator
    if node.items or (node.unevaluated_items and not outermost):
        return [inline((SH.nodeKind, SH.BlankNodeOrIRI))]
    shapes = [among_first(len(node.prefix_items))] if node.prefix_items else []
    if node.contains:
        shapes.append(at(JSON.value, (SH.node, scope.inner(scope.name.part("contained")).shape_of(node.contains))))
    return shapes


def _evaluators(evaluator: _Evaluator) -> Iterator[_Evaluator]:
    scope, node, conditions = evaluator
    yield evaluator
    inner = [(scope.part(f"allOf:{index}"), child, conditions) for index, child in enumerate(node.all_of)]
    if node.ref and (level := scope.compiler.recursion.follow(node, scope.level)):
        inner.append((replace(scope.part("ref"), level=level), node.ref, conditions))
    for index, branch in enumerate((*node.any_of, *node.one_of)):
        named = scope.part(f"branch:{index}")
        inner.append((named.part("evaluated"), branch, (*conditions, named.shape_of(branch))))
    if node.condition:
        test = scope.part("if").shape_of(node.condition)
        cases = (
            ("if-holds", node.condition, test),
            ("then", node.then, test),
            ("else", node.otherwise, negation(test)),
        )
        inner += [(scope.part(name), child, (*conditions, holds)) for name, child, holds in cases if child]
    for key, child in node.dependent_schemas.items():
        inner.append((scope.part(f"with-{escape(key)}"), child, (*conditions, having(scope, node, key))))
    for fields in inner:
        yield from _evaluators(_Evaluator(*fields))
