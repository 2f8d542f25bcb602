"""`[shape.Name]` as SHACL."""

from collections.abc import Collection, Iterator

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import Declared, ShapeDeclaration
from odrgen.ontology.inputs.declarations.shape_tables import PathConstraints
from odrgen.ontology.term_sourcing.additions import Addition
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.declared_values import (
    by_language,
    declared_literal,
    range_constraint,
    range_term,
    tagged,
)
from odrgen.ontology.term_sourcing.names import escape
from odrgen.rdf.graph import Anonymous, Graph, Items, Statement, Value
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.sparql.query_checks import QueryForm, check_query, prefixes_used
from odrgen.rdf.terms import Term, boolean, integer, literal

_COMPARISONS = {
    "equals": SH.equals,
    "disjoint": SH.disjoint,
    "less_than": SH.lessThan,
    "less_than_or_equals": SH.lessThanOrEquals,
}
_LITERALS = {
    "has_value": SH.hasValue,
    "pattern": SH.pattern,
    "min_length": SH.minLength,
    "max_length": SH.maxLength,
    "min_inclusive": SH.minInclusive,
    "max_inclusive": SH.maxInclusive,
    "min_exclusive": SH.minExclusive,
    "max_exclusive": SH.maxExclusive,
}


def shape_additions(context: Context, known: Collection[Term]) -> Iterator[Addition]:
    for declared in context.governance.of(ShapeDeclaration, retired_too=True):
        body, graph, shape = declared.body, Graph(), context.names.declared(declared.name)
        graph.describe(shape, _about(context, declared))
        if context.governance.is_retired(declared):
            graph.describe(shape, [(OWL.deprecated, boolean(True)), (SH.deactivated, boolean(True))])
            yield Addition(declared, "shapes", graph, (shape,))
            continue
        if not (body.constraints or body.sparql or body.rule):
            message = f"the shape {declared.name} demands nothing"
            context.problems.error(TermCode.KIND, message, declared.location, "Give it property, sparql or rule.")
        graph.describe(shape, _queries(context, declared))
        graph.describe(shape, [(SH.targetClass, term) for term in context.terms(declared, "target", body.target)])
        graph.describe(shape, _reporting(context, body.severity, body.message))
        for path, constraints in body.constraints.items():
            inner = f"{shape[:-1]}:{escape(path)}>"
            graph.add(shape, SH.property, inner)
            graph.describe(inner, _property_shape(context, declared, path, constraints, known))
        prefixes = prefixes_used(" ".join((*body.sparql, *body.rule)), context.prefixes)
        yield Addition(declared, "shapes", graph, (shape,), prefixes)


def _about(context: Context, declared: Declared[ShapeDeclaration]) -> Iterator[Statement]:
    yield RDF.type, SH.NodeShape
    yield from ((DCT.source, source) for source in context.sources(declared))
    for predicate, texts in ((RDFS.label, declared.body.label), (SKOS.definition, declared.body.definition)):
        yield from tagged(predicate, by_language(texts, context.language))


def _reporting(context: Context, severity: str, message: str | None) -> Iterator[Statement]:
    yield SH.severity, SH[severity]
    if message:
        yield SH.message, literal(message, language=context.language)


def _queries(context: Context, declared: Declared[ShapeDeclaration]) -> Iterator[Statement]:
    body = declared.body
    prefixes = (SH.prefixes, context.names.shapes_graph(declared.record.module))
    kinds: list[tuple[str, tuple[str, ...], QueryForm]] = [
        ("sparql", body.sparql, "SELECT"),
        ("rule", body.rule, "CONSTRUCT"),
    ]
    for key, queries, form in kinds:
        for index, query in enumerate(queries):
            with context.problems.gathering():
                check_query(query, context.prefixes, declared.locate([key, index]), [form])
    message = [(SH.message, literal(body.message, language=context.language))] if body.message else []
    for query in body.sparql:
        text = (SH.select, literal(query.strip()))
        yield SH.sparql, Anonymous(((RDF.type, SH.SPARQLConstraint), prefixes, text, *message))
    for order, query in enumerate(body.rule):
        text = (SH.construct, literal(query.strip()))
        yield SH.rule, Anonymous(((RDF.type, SH.SPARQLRule), prefixes, text, (SH.order, integer(order))))


def _property_shape(
    context: Context, declared: Declared[ShapeDeclaration], path: str, body: PathConstraints, known: Collection[Term]
) -> Iterator[Statement]:
    def terms(key: str, texts: tuple[str, ...]) -> Iterator[Term]:
        location = declared.locate(["property", path, key.replace("_", "-")])
        return filter(None, (context.references.term(text, location) for text in texts))

    yield RDF.type, SH.PropertyShape
    yield SH.path, _path(context, declared, path)
    yield from _reporting(context, body.severity or declared.body.severity, body.message or declared.body.message)
    if body.counts.min:
        yield SH.minCount, integer(body.counts.min)
    if body.counts.max is not None:
        yield SH.maxCount, integer(body.counts.max)
    if stated := range_term(body.range, declared.locate(["property", path, "range"]), context.references):
        yield range_constraint(stated, known)
    if body.values is not None:
        yield SH["in"], Items(tuple(map(declared_literal, body.values)))
    yield from ((SH.node, term) for term in terms("shape", body.shape))
    for key, predicate in _LITERALS.items():
        if (value := getattr(body, key)) is not None:
            yield predicate, declared_literal(value)
    for key, predicate in _COMPARISONS.items():
        yield from ((predicate, term) for term in terms(key, getattr(body, key)))


def _path(context: Context, declared: Declared[ShapeDeclaration], path: str) -> Value:
    steps: list[Value] = []
    for step in [path] if "://" in path else path.split("/"):
        term = context.references.term(step.strip().removeprefix("^"), declared.locate(["property", path])) or RDF.nil
        steps.append(Anonymous(((SH.inversePath, term),)) if step.strip().startswith("^") else term)
    return steps[0] if len(steps) == 1 else Items(tuple(steps))
