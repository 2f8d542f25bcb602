"""The gate that checks that each exemplar gives the validation results in its expected report."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.baseline import name_from
from odrgen.base.codes.output_codes import CheckCode, GateCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, counted, excerpt, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files
from odrgen.base.memory import Memo
from odrgen.ontology.data.phrases import is_of_pattern
from odrgen.ontology.data.project_engine import project_engine
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.exemplar_files import turtle_under
from odrgen.rdf.graph import Graph
from odrgen.rdf.lexical import TURTLE_OPAQUE
from odrgen.rdf.namespaces import PREFIXES, SH
from odrgen.rdf.parsing.parser import Parsed, as_text, read_rdf
from odrgen.rdf.serialiser.turtle import to_turtle
from odrgen.rdf.shacl.background import BackgroundEngine
from odrgen.rdf.shacl.engine import PyshaclEngine, ShaclVerdict
from odrgen.rdf.shacl.reports import ShaclResult, differences, innermost, read_results, report_graph
from odrgen.rdf.terms import boolean

NAME = "validate-exemplar"

_REPORT_SUFFIX = "-expected-report.ttl"
_REPORT_HEADER = "The expected results for the exemplar beside this file, from `odrgen validate-exemplar --update`."
# Relative IRIs must not take the file's own place as their base: that differs from machine to machine.
EXEMPLAR_BASE = "https://exemplar.invalid/"
_PROFILE_LINE = re.compile(r"[ \t]*#+[ \t]*profile[ \t]*:(.*)", re.IGNORECASE)
_UPDATE = "If the results found are right, run `odrgen validate-exemplar --update`, and review the report."


def check(
    corpus: Corpus, paths: Sequence[Path] = (), *, update: bool = False, output: Path | None = None
) -> GateResult:
    """Compare each exemplar's results with its expected report; or, with `update`, write the reports.

    They are written beside the exemplars, or in `output`, in the same subfolders as the exemplars.
    """
    exemplars = find_exemplars(corpus, paths)
    shapes = Memo[str | None, Graph](corpus.validation_graph)
    engines = Memo[str | None, BackgroundEngine](lambda name: project_engine(corpus, name, shapes[name], PyshaclEngine))
    problems = Problems()
    findings: list[Diagnostic] = []
    reports: dict[Path, bytes] = {}
    for path, named_at in exemplars.items():
        with problems.gathering():
            data = read_rdf(path, named_at, base=EXEMPLAR_BASE)
            profile = _profile_of(corpus, path)
            verdict = engines[profile].validate(data.graph, Location(path))
            prefixes = _prefixes(corpus, data)
            name = name_from(corpus.project.root, path)
            if not verdict.targeted:
                findings.append(_untargeted(path, name))
            elif update:
                reports[_report_path(path)] = _report(verdict, prefixes)
            elif finding := _compare(path, name, verdict, shapes[profile], prefixes):
                findings.append(finding)
    problems.stop_on_errors()
    total = counted(len(exemplars), "exemplar")
    if update:
        if output:
            top = os.path.commonpath([os.path.realpath(path.parent) for path in exemplars])
            reports = {
                output / path.parent.resolve().relative_to(top) / path.name: report for path, report in reports.items()
            }
        written = change_files(reports).written
        names = excerpt([shown(path) for path in written])
        return GateResult(NAME, tuple(findings), f"{total}, {counted(len(written), 'report')} written{names}")
    return GateResult(NAME, tuple(findings), f"{len(exemplars) - len(findings)} of {total} as expected")


def find_exemplars(corpus: Corpus, paths: Sequence[Path]) -> dict[Path, Location | None]:
    """Return the exemplars in these paths, or else the project's, each with the setting that names it, if any."""
    sources: dict[Path, Location | None] = dict.fromkeys(paths)
    if not sources and (default := corpus.project.exemplars):
        sources = {default.path: default.named_at}
    if not sources:
        remedy = "Name files or folders, or set `exemplars` under [inputs]."
        raise failure(GateCode.NO_EXEMPLARS, "no exemplars are named", Location(corpus.project.file), remedy)
    exemplars: dict[Path, Location | None] = {}
    problems = Problems()
    for path, named_at in sources.items():
        files = turtle_under(path) if path.is_dir() else [path]
        if not files:
            message = f"{shown(path)} holds no exemplars"
            problems.error(GateCode.NO_EXEMPLARS, message, named_at or Location(path), "Add a .ttl file of data.")
        exemplars |= {_exemplar_path(file): named_at for file in files}
    problems.stop_on_errors()
    return exemplars


