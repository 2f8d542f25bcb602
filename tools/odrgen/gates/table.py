"""Every gate, in the order in which `check` runs and shows them."""

from collections.abc import Callable
from typing import NamedTuple

from odrgen.gates import (
    banned,
    byte_identity,
    citations,
    class_cycles,
    dangling,
    decisions,
    declared_once,
    definitions,
    profile_contract,
    property_kinds,
    questions,
    rule_coverage,
    separation,
    shacl_syntax,
    skos_integrity,
    three_graphs,
)
from odrgen.gates.evidence import Evidence
from odrgen.gates.result import GateResult
from odrgen.inputs.declarations import QuestionDeclaration

_EXEMPLARS = "validate-exemplar"


class Gate(NamedTuple):
    name: str
    run: Callable[[Evidence], GateResult]
    reads_output: bool = False
    """Whether it judges the files on disk, which a preview does not change."""


def _three_graphs(evidence: Evidence) -> GateResult:
    project = evidence.corpus.project
    return three_graphs.check(project.output_dir, project.ontology.prefix)


def _exemplars(evidence: Evidence) -> GateResult:
    if not evidence.corpus.project.exemplars:
        return GateResult(_EXEMPLARS, (), "the project has no exemplars", skipped=True)
    from odrgen.gates import exemplars  # It brings in the SHACL engine.

    return exemplars.check(evidence.corpus)


def _questions(evidence: Evidence) -> GateResult:
    if not evidence.ontology.governance.of(QuestionDeclaration):
        return GateResult(questions.NAME, (), "no record in force asks a question", skipped=True)
    return questions.check(evidence.corpus)


GATES = (
    Gate(byte_identity.NAME, lambda evidence: byte_identity.check(evidence.corpus), reads_output=True),
    Gate(three_graphs.NAME, _three_graphs, reads_output=True),
    Gate(separation.NAME, separation.check),
    Gate(declared_once.NAME, declared_once.check),
    Gate(definitions.NAME, definitions.check),
    Gate(dangling.NAME, dangling.check),
    Gate(citations.NAME, citations.check),
    Gate(rule_coverage.NAME, rule_coverage.check),
    Gate(class_cycles.NAME, class_cycles.check),
    Gate(property_kinds.NAME, property_kinds.check),
    Gate(skos_integrity.NAME, skos_integrity.check),
    Gate(shacl_syntax.NAME, shacl_syntax.check),
    Gate(banned.NAME, banned.check),
    Gate(decisions.INTEGRITY, decisions.check_integrity),
    Gate(decisions.GUARD, decisions.check_guard),
    Gate(profile_contract.NAME, profile_contract.check),
    Gate(_EXEMPLARS, _exemplars),
    Gate(questions.NAME, _questions),
)
