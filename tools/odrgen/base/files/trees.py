"""Trees of files to read: the disk, or a repository as its index or one of its commits holds it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files.read import SIZE_LIMIT, read_bytes, too_large, unreadable

if TYPE_CHECKING:
    from odrgen.base.git import Repository

Walk: TypeAlias = Iterator[tuple[str, list[str], list[str]]]


class FileTree:
    """The files on disk."""

    is_on_disk = True

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113  (Path's methods raise for a name that is too long)

    def exists(self, path: Path) -> bool:
        return os.path.exists(path)  # noqa: PTH110

    def walk(self, folder: Path, on_error: Callable[[OSError], None] | None = None) -> Walk:
        """Yield what `os.walk` does."""
        return os.walk(folder, onerror=on_error)

    def contents(self, paths: Sequence[Path], limit: int = SIZE_LIMIT) -> Iterator[bytes | OdrgenError]:
        """Yield each file's content, or the error that reading it gave."""
        for path in paths:
            try:
                yield read_bytes(path, None, limit)
            except OdrgenError as error:
                yield error

    def content(self, path: Path) -> bytes:
        """Return one file's content, or raise."""
        (content,) = self.contents([path])
        if isinstance(content, OdrgenError):
            raise content
        return content


DISK = FileTree()


class GitTree(FileTree):
    """A repository's files as git holds them, under their paths in the working tree.

    What git does not hold, outside the repository or in a submodule, is read from disk.
    """

    is_on_disk = False

    def __init__(self, repository: "Repository", hashes: Mapping[str, str | None]) -> None:
        self._repository = repository
        self._hashes = {name: blob for name, blob in hashes.items() if blob}
        self._listings: dict[str, tuple[set[str], list[str]]] = defaultdict(lambda: (set(), []))
        for name in self._hashes:
            folder, _, last = name.rpartition("/")
            self._listings[folder][1].append(last)
            while folder:
                folder, _, last = folder.rpartition("/")
                if last in self._listings[folder][0]:
                    break
                self._listings[folder][0].add(last)

    @classmethod
    def staged(cls, repository: "Repository") -> "GitTree":
        """Return the files as the next commit will hold them."""
        return cls(repository, repository.committing().staged_files())

    @classmethod
    def at(cls, repository: "Repository", revision: str) -> "GitTree":
        """Return the files as a revision holds them."""
        return cls(repository, repository.files(repository.commit(revision)))

    def _name(self, path: Path) -> str | None:
        """Return a path's name in the repository, or None if it is read from disk."""
        real, top = Path(os.path.realpath(path)), self._repository.root
        if not real.is_relative_to(top):
            return None
        name = "/".join(real.relative_to(top).parts)
        if name in self._hashes or name in self._listings:
            return name
        inner_folders = (folder for folder in (real, *real.parents) if top in folder.parents)
        return None if any(DISK.exists(folder / ".git") for folder in inner_folders) else name

    def is_file(self, path: Path) -> bool:
        name = self._name(path)
        return DISK.is_file(path) if name is None else name in self._hashes

    def exists(self, path: Path) -> bool:
        name = self._name(path)
        return DISK.exists(path) if name is None else name in self._hashes or name in self._listings

    def walk(self, folder: Path, on_error: Callable[[OSError], None] | None = None) -> Walk:
        if (name := self._name(folder)) is None:
            yield from DISK.walk(folder, on_error)
        elif name in self._listings:
            subfolders, files = map(sorted, self._listings[name])
            yield str(folder), subfolders, files
            for subfolder in subfolders:
                yield from self.walk(folder / subfolder, on_error)

    def contents(self, paths: Sequence[Path], limit: int = SIZE_LIMIT) -> Iterator[bytes | OdrgenError]:
        names = [self._name(path) for path in paths]
        hashes = [self._hashes[name] for name in names if name in self._hashes]
        sizes = self._repository.sizes(hashes) if hashes else []
        small = [blob for blob, size in zip(hashes, sizes, strict=True) if size <= limit]
        contents = dict(zip(small, self._repository.contents(small) if small else [], strict=True))
        for path, name in zip(paths, names, strict=True):
            if name is None:
                yield from DISK.contents([path], limit)
            elif name not in self._hashes:
                yield unreadable(path, FileNotFoundError())
            else:
                yield contents[blob] if (blob := self._hashes[name]) in contents else too_large(path, limit)
