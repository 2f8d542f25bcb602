"""Groups the history: consecutive direct commits into chunks, and each chunk with the decision that it is about."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.work import Work

MOST_COMMITS_IN_CHUNK = 10
MOST_CHUNKS_IN_CLUSTER = 8
FARTHEST_CHUNK = 100
"""The most landings that may lie between a decision and a chunk that joins it."""

_VERSION = re.compile(r"\d+\.\d+")


def chunks(works: Sequence[Work], common: int) -> list[Work]:
    """Join each run of direct commits that share a path and a word with its first. A pull request stays alone."""
    uses = Counter(path for work in works for path in work.paths)
    busiest = max(common, MOST_COMMITS_IN_CHUNK)
    runs: list[list[Work]] = []
    for work in works:
        if (
            runs
            and _continues(runs[-1], work)
            and any(uses[path] <= busiest for path in work.paths & runs[-1][0].paths)
        ):
            runs[-1].append(work)
        else:
            runs.append([work])
    return [Work.joining(run) if len(run) > 1 else run[0] for run in runs]


def _continues(run: Sequence[Work], work: Work) -> bool:
    are_direct = run[0].first.style == work.first.style == "direct"
    is_next = work.position - run[-1].position <= MOST_COMMITS_IN_CHUNK
    return are_direct and is_next and len(run) < MOST_COMMITS_IN_CHUNK and _is_about(work.words, run[0].words)


def clusters(strongest_first: Sequence[Work], weighty: set[Work], common: int) -> list[list[Work]]:
    """Return groups of chunks, each led by its strongest.

    A chunk joins a leader, never another follower, since being related is not transitive. One of the `weighty` chunks
    could be a decision of its own, so it joins only where the two are alike, or it only builds on the leader. A word or
    path that more than `common` chunks have joins nothing, and one word alone joins only if it is very rare.
    """
    uses = Counter(feature for chunk in strongest_first for feature in (*chunk.words, *chunk.paths))
    groups: dict[Work, list[Work]] = {}
    leaders_by_word = defaultdict[str, list[Work]](list)
    rank = {chunk: index for index, chunk in enumerate(strongest_first)}

    rare = {chunk: frozenset(word for word in chunk.words if uses[word] <= common) for chunk in strongest_first}

    def follows(chunk: Work, leader: Work) -> bool:
        shared = chunk.words & leader.words
        are_alike = 3 * len(rare[chunk] & rare[leader]) >= 2 * max(len(rare[chunk]), len(rare[leader]))
        return (
            len(groups[leader]) < MOST_CHUNKS_IN_CLUSTER
            and abs(chunk.position - leader.position) <= FARTHEST_CHUNK
            and _is_about(chunk.words, leader.words)
            and (len(shared) > 1 or any(uses[word] <= MOST_CHUNKS_IN_CLUSTER for word in shared))
            and not _differ_in_version(chunk, leader)
            and (chunk not in weighty or are_alike or _builds_on(chunk, leader))
            and any(uses[path] <= common for path in chunk.paths & leader.paths)
        )

    for chunk in strongest_first:
        leaders = {leader for word in rare[chunk] for leader in leaders_by_word[word] if follows(chunk, leader)}
        if leaders:
            groups[min(leaders, key=lambda leader: (-len(chunk.words & leader.words), rank[leader]))].append(chunk)
            continue
        groups[chunk] = [chunk]
        for word in rare[chunk] if chunk in weighty else ():
            leaders_by_word[word].append(chunk)
    return list(groups.values())


def _builds_on(chunk: Work, leader: Work) -> bool:
    """Return whether a later chunk adds source only beside the leader's new files, and restructures nothing else."""
    founded, extended = (
        {
            posixpath.dirname(change.path)
            for change in work.net_changes
            if change.status == "added" and FileKind.SOURCE in change.kind
        }
        for work in (leader, chunk)
    )
    is_beside = bool(extended) and extended <= founded
    return is_beside and chunk.position > leader.position and not chunk.restructuring.is_any


def _differ_in_version(chunk: Work, leader: Work) -> bool:
    """Return whether two titles name different versions, as two upgrades of one framework do."""
    first, second = ({*_VERSION.findall(" ".join(work.headlines))} for work in (chunk, leader))
    return bool(first and second) and first.isdisjoint(second)


def _is_about(words: frozenset[str], topic: frozenset[str]) -> bool:
    """Return whether at least half of some words belong to a topic."""
    return 2 * len(words & topic) >= len(words) > 0
