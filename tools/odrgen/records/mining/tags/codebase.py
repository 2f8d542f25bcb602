"""Opens a code tree together with all its records, including those in its modules' own folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.record_codes import DecisionCode
from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository
from odrgen.project.discovery import PROJECT_FILE
from odrgen.project.project_file import RecordRoot, load_project
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.contents import WorkingTree
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.roots import RootChoice, as_root, find_roots, usual_roots
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.reading.record import Record

RECOVERED = "docs/decisions"

_MODULE_RECORDS = (f"/{RECOVERED}/", "/docs/adr/")


@dataclass(frozen=True, slots=True)
class Codebase:
    """A code tree, the text of its files, and its records."""

    code_tree: CodeTree
    tree: WorkingTree
    collection: RecordCollection

    def texts(self, files: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield the name and text of each of the files that can be read as text."""
        return ((file, text) for file, text in self.tree.texts(list(files)) if isinstance(text, str))

    def own_code(self) -> list[str]:
        """Return every file that is not a record, a document, a lock file or generated."""
        records = {self.file_of(record) for record in self.collection.records}
        return [
            file
            for file in self.tree.files
            if file not in records and not kind_of(file) & (FileKind.DOCS | FileKind.GENERATED | FileKind.LOCK)
        ]

    def file_of(self, record: Record) -> str | None:
        """Return the name of a record's file in the tree, or None if it is outside."""
        return self.code_tree.inside(record.location.path)

    def about(self, record: Record) -> dict[str, object]:
        """Return the JSON that identifies a record."""
        return {"id": record.id, "title": record.title, "status": record.status, "file": self.file_of(record)}

    def with_records_of(self, files: Iterable[str]) -> "Codebase":
        """Return this codebase with the records in these files added, wherever in the tree they are."""
        unread = set(files).intersection(self.tree.files) - set(map(self.file_of, self.collection.records))
        roots = [as_root(self.code_tree.top / file) for file in sorted(unread)]
        return replace(self, collection=read_collection([*self.collection.roots, *roots])) if roots else self


def open_codebase(choice: RootChoice, repo: Path | None = None, project: Path | None = None) -> Codebase:
    """Open a codebase, which may have no records. If roots are named, no other is read."""
    roots = list(find_roots(choice, project)) if choice.named() else nearby_roots(repo, project)
    if repo:
        repository = Repository.containing(repo)
        code_tree = CodeTree(repository.root, repository)
    else:
        anchor = roots[0] if roots else as_root(Path.cwd())
        code_tree = CodeTree.of(replace(read_collection(()), roots=(anchor,)), project)
    tree = WorkingTree(code_tree)
    roots = roots if choice.named() else list(choice.applied_to(roots_within(code_tree.top, tree.files, roots)))
    return Codebase(code_tree, tree, read_collection(roots))


def roots_within(top: Path, files: Iterable[str], known: Sequence[RecordRoot]) -> list[RecordRoot]:
    """Return the known roots, then the top project's, then those in the usual places at the top and in modules."""
    modules = {
        file.partition(folder)[0]
        for file in files
        for folder in _MODULE_RECORDS
        if folder in file and not kind_of(file.partition(folder)[0] + "/") & (FileKind.TEST | FileKind.GENERATED)
    }
    candidates = list(load_project(top / PROJECT_FILE).records) if (top / PROJECT_FILE).is_file() else []
    for home in ("", *sorted(modules)):
        candidates += map(as_root, (*usual_roots(top / home), top / home / RECOVERED))
    roots = list(known)
    for root in candidates:
        if root.path.exists() and not any(root.path.resolve().is_relative_to(kept.path.resolve()) for kept in roots):
            roots.append(root)
    return roots


def nearby_roots(repo: Path | None, project: Path | None) -> list[RecordRoot]:
    """Return the roots that the other commands would read, or none if a repository is named without a project."""
    if repo and not project:
        return []
    try:
        return list(find_roots(None, project))
    except OdrgenError as error:
        if error.diagnostics[0].code is DecisionCode.NO_ROOT:
            return []
        raise
