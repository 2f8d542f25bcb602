"""The records themselves: their sections, their links, and the terms that each declares."""

from collections.abc import Iterator

from odrgen.inputs.declarations import QuestionDeclaration
from odrgen.inputs.records.links import RecordIndex
from odrgen.inputs.records.model import Record
from odrgen.model.graph import Graph, Statement
from odrgen.model.terms import integer, literal
from odrgen.model.vocabulary import DCT, ODR, RDF, RDFS, XSD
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
    index = RecordIndex(ontology.inputs.records)
    for record in ontology.inputs.records:
        subject = citations.record(record)
        graph.describe(subject, _record(record))
        for link in record.links:
            target = index.resolve(link.target, record)
            graph.add(subject, _LINKS[link.kind], citations.record(target) if target else literal(link.target))
        for section in record.sections:
            part = citations.section(record, section.anchor)
            graph.describe(
                part, [(RDF.type, ODR.Section), (DCT.title, literal(section.heading)), (DCT.isPartOf, subject)]
            )
            if section.text:
                graph.add(part, ODR.text, literal(section.text))
    for term, declared in ontology.declared.items():
        graph.add(citations.record(declared.record), ODR.declares, term)
    for question in ontology.governance.of(QuestionDeclaration):
        node = ontology.names.within("question", question.name)
        graph.add(citations.record(question.record), ODR.asks, node)
        graph.describe(node, [(RDF.type, ODR.CompetencyQuestion), (DCT.source, citations.of(question))])
        graph.describe(node, [(RDFS.label, literal(question.body.text)), (ODR.query, literal(question.body.sparql))])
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
