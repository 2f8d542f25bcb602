"""Advice keyed to terms: nothing here constrains or entails anything."""

from collections.abc import Iterator
from typing import Any

from odrgen.emitters.additions import with_additions
from odrgen.inputs.schema.model import SchemaNode
from odrgen.model.graph import Anonymous, Graph, Statement
from odrgen.model.json_values import CONTAINERS, canonical_json, kind_of, scalar_literal
from odrgen.model.terms import Term, literal
from odrgen.model.vocabulary import ADVICE, RDF, SKOS
from odrgen.term_sourcing.names import escape
from odrgen.term_sourcing.ontology import Ontology
from odrgen.term_sourcing.places import Place


def annotations(ontology: Ontology, module: str | None) -> Graph:
    graph = Graph()
    for place in ontology.places:
        subject = _subject(ontology, place)
        owner = ontology.terms.get(subject)
        if not place.profiles and (owner.module if owner else None) == module:
            for use in place.uses:
                graph.describe(subject, _from_keywords(use.node))
            for row in ontology.rows.get(place, ()):
                graph.describe(subject, other_columns(row.entry.extra))
    return with_additions(graph, ontology, "annotations", module)


def other_columns(extra: tuple[tuple[str, str], ...]) -> Iterator[Statement]:
    for header, text in extra:
        yield ADVICE.column, Anonymous(((ADVICE.name, literal(header)), (RDF.value, literal(text))))


def _subject(ontology: Ontology, place: Place) -> Term:
    if place.is_slot:
        return place.predicate
    if place.classes:
        return place.classes[min(place.classes)][0]
    return _subject(ontology, place.parent) if place.parent else ontology.names.shape(place.name)


def _from_keywords(node: SchemaNode) -> Iterator[Statement]:
    for keyword, value in node.annotations.items():
        if keyword == "examples" and kind_of(value) == "array":
            yield from ((SKOS.example, _json_literal(example)) for example in value)
        else:
            yield ADVICE[f"schema-{escape(keyword.removeprefix('$'))}"], _json_literal(value)


def _json_literal(value: Any) -> Term:
    return literal(canonical_json(value), RDF.JSON) if kind_of(value) in CONTAINERS else scalar_literal(value)
