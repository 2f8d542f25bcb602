"""Checks that every `dct:source` that points into the records names a section of a record in force."""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.suggestions import NearNames
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import DCT
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record

NAME = "record-citations"

_Citation = tuple[Triple, Record | None]


def check(emitted: EmittedGraphs) -> GateResult:
    citations = [*_by_iri(emitted), *_by_name(emitted)]
    return concluded(NAME, _findings(emitted, citations), counted(len(citations), "citation"))


def _by_iri(emitted: EmittedGraphs) -> Iterator[_Citation]:
    """Yield the citations of the records' own IRIs. A hand-written file may also cite a record as a whole."""
    log, sections, space = emitted.ontology.log, _sections(emitted), _record_space(emitted)
    wholes = {log.iri(record): record for record in log.records}
    for triple in emitted.triples(DCT.source):
        if triple[2].startswith(space):
            whole = wholes.get(triple[2]) if triple in emitted.hand_written else None
            yield triple, sections.get(triple[2], whole)


def _by_name(emitted: EmittedGraphs) -> Iterator[_Citation]:
    """Yield the citations in which an adopted term names a record by its id or its file."""
    space = _record_space(emitted)
    for term in emitted.ontology.adoption.terms.values():
        if term.decided_by:
            record, sources = term.decided_by.record, emitted.graph.objects(term.iri, DCT.source)
            source = min(sources, key=lambda source: (record.id.lower() not in source.lower(), source))
            if not source.startswith(space):
                yield (term.iri, DCT.source, source), record


def _record_space(emitted: EmittedGraphs) -> str:
    return emitted.ontology.names.within("record", "")[:-1]


def _findings(emitted: EmittedGraphs, citations: list[_Citation]) -> Iterator[Diagnostic]:
    log, sections = emitted.ontology.log, NearNames(map(emitted.spelt, _sections(emitted)))
    for triple, record in citations:
        if record and record.location in log.live:
            continue
        citer, cited = emitted.spelt(emitted.owner(triple[0])), emitted.spelt(triple[2])
        if not record:
            remedy = f"{sections.hint(cited)}Cite a heading of a record, and keep each declaration under one."
            message = f"{citer} cites {cited}, which is no section of a record"
            yield emitted.finding(CheckCode.UNRESOLVED_SOURCE, message, [triple], remedy, triple[::2])
        elif not ((retired := record.location in log.retired) and emitted.is_deprecated(triple[0])):
            state = "no longer in force" if retired else record.status or "without a status"
            remedy = "Cite an accepted record. Only a deprecated term may cite a superseded one."
            message = f"{citer} cites {record.id}, which is {state}"
            yield emitted.finding(CheckCode.SOURCE_NOT_IN_FORCE, message, [triple], remedy, triple[::2])


def _sections(emitted: EmittedGraphs) -> dict[Term, Record]:
    """Return the record of each IRI that may be cited. A record without headings is cited as a whole."""
    ontology = emitted.ontology
    return {
        ontology.log.iri(record, section.anchor if section else None): record
        for record in ontology.log.records
        for section in record.sections or (None,)
    }
