"""The directory tree of the code that records govern, and the names of its files."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.file_codes import GitCode
from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import OdrgenError, failure, shown
from odrgen.base.git import Repository
from odrgen.project.discovery import find_project
from odrgen.records.graph.collection import RecordCollection

_NOT_CODE = frozenset({".git", ".hg", ".svn", ".venv", "__pycache__", "node_modules"})


@dataclass(frozen=True, slots=True)
class CodeTree:
    """A repository's working tree or a plain folder. Files are named by their POSIX paths from `top`."""

    top: Path
    repository: Repository | None
    project: Path | None = None

    @classmethod
    def of(cls, collection: RecordCollection, project: Path | None = None) -> "CodeTree":
        """Return the tree of the records' repository, or outside git of the project's folder or the working folder."""
        file, root = find_project(project), collection.roots[0].path
        home = file.parent if file else Path.cwd()
        repository = _repository(root if root.is_dir() else root.parent) or _repository(home)
        return cls(repository.root if repository else home.resolve(), repository, file)

    def git(self) -> Repository:
        """Return the repository, or raise if there is none."""
        return self.repository or Repository.containing(self.top)

    def inside(self, path: Path) -> str | None:
        """Return a path's name in the tree, or None if it is outside. A final symbolic link is not followed."""
        real = Path(os.path.realpath(path if path.name in ("", "..") else path.parent))
        real = real if path.name in ("", "..") else real / path.name
        return real.relative_to(self.top).as_posix() if real.is_relative_to(self.top) else None

    def name(self, file: str | Path) -> str:
        """Return the name in the tree of a path that the user gave, or raise if it is outside.

        The path need not exist. It is relative to the working folder if that is in the tree, and else to the top.
        """
        here = Path.cwd().resolve()
        path = (here if here.is_relative_to(self.top) else self.top) / file
        if "\0" not in str(file) and (name := self.inside(path) or self.inside(here / file)):
            return name
        message = f"{str(file)!r} is not a path inside {self.top.as_posix()}"
        raise failure(OversightCode.OUTSIDE, message, None, "Name a file in the repository that holds the records.")

    def shown(self, name: str) -> str:
        """Return a name in the tree as a path to show to the user."""
        return shown(self.top / name)

    def files(self) -> list[str]:
        """Return every file that exists and that git does not ignore, sorted."""
        if self.repository:
            names = set(self.repository.fields("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
        else:
            names = set()
            for folder, folders, files in os.walk(self.top):
                folders[:] = set(folders) - _NOT_CODE
                names.update(Path(folder, file).relative_to(self.top).as_posix() for file in files)
        return sorted(filter(self.holds, names))

    def holds(self, name: str) -> bool:
        """Return whether a name is that of a regular file or a symbolic link."""
        try:
            return stat.S_IFMT((self.top / name).lstat().st_mode) in (stat.S_IFREG, stat.S_IFLNK)
        except (OSError, ValueError):
            return False


def _repository(folder: Path) -> Repository | None:
    try:
        return Repository.containing(folder)
    except OdrgenError as error:
        if error.diagnostics[0].code in (GitCode.NO_REPOSITORY, GitCode.MISSING):
            return None
        raise
