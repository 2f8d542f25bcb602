"""Finds the terms that are written in SPARQL, and the line at which a record writes a term."""

import re
from collections.abc import Collection, Iterator

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.provenance import Declaration
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import SH
from odrgen.rdf.query_names import terms_in_query
from odrgen.rdf.terms import Term, iri_value, is_literal, literal_parts

_QUERIES = (SH.select, SH.ask, SH.construct)
_PREFIX_DECLARATION = re.compile(r"prefix\s+([\w.-]*):\s*<([^<>\s]*)>", re.IGNORECASE)


def query_terms(ontology: Ontology) -> Iterator[tuple[Declaration, set[Term]]]:
    """Yield each query in force, of a shape, a question or a `turtle odr` block, as its declaration and its terms."""
    queries = [(shape.declared, query) for shape in ontology.shapes.values() for query in shape.queries + shape.rules]
    queries += [(question.declared, question.sparql) for question in ontology.questions]
    queries += [
        (addition.declared, literal_parts(value).text)
        for addition in ontology.additions
        for _, predicate, value in addition.triples()
        if predicate in _QUERIES and is_literal(value)
    ]
    for declaration, query in queries:
        if not declaration.is_retired:
            yield declaration, set(terms_in_query(query, ontology.readable_prefixes))


def terms_named(ontology: Ontology, triple: Triple) -> Collection[Term]:
    """Return a statement's predicate and value, or the terms in its value if that is a query."""
    if triple[1] in _QUERIES and is_literal(triple[2]):
        return set(terms_in_query(literal_parts(triple[2]).text, ontology.readable_prefixes))
    return triple[1:]


def first_mention(ontology: Ontology, term: Term, start: Location) -> Location | None:
    """Return the first line from `start` on, in the `odr` block that holds it, that writes a term."""
    blocks = (block for record in ontology.log.records if record.location.path == start.path for block in record.blocks)
    block = next((b for b in blocks if 0 <= start.line - b.location.line <= b.text.count("\n") + 1), None)
    if not block:
        return None
    value, prefixes = iri_value(term), [*ontology.readable_prefixes.items(), *_PREFIX_DECLARATION.findall(block.text)]
    spellings = [value, *(f"{name}:{value.removeprefix(space)}" for name, space in prefixes if value.startswith(space))]
    mention = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, spellings))})(?!\.*[\w-])")
    for number, line in enumerate(block.text.split("\n"), block.location.line + 1):
        if number >= start.line and not line.lstrip().startswith("#") and (found := mention.search(line)):
            return Location(start.path, number, found.start() + 1)
    return None
