"""Measures how much of the code the records govern."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, did_you_mean, failure, shown
from odrgen.base.git import Repository
from odrgen.base.globs import matches
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import claims_of, code_paths_location
from odrgen.records.graph.collection import RecordCollection

CHURN_DAYS = 90
_DAY = 24 * 60 * 60
_FEWEST_CHANGES, _MOST_HOTSPOTS = 2, 20


class Share(NamedTuple):
    """The number of files in a folder, and how many of them a record governs."""

    folder: str
    files: int
    governed: int

    def as_json(self) -> dict[str, object]:
        return {**self._asdict(), "share": round(self.governed / self.files, 4) if self.files else None}


class Hotspot(NamedTuple):
    """A file that changes often and that no record governs."""

    file: str
    commits: int


class StaleGlob(NamedTuple):
    """A glob in a record's `code_paths` that matches no file."""

    record: str
    pattern: str
    location: Location


@dataclass(frozen=True, slots=True)
class Coverage:
    """The governed share of the code, with its hotspots and the stale globs."""

    total: Share
    folders: tuple[Share, ...]
    """The share of each folder, counting the files at any depth below it."""
    churn_days: int
    hotspots: tuple[Hotspot, ...] | None
    """The most changed files that no record governs, or None outside git."""
    stale: tuple[StaleGlob, ...]
    within: tuple[str, ...] = ()
    """The folders that the shares and hotspots are limited to, if any."""

    def as_json(self) -> dict[str, object]:
        return {
            **{key: value for key, value in self.total.as_json().items() if key != "folder"},
            "folders": [share.as_json() for share in self.folders],
            "within": list(self.within),
            "churn_days": self.churn_days,
            "hotspots": None if self.hotspots is None else [hotspot._asdict() for hotspot in self.hotspots],
            "stale_globs": [
                {"record": record, "pattern": pattern, "file": shown(location.path), "line": location.line}
                for record, pattern, location in self.stale
            ],
        }


def coverage(
    collection: RecordCollection,
    churn_days: int = CHURN_DAYS,
    *,
    folders: Sequence[str | Path] = (),
    code_tree: CodeTree | None = None,
) -> Coverage:
    """Return the coverage of the code, or of some folders. Hotspots are counted over the last `churn_days` days."""
    code_tree = code_tree or CodeTree.of(collection)
    claims, files = claims_of(collection), code_tree.files()
    governed, matching_globs = set[str](), set[str]()
    for glob in {glob for claim in claims for glob in claim.globs}:
        if matched := [file for file in files if matches(glob, file)]:
            governed.update(matched)
            matching_globs.add(glob)
    code = set(files) - {code_tree.inside(record.location.path) for record in collection.records}
    if within := _checked_folders(folders, files, code_tree):
        code = {file for file in code if any(_is_under(file, folder) for folder in within)}
    file_counts = Counter(
        folder
        for file in code
        for folder in _folders_above(file)
        if not within or any(_is_under(folder, top) for top in within)
    )
    governed_counts = Counter(folder for file in code & governed for folder in _folders_above(file))
    stale = (
        StaleGlob(record.id, glob, code_paths_location(record))
        for record, globs in claims
        for glob in globs
        if glob not in matching_globs
    )
    return Coverage(
        Share(".", len(code), len(code & governed)),
        tuple(
            Share(folder, file_counts[folder], governed_counts[folder])
            for folder in sorted(file_counts, key=lambda path: path.split("/"))
        ),
        churn_days,
        _hotspots(code_tree.repository, churn_days, code - governed) if code_tree.repository else None,
        tuple(stale),
        within,
    )


def _checked_folders(given: Sequence[str | Path], files: Sequence[str], code_tree: CodeTree) -> tuple[str, ...]:
    """Return the names of some folders in the tree, or none if one is its top. Raise if one holds no file."""
    names = tuple(dict.fromkeys(map(code_tree.name, given)))
    known = {folder for file in (files if names else ()) for folder in _folders_above(file)}
    for name in names:
        if name != "." and name not in known:
            remedy = f"{did_you_mean(name, sorted(known))}Name a folder with files that git does not ignore."
            raise failure(OversightCode.OUTSIDE, f"{name} is not a folder of the code", None, remedy)
    return () if "." in names else names


def _is_under(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


def _folders_above(file: str) -> Iterator[str]:
    while file := posixpath.dirname(file):
        yield file


def _hotspots(repository: Repository, days: int, files: set[str]) -> tuple[Hotspot, ...]:
    """Return the most changed of `files`. The days end at the newest commit, so the result ignores the clock."""
    dated = [
        line.split()
        for line in repository.run("rev-list", "--timestamp", "--ignore-missing", "HEAD", "--").splitlines()
    ]
    since = max((int(date) for date, _ in dated), default=0) - days * _DAY
    recent = b"".join(commit + b"\n" for date, commit in dated if int(date) >= since)
    options = ("--stdin", "--root", "-r", "-z", "--name-only", "--no-commit-id", "--no-renames")
    changes = Counter(repository.fields("diff-tree", *options, stdin=recent))
    busy = [Hotspot(file, count) for file, count in changes.items() if file in files and count >= _FEWEST_CHANGES]
    return tuple(sorted(busy, key=lambda hotspot: (-hotspot.commits, hotspot.file))[:_MOST_HOTSPOTS])
