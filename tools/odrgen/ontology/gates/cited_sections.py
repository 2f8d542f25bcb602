"""Checks that every `dct:source` that points into the records names a section of a record in force."""

from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, did_you_mean
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import DCT
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record

NAME = "record-citations"


def check(emitted: EmittedGraphs) -> GateResult:
    space = emitted.ontology.names.within("record", "")[:-1]
    citing = [triple for triple in emitted.triples(DCT.source) if triple[2].startswith(space)]
    return concluded(NAME, _findings(emitted, citing), counted(len(citing), "citation"))


def _findings(emitted: EmittedGraphs, citing: list[Triple]) -> Iterator[Diagnostic]:
    log, sections = emitted.ontology.log, _sections(emitted)
    for triple in citing:
        record = sections.get(triple[2])
        if record and record.location in log.live:
            continue
        citer, cited = emitted.spelt(emitted.owner(triple[0])), emitted.spelt(triple[2])
        if not record:
            hint = did_you_mean(cited, map(emitted.spelt, sections))
            remedy = f"{hint}Cite a heading of a record, and keep each declaration under one."
            message = f"{citer} cites {cited}, which is no section of a record"
            yield emitted.finding(CheckCode.UNRESOLVED_SOURCE, message, [triple], remedy)
        elif not ((retired := record.location in log.retired) and emitted.is_deprecated(triple[0])):
            state = "no longer in force" if retired else record.status or "without a status"
            remedy = "Cite an accepted record. Only a deprecated term may cite a superseded one."
            message = f"{citer} cites {record.id}, which is {state}"
            yield emitted.finding(CheckCode.SOURCE_NOT_IN_FORCE, message, [triple], remedy)


def _sections(emitted: EmittedGraphs) -> dict[Term, Record]:
    """Return the record of each IRI that may be cited. A record without headings is cited as a whole."""
    ontology = emitted.ontology
    return {
        ontology.log.iri(record, section.anchor if section else None): record
        for record in ontology.log.records
        for section in record.sections or (None,)
    }
