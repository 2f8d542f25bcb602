"""Every gate, in the order in which `check` runs and shows them."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from odrgen.base.baseline import Baseline, write_baselines
from odrgen.base.codes.file_codes import BaselineCode
from odrgen.base.codes.input_codes import DeclarationCode
from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, did_you_mean, failure
from odrgen.ontology.gates import (
    banned,
    block_fences,
    byte_identity,
    cited_sections,
    class_cycles,
    coherence,
    competency_questions,
    dangling,
    declared_once,
    defined_terms,
    frozen_releases,
    map_coverage,
    ontology_shapes,
    outside_terms,
    profile_contract,
    property_kinds,
    record_gates,
    retired_uses,
    rule_coverage,
    separation,
    shacl_syntax,
    skos_integrity,
    three_graphs,
)
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import CheckResult, GateResult, excused
from odrgen.ontology.output.corpus import Corpus

_EXEMPLARS = "validate-exemplar"


class Gate(NamedTuple):
    """A named check of the generated graphs."""

    name: str
    run: Callable[[EmittedGraphs], GateResult]
    reads_output: bool = False
    """Whether it judges the files on disk, which a preview does not change."""


def _three_graphs(graphs: EmittedGraphs) -> GateResult:
    project = graphs.corpus.project
    return three_graphs.check(project.output_dir, project.ontology.prefix)


def _exemplars(graphs: EmittedGraphs) -> GateResult:
    if not graphs.corpus.project.exemplars:
        return GateResult(_EXEMPLARS, (), "the project has no exemplars", skipped=True)
    from odrgen.ontology.gates import exemplars  # It brings in the SHACL engine.

    return exemplars.check(graphs.corpus)


def _questions(graphs: EmittedGraphs) -> GateResult:
    if not graphs.ontology.questions:
        return GateResult(competency_questions.NAME, (), "no record in force asks a question", skipped=True)
    return competency_questions.check(graphs.corpus)


GATES = (
    Gate(byte_identity.NAME, lambda graphs: byte_identity.check(graphs.corpus), reads_output=True),
    Gate(three_graphs.NAME, _three_graphs, reads_output=True),
    Gate(frozen_releases.NAME, lambda graphs: frozen_releases.check(graphs.corpus), reads_output=True),
    Gate(separation.NAME, separation.check),
    Gate(block_fences.NAME, block_fences.check),
    Gate(declared_once.NAME, declared_once.check),
    Gate(defined_terms.NAME, defined_terms.check),
    Gate(map_coverage.NAME, map_coverage.check),
    Gate(dangling.NAME, dangling.check),
    Gate(outside_terms.NAME, outside_terms.check),
    Gate(retired_uses.NAME, retired_uses.check),
    Gate(cited_sections.NAME, cited_sections.check),
    Gate(rule_coverage.NAME, rule_coverage.check),
    Gate(class_cycles.NAME, class_cycles.check),
    Gate(property_kinds.NAME, property_kinds.check),
    Gate(coherence.NAME, coherence.check),
    Gate(skos_integrity.NAME, skos_integrity.check),
    Gate(shacl_syntax.NAME, shacl_syntax.check),
    Gate(ontology_shapes.NAME, ontology_shapes.check),
    Gate(banned.NAME, banned.check),
    Gate(record_gates.INTEGRITY, record_gates.check_integrity),
    Gate(record_gates.GUARD, record_gates.check_guard),
    Gate(profile_contract.NAME, profile_contract.check),
    Gate(_EXEMPLARS, _exemplars),
    Gate(competency_questions.NAME, _questions),
)


def run_gates(
    corpus: Corpus,
    only: Collection[str] = (),
    *,
    preview: bool = False,
    since: str | None = None,
    update_baseline: bool = False,
) -> CheckResult:
    """Run every gate, or those that `only` names, which run even where the project turns them off.

    With `update_baseline`, the findings of the gates that ran take the place of their entries in the baseline.
    """
    if preview and update_baseline:
        message = "the baseline cannot be updated while proposed records count"
        raise failure(BaselineCode.PREVIEW, message, None, "Leave out --include-proposed or --update-baseline.")
    _check_settings(corpus, only)
    graphs = EmittedGraphs(corpus, preview=preview, since=since)
    baseline = Baseline(corpus.project.root, [gate.name for gate in GATES])
    results = []
    for gate in (gate for gate in GATES if not only or gate.name in only):
        if corpus.project.gate_severities.get(gate.name) == "off" and not only:
            results.append(GateResult(gate.name, (), "turned off in the project file", skipped=True))
        else:
            results.append(excused(_run(gate, graphs), baseline, is_whole=not preview, update=update_baseline))
    if update_baseline:
        write_baselines(baseline)
    # What a gate has judged is not also a warning, or a baseline could never silence it.
    judged = DeclarationCode.UNREAD if any(result.name == block_fences.NAME for result in results) else None
    warnings = tuple(warning for warning in corpus.warnings if warning.code is not judged)
    return CheckResult(tuple(results), warnings, baseline.path if baseline.path.exists() else None)


def _check_settings(corpus: Corpus, only: Collection[str]) -> None:
    """Refuse unknown gate names and unknown banned constructs before any gate runs."""
    project, problems, names = corpus.project, Problems(), [gate.name for gate in GATES]
    mentions: list[tuple[str, Location | None]] = [(name, None) for name in only]
    mentions += [(name, project.locate(("gates", "severity", name))) for name in project.gate_severities]
    for name, location in mentions:
        if name not in names:
            remedy = f"{did_you_mean(name, names)}The gates are {', '.join(names)}."
            problems.error(CheckCode.UNKNOWN_GATE, f"no gate is called {name!r}", location, remedy)
    banned.constructs(corpus, problems)
    problems.stop_on_errors()


def _run(gate: Gate, graphs: EmittedGraphs) -> GateResult:
    """Run one gate unless it is to be skipped, and give its findings the severity that the project sets."""
    severity = graphs.corpus.project.gate_severities.get(gate.name)
    if graphs.preview and gate.reads_output:
        return GateResult(gate.name, (), "the committed output holds no proposals", skipped=True)
    try:
        result = gate.run(graphs)
    except OdrgenError as error:
        # The other gates may well name the cause, so they still run.
        causes = tuple(replace(diagnostic, subject=None) for diagnostic in error.diagnostics)
        return GateResult(gate.name, causes, "could not be checked")
    if severity is None or severity == "off":
        return result
    return replace(result, findings=tuple(replace(finding, severity=severity) for finding in result.findings))
