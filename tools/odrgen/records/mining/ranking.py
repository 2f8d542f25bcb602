"""Turns the landings of a history into groups of judged chunks."""

from collections.abc import Sequence
from itertools import starmap

from odrgen.records.mining import clusters
from odrgen.records.mining.candidates import JudgedChunk, judge, skipped
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.routine import named_as_routine, ruled_out_by_reverts
from odrgen.records.mining.work import Work

LANDINGS_PER_DECISION = 7
FEWEST_ADMITTED = 10
"""So many candidates may be architectural however short the history is."""


def ranked_groups(landings: Sequence[Work], common: int) -> list[list[JudgedChunk]]:
    """Return the chunks of each candidate, strongest first. A chunk that cannot be a decision stays alone."""
    reverts = ruled_out_by_reverts(landings)
    apart = {work: reason for work in landings if (reason := reverts.get(work) or named_as_routine(work))}
    runs = clusters.chunks([work for work in landings if work not in apart], common)
    judged = sorted([*map(judge, runs), *starmap(skipped, apart.items())], key=lambda chunk: chunk.rank)
    joinable = {chunk.work: chunk for chunk in judged if not chunk.is_ruled_out}
    weighty = {work for work, chunk in joinable.items() if chunk.classification == "architectural"}
    groups = [[joinable[work] for work in group] for group in clusters.clusters(list(joinable), weighty, common)]
    groups += [[chunk] for chunk in judged if chunk.is_ruled_out]

    # Committing the records must not make room for more of them, so counting stops at the last change to code.
    of_code = [work for work in landings if any(change.kind is not FileKind.DOCS for change in work.changes)]
    on_main_line = sum(not work.first.is_nested for work in landings[: of_code[-1].position + 1]) if of_code else 0
    admitted = max(FEWEST_ADMITTED, max(on_main_line, len(of_code) // 2) // LANDINGS_PER_DECISION)
    reason = f"outranked: only the strongest {admitted} candidates of this history are architectural"
    return groups[:admitted] + [[chunk.demoted(reason) for chunk in group] for group in groups[admitted:]]
