"""Follows a repository's source folders and dependencies through its history, to tell which came and which went."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from odrgen.base.git import Repository
from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.dependencies import dependency_lines, names_dependencies, normalised_name
from odrgen.records.mining.evidence.evidence_comments import Citation
from odrgen.records.mining.file_kinds import FileKind, kind_of

_FEWEST_FILES_IN_MODULE = 3


class Restructuring(NamedTuple):
    """The modules and dependencies that some work brought into the repository, or took out of it."""

    new_modules: tuple[str, ...] = ()
    gone_modules: tuple[str, ...] = ()
    adopted: tuple[tuple[str, Citation], ...] = ()
    """The dependencies that no manifest had before, each with the line that added it."""
    dropped: tuple[tuple[str, Citation], ...] = ()
    """The dependencies that no manifest has afterwards, each with the line that was removed."""
    source_files: int = 0
    """The number of source files that the repository had before."""
    schema_files: int = 0
    """The number of schemas and migrations that it had until then."""

    @classmethod
    def net(cls, steps: Sequence["Restructuring"]) -> "Restructuring":
        """Return what several steps did together, without what came and went again."""
        new, gone = {m for step in steps for m in step.new_modules}, {m for step in steps for m in step.gone_modules}
        adopted = dict(pair for step in steps for pair in step.adopted)
        dropped = dict(pair for step in steps for pair in step.dropped)
        return cls(
            tuple(sorted(new - gone)),
            tuple(sorted(gone - new)),
            tuple(pair for pair in adopted.items() if pair[0] not in dropped),
            tuple(pair for pair in dropped.items() if pair[0] not in adopted),
            steps[0].source_files,
            steps[0].schema_files,
        )

    @property
    def came(self) -> list[str]:
        """The names of the new dependencies and modules."""
        return [*dict(self.adopted), *self.new_modules]

    @property
    def went(self) -> list[str]:
        """The names of the dependencies and modules that are gone."""
        return [*dict(self.dropped), *self.gone_modules]

    @property
    def is_any(self) -> bool:
        return any((self.new_modules, self.gone_modules, self.adopted, self.dropped))

    def among(self, changes: Sequence[FileEdit]) -> "Restructuring":
        """Return the part that some of a landing's changes did, as when one module is mined."""
        if not self.is_any:
            return self
        paths = [path for change in changes for path in (change.path, change.old_path or "")]
        folders = {folder for path in paths for folder in _folders_of(path)}
        manifests = b"".join(change.patch for change in changes if names_dependencies(change.path))
        new, gone = (tuple(filter(folders.__contains__, modules)) for modules in (self.new_modules, self.gone_modules))
        adopted, dropped = (
            tuple(pair for pair in pairs if pair[0].encode() in manifests) for pairs in (self.adopted, self.dropped)
        )
        return self._replace(new_modules=new, gone_modules=gone, adopted=adopted, dropped=dropped)


class Inventory:
    """The number of source files under each folder, and of manifest lines that name each dependency."""

    def __init__(self, paths: Collection[str], manifests: Mapping[str, bytes]) -> None:
        """Start from the paths of all files, and the contents of the manifests among them."""
        self._sources = Counter(folder for path in paths if _is_source(path) for folder in _folders_of(path))
        self._schemas = {path for path in paths if FileKind.SCHEMA in kind_of(path)}
        self._dependencies = Counter[str]()
        self._packages = set[str]()
        as_added = {path: b"+" + content.replace(b"\n", b"\n+") for path, content in manifests.items()}
        self._apply_to_dependencies([FileEdit("", "added", path, None, patch) for path, patch in as_added.items()])

    @classmethod
    def at(cls, repository: Repository, commit: str | None) -> "Inventory":
        """Return the inventory of a commit, or an empty one."""
        files = repository.files(commit) if commit else {}
        blobs = {path: blob for path, blob in files.items() if names_dependencies(path)}
        sizes = repository.sizes(list(blobs.values()))
        held = {path: blob for (path, blob), size in zip(blobs.items(), sizes, strict=True) if size}
        return cls(files, dict(zip(held, repository.contents(list(held.values())), strict=True)))

    def apply(self, changes: Sequence[FileEdit]) -> Restructuring:
        """Move on by one landing, and return what it restructured."""
        sizes = self._sources[""], len(self._schemas)
        self._schemas.update(change.path for change in changes if FileKind.SCHEMA in change.kind)
        return Restructuring(*self._apply_to_folders(changes), *self._apply_to_dependencies(changes), *sizes)

    def _apply_to_folders(self, changes: Sequence[FileEdit]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        came, went = Counter[str](), Counter[str]()
        for change in changes:
            if change.status in ("added", "renamed") and _is_source(change.path):
                came.update(_folders_of(change.path))
            if change.status in ("deleted", "renamed") and _is_source(old_path := change.old_path or change.path):
                went.update(_folders_of(old_path))
        new = {folder for folder in came if self._sources[folder] <= 0 and came[folder] >= _FEWEST_FILES_IN_MODULE}
        self._sources.update(came)
        self._sources.subtract(went)
        gone = {folder for folder in went if self._sources[folder] <= 0 and went[folder] >= _FEWEST_FILES_IN_MODULE}
        return _outermost(new - {""}), _outermost(gone - {""})

    def _apply_to_dependencies(
        self, changes: Sequence[FileEdit]
    ) -> tuple[tuple[tuple[str, Citation], ...], tuple[tuple[str, Citation], ...]]:
        manifests = [change for change in changes if names_dependencies(change.path) and change.kind != FileKind.LOCK]
        self._packages.update(
            normalised_name(posixpath.dirname(change.path).rpartition("/")[2])
            for change in manifests
            if FileKind.MANIFEST in change.kind
        )
        added = [pair for change in manifests for pair in dependency_lines(change, "added")]
        removed = [pair for change in manifests for pair in dependency_lines(change, "removed")]
        added_names, removed_names = ([normalised_name(name) for name, _ in pairs] for pairs in (added, removed))
        new = {name for name in added_names if self._dependencies[name] <= 0}.difference(removed_names)
        self._dependencies.update(added_names)
        self._dependencies.subtract(removed_names)
        gone = {name for name in removed_names if self._dependencies[name] <= 0}.difference(added_names)
        return self._of_others(added, new), self._of_others(removed, gone)

    def _of_others(self, lines: list[tuple[str, Citation]], names: set[str]) -> tuple[tuple[str, Citation], ...]:
        """Return a line for each of the named dependencies that is not one of the repository's own packages."""
        outside = {name for name in names if not self._is_own_package(name)}
        return tuple({name: citation for name, citation in lines if normalised_name(name) in outside}.items())

    def _is_own_package(self, name: str) -> bool:
        return name.endswith("-parent") or any(
            package and (name == package or name.endswith((f"-{package}", f"/{package}"))) for package in self._packages
        )


def _is_source(path: str) -> bool:
    return FileKind.SOURCE in kind_of(path)


def _folders_of(path: str) -> Iterator[str]:
    """Yield each folder that holds a path, out to the top, which is the empty string."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def _outermost(folders: set[str]) -> tuple[str, ...]:
    return tuple(sorted(folder for folder in folders if folders.isdisjoint(_folders_of(folder))))
