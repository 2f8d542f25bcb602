"""Proposes rows of the term map for the paths that have none, and adds them."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from odrgen.base.codes.input_codes import MapCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked
from odrgen.base.memory import collector_paused
from odrgen.ontology.inputs.map_table import map_layout
from odrgen.ontology.model.data_paths import parse_path
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.term_map import COLUMNS, KEEP
from odrgen.ontology.naming.proposals import RowProposal, propose
from odrgen.ontology.output.corpus import Corpus, compile_project, read_project_file
from odrgen.ontology.output.map_findings import kept_names, stale_rows, term_at
from odrgen.ontology.output.terms_in_use import terms_in_use
from odrgen.project.input_edit import with_input
from odrgen.project.project_file import ProjectFile
from odrgen.text.tables.row_insertion import is_blank, new_table, with_rows
from odrgen.text.tables.row_spelling import Cells

_DEFAULT_NAME = "terms.csv"


@dataclass(frozen=True, slots=True)
class NameCount:
    """How many different names one column of the proposed rows holds."""

    total: int
    new: int
    """Those that the map did not have."""
    shared: int
    """Those that several rows have, old rows included."""


@dataclass(frozen=True, slots=True)
class TermsResult:
    """The rows that the term map lacked, and whether they have been added."""

    file: Path
    existed: bool
    """Whether the project had a term map before."""
    applied: bool
    rows: tuple[Mapping[str, str], ...]
    """In path order. Each has `path`, and whichever of `property`, `class` and `scheme` it needs."""
    counts: Mapping[str, NameCount]
    """By column."""
    warnings: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        """Whether the project now has a term map, with a row for every path."""
        return self.applied or (self.existed and not self.rows)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "file": shown(self.file),
            "existed": self.existed,
            "applied": self.applied,
            "rows": [dict(row) for row in self.rows],
            "counts": {column: asdict(count) for column, count in self.counts.items()},
            "warnings": [warning.as_json() for warning in self.warnings],
        }


def preview_terms(project_file: Path) -> TermsResult:
    """Return the rows that a project's term map lacks. Nothing is written."""
    project = read_project_file(project_file)
    result = _proposed(project)
    if obstacle := _obstacle(project):
        return replace(result, warnings=(*result.warnings, replace(obstacle, severity="warning")))
    return result


def apply_terms(project_file: Path) -> TermsResult:
    """Add the rows that a project's term map lacks. A project with no map gets one, and the key that names it."""
    with locked(project_file.parent):
        project = read_project_file(project_file)
        if obstacle := _obstacle(project):
            raise OdrgenError(obstacle)
        result = _proposed(project)
        rows, file = [dict(row) for row in result.rows], result.file
        contents: dict[Path, bytes] = {}
        layout = map_layout(project.term_map)
        if not result.existed:
            contents[file] = new_table(file, layout, rows, project.locate(("inputs", "terms")))
        elif rows:
            contents[file] = with_rows(read_bytes(file), file, layout, rows, _path_order)
        if not project.term_map:
            neighbour = project.locate(("inputs", "schema" if project.schema else "dictionary"))
            contents[project.file] = with_input(project.file, "terms", _DEFAULT_NAME, neighbour)
        change_files(contents)
    return replace(result, applied=True)


def _obstacle(project: ProjectFile) -> Diagnostic | None:
    """Return the error that a new map would overwrite a file, if it would."""
    file = project.root / _DEFAULT_NAME
    if project.term_map or not os.path.lexists(file):
        return None
    message = f"{shown(file)} exists, but the project does not name it as its term map"
    remedy = (
        f'If it is one, add terms = "{_DEFAULT_NAME}" to the inputs in {shown(project.file)}. '
        "If not, give that key another file name, and the map is created there."
    )
    return Diagnostic(MapCode.IN_THE_WAY, message, Location(file), remedy)


def _proposed(project: ProjectFile) -> TermsResult:
    if not project.schema and not project.dictionaries:
        message = "a term map names the paths of a schema or a dictionary, and this project has neither"
        remedy = "Add schema or dictionary to the inputs. Terms that records declare have their names already."
        raise failure(MapCode.NO_PATHS, message, project.locate(("inputs",)), remedy)
    named = project.term_map
    existed = bool(named and os.path.lexists(named.path) and not is_blank(read_bytes(named.path, named.named_at)))
    with collector_paused():
        corpus = compile_project(project if existed else replace(project, term_map=None))
        proposals, term_map = propose(corpus.ontology), corpus.ontology.term_map
        rowless, kept = _sparing_used_terms(corpus, [proposal for proposal in proposals if not proposal.has_row])
        rows = sorted((_cells(new.target.path, new.names) for new in rowless), key=_path_order)
    old_rows = [row.names for row in (*term_map.rows.values(), *term_map.gone)] if term_map else []
    return TermsResult(
        file=named.path if named else project.root / _DEFAULT_NAME,
        existed=existed,
        applied=False,
        rows=tuple(rows),
        counts=frozen({column: _count(_uses(rows, column), _uses(old_rows, column)) for column in COLUMNS}),
        warnings=(*corpus.warnings, *stale_rows(corpus.ontology, proposals), *kept),
    )


def _sparing_used_terms(
    corpus: Corpus, rowless: Sequence[RowProposal]
) -> tuple[Sequence[RowProposal], tuple[Diagnostic, ...]]:
    """Return new rows that move no term which the project's own files use, and a warning if these rows would have."""
    ontology, files = corpus.ontology, terms_in_use(corpus) if rowless else {}
    old_rows = ontology.term_map.rows if ontology.term_map else {}
    spared = {
        term: name
        for proposal in rowless
        if proposal.target not in old_rows
        for column, name in proposal.names.items()
        if (term := term_at(ontology, proposal.target, column)) and term in files
        if term not in ontology.declared and term != ontology.names.declared(name)
    }
    if not spared:
        return rowless, ()
    sparing = [proposal for proposal in propose(ontology, files) if not proposal.has_row]
    return sparing, (kept_names(ontology, spared, files),)


def _cells(path: str, names: Mapping[Any, str]) -> Cells:
    return frozen({"path": path, **{column: names[column] for column in COLUMNS if column in names}})


def _path_order(row: Cells) -> tuple[bool, list[str], int]:
    """Return a row's sort key: the root, then each key with what is under it, then the definitions."""
    path = row["path"].removeprefix("#") or row["path"]
    steps = parse_path(path)
    return path.startswith("$defs."), [step.key for step in steps], steps[-1].arrays if steps else 0


def _uses(rows: Iterable[Mapping[Any, str]], column: str) -> Counter[str]:
    return Counter(row[column] for row in rows if row.get(column, KEEP) != KEEP)


def _count(added: Counter[str], old: Counter[str]) -> NameCount:
    return NameCount(len(added), len(added.keys() - old.keys()), sum(added[name] + old[name] > 1 for name in added))
