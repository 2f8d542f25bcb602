"""Finds the later work that took out what a decision brought in, so that a record does not pass it off as standing."""

from collections.abc import Sequence

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.commits import Landing
from odrgen.records.mining.headlines import distinctive_words, is_named_by, naming_words


def later_removals(candidate: Candidate, mined: Sequence[Candidate]) -> dict[str, Landing]:
    """Return each new dependency or module that a candidate's title names and that later went for good, with where.

    The later work must name it too, or bring back what the candidate gave up. Else it may only have moved.
    """
    structure, topic = candidate.work.restructuring, distinctive_words(candidate.title)
    named = {
        name: words for name in structure.came if is_named_by(words := naming_words(name.rpartition("/")[2]), topic)
    }
    later = (part for each in mined for part in each.work.parts if part.position > candidate.work.parts[-1].position)
    removals: dict[str, Landing] = {}
    for _, landing, _, after in sorted(later if named else (), key=lambda part: part.position):
        is_way_back = not set(structure.went).isdisjoint(after.came)
        for name, words in named.items():
            if name in after.came:
                removals.pop(name, None)
            elif name in after.went and not (name in after.gone_modules and after.new_modules):
                is_meant = is_way_back or is_named_by(words, distinctive_words(" ".join(landing.headlines)))
                removals |= {name: landing} if is_meant else {}
    return removals
