"""Checks that every subsection under a pattern record's Rules declares something, is cited, or is marked deferred."""

import re
from collections.abc import Iterator, Sequence

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.rdf.namespaces import ADVICE, DCT
from odrgen.records.reading.record import Record, Section

NAME = "rule-coverage"

_RULES = re.compile(r"[\d.) ]*rules:?", re.IGNORECASE)
_BRACKETED = r"(?:[(\[]|<!-- ?)deferred"
_OPENING = r"^[-+>*_ \t]*(?:status[*_]*:[*_ \t]*)?deferred"
_CLOSING = r"(?::| -|[\u2013\u2014]) ?deferred"
# "Deferred" is not a marker where it only qualifies the next word, as in "deferred payment".
_ALONE = r"(?=[*_]*(?:[ \t]*(?:$|[.:;,)\]\u2013\u2014])| ?-->| - | (?:to|until|pending)\b))"
_IN_HEADING = re.compile(f"(?:{_BRACKETED}|{_OPENING}|{_CLOSING}){_ALONE}", re.IGNORECASE)
_IN_TEXT = re.compile(f"(?:{_BRACKETED}|{_OPENING}){_ALONE}", re.IGNORECASE | re.MULTILINE)
_REMEDY = 'Declare its terms in a `toml odr` block, cite it as a `source`, or add "(deferred)" to its heading.'


def check(emitted: EmittedGraphs) -> GateResult:
    ontology = emitted.ontology
    live = (record for record in ontology.log.records if record.location in ontology.log.live)
    patterns = [record for record in live if (record.kind or "").lower() == "pattern"]
    if not patterns:
        return GateResult(NAME, (), "no pattern record is in force", skipped=True)
    cited = {triple[2] for triple in emitted.triples(DCT.source, ADVICE.source)}
    findings = []
    for record in patterns:
        settled = {block.section for block in record.blocks}
        settled |= {s.anchor for s in record.sections if ontology.log.iri(record, s.anchor) in cited}
        settled |= {s.anchor for s in record.sections if _IN_HEADING.search(s.heading) or _IN_TEXT.search(s.text)}
        for section in _idle_rules(record, settled):
            message = f"the rule {section.heading!r} of {record.id} declares nothing, and nothing cites it"
            subject = f"{record.id}#{section.anchor}"
            findings.append(Diagnostic(CheckCode.IDLE_RULE, message, section.location, _REMEDY, "warning", subject))
    return concluded(NAME, findings, counted(len(patterns), "pattern record"))


def _idle_rules(record: Record, settled: set[str | None]) -> Iterator[Section]:
    for index, section in enumerate(record.sections):
        if _RULES.fullmatch(section.heading):
            yield from _idle(_under(record.sections, index), settled)


def _idle(sections: Sequence[Section], settled: set[str | None]) -> Iterator[Section]:
    """Yield the sections that are not settled.

    A settled section covers its subsections. A section with some settled subsections is judged by each of them.
    """
    index = 0
    while index < len(sections):
        inner = _under(sections, index)
        if sections[index].anchor not in settled:
            yield from _idle(inner, settled) if any(s.anchor in settled for s in inner) else [sections[index]]
        index += 1 + len(inner)


def _under(sections: Sequence[Section], index: int) -> Sequence[Section]:
    """Return the subsections, at any depth, of the section at an index."""
    ends = (later for later in range(index + 1, len(sections)) if sections[later].level <= sections[index].level)
    return sections[index + 1 : next(ends, len(sections))]
