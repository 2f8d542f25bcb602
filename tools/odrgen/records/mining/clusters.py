"""Groups the history into pieces of work: consecutive landings into chunks, and related chunks into clusters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.commits import Commit, Landing
from odrgen.records.mining.file_kinds import FileKind

MOST_COMMITS_IN_CHUNK = 10
MOST_CHUNKS_IN_CLUSTER = 8

_WORD = re.compile(r"[^\W\d_][^\W_]{2,}")
_STOP_WORDS = """
add added adding adopt adopted after all also and are before better branch bug build bump but change changed chore
clean cleanup code commit create created doc feat feature file final finish first fix fixe fixed fixing for format
from handle implement implemented improve improved initial into introduce introduced lint main make master merge
migrate minor misc more move moved new not now old only out over part pull refactor remove removed rename replace
replaced request review set small some start step stuff style support switch switched test that the this tweak typo
update updated use used using via when wip with work
"""
_STOP_WORD_SET = frozenset(_STOP_WORDS.split())
_GENERIC_FOLDERS = frozenset({"", "src", "lib", "app", "pkg", "internal", "source", "packages", "scripts", "config"})
_INCIDENTAL_KINDS = (FileKind.DOCS, FileKind.LOCK, FileKind.GENERATED)


@dataclass(frozen=True)
class Work:
    """One or more landings, oldest first, each with its changes."""

    parts: tuple[tuple[Landing, tuple[FileEdit, ...]], ...]

    @classmethod
    def joining(cls, works: Iterable["Work"]) -> "Work":
        """Return several pieces of work as one."""
        return cls(tuple(part for work in works for part in work.parts))

    @property
    def first(self) -> Landing:
        return self.parts[0][0]

    @property
    def commits(self) -> list[Commit]:
        return [commit for landing, _ in self.parts for commit in landing.commits]

    @property
    def changes(self) -> list[FileEdit]:
        return [change for _, changes in self.parts for change in changes]

    @property
    def headlines(self) -> list[str]:
        return [headline for landing, _ in self.parts for headline in landing.headlines]

    @cached_property
    def words(self) -> frozenset[str]:
        """The distinctive words of its headlines, in lower case and without a plural `s`."""
        words = (word.lower() for headline in self.headlines for word in _WORD.findall(headline))
        stems = (word[:-1] if word.endswith("s") and len(word) > 3 else word for word in words if word != "this")
        return frozenset(stems) - _STOP_WORD_SET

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


def chunks(works: Sequence[Work], common: int) -> list[Work]:
    """Join consecutive direct commits that share both a path and a word. Each pull request is its own chunk."""
    uses = Counter(path for work in works for path in work.paths)
    busiest = max(common, MOST_COMMITS_IN_CHUNK)
    joined: list[Work] = []
    for work in works:
        if (
            joined
            and _continues(joined[-1], work)
            and any(uses[path] <= busiest for path in work.paths & joined[-1].paths)
        ):
            joined[-1] = Work.joining([joined[-1], work])
        else:
            joined.append(work)
    return joined


def _continues(chunk: Work, work: Work) -> bool:
    are_direct = chunk.first.style == work.first.style == "direct"
    return are_direct and len(chunk.parts) < MOST_COMMITS_IN_CHUNK and bool(chunk.words & work.words)


def clusters(works: Sequence[Work], common: int) -> list[list[Work]]:
    """Group chunks that share both a path and a word, ignoring any that more than `common` chunks have."""
    uses = Counter(path for chunk in works for path in chunk.paths)
    by_word: dict[str, list[int]] = defaultdict(list)
    for index, chunk in enumerate(works):
        for word in chunk.words:
            by_word[word].append(index)
    pairs = {pair for indices in by_word.values() if len(indices) <= common for pair in combinations(indices, 2)}
    groups = {index: [index] for index in range(len(works))}
    for first, second in sorted(pairs, key=lambda pair: (pair[1] - pair[0], pair)):
        one, other = groups[first], groups[second]
        fits = one is not other and len(one) + len(other) <= MOST_CHUNKS_IN_CLUSTER
        if fits and any(uses[path] <= common for path in works[first].paths & works[second].paths):
            one += other
            groups.update(dict.fromkeys(other, one))
    return [[works[member] for member in sorted(group)] for index, group in groups.items() if index == min(group)]
