"""The records themselves: their sections, their links, and the terms that each declares."""

from collections.abc import Iterator

from odrgen.inputs.records.model import Record
from odrgen.model.graph import Graph, Statement
from odrgen.model.terms import integer, literal
from odrgen.model.vocabulary import DCT, ODR, RDF, XSD
from odrgen.term_sourcing.ontology import Ontology

_LINKS = {
    "supersedes": DCT.replaces,
    "superseded-by": DCT.isReplacedBy,
    "depends-on": DCT.requires,
    "implements": ODR.implements,
    "amends": ODR.amends,
    "related": DCT.relation,
}


def decisions(ontology: Ontology) -> Graph:
    graph, citations = Graph(), ontology.citations
    by_id = {record.id.upper(): record for record in ontology.inputs.records}
    for record in ontology.inputs.records:
        subject = citations.record(record)
        graph.describe(subject, _record(record))
        for link in record.links:
            target = by_id.get(link.target.upper())
            graph.add(subject, _LINKS[link.kind], citations.record(target) if target else literal(link.target))
        for section in record.sections:
            part = citations.section(record, section.anchor)
            graph.describe(
                part, [(RDF.type, ODR.Section), (DCT.title, literal(section.heading)), (DCT.isPartOf, subject)]
            )
            if section.text:
                graph.add(part, ODR.text, literal(section.text))
    for term in ontology.terms.values():
        if term.declared:
            graph.add(citations.record(term.declared.record), ODR.declares, term.iri)
    return graph


def _record(record: Record) -> Iterator[Statement]:
    yield RDF.type, ODR.Record
    yield DCT.identifier, literal(record.id)
    yield DCT.title, literal(record.title)
    if record.number is not None:
        yield ODR.number, integer(record.number)
    if record.date:
        yield DCT.date, literal(record.date, XSD.date)
    texts = ((ODR.status, record.status), (ODR.kind, record.kind), (ODR.module, record.module))
    yield from ((predicate, literal(text)) for predicate, text in texts if text)
