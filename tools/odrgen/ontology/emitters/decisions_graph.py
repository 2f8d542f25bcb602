"""Emits the records themselves: their sections, their links, and the terms that each declares."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from odrgen.ontology.model.names import escape
from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Graph, Statement
from odrgen.rdf.namespaces import DCT, ODR, PROV, RDF, RDFS, XSD
from odrgen.rdf.terms import Term, integer, iri, literal
from odrgen.records.reading.record import LinkKind, Record

_LINKS: dict[LinkKind, Term] = {
    "supersedes": DCT.replaces,
    "depends-on": DCT.requires,
    "implements": ODR.implements,
    "amends": ODR.amends,
    "related": DCT.relation,
    "reference": DCT.references,
}
_FORWARD: dict[LinkKind, LinkKind] = {"superseded-by": "supersedes", "amended-by": "amends"}
_INVERSES = {DCT.replaces: DCT.isReplacedBy, ODR.amends: ODR.amendedBy, ODR.partlySupersedes: ODR.partlySupersededBy}


def decisions(ontology: Ontology) -> Graph:
    graph, log = Graph(), ontology.log
    for record in ontology.log.records:
        graph.describe(log.iri(record), _record(ontology, record))
        _add_links(graph, ontology, record)
        _add_sections(graph, ontology, record)
        for commit in record.commits:
            graph.describe(_commit(commit), [(RDF.type, PROV.Entity), (DCT.identifier, literal(commit))])
    if log.records:
        from odrgen.ontology.emitters.decision_knowledge import add_knowledge

        add_knowledge(graph, ontology)
    for term, declared in ontology.declared.items():
        graph.add(log.iri(declared.record), ODR.declares, term)
    for adopted in ontology.adoption.terms.values():
        if adopted.decided_by:
            graph.add(log.iri(adopted.decided_by.record), ODR.declares, adopted.iri)
    for question in ontology.questions:
        node = ontology.names.within("question", question.declared.name)
        graph.add(log.iri(question.declared.record), ODR.asks, node)
        graph.describe(node, [(RDF.type, ODR.CompetencyQuestion), (DCT.source, question.declared.citation)])
        graph.describe(node, [(RDFS.label, literal(question.text)), (ODR.query, literal(question.sparql))])
    return graph


def _commit(commit: str) -> Term:
    return iri(f"urn:odrgen:commit:{escape(commit)}")


def _record(ontology: Ontology, record: Record) -> Iterator[Statement]:
    yield from ((RDF.type, ODR.Record), (RDF.type, PROV.Entity))
    yield from ((DCT.identifier, literal(record.id)), (DCT.title, literal(record.title)))
    root = PurePosixPath(record.root.name)
    yield (
        DCT.source,
        ontology.names.source(str(root if record.root.path == record.location.path else root / record.file)),
    )
    if record.number is not None:
        yield ODR.number, integer(record.number)
    if record.status:
        yield ODR.status, ODR[record.status.capitalize()]
    if record.date:
        yield DCT.date, literal(record.date, XSD.date)
    texts = [
        (ODR.register, record.register),
        (ODR.statusText, record.status_text),
        (ODR.dateText, record.date_text if record.date_text != record.date else None),
        (ODR.kind, record.kind),
        (ODR.module, record.module),
        (DCT.type, record.type),
        (DCT.description, record.description),
        *((DCT.subject, tag) for tag in record.tags),
    ]
    yield from ((predicate, literal(text)) for predicate, text in texts if text)
    yield from ((PROV.wasDerivedFrom, _commit(commit)) for commit in record.commits)


def _add_links(graph: Graph, ontology: Ontology, record: Record) -> None:
    """Add a record's links. A supersession or an amendment is stated of both records, whichever of them says it."""
    own = ontology.log.iri(record)
    for link in record.links:
        if not (target := ontology.log.link_target(link, record)):
            graph.add(own, ODR.unresolvedLink, literal(f"{link.kind} {link.target}"))
        elif target is not record:
            other, kind = ontology.log.iri(target), _FORWARD.get(link.kind, link.kind)
            start, end = (own, other) if kind == link.kind else (other, own)
            for predicate in (_LINKS[kind], ODR.partlySupersedes) if link.is_partial else (_LINKS[kind],):
                graph.add(start, predicate, end)
                if inverse := _INVERSES.get(predicate):
                    graph.add(end, inverse, start)
            if kind == "supersedes":
                graph.add(start, PROV.wasRevisionOf, end)


def _add_sections(graph: Graph, ontology: Ontology, record: Record) -> None:
    """Add a record's sections. Each names the one before it, since a new one would change the numbers of the rest."""
    whole, previous = ontology.log.iri(record), None
    for section in record.sections:
        part = ontology.log.iri(record, section.anchor or "-")
        graph.describe(part, [(RDF.type, ODR.Section), (DCT.isPartOf, whole), (ODR.level, integer(section.level))])
        texts = ((DCT.title, section.heading), (ODR.text, section.text))
        graph.describe(part, ((predicate, literal(text)) for predicate, text in texts if text))
        if section.role:
            graph.add(part, ODR.role, ODR[f"{section.role.capitalize()}Role"])
        if previous:
            graph.add(part, ODR.follows, previous)
        previous = part
