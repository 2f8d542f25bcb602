"""Functions that format, compare and hash any RDF. None of them needs a project."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from odrgen.api.path_arguments import StrPath, optional_path
from odrgen.base.files.write import recover
from odrgen.rdf.parsing.syntaxes import Syntax

if TYPE_CHECKING:
    import rdflib

    from odrgen.rdf.diff.diff_result import DiffResult
    from odrgen.rdf.file_hashes import FileHash
    from odrgen.rdf.fmt.batch import FormatOutcome
    from odrgen.rdf.fmt.one_file import Style

BlankNodeStyle: TypeAlias = Literal["label", "nest", "iri"]


@dataclass(frozen=True, slots=True)
class FormatResult:
    """What `format_files` did to each file, or would do."""

    files: tuple[FormatOutcome, ...]

    @property
    def ok(self) -> bool:
        """Whether every file could be formatted."""
        return all(outcome.target for outcome in self.files)

    @property
    def changed(self) -> bool:
        """Whether any file was changed, or would be."""
        return any(outcome.changed for outcome in self.files)

    def as_json(self) -> dict[str, object]:
        return {"files": [outcome.as_json() for outcome in self.files]}


@dataclass(frozen=True, slots=True)
class HashResult:
    """The hash of each file."""

    files: tuple[FileHash, ...]

    @property
    def ok(self) -> bool:
        """Whether every file could be hashed."""
        return all(file.sha256 for file in self.files)

    def as_json(self) -> dict[str, object]:
        return {"files": [file.as_json() for file in self.files]}


def canonical_turtle(graph: rdflib.Graph, *, blank_nodes: BlankNodeStyle = "label") -> str:
    """Return any graph as canonical Turtle, with those of its bound prefixes that it uses."""
    from odrgen.rdf.serialiser.plugin import graph_to_turtle

    return graph_to_turtle(graph, blank_nodes)


def format_files(
    *paths: StrPath,
    project: StrPath | None = None,
    check: bool = False,
    diff: bool = False,
    output_dir: StrPath | None = None,
    blank_nodes: BlankNodeStyle | None = None,
    base: str | None = None,
    syntax: str | None = None,
    to: str | None = None,
    lenient: bool = False,
    drop_comments: bool = False,
) -> FormatResult:
    """Rewrite RDF files, or the RDF files in folders, canonically. A bad file is left as it is, and reported.

    `check` and `diff` write nothing; `diff` also gives each file's changes. `syntax` is the syntax to read, if not
    that of the suffix, and `to` the one to write. `blank_nodes` defaults to the project's setting, if there is one.
    """
    from odrgen.project.derived_files import is_context
    from odrgen.rdf.fmt.batch import FormatJob, find_sources

    recover(*map(Path, paths))
    style = format_style(project, blank_nodes, base, to, lenient, drop_comments)
    job = FormatJob(style, _syntax(syntax), optional_path(output_dir), write=not (check or diff), with_diff=diff)
    sources = find_sources([Path(path) for path in paths], is_context, converting=bool(output_dir or to))
    return FormatResult(tuple(job.run(sources)))


def format_style(
    project: StrPath | None,
    blank_nodes: BlankNodeStyle | None,
    base: str | None,
    to: str | None,
    lenient: bool,
    drop_comments: bool,
) -> Style:
    """Return the style that these options ask for, with the defaults of the named or nearest project."""
    from odrgen.project.discovery import find_project
    from odrgen.project.project_file import load_project
    from odrgen.rdf.fmt.one_file import Style

    _require_choice("blank_nodes", blank_nodes, get_args(BlankNodeStyle))
    _require_choice("to", to, tuple(Syntax))
    namespace = None
    if file := find_project(optional_path(project)):
        project_file = load_project(file)
        blank_nodes, namespace = blank_nodes or project_file.blank_nodes, project_file.ontology.namespace
    return Style(blank_nodes or "label", namespace, base, _syntax(to), lenient, drop_comments)


def diff_files(old: StrPath, new: StrPath, *, base: str | None = None, lenient: bool = False) -> DiffResult:
    """Compare two graphs by meaning. Each is an RDF file, or a folder that stands for the union of its files."""
    from odrgen.project.derived_files import adds_nothing
    from odrgen.rdf.diff.datasets_diff import compare_paths

    recover(Path(old), Path(new))
    return compare_paths(Path(old), Path(new), adds_nothing, base=base, lenient=lenient)


def hash_files(
    *paths: StrPath, base: str | None = None, syntax: str | None = None, lenient: bool = False
) -> HashResult:
    """Return the SHA-256 of the RDFC-1.0 canonical N-Quads of RDF files, or of the RDF files in folders."""
    from odrgen.project.derived_files import is_context
    from odrgen.rdf.file_hashes import hash_path

    recover(*map(Path, paths))
    read_as, distinct = _syntax(syntax), dict.fromkeys(map(Path, paths))
    return HashResult(tuple(file for path in distinct for file in hash_path(path, is_context, read_as, base, lenient)))


def _syntax(name: str | None) -> Syntax | None:
    _require_choice("syntax", name, tuple(Syntax))
    return None if name is None else Syntax(name)


def _require_choice(parameter: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise ValueError(f"{parameter} must be one of {', '.join(choices)}, not {value!r}")
