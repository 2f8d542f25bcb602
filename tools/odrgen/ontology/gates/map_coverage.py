"""Checks that the term map has a row for every path, and a path for every row. Its findings are warnings."""

from odrgen.base.diagnostics import Location, counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.naming.proposals import propose
from odrgen.ontology.output.map_findings import missing_rows, stale_rows

NAME = "term-map"


def check(emitted: EmittedGraphs) -> GateResult:
    file, term_map = emitted.corpus.project.term_map, emitted.ontology.term_map
    if not file or not term_map:
        return GateResult(NAME, (), "the project has no term map", skipped=True)
    proposals = propose(emitted.ontology)
    findings = list(stale_rows(emitted.ontology, proposals))
    if paths := sorted(proposal.target.path for proposal in proposals if not proposal.has_row):
        findings.append(missing_rows(paths, Location(file.path)))
    return concluded(NAME, findings, counted(len(term_map.rows) + len(term_map.gone), "row"))
