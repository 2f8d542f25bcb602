"""Compile decision records, a glossary and JSON Schema into canonical OWL, SKOS and SHACL.

`project` names a project file or its folder; by default the nearest is used, looking upward from the working folder.
Bad input raises `OdrgenError`. Each function imports what it needs when it is called, so importing this is quick.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from odrgen.base.diagnostics import Diagnostic, OdrgenError

if TYPE_CHECKING:
    import rdflib

    from odrgen.ontology.data.validation import ValidationResult
    from odrgen.ontology.gates.gate_result import CheckResult, GateResult
    from odrgen.ontology.output.init import InitResult
    from odrgen.ontology.output.output_folder import EmitResult

__all__ = [
    "CheckResult",
    "Diagnostic",
    "EmitResult",
    "GateResult",
    "InitResult",
    "OdrgenError",
    "ValidationResult",
    "canonical_turtle",
    "check",
    "check_byte_identity",
    "check_profile_contract",
    "check_three_graphs",
    "emit",
    "graph",
    "init",
    "lift",
    "validate",
    "validate_exemplars",
]

_Path: TypeAlias = str | PathLike[str]
_RESULT_MODULES = {
    "CheckResult": "ontology.gates.gate_result",
    "EmitResult": "ontology.output.output_folder",
    "GateResult": "ontology.gates.gate_result",
    "InitResult": "ontology.output.init",
    "ValidationResult": "ontology.data.validation",
}


def emit(
    *,
    project: _Path | None = None,
    output: _Path | None = None,
    part: str | None = None,
    module: str | None = None,
    profile: str | None = None,
    include_proposed: bool = False,
) -> EmitResult:
    """Write the ontology: all of it, or only the files of one `part` (such as `"shapes"`), `module` or `profile`.

    `include_proposed` previews the records not yet accepted, in a folder other than the committed output.
    """
    from odrgen.ontology.output.output_folder import emit_project

    return emit_project(
        _path(project), _path(output), part=part, module=module, profile=profile, include_proposed=include_proposed
    )


def graph(name: str, *, project: _Path | None = None) -> rdflib.Graph:
    """One graph, compiled in memory. `name` is its file's name, or a short form such as `"shapes"` or `"ui"`."""
    from odrgen.ontology.output.output_folder import compile_named, find_graph
    from odrgen.rdf.parsing.parser import parse_rdf
    from odrgen.rdf.rdflib_bridge import to_rdflib

    corpus = compile_named(_path(project))
    file = find_graph(corpus, name)
    # Read back from the text, so that blank nodes are as the project's setting writes them.
    parsed = parse_rdf(corpus.content(file), corpus.project.output_dir / file)
    return to_rdflib(parsed.graph, parsed.prefixes)


def canonical_turtle(graph: rdflib.Graph, *, blank_nodes: Literal["label", "nest", "iri"] = "label") -> str:
    """Any graph as canonical Turtle, with those of its bound prefixes that it uses. Needs no project."""
    from odrgen.rdf.serialiser.plugin import graph_to_turtle

    return graph_to_turtle(graph, blank_nodes)


def check(
    *,
    project: _Path | None = None,
    only: str | Iterable[str] = (),
    include_proposed: bool = False,
    since: str | None = None,
) -> CheckResult:
    """Run every gate, or those that `only` names.

    `include_proposed` previews the records not yet accepted. `since` is the git revision whose decisions are guarded.
    """
    from odrgen.ontology.gates.gate_table import run_gates
    from odrgen.ontology.output.output_folder import compile_named

    corpus = compile_named(_path(project), include_proposed=include_proposed)
    return run_gates(corpus, [only] if isinstance(only, str) else list(only), preview=include_proposed, since=since)


def check_byte_identity(*, project: _Path | None = None, reference: _Path | None = None) -> GateResult:
    """Compare what the inputs give with the output folder, or with `reference`."""
    from odrgen.ontology.gates import byte_identity
    from odrgen.ontology.output.output_folder import compile_named

    return byte_identity.check(compile_named(_path(project)), _path(reference))


def check_three_graphs(*, project: _Path | None = None, ontology_dir: _Path | None = None) -> GateResult:
    """Check the separation of the graphs in the output folder, or in `ontology_dir`, which needs no project."""
    from odrgen.ontology.gates import three_graphs

    if ontology_dir is not None:
        return three_graphs.check(Path(ontology_dir))
    from odrgen.project.project_file import load_project

    loaded = load_project(_path(project))
    return three_graphs.check(loaded.output_dir, loaded.ontology.prefix)


def check_profile_contract(*, project: _Path | None = None) -> GateResult:
    """Check that each profile keeps to the base's schemes, severities and identity keys, and binds its questions."""
    from odrgen.ontology.gates import profile_contract
    from odrgen.ontology.gates.emitted import EmittedGraphs
    from odrgen.ontology.output.output_folder import compile_named

    return profile_contract.check(EmittedGraphs(compile_named(_path(project))))


def validate(*files: _Path, project: _Path | None = None, profile: str | None = None) -> ValidationResult:
    """Judge JSON, YAML or RDF documents by the shapes. A file that cannot be read has diagnostics in its verdict."""
    from odrgen.ontology.data.validation import validate_files
    from odrgen.ontology.output.output_folder import compile_named

    corpus = compile_named(_path(project), profiles=[profile] if profile else [])
    return validate_files(corpus, [Path(file) for file in files], profile)


def lift(
    file: _Path, *, project: _Path | None = None, profile: str | None = None, base: str | None = None
) -> rdflib.Graph:
    """A JSON or YAML document in the ontology's terms. `base` is the IRI of its root."""
    from odrgen.ontology.data.validation import lift_file
    from odrgen.ontology.output.output_folder import compile_named
    from odrgen.rdf.rdflib_bridge import to_rdflib

    corpus = compile_named(_path(project), profiles=[profile] if profile else [])
    return to_rdflib(lift_file(corpus, Path(file), profile, base).graph, corpus.prefixes)


def validate_exemplars(*paths: _Path, project: _Path | None = None, update: bool = False) -> GateResult:
    """Compare exemplars (files or folders; by default the project's) with their expected reports, or write those."""
    from odrgen.ontology.gates import exemplars
    from odrgen.ontology.output.output_folder import compile_named

    return exemplars.check(compile_named(_path(project)), [Path(path) for path in paths], update=update)


def init(directory: _Path = ".", *, schema: _Path | None = None, records: _Path | None = None) -> InitResult:
    """Start a project and emit it. No file is overwritten."""
    from odrgen.ontology.output.init import start_project

    return start_project(Path(directory), _path(schema), _path(records))


def _path(named: _Path | None) -> Path | None:
    return None if named is None else Path(named)


if not TYPE_CHECKING:  # Type checkers would take any misspelt name for valid.

    def __getattr__(name: str) -> object:
        if name not in _RESULT_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"odrgen.{_RESULT_MODULES[name]}"), name)
