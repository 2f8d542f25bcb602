"""Landings into chunks, and chunks into clusters."""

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
_SAYS_NOTHING = frozenset(_STOP_WORDS.split())
_GENERIC_FOLDERS = frozenset({"", "src", "lib", "app", "pkg", "internal", "source", "packages", "scripts", "config"})
_BYSTANDERS = (FileKind.DOCS, FileKind.LOCK, FileKind.GENERATED)


@dataclass(frozen=True)
class Work:
    """Some landings, oldest first, each with its changes."""

    parts: tuple[tuple[Landing, tuple[FileEdit, ...]], ...]

    @classmethod
    def joining(cls, works: Iterable["Work"]) -> "Work":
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
        words = (word.lower() for headline in self.headlines for word in _WORD.findall(headline))
        stems = (word[:-1] if word.endswith("s") and len(word) > 3 else word for word in words if word != "this")
        return frozenset(stems) - _SAYS_NOTHING

    @cached_property
    def paths(self) -> frozenset[str]:
        """Its files, and their folders with a closing slash."""
        files = {
            p for change in self.changes if change.kind not in _BYSTANDERS for p in (change.path, change.old_path) if p
        }
        folders = {path.rpartition("/")[0] for path in files} - _GENERIC_FOLDERS
        return frozenset(files | {f"{folder}/" for folder in folders})


def chunks(works: Sequence[Work], common: int) -> list[Work]:
    """A pull request is a chunk. Direct commits join the one before them where they share both a path and a word."""
    uses = Counter(path for work in works for path in work.paths)
    busiest = max(common, MOST_COMMITS_IN_CHUNK)
    found: list[Work] = []
    for work in works:
        if (
            found
            and _continues(found[-1], work)
            and any(uses[path] <= busiest for path in work.paths & found[-1].paths)
        ):
            found[-1] = Work.joining([found[-1], work])
        else:
            found.append(work)
    return found


def _continues(chunk: Work, work: Work) -> bool:
    are_direct = chunk.first.style == work.first.style == "direct"
    return are_direct and len(chunk.parts) < MOST_COMMITS_IN_CHUNK and bool(chunk.words & work.words)


def clusters(found: Sequence[Work], common: int) -> list[list[Work]]:
    """Chunks join where they share both a path and a word, neither of which more than `common` chunks have."""
    uses = Counter(path for chunk in found for path in chunk.paths)
    by_word: dict[str, list[int]] = defaultdict(list)
    for index, chunk in enumerate(found):
        for word in chunk.words:
            by_word[word].append(index)
    pairs = {pair for indices in by_word.values() if len(indices) <= common for pair in combinations(indices, 2)}
    groups = {index: [index] for index in range(len(found))}
    for first, second in sorted(pairs, key=lambda pair: (pair[1] - pair[0], pair)):
        one, other = groups[first], groups[second]
        fits = one is not other and len(one) + len(other) <= MOST_CHUNKS_IN_CLUSTER
        if fits and any(uses[path] <= common for path in found[first].paths & found[second].paths):
            one += other
            groups.update(dict.fromkeys(other, one))
    return [[found[each] for each in sorted(group)] for index, group in groups.items() if index == min(group)]
