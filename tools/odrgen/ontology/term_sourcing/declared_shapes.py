"""Turns what records demand of data, in a `[shape]` or a `[property]`, into the model's constraints."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from odrgen.base.codes.input_codes import DeclarationCode, TermCode
from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.declarations import Cardinality, Declared, PropertyDeclaration, ShapeDeclaration
from odrgen.ontology.inputs.schema.patterns import UNPORTABLE_REMEDY, translate_declared, unportable
from odrgen.ontology.model.bindings import Bindings
from odrgen.ontology.model.concepts import Scheme
from odrgen.ontology.model.constraints import (
    Comparison,
    Constraint,
    Count,
    Counted,
    InRange,
    OneOf,
    Operand,
    Pattern,
    Relation,
)
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.json_values import declared_literal
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.ontology_terms import DeclaredShape, Links, PathShape, PropertyRule
from odrgen.ontology.model.places import describing, kinds_by_depth
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.graph import Anonymous, Items, Value
from odrgen.rdf.namespaces import RDF, SH, SKOS
from odrgen.rdf.sparql.query_checks import QueryForm, check_query, prefixes_used
from odrgen.rdf.terms import Term

_WITH_LITERAL = {
    "has_value": Relation.INCLUDES,
    "min_inclusive": Relation.AT_LEAST,
    "min_exclusive": Relation.MORE_THAN,
    "max_inclusive": Relation.AT_MOST,
    "max_exclusive": Relation.LESS_THAN,
}
_WITH_TERMS = {
    "shape": Relation.HAS_SHAPE,
    "equals": Relation.SAME_AS,
    "disjoint": Relation.DISJOINT_FROM,
    "less_than": Relation.BELOW,
    "less_than_or_equals": Relation.NOT_ABOVE,
}


def property_rule(
    term: TermDraft, own_terms: Container[Term], schemes: Mapping[Term, Scheme], bindings: Bindings
) -> PropertyRule | None:
    """Return what a term's record demands of it, if it is a property and the record is in force."""
    if not term.declared or term.is_retired or not isinstance(body := term.declared.body, PropertyDeclaration):
        return None
    values: OneOf | InRange | None = None
    deprecated: tuple[Term, ...] = ()
    if body.scheme:
        concepts = [concept for iri in term.schemes for concept in schemes[iri].concepts.values()]
        terms = tuple(concept.iri if term.ranges == [SKOS.Concept] else concept.notation for concept in concepts)
        values = OneOf(tuple(concept.text for concept in concepts), terms)
        deprecated = tuple(value for value, concept in zip(terms, concepts, strict=True) if concept.is_deprecated)
    elif term.ranges and (body.range or not term.places):
        values = InRange(Operand(term.ranges[0], body.range or ""), term.ranges[0] in own_terms)
    uses = (use for place in term.places for use in describing(place.uses))
    admits_null = any("null" in kinds for kinds in kinds_by_depth(uses).values())
    targets = term.domains
    if term.is_shared and term.places and not body.domain:
        owners = ((slot.parent, slot.owner_depth) for slot in term.places if slot.parent)
        targets = [c for owner, depth in owners for c in bindings.classes[owner].get(owner.level(depth), ())[-1:]]
    return PropertyRule(
        tuple(targets), _count(body.cardinality), values, admits_null, deprecated, body.severity, body.message
    )


def declare_shapes(
    context: Context, own_terms: Container[Term], replaced: Mapping[Term, Links]
) -> Iterator[DeclaredShape]:
    for declared in context.in_force.of(ShapeDeclaration, retired_too=True):
        links = replaced.get(context.iri(declared), ())
        if context.in_force.is_retired(declared):
            # A retired shape judges nothing, so what it names may have gone.
            references = context.references.unchecked()
            lenient = replace(context, problems=references.problems, references=references)
            yield _shape(lenient, declared, own_terms, links)
        else:
            _check(context, declared)
            yield _shape(context, declared, own_terms, links)


