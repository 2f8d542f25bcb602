"""What changed between commits, read in batches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.git import Repository
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.tags import TAG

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
    """From `base` to `tip`, credited to `commit`. With no base, everything at the tip is new."""

    commit: str
    tip: str
    base: str | None


@dataclass(frozen=True, slots=True)
class FileEdit:
    commit: str
    status: Status
    path: str
    old_path: str | None
    patch: bytes
    """Its hunks, with no context."""
    is_binary: bool = False
    is_tagging: bool = False
    """It only adds, mends or removes tags, which are documentation."""

    @property
    def kind(self) -> FileKind:
        return FileKind.DOCS if self.is_tagging else kind_of(self.path)

    @property
    def is_large(self) -> bool:
        return self.patch.count(b"\n") > LARGE_DIFF_LINES

    def added_lines(self) -> Iterator[tuple[int, str]]:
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


def read_changes(repository: Repository, spans: Sequence[CommitRange]) -> list[list[FileEdit]]:
    """The changes of each span, by two runs of git whatever their number."""
    repository = replace(repository, settings=(*repository.settings, _BIG_FILES))
    asked = "".join(f"{span.tip} {span.base}\n" if span.base else f"{span.tip}\n" for span in spans).encode()
    names = _names(repository.run("diff-tree", *_OF_EACH, *_OPTIONS, "--name-status", "-z", stdin=asked))
    patches = _patches(repository.run("diff-tree", *_OF_EACH, *_OPTIONS, "-p", "-U0", stdin=asked))
    return [
        _whole_tree(repository, span)
        if not span.base and span.tip != span.commit
        else list(_changes(span, paths, hunks))
        for span, paths, hunks in zip(spans, names, patches, strict=True)
    ]


def _whole_tree(repository: Repository, span: CommitRange) -> list[FileEdit]:
    """An unrelated history that was merged in has no merge base, and all of it is new."""
    empty = repository.run("hash-object", "-t", "tree", "--stdin").decode().strip()
    heading, trees = span.tip.encode(), (*_OPTIONS, empty, span.tip)
    (paths,) = _names(heading + b"\0" + repository.run("diff-tree", "--name-status", "-z", *trees))
    (hunks,) = _patches(heading + b"\n" + repository.run("diff-tree", "-p", "-U0", *trees))
    return list(_changes(span, paths, hunks))


def _names(output: bytes) -> list[list[tuple[str, ...]]]:
    found: list[list[tuple[str, ...]]] = []
    fields = iter(output.decode("utf-8", "surrogateescape").split("\0")[:-1])
    for field in fields:
        if len(field) >= 40:
            found.append([])
        else:
            found[-1].append((field[0], next(fields), next(fields)) if field[0] in "RC" else (field[0], next(fields)))
    return found


def _patches(output: bytes) -> list[list[bytes]]:
    """Every line of content starts with a sign, so none can pass for a heading."""
    found: list[list[bytes]] = []
    headings = list(_SECTION.finditer(output))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if heading["commit"]:
            found.append([])
        else:
            found[-1].append(output[heading.end() : following.start() if following else None])
    return found


def _changes(span: CommitRange, names: list[tuple[str, ...]], patches: list[bytes]) -> Iterator[FileEdit]:
    sections = iter(patches)
    for letter, *paths in names:
        section = next(sections, b"")
        if letter == "T":  # A file that changes type is shown as removed and then added.
            section = next(sections, b"")
        about, mark, hunks = section.partition(b"\n@@")
        status, patch = _STATUSES.get(letter, "modified"), mark[1:] + hunks
        old_path = paths[0] if letter == "R" else None
        is_tagging = letter == "M" and _changes_only_tags(patch)
        yield FileEdit(span.commit, status, paths[-1], old_path, patch, b"\nBinary files " in about, is_tagging)


def _changes_only_tags(patch: bytes) -> bool:
    if b"@ADR-" not in patch and b"@WA-" not in patch:
        return False
    changed = (line[1:].strip() for line in patch.decode("utf-8", "replace").split("\n") if line[:1] in ("+", "-"))
    return all(TAG.match(line) for line in changed if line)
