"""Checks that each profile keeps the base's schemes, severities and identity keys, and binds all its questions."""

from collections.abc import Iterator
from dataclasses import replace

from odrgen.base.diagnostics import Diagnostic, counted, shown
from odrgen.base.files.read import read_bytes
from odrgen.ontology.gates import profile_rules
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.profile_view import ProfileView
from odrgen.ontology.output.layout import Part, file_name
from odrgen.rdf.graph import Graph
from odrgen.rdf.parsing.parser import SIZE_LIMIT, read_rdf

NAME = "ci-profile-contract"

_RULES = (
    profile_rules.values_outside_schemes,
    profile_rules.lowered_severities,
    profile_rules.removed_keys,
    profile_rules.unbound_questions,
)


def check(emitted: EmittedGraphs) -> GateResult:
    profiles = emitted.ontology.profiles
    if not profiles:
        return GateResult(NAME, (), "the project has no profiles", skipped=True)
    base = emitted.corpus.graphs(Part.shapes)
    findings = [finding for name in profiles for finding in _findings(emitted, name, base)]
    questions = sum(len({question.reference for question in profile.questions}) for profile in profiles.values())
    return concluded(NAME, findings, f"{counted(len(profiles), 'profile')} with {counted(questions, 'question')}")


def _findings(emitted: EmittedGraphs, name: str, base: Graph) -> Iterator[Diagnostic]:
    """Yield the findings on a compiled profile, and on its file on disk if that differs, since users get the file."""
    corpus = emitted.corpus
    file = file_name(Part.profile, emitted.ontology.names.prefix, name)
    compiled = _apply_rules(ProfileView(emitted, name, base, corpus.graph(file)))
    yield from compiled
    path = corpus.project.output_dir / file
    if path.is_file() and not emitted.preview and read_bytes(path, limit=SIZE_LIMIT) != corpus.content(file):
        remedy = "The inputs do not give this. Run `odrgen emit`, and commit the result."
        for finding in _apply_rules(ProfileView(emitted, name, base, read_rdf(path).graph)) - compiled:
            yield replace(finding, message=f"{finding.message} (in {shown(path)})", remedy=remedy)


def _apply_rules(view: ProfileView) -> set[Diagnostic]:
    return {finding for rule in _RULES for finding in rule(view)}
