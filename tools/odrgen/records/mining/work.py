"""A piece of work: one or more landings, with the changes that they made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.commits import Commit, Landing
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.headlines import distinctive_words
from odrgen.records.mining.inventory import Restructuring

_GENERIC_FOLDERS = frozenset({"", "src", "lib", "app", "pkg", "internal", "source", "packages", "scripts", "config"})
_INCIDENTAL_KINDS = (FileKind.DOCS, FileKind.LOCK, FileKind.GENERATED)


class LandedChange(NamedTuple):
    """A landing, its place on the main line, and what it changed."""

    position: int
    landing: Landing
    changes: tuple[FileEdit, ...]
    restructuring: Restructuring


@dataclass(frozen=True, eq=False)
class Work:
    """One or more landings, oldest first."""

    parts: tuple[LandedChange, ...]

    @classmethod
    def joining(cls, works: Iterable["Work"]) -> "Work":
        """Return several pieces of work as one."""
        return cls(tuple(sorted((part for work in works for part in work.parts), key=lambda part: part.position)))

    @property
    def first(self) -> Landing:
        return self.parts[0].landing

    @property
    def position(self) -> int:
        return self.parts[0].position

    @property
    def commits(self) -> list[Commit]:
        return [commit for part in self.parts for commit in part.landing.commits]

    @property
    def changes(self) -> list[FileEdit]:
        return [change for part in self.parts for change in part.changes]

    @cached_property
    def net_changes(self) -> tuple[FileEdit, ...]:
        """The net change to each file.

        A file that was added and deleted again, or edited and reverted, has none. A file that was added and then edited
        counts as added.
        """
        net: dict[str, FileEdit] = {}
        for change in self.changes:
            earlier = net.pop(change.old_path or change.path, None)
            if earlier and earlier.status == "added" and change.status != "deleted":
                net[change.path] = replace(earlier, path=change.path)
            elif earlier and change.status == "modified":
                net[change.path] = change if earlier.is_tagging else earlier
            elif earlier and earlier.status == "deleted":
                net[change.path] = replace(change, status="modified")
            elif not earlier or earlier.status != "added":
                net[change.path] = change
        undone = _undone(self.changes) if len(self.parts) > 1 else ()
        return tuple(net[path] for path in sorted(net) if net[path].status != "modified" or path not in undone)

    @cached_property
    def restructuring(self) -> Restructuring:
        return Restructuring.net([part.restructuring for part in self.parts])

    @cached_property
    def headlines(self) -> list[str]:
        return [headline for part in self.parts for headline in part.landing.headlines]

    @cached_property
    def words(self) -> frozenset[str]:
        """The distinctive words of its headlines."""
        return frozenset().union(*map(distinctive_words, self.headlines))

    @cached_property
    def paths(self) -> frozenset[str]:
        """The files that it changes, and their folders with a trailing slash."""
        files = {
            path
            for change in self.changes
            if change.kind not in _INCIDENTAL_KINDS
            for path in (change.path, change.old_path)
            if path
        }
        folders = {path.rpartition("/")[0] for path in files} - _GENERIC_FOLDERS
        return frozenset(files | {f"{folder}/" for folder in folders})


def _undone(changes: Sequence[FileEdit]) -> set[str]:
    """Return the files in which later changes reverted every line of earlier ones."""
    by_path = defaultdict[str, list[FileEdit]](list)
    for change in changes:
        by_path[change.path].append(change)
    return {path for path, steps in by_path.items() if len(steps) > 1 and _cancel_out(steps)}


def _cancel_out(steps: Sequence[FileEdit]) -> bool:
    added = Counter(line for step in steps for _, line in step.added_lines())
    return bool(added) and added == Counter(line for step in steps for line in step.removed_lines())
