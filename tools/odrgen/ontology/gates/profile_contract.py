"""Each profile keeps to the base's schemes, severities and identity keys, and binds every question of its form."""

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


def check(evidence: EmittedGraphs) -> GateResult:
    profiles = evidence.ontology.profiles
    if not profiles:
        return GateResult(NAME, (), "the project has no profiles", skipped=True)
    base = evidence.corpus.graphs(Part.shapes)
    findings = [found for name in profiles for found in _findings(evidence, name, base)]
    questions = sum(len({question.reference for question in profile.questions}) for profile in profiles.values())
    return concluded(NAME, findings, f"{counted(len(profiles), 'profile')} with {counted(questions, 'question')}")


def _findings(evidence: EmittedGraphs, name: str, base: Graph) -> Iterator[Diagnostic]:
    """The file on disk is what users get, so it is judged too where it is not what the inputs give."""
    corpus = evidence.corpus
    file = file_name(Part.profile, evidence.ontology.names.prefix, name)
    compiled = _judged(ProfileView(evidence, name, base, corpus.graph(file)))
    yield from compiled
    path = corpus.project.output_dir / file
    if path.is_file() and not evidence.preview and read_bytes(path, limit=SIZE_LIMIT) != corpus.content(file):
        remedy = "The inputs do not give this. Run `odrgen emit`, and commit the result."
        for found in _judged(ProfileView(evidence, name, base, read_rdf(path).graph)) - compiled:
            yield replace(found, message=f"{found.message} (in {shown(path)})", remedy=remedy)


def _judged(view: ProfileView) -> set[Diagnostic]:
    return {found for rule in _RULES for found in rule(view)}
