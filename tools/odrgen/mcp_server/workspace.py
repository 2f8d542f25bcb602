"""The folders that the server serves, and where one call may read and write."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from odrgen.base.codes.front_codes import McpCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, failure, shown
from odrgen.base.files.trees import DISK, FileTree
from odrgen.mcp_server.fence import OUTSIDE, is_within, reading_only, real
from odrgen.mcp_server.kept_reads import KeptReads, WatchedDisk
from odrgen.project.discovery import PROJECT_FILE, find_project, require_project
from odrgen.project.project_file import RecordRoot
from odrgen.records.graph.collection import RecordCollection, read_collection, require_roots
from odrgen.records.graph.policy import read_policy
from odrgen.records.graph.roots import RootChoice, as_root, find_roots, locked_roots

if TYPE_CHECKING:
    from odrgen.api.compiled_project import Project

_Answer = TypeVar("_Answer")
_COLLECTIONS, _PROJECTS = KeptReads(4), KeptReads(2)
_ANSWERS_A_COLLECTION = 16


@dataclass(frozen=True, slots=True)
class Workspace:
    """The repository, roots of records and project, fixed when the server starts. All else may change at any time."""

    repository: Path
    root: RootChoice
    project: Path | None

    @classmethod
    def enter(cls, root: RootChoice, project: Path | None) -> "Workspace":
        """Find the workspace, and move the process into its repository: clients start servers anywhere, even `/`."""
        named = [as_root(path) for path in root.named()]
        require_roots(named)
        root = root._replace(paths=tuple(folder.path for folder in named))
        project = project and require_project(project)
        repository = _repository(real(named[0].path if named else project or Path.cwd()), project)
        if not is_within(Path.cwd(), [repository]):
            os.chdir(repository)
        return cls(repository, root, project)


def _repository(start: Path, project: Path | None) -> Path:
    """Return the git checkout; without one, the project's folder, else the working folder, else the records'."""
    start, here = start if start.is_dir() else start.parent, real(Path.cwd())
    if checkout := _checkout(start):
        return checkout
    if file := project or find_project():
        return _checkout(real(file.parent)) or real(file.parent)
    is_too_wide = real(Path("~").expanduser()).is_relative_to(here)
    return _checkout(here) or (here if start.is_relative_to(here) and not is_too_wide else start)


def _checkout(folder: Path) -> Path | None:
    return next((candidate for candidate in (folder, *folder.parents) if (candidate / ".git").exists()), None)


def _existing(roots: Iterable[RecordRoot]) -> list[RecordRoot]:
    return [root for root in roots if root.path.exists()]


class _KeptRecords(NamedTuple):
    """Some records in memory, and the answers that were worked out from them."""

    collection: RecordCollection
    answers: KeptReads


def _kept_records(roots: Sequence[RecordRoot], fence: Sequence[Path]) -> _KeptRecords:
    """Return the records under some roots, as they can be read within a fence."""

    def read(tree: FileTree) -> _KeptRecords:
        return _KeptRecords(replace(read_collection(roots, tree), tree=DISK), KeptReads(_ANSWERS_A_COLLECTION))

    with reading_only(*fence):
        # Roots are equal even if they exclude different files, so every field goes into the key.
        return _COLLECTIONS.get((list(map(astuple, roots)), tuple(fence)), read)


class Visit:
    """One tool call's view of the workspace, with the folders that it may read and write."""

    def __init__(self, workspace: Workspace, *, writes: bool = False) -> None:
        self._writes, self._locks = writes, ExitStack()
        self.workspace, self.repository = workspace, workspace.repository
        self.notes: tuple[Diagnostic, ...] = ()
        """The diagnostics that the matching command would print on stderr."""
        self._root_faults, self._policy_faults = Problems(), Problems()
        self.project = workspace.project
        self.roots: tuple[RecordRoot, ...] = ()
        # The search for settings goes upward, and decides where the fence stands.
        with self._root_faults.gathering():
            self.roots = find_roots(workspace.root, self.project)
        self._own_folders = (self.repository, *(real(root.path) for root in self.roots))
        self._siblings = tuple(self._sibling_roots())
        self._readable = (*self._own_folders, *self._siblings, *([real(self.project.parent)] if self.project else []))

    @contextmanager
    def fenced(self) -> Iterator[None]:
        """Keep this thread's reading within the served folders, and the project files above them."""
        searched = (folder / name for folder in self.repository.parents for name in (PROJECT_FILE, "pyproject.toml"))
        with reading_only(*self._readable, *searched), self._locks:
            yield

    def path(self, argument: str) -> Path:
        """Return an argument as a path, refusing one that leads outside the served folders."""
        if "\0" in argument or not is_within(argument, self._readable):
            remedy = f"Name a path within {', '.join(dict.fromkeys(map(str, self._readable)))}."
            raise failure(McpCode.OUTSIDE, f"{argument!r} is not served: {OUTSIDE}", None, remedy)
        return Path(argument)

    def records(self, root: str | None = None, *, missing_ok: bool = False) -> RecordCollection:
        """Read the records under `root`, or the server's own. With `missing_ok`, a missing root counts as empty."""
        return self._records(root, missing_ok).collection

    def from_records(self, root: str | None, work_out: Callable[..., _Answer], *arguments: object) -> _Answer:
        """Return `work_out(collection, *arguments)`, from memory if nothing has changed.

        The function may look at files only through the collection's tree.
        """
        collection, answers = self._records(root, missing_ok=False)
        key = work_out, arguments, self._readable
        return answers.get(key, lambda tree: work_out(replace(collection, tree=tree), *arguments))

    def from_project(self, root: str | None, work_out: Callable[..., Any], *arguments: object) -> object:
        """Return the JSON of `work_out(collection, *arguments, project)`, from memory if nothing has changed."""
        (collection, answers), project = self._records(root, missing_ok=False), find_project(self.project)

        def watched(disk: WatchedDisk) -> object:
            with disk.watching():
                return work_out(replace(collection, tree=disk), *arguments, project).as_json()

        return answers.get((work_out, arguments, project, self._readable), watched)

    def _records(self, root: str | None, missing_ok: bool) -> _KeptRecords:
        if root:
            roots = find_roots(self.workspace.root._replace(paths=(real(self.path(root)),)), self.project)
        else:
            self._root_faults.stop_on_errors()
            roots = self.roots
        if self._writes:
            # They are looked at again under the lock, which is held until the call ends, so that no edit is lost.
            self.lock(roots)
        if not missing_ok:
            require_roots(roots)
        if roots == self.roots and not self._writes:
            kept = self._own_records
        else:
            kept = _kept_records(_existing(roots), self._own_folders if roots == self.roots else self._readable)
        if missing_ok:
            kept = kept._replace(collection=replace(kept.collection, roots=roots))
        self.notes = kept.collection.diagnostics
        return kept

    def lock(self, roots: Iterable[RecordRoot]) -> None:
        """Keep other runs from changing some roots until this call ends."""
        self._locks.enter_context(locked_roots(roots))

    def load(self, include_proposed: bool = False) -> "Project":
        """Return the project, with all that earlier calls compiled if none of its files has changed."""
        from odrgen.api.compiled_project import Project

        file = require_project(self.project)

        def opened(disk: WatchedDisk) -> tuple[Project, WatchedDisk]:
            with disk.watching():
                return Project(file, include_proposed=include_proposed), disk

        project, disk = _PROJECTS.get((file, include_proposed, self._readable), opened)
        # It compiles on first use, so the rest of this call is watched too.
        self._locks.enter_context(disk.watching())
        return project

    def require_writable(self, paths: Iterable[Path]) -> None:
        """Refuse paths, or targets of links, outside the server's own folders.

        A faulty policy refuses every path, because it may hide a sibling root.
        """
        problems = Problems()
        problems.add(*self._policy_faults)
        for path in paths:
            if not all(map(self._is_ours, (real(path), real(path.parent) / path.name))):
                message = f"{shown(path)} is in a sibling root, or outside this server's own root and repository"
                remedy = "Nothing was changed. Make this edit with the command line, or with a server started there."
                problems.error(McpCode.READ_ONLY, message, Location(path), remedy)
        problems.stop_on_errors()

    def _is_ours(self, path: Path) -> bool:
        """Return whether a path may be written. The innermost folder decides: a sibling may be in the repository."""
        holders = [place for place in (*self._own_folders, *self._siblings) if path.is_relative_to(place)]
        innermost = max(holders, key=lambda place: len(place.parts), default=None)
        return innermost in self._own_folders[1:] or (innermost is not None and innermost not in self._siblings)

    @cached_property
    def _own_records(self) -> _KeptRecords:
        return _kept_records(_existing(self.roots), self._own_folders)

    def _sibling_roots(self) -> list[Path]:
        siblings: list[Path] = []
        collection = self._own_records.collection
        for root in collection.roots:
            with self._policy_faults.gathering(), reading_only(*self._own_folders):
                names = read_policy(collection, root.path).settings.sibling_roots
                siblings += [real(root.path / name) for name in names]
        return siblings
