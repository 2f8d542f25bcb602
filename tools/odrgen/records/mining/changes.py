"""Reads the file changes between commits from git, in batches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.git import Repository
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.tags.tag_pattern import TAG

LARGE_DIFF_LINES = 2000

Status: TypeAlias = Literal["added", "modified", "deleted", "renamed"]

_STATUSES: dict[str, Status] = {"A": "added", "C": "added", "D": "deleted", "R": "renamed"}
_OF_EACH = ("--stdin", "--always", "--root")
_OPTIONS = ("-r", "-M", "-l1000")
_SECTION = re.compile(rb"^(?:(?P<commit>[0-9a-f]{40,64})$|diff --git .*)", re.MULTILINE)
_HUNK = re.compile(r"@@ -[0-9,]+ \+([0-9]+)")
# Git then calls larger files binary, and does not diff them.
_BIG_FILES = "core.bigFileThreshold=2m"


class CommitRange(NamedTuple):
    """The changes from `base` to `tip`, credited to `commit`. With no base, everything at the tip is new."""

    commit: str
    tip: str
    base: str | None


@dataclass(frozen=True, slots=True)
class FileEdit:
    """The change that a commit made to one file."""

    commit: str
    status: Status
    path: str
    old_path: str | None
    patch: bytes
    """The hunks of its diff, without context lines."""
    is_binary: bool = False
    is_tagging: bool = False
    """Whether it only adds, changes or removes tags, and so counts as documentation."""

    @property
    def kind(self) -> FileKind:
        return FileKind.DOCS if self.is_tagging else kind_of(self.path)

    @property
    def is_large(self) -> bool:
        return self.patch.count(b"\n") > LARGE_DIFF_LINES

    def added_lines(self) -> Iterator[tuple[int, str]]:
        """Yield the number and text of each added line."""
        number = 0
        for line in self._lines():
            if hunk := _HUNK.match(line):
                number = int(hunk[1])
            elif line.startswith("+"):
                yield number, line[1:]
                number += 1

    def removed_lines(self) -> list[str]:
        return [line[1:] for line in self._lines() if line.startswith("-")]

    def _lines(self) -> list[str]:
        return [line.removesuffix("\r") for line in self.patch.decode("utf-8", "replace").split("\n")]


def read_changes(repository: Repository, ranges: Sequence[CommitRange]) -> list[list[FileEdit]]:
    """Return the changes of each range. Two runs of git read them all, apart from merges of unrelated histories."""
    repository = replace(repository, settings=(*repository.settings, _BIG_FILES))
    request = "".join(
        f"{commit_range.tip} {commit_range.base}\n" if commit_range.base else f"{commit_range.tip}\n"
        for commit_range in ranges
    ).encode()
    names = _names(repository.run("diff-tree", *_OF_EACH, *_OPTIONS, "--name-status", "-z", stdin=request))
    patches = _patches(repository.run("diff-tree", *_OF_EACH, *_OPTIONS, "-p", "-U0", stdin=request))
    return [
        _whole_tree(repository, commit_range)
        if not commit_range.base and commit_range.tip != commit_range.commit
        else list(_changes(commit_range, paths, hunks))
        for commit_range, paths, hunks in zip(ranges, names, patches, strict=True)
    ]


def _whole_tree(repository: Repository, commit_range: CommitRange) -> list[FileEdit]:
    """Return every file at the tip as added, for a merge of an unrelated history, which has no merge base."""
    empty = repository.run("hash-object", "-t", "tree", "--stdin").decode().strip()
    heading, trees = commit_range.tip.encode(), (*_OPTIONS, empty, commit_range.tip)
    (paths,) = _names(heading + b"\0" + repository.run("diff-tree", "--name-status", "-z", *trees))
    (hunks,) = _patches(heading + b"\n" + repository.run("diff-tree", "-p", "-U0", *trees))
    return list(_changes(commit_range, paths, hunks))


def _names(output: bytes) -> list[list[tuple[str, ...]]]:
    """Parse `--name-status -z` output into the status letter and paths of each file, for each commit."""
    commits: list[list[tuple[str, ...]]] = []
    fields = iter(output.decode("utf-8", "surrogateescape").split("\0")[:-1])
    for field in fields:
        if len(field) >= 40:
            commits.append([])
        else:
            commits[-1].append((field[0], next(fields), next(fields)) if field[0] in "RC" else (field[0], next(fields)))
    return commits


def _patches(output: bytes) -> list[list[bytes]]:
    """Split `-p` output into the patch of each file, for each commit.

    Every line of content starts with a sign, so none can be mistaken for a heading.
    """
    commits: list[list[bytes]] = []
    headings = list(_SECTION.finditer(output))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if heading["commit"]:
            commits.append([])
        else:
            commits[-1].append(output[heading.end() : following.start() if following else None])
    return commits


def _changes(commit_range: CommitRange, names: list[tuple[str, ...]], patches: list[bytes]) -> Iterator[FileEdit]:
    """Pair each file's status and paths with its patch."""
    sections = iter(patches)
    for letter, *paths in names:
        section = next(sections, b"")
        if letter == "T":  # A file that changes type is shown as removed and then added.
            section = next(sections, b"")
        header, mark, hunks = section.partition(b"\n@@")
        status, patch = _STATUSES.get(letter, "modified"), mark[1:] + hunks
        old_path = paths[0] if letter == "R" else None
        is_tagging = letter == "M" and _changes_only_tags(patch)
        yield FileEdit(
            commit_range.commit, status, paths[-1], old_path, patch, b"\nBinary files " in header, is_tagging
        )


def _changes_only_tags(patch: bytes) -> bool:
    if b"@ADR-" not in patch and b"@WA-" not in patch:
        return False
    changed = (line[1:].strip() for line in patch.decode("utf-8", "replace").split("\n") if line[:1] in ("+", "-"))
    return all(TAG.match(line) for line in changed if line)
