"""Checks that every declaration block in the records is read."""

from dataclasses import replace

from odrgen.base.codes.input_codes import DeclarationCode
from odrgen.base.diagnostics import counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded

NAME = "declaration-blocks"


def check(emitted: EmittedGraphs) -> GateResult:
    """Fail on each block that compiling only warns of."""
    corpus = emitted.corpus
    if not corpus.project.records:
        return GateResult(NAME, (), "the project has no records", skipped=True)
    unread = [
        replace(warning, severity="error") for warning in corpus.warnings if warning.code is DeclarationCode.UNREAD
    ]
    count = len(unread) + sum(len(record.blocks) for record in corpus.records.records)
    return concluded(NAME, unread, counted(count, "block"))
