"""A tree of code with all its records, those in its modules' own folders included."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.decisions.collection import Collection, read_collection
from odrgen.decisions.roots import ROOT_VARIABLE, as_root, find_roots, usual_roots
from odrgen.diagnostics import OdrgenError
from odrgen.diagnostics.codes.decisions import DecisionCode
from odrgen.git import Repository
from odrgen.history.kinds import Kind, kind_of
from odrgen.inputs.project import InputFile, find_project
from odrgen.inputs.records.model import Record
from odrgen.oversight.contents import WorkingTree
from odrgen.oversight.workspace import Workspace

_MODULE_RECORDS = ("/docs/decisions/", "/docs/adr/")


@dataclass(frozen=True, slots=True)
class Codebase:
    workspace: Workspace
    tree: WorkingTree
    collection: Collection

    def texts(self, files: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Those that are text, and not links."""
        return ((file, text) for file, text in self.tree.texts(list(files)) if isinstance(text, str))

    def own_code(self) -> list[str]:
        """Every file that is not a record, a document or generated."""
        records = {self.file_of(record) for record in self.collection.records}
        return [
            file
            for file in self.tree.files
            if file not in records and not kind_of(file) & (Kind.DOCS | Kind.GENERATED | Kind.LOCK)
        ]

    def file_of(self, record: Record) -> str | None:
        return self.workspace.inside(record.location.path)

    def about(self, record: Record) -> dict[str, object]:
        return {"id": record.id, "title": record.title, "status": record.status, "file": self.file_of(record)}

    def with_records_of(self, files: Iterable[str]) -> "Codebase":
        """Also with the records in these files, wherever in the tree they lie."""
        unread = set(files).intersection(self.tree.files) - set(map(self.file_of, self.collection.records))
        roots = [as_root(self.workspace.top / file) for file in sorted(unread)]
        return replace(self, collection=read_collection([*self.collection.roots, *roots])) if roots else self


def open_codebase(root: Path | None = None, repo: Path | None = None, project: Path | None = None) -> Codebase:
    """A root that is named is the only one. Having no records at all is no error."""
    if root is None and os.environ.get(ROOT_VARIABLE):
        root = Path(os.environ[ROOT_VARIABLE])
    roots = [as_root(root)] if root else [] if repo and not project else _nearby_roots(project)
    if repo:
        repository = Repository.containing(repo)
        workspace = Workspace(repository.root, repository)
    else:
        anchor = roots[0] if roots else as_root(Path.cwd())
        workspace = Workspace.of(replace(read_collection(()), roots=(anchor,)), project)
    tree = WorkingTree(workspace)
    if root is None:
        own_project = find_project(workspace.top) if repo and (workspace.top / "odrgen.toml").is_file() else None
        roots += _nearby_roots(own_project) if own_project else []
        modules = {
            file.partition(folder)[0]
            for file in tree.files
            for folder in _MODULE_RECORDS
            if folder in file and not kind_of(file.partition(folder)[0] + "/") & (Kind.TEST | Kind.GENERATED)
        }
        for folder in (found for home in ("", *sorted(modules)) for found in usual_roots(workspace.top / home)):
            if folder.exists() and not any(folder.resolve().is_relative_to(known.path.resolve()) for known in roots):
                roots.append(as_root(folder))
    return Codebase(workspace, tree, read_collection(roots))


def _nearby_roots(project: Path | None) -> list[InputFile]:
    try:
        return list(find_roots(None, project))
    except OdrgenError as error:
        if error.diagnostics[0].code is DecisionCode.NO_ROOT:
            return []
        raise