def _check(context: Context, declared: Declared[ShapeDeclaration]) -> None:
    body = declared.body
    if not (body.constraints or body.sparql or body.rule):
        message = f"the shape {declared.name} demands nothing"
        context.problems.error(TermCode.KIND, message, declared.location, "Give it property, sparql or rule.")
    kinds: list[tuple[str, tuple[str, ...], QueryForm]] = [
        ("sparql", body.sparql, "SELECT"),
        ("rule", body.rule, "CONSTRUCT"),
    ]
    for key, queries, form in kinds:
        for index, query in enumerate(queries):
            with context.problems.gathering():
                check_query(query, context.references.readable_prefixes, declared.locate([key, index]), [form])


def _shape(
    context: Context, declared: Declared[ShapeDeclaration], own_terms: Container[Term], links: Links
) -> DeclaredShape:
    body, iri = declared.body, context.iri(declared)
    paths = (
        PathShape(
            iri=f"{iri[:-1]}:{escape(path)}>",
            written_path=path,
            path=_path(context, declared, path),
            constraints=tuple(_constraints(context, declared, path, own_terms)),
            severity=table.severity or body.severity,
            message=table.message,
        )
        for path, table in body.constraints.items()
    )
    return DeclaredShape(
        iri=iri,
        declared=context.declaration(declared),
        labels=context.by_language(body.label),
        definitions=context.by_language(body.definition),
        sources=context.sources(declared),
        links=links,
        targets=tuple(context.terms(declared, "target", body.target)),
        paths=tuple(paths),
        queries=tuple(query.strip() for query in body.sparql),
        rules=tuple(query.strip() for query in body.rule),
        prefixes=frozen(prefixes_used(" ".join((*body.sparql, *body.rule)), context.references.readable_prefixes)),
        severity=body.severity,
        message=body.message,
    )


def _constraints(
    context: Context, declared: Declared[ShapeDeclaration], path: str, own_terms: Container[Term]
) -> Iterator[Constraint]:
    """Return the constraints at one path, in the order in which the site tells them."""
    table = declared.body.constraints[path]

    def comparison(key: str) -> Iterator[Comparison]:
        written = getattr(table, key)
        if key in _WITH_LITERAL and written is not None:
            yield Comparison(_WITH_LITERAL[key], (Operand(declared_literal(written), str(written)),))
        elif key in _WITH_TERMS and written:
            location = declared.locate(["property", path, key.replace("_", "-")])
            operands = (Operand(context.references.term(text, location) or RDF.nil, text) for text in written)
            yield Comparison(_WITH_TERMS[key], tuple(operands))

    if (count := _count(table.cardinality)) is not None:
        yield count
    if table.values is not None:
        yield OneOf(table.values, tuple(map(declared_literal, table.values)))
    if length := Count(Counted.CHARACTERS, table.min_length, table.max_length):
        yield length
    if table.range:
        range_ = context.references.range(table.range, declared.locate(["property", path, "range"])) or RDF.nil
        yield InRange(Operand(range_, table.range), range_ in own_terms)
    yield from (*comparison("shape"), *comparison("has_value"))
    if table.pattern is not None:
        yield _pattern(context, table.pattern, declared.locate(["property", path, "pattern"]))
    for key in (*_WITH_LITERAL, *_WITH_TERMS):
        if key not in ("shape", "has_value"):
            yield from comparison(key)


def _pattern(context: Context, source: str, location: Location) -> Pattern:
    pattern = translate_declared(source)
    if pattern.obstacle:
        message = f"the pattern {unportable(pattern)}"
        context.problems.warn(DeclarationCode.UNPORTABLE_PATTERN, message, location, UNPORTABLE_REMEDY)
    return pattern


def _count(cardinality: Cardinality | None) -> Count | None:
    return Count(Counted.VALUES, cardinality.min or None, cardinality.max) if cardinality else None


def _path(context: Context, declared: Declared[ShapeDeclaration], path: str) -> Value:
    """Return `a`, `a/b` or `^a` as a SHACL path."""
    steps: list[Value] = []
    for step in [path] if "://" in path else path.split("/"):
        term = context.references.term(step.strip().removeprefix("^"), declared.locate(["property", path])) or RDF.nil
        steps.append(Anonymous(((SH.inversePath, term),)) if step.strip().startswith("^") else term)
    return steps[0] if len(steps) == 1 else Items(tuple(steps))