def _profile_of(corpus: Corpus, path: Path) -> str | None:
    """Return the profile that an exemplar names in a `# profile:` comment, if any."""
    # Text inside a long string is data, though it may look like a comment.
    text = re.sub("\r\n?", "\n", as_text(read_bytes(path), path))
    lines = re.sub(TURTLE_OPAQUE, _comment_only, text).split("\n")
    mentions = [
        (match[1].strip(), number) for number, line in enumerate(lines, 1) if (match := _PROFILE_LINE.match(line))
    ]
    for name, line in mentions:
        try:
            corpus.structure(name)
        except OdrgenError as error:
            raise OdrgenError(
                *(replace(diagnostic, location=Location(path, line)) for diagnostic in error.diagnostics)
            ) from None
        if name != mentions[0][0]:
            message = f"this exemplar already names the profile {mentions[0][0]}"
            raise failure(CheckCode.TWO_PROFILES, message, Location(path, line), "Keep one exemplar for each.")
    return mentions[0][0] if mentions else None


def _comment_only(match: re.Match[str]) -> str:
    """Keep a comment, and blank out any other token while keeping its line breaks."""
    return match[0] if match[0].startswith("#") else "." + "\n." * match[0].count("\n")


def _exemplar_path(path: Path) -> Path:
    """Return the exemplar for an exemplar or its report. So `*.ttl` works, and a report left alone is noticed."""
    return (
        path.with_name(f"{path.name.removesuffix(_REPORT_SUFFIX)}.ttl") if path.name.endswith(_REPORT_SUFFIX) else path
    )


def _report_path(exemplar: Path) -> Path:
    return exemplar.with_name(exemplar.stem + _REPORT_SUFFIX)


def _prefixes(corpus: Corpus, data: Parsed) -> dict[str, str]:
    project_prefixes = {**PREFIXES, **corpus.prefixes}
    return {name: iri for name, iri in data.prefixes.items() if iri not in project_prefixes.values()} | project_prefixes


def _report(verdict: ShaclVerdict, prefixes: Mapping[str, str]) -> bytes:
    return to_turtle(report_graph(verdict.results), prefixes, blank_nodes="nest", header=_REPORT_HEADER).encode()


def _untargeted(path: Path, name: str) -> Diagnostic:
    remedy = "Give its main node the type of a class that the shapes target, and check the namespace."
    return Diagnostic(
        GateCode.UNTARGETED, "no shape targets anything in this exemplar", Location(path), remedy, subject=name
    )


def _by_pattern(results: Iterable[ShaclResult], shapes: Graph) -> list[ShaclResult]:
    """Return the innermost results, with those of a `sh:not` that completes a pattern counted as the pattern's.

    Which of the two refuses a value depends on how the pattern is written, and a stored report must not.
    """
    return [
        replace(result, component=SH.PatternConstraintComponent) if is_of_pattern(shapes, result) else result
        for result in innermost(results)
    ]


def _compare(
    path: Path, name: str, verdict: ShaclVerdict, shapes: Graph, prefixes: Mapping[str, str]
) -> Diagnostic | None:
    report = _report_path(path)
    if not report.exists():
        results = excerpt(differences((), verdict.results, prefixes)) or " no results"
        return Diagnostic(
            GateCode.NO_REPORT, f"{report.name} is missing; found:{results}", Location(path), _UPDATE, subject=name
        )
    expected = read_rdf(report, base=EXEMPLAR_BASE).graph
    lines = differences(_by_pattern(read_results(expected), shapes), _by_pattern(verdict.results, shapes), prefixes)
    if not lines and not expected.subjects(SH.conforms, boolean(verdict.conforms)):
        lines = [f"+ sh:conforms {str(verdict.conforms).lower()}"]
    if not lines:
        return None
    message = f"the results differ from {report.name} (- only expected, + only found):{excerpt(lines)}"
    subject = "\n".join(f"{name} {' '.join(line.split())}" for line in lines)
    return Diagnostic(GateCode.OTHER_RESULTS, message, Location(path), _UPDATE, subject=subject)
