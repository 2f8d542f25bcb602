"""`$ref`, `allOf`, `anyOf`, `oneOf`, `not` and `if`, each translated over whole subschemas."""

from collections import Counter
from collections.abc import Iterator

from odrgen.ontology.emitters.schema_shapes.common_shapes import either, negation
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.json_values import CONTAINERS, canonical_json
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Items, Statement
from odrgen.rdf.namespaces import JSON, SH
from odrgen.rdf.terms import Term

_LONGEST_TAG = 40


def reference(scope: Scope, node: SchemaNode) -> list[Statement]:
    compiler = scope.compiler
    if not node.ref or not (level := compiler.recursion.follow(node, scope.level)):
        return []
    if scope.scalars_only or node.ref not in compiler.recursion.targeted:
        return [(SH.node, compiler.referenced(node.ref, level, scope.scalars_only))]
    # The definition's target reaches objects and arrays. Literals have no class, so they are judged here.
    if node.ref.possible_kinds() <= CONTAINERS:
        return [(SH.node, JSON.Container)]
    return [either(JSON.Container, compiler.referenced(node.ref, level, scalars_only=True))]


def combinators(scope: Scope, node: SchemaNode) -> Iterator[Statement]:
    if node.all_of:
        yield from ((SH.node, shape) for shape in _branch_shapes(scope, "allOf", node.all_of))
    if node.any_of:
        yield either(*_branch_shapes(scope, "anyOf", node.any_of))
    if node.one_of:
        yield SH.xone, Items(_branch_shapes(scope, "oneOf", node.one_of))
    if node.negated:
        yield SH.not_, scope.part("not").shape_of(node.negated)
    if node.condition and (node.then or node.otherwise):
        condition = scope.part("if").shape_of(node.condition)
        if node.then and node.otherwise:
            # Asked about a shape for the second time, shacl-engine forgets the faults of its property shapes.
            condition = scope.part("shared").part("if").node_shape([(SH.node, condition)])
        if node.then:
            yield either(negation(condition), scope.part("then").shape_of(node.then))
        if node.otherwise:
            yield either(condition, scope.part("else").shape_of(node.otherwise))


def _branch_shapes(scope: Scope, keyword: str, branches: tuple[SchemaNode, ...]) -> tuple[Term, ...]:
    """Return the shape of each branch. They are named by what tells them apart, so a new one renames none."""
    tags = [_tag(branch) for branch in branches]
    counts = Counter(tags)
    return tuple(
        scope.part(f"{keyword}-{escape(tag)}" if tag and counts[tag] == 1 else f"{keyword}:{index}").shape_of(branch)
        for index, (tag, branch) in enumerate(zip(tags, branches, strict=True))
    )


def _tag(branch: SchemaNode) -> str:
    if branch.ref:
        return str(branch.ref.pointer[-1]) if branch.ref.pointer else "root"
    listed = [child.enum for child in (branch, *branch.properties.values()) if child.enum]
    if listed:
        value = min(listed, key=len)[0]
        return (value if isinstance(value, str) else canonical_json(value))[:_LONGEST_TAG]
    if branch.condition:
        return _tag(branch.condition)
    return branch.required[0] if branch.required else "-".join(sorted(branch.types or ()))
