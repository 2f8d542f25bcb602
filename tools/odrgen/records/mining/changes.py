"""Reads the file changes between commits from git, in batches, and describes them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.codes.record_codes import MiningCode
from odrgen.base.diagnostics import OdrgenError, counted, failure
from odrgen.base.git import Repository
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.tags.tag_pattern import TAG

LARGE_DIFF_LINES = 2000
MOST_LACKING_FILES = 200

Status: TypeAlias = Literal["added", "modified", "deleted", "renamed"]

_STATUSES: dict[str, Status] = {"A": "added", "C": "added", "D": "deleted", "R": "renamed"}
_OF_EACH = ("--stdin", "--always", "--root")
_OPTIONS = ("-r", "-M", "-l1000")
_SECTION = re.compile(rb"^(?:(?P<commit>[0-9a-f]{40,64})$|diff --git .*)", re.MULTILINE)
_HUNK = re.compile(r"@@ -[0-9,]+ \+([0-9]+)")
# Git then calls larger files binary, and does not diff them.
_BIG_FILES = "core.bigFileThreshold=2m"
_FEW_NAMES = 3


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
    is_lacking: bool = False
    """Whether the clone lacks the file's content, so that there is no patch."""

    @property
    def kind(self) -> FileKind:
        kind = FileKind.DOCS if self.is_tagging else kind_of(self.path)
        # A compiled list of requirements says by way of what each one came.
        is_compiled = self.path.endswith(".txt") and FileKind.MANIFEST in kind and b"# via" in self.patch
        return FileKind.LOCK if is_compiled else kind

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
    try:
        return _read(repository, ranges, request)
    except OdrgenError:
        if not (lacking := _lacking_paths(repository, ranges, request)):
            raise
    if len(lacking) > MOST_LACKING_FILES:
        message = f"this clone lacks the content of over {MOST_LACKING_FILES} of the files that its history changes"
        raise failure(MiningCode.LACKING_FILES, message, None, "Clone it again without --filter.")
    names = _names(repository.run("diff-tree", *_OF_EACH, "-r", "--name-status", "-z", stdin=request))
    return [
        changes
        + [
            FileEdit(commit_range.commit, _STATUSES.get(letter, "modified"), path, None, b"", is_lacking=True)
            for letter, path in entries
            if path in lacking
        ]
        for commit_range, changes, entries in zip(
            ranges, _read(repository.without(lacking), ranges, request), names, strict=True
        )
    ]


def _lacking_paths(repository: Repository, ranges: Sequence[CommitRange], request: bytes) -> list[str]:
    """Return the changed files of which a partial clone lacks some version."""
    commits = "".join(f"{commit}\n" for each in ranges for commit in (each.tip, each.base) if commit).encode()
    objects = repository.run(
        "rev-list", "--objects", "--missing=print", "--no-walk", "--quiet", "--stdin", stdin=commits
    )
    absent = {line[1:] for line in objects.decode().split()}
    fields = repository.fields("diff-tree", "--stdin", "--root", "--no-commit-id", "-r", "--raw", "-z", stdin=request)
    entries = zip(fields[::2], fields[1::2], strict=True)
    return sorted({path for about, path in entries if not absent.isdisjoint(about.split())})


def _read(repository: Repository, ranges: Sequence[CommitRange], request: bytes) -> list[list[FileEdit]]:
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


def by_weight(changes: Iterable[FileEdit]) -> list[FileEdit]:
    """Return changes with those that say most first: code before tests and docs, new and deleted before edited."""
    incidental = FileKind.TEST | FileKind.DOCS | FileKind.LOCK | FileKind.GENERATED
    central = FileKind.SOURCE | FileKind.SHIM | FileKind.SCHEMA | FileKind.INFRASTRUCTURE
    return sorted(
        changes,
        key=lambda change: (
            bool(change.kind & incidental),
            not change.kind & central,
            change.status not in ("added", "deleted"),
            -len(change.patch),
        ),
    )


def summary(changes: Sequence[FileEdit]) -> str:
    """Return a one-line description of some changes."""
    verbs = {"added": "adds", "deleted": "deletes", "renamed": "renames", "modified": "changes"}
    by_status = ((verb, [change for change in changes if change.status == status]) for status, verb in verbs.items())
    parts = [f"{verb} {abridged(list(map(_described_path, matching)))}" for verb, matching in by_status if matching]
    oddities = (
        ("binary file", [change for change in changes if change.is_binary]),
        ("very large diff", [change for change in changes if change.is_large]),
    )
    parts += [counted(len(matching), label) for label, matching in oddities if matching]
    return "; ".join(parts) or "changes nothing"


def _described_path(change: FileEdit) -> str:
    return f"{change.old_path} to {change.path}" if change.old_path else change.path


def abridged(names: Sequence[str]) -> str:
    """Return the first few names, and a count of the others."""
    more = len(names) - _FEW_NAMES
    return ", ".join(names[:_FEW_NAMES]) + (f" and {more} more" if more > 0 else "")
