"""Looks around the roots for the files that links name, so that a remedy can say where a lost one is."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from operator import eq
from pathlib import Path

from odrgen.base import unicode
from odrgen.base.diagnostics import Location, nearest, shown
from odrgen.base.files.trees import DISK
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.identity import Identity, id_in_name, leading_id, stands_for_folder, words_after_id
from odrgen.text.markup import SIZE_LIMIT, stem_of

MOST_FILES = 50_000
_PACKAGE_FOLDERS = ("node_modules", "__pycache__", "site-packages")
_SETTINGS_SUFFIXES = (".yml", ".yaml")
_LIKENESS_OF_NAMES = 0.8


class NearbyFiles:
    """The files around a collection's roots, nearest first. They are listed only when one is looked for."""

    def __init__(self, collection: RecordCollection) -> None:
        self._collection, self._tree = collection, collection.tree
        self._tops = {root.path: _top(root.path) for root in collection.roots}

    def folders_above(self, path: Path) -> list[Path]:
        """Return the folders from a file's own up to the top of its repository."""
        return [folder for folder in path.parents if any(map(folder.is_relative_to, self._tops.values()))]

    def is_in_a_root(self, path: Path) -> bool:
        """Return whether a path is under a root, or beside one that is a log."""
        roots = (root.path for root in self._collection.roots)
        return any(path.is_relative_to(root.parent if self._tree.is_file(root) else root) for root in roots)

    def named(self, name: str) -> list[Path]:
        """Return the files with a name, whatever its case. A document is also found without its suffix."""
        return self._by_name.get(unicode.casefold(name), [])

    def with_id(self, reference: str) -> Path | None:
        """Return the nearest file outside the roots that is named as the record with an id would be."""
        cited = leading_id(reference)
        for identity, path in self._outside_records if cited else ():
            # A bare number names a record only in a folder of records, and many such folders have each number.
            folders = (unicode.upper(folder.name).removesuffix("S") for folder in self.folders_above(path))
            registers = [identity.prefix] if identity.prefix else [name for name in folders if _is_register(name)]
            if cited and identity.number == cited.number and any(_agree(cited.prefix, name) for name in registers):
                return path
        return None

    def remedy(self, missing: Path, name: str, written_in: Path) -> str:
        """Return a sentence on the file that a link to a missing one probably means, or nothing."""
        if namesakes := self.named(name):
            meant = max(namesakes, key=lambda path: _shared_ending(path, missing))
            # A name as common as README.md or config.yml is the same file only if its folder's name is the same too.
            is_common = stands_for_folder(stem_of(name)) or missing.suffix in (*_SETTINGS_SUFFIXES, ".json", ".toml")
            is_rare = id_in_name(name) or (len(namesakes) == 1 and not is_common)
            if is_rare or _shared_ending(meant, missing) > 1:
                address = Path(os.path.relpath(meant, written_in.parent)).as_posix()
                folder = "the working folder" if meant.parent == Path.cwd() else shown(meant.parent)
                return f"That file is in {folder}: link to {address}. "
        _, _, beside = next(self._tree.walk(missing.parent), ("", [], []))
        by_words = {
            words_after_id(other): other for other in beside if words_after_id(other) and other != written_in.name
        }
        words = nearest(words_after_id(name), by_words, _LIKENESS_OF_NAMES)
        is_unique = words and sum(words_after_id(other) == words for other in beside) == 1
        return f"Did you mean {by_words[words]}? " if words and is_unique else ""

    def outside_pages_with(self, text: str) -> list[Location]:
        """Return where each document, or file of site settings, outside the roots first holds a text."""
        pages = (path for path in self._files if _page_name(path) or path.suffix in _SETTINGS_SUFFIXES)
        paths, wanted = [path for path in pages if not self.is_in_a_root(path)], os.fsencode(text)
        contents = zip(paths, self._tree.contents(paths, SIZE_LIMIT), strict=True)
        return [
            Location(path, content.count(b"\n", 0, content.index(wanted)) + 1)
            for path, content in contents
            if isinstance(content, bytes) and wanted in content
        ]

    @cached_property
    def _files(self) -> list[Path]:
        files: list[Path] = []
        for folder, names in self._folders():
            files += [folder / name for name in sorted(names)]
            if len(files) > MOST_FILES:
                break
        return files

    def _folders(self) -> Iterator[tuple[Path, list[str]]]:
        """Yield each folder with its files: those under the roots, then under their parents, and so on."""
        starts = [(root, *root.parents) for root in self._tops]
        outward = sorted(
            (distance, folder)
            for folders in starts
            for distance, folder in enumerate(folders)
            if folder.is_relative_to(self._tops[folders[0]])
        )
        seen: set[Path] = set()
        for _, start in outward:
            for folder, subfolders, names in self._tree.walk(start):
                is_new = Path(folder) not in seen
                subfolders[:] = sorted(name for name in subfolders if is_new and not _is_skipped(name))
                if is_new:
                    seen.add(Path(folder))
                    yield Path(folder), names

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        by_name = defaultdict(list)
        for path in self._files:
            for name in {path.name, _page_name(path) or path.name}:
                by_name[unicode.casefold(name)].append(path)
        return by_name

    @cached_property
    def _outside_records(self) -> list[tuple[Identity, Path]]:
        identities = ((id_in_name(name), path) for path in self._files if (name := _page_name(path)))
        return [(identity, path) for identity, path in identities if identity and not self.is_in_a_root(path)]


def _top(root: Path) -> Path:
    """Return the top of a root's repository. Outside git it is the working folder, or else the root's parent."""
    here = Path.cwd()
    repository = next((folder for folder in (root, *root.parents) if DISK.exists(folder / ".git")), None)
    return repository or (here if here in root.parents else root.parent)


def _is_skipped(folder_name: str) -> bool:
    return folder_name[0] == "." or folder_name in _PACKAGE_FOLDERS


def _page_name(path: Path) -> str | None:
    """Return a document's name without its suffix, or its folder's if it stands for that. Other files have none."""
    stem = stem_of(path.name)
    return None if stem == path.name else path.parent.name if stands_for_folder(stem) else stem


def _is_register(name: str) -> bool:
    return Identity(name, name).is_registered


def _agree(cited_prefix: str, register: str) -> bool:
    """Return whether an id's prefix can mean a register. A folder of decisions holds ADRs."""
    return cited_prefix in ("", register, *register.split("-")) or (cited_prefix == "ADR" and "DECISION" in register)


def _shared_ending(first: Path, second: Path) -> int:
    """Return how many last parts two paths share."""
    return sum(takewhile(bool, map(eq, reversed(first.parts), reversed(second.parts))))
