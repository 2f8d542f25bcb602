"""Checks that each profile keeps the base's schemes, severities and identity keys, and binds all its questions."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.output_codes import GateCode
from odrgen.base.diagnostics import Diagnostic, Location, counted, failure, shown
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


def check(emitted: EmittedGraphs, folder: Path | None = None) -> GateResult:
    """Judge the compiled profiles, or else their files in `folder`, against the compiled base."""
    if folder and not folder.is_dir():
        remedy = "Name the folder that `odrgen emit` writes to."
        raise failure(GateCode.NO_OUTPUT, f"{shown(folder)} is not a folder", Location(folder), remedy)
    profiles = emitted.ontology.profiles
    if not profiles:
        return GateResult(NAME, (), "the project has no profiles", skipped=True)
    base = emitted.corpus.graphs(Part.shapes)
    findings = [finding for name in profiles for finding in _findings(emitted, name, base, folder)]
    questions = sum(len({question.reference for question in profile.questions}) for profile in profiles.values())
    return concluded(NAME, findings, f"{counted(len(profiles), 'profile')} with {counted(questions, 'question')}")


def _findings(emitted: EmittedGraphs, name: str, base: Graph, folder: Path | None) -> Iterator[Diagnostic]:
    """Yield the findings on a compiled profile, and on its file on disk if that differs, since users get the file.

    With a `folder`, only the file there is judged.
    """
    corpus = emitted.corpus
    file = file_name(Part.profile, emitted.ontology.names.prefix, name)
    compiled = _apply_rules(ProfileView(emitted, name, base, corpus.graph(file)))
    path, on_disk = (folder or corpus.project.output_dir) / file, compiled
    if folder and not path.is_file():
        yield Diagnostic(
            GateCode.MISSING, f"the file of the profile {name} is missing", Location(path), "Run `odrgen emit`."
        )
        return
    if path.is_file() and not emitted.preview and read_bytes(path, limit=SIZE_LIMIT) != corpus.content(file):
        on_disk = _apply_rules(ProfileView(emitted, name, base, read_rdf(path).graph))
    yield from compiled & on_disk if folder else compiled
    remedy = "The inputs do not give this. Run `odrgen emit`, and commit the result."
    for finding in on_disk - compiled:
        # Like any other edit of the output, it has no subject by which a baseline could excuse it.
        yield replace(finding, message=f"{finding.message} (in {shown(path)})", remedy=remedy, subject=None)


def _apply_rules(view: ProfileView) -> set[Diagnostic]:
    return {finding for rule in _RULES for finding in rule(view)}
