"""Applies a user's choices to the candidates: which to split, merge, retitle and write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from odrgen.base.codes.record_codes import MiningCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.records.edits.propose import TITLE_LIMIT
from odrgen.records.mining.candidates import Candidate, judge
from odrgen.records.mining.history_text import one_line
from odrgen.records.mining.work import Work

SHORTEST_ID = 4


@dataclass(frozen=True, slots=True)
class CandidateChoices:
    """A user's choices. Each names a candidate by its id, or by the start of the hash of any of its commits."""

    split: Sequence[str] = ()
    merge: Sequence[Sequence[str]] = ()
    titles: Mapping[str, str] = field(default_factory=dict)
    only: Sequence[str] = ()
    skip: Sequence[str] = ()

    def reshaped(self, candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
        """Return the candidates split, then merged, then retitled, best first."""
        shaped = list(candidates)
        for whole in dict.fromkeys(find_candidate(shaped, name) for name in self.split):
            shaped.remove(whole)
            shaped += _parts_of(whole)
        for names in self.merge:
            parts = list(dict.fromkeys(find_candidate(shaped, name) for name in names))
            if len(parts) < 2:
                raise _refused(f"{', '.join(names)} is one candidate", "To merge, name two or more, with commas.")
            shaped = [candidate for candidate in shaped if candidate not in parts]
            chunks = tuple(chunk for part in parts for chunk in part.chunks)
            shaped.append(Candidate(chunks, parts[0].module, is_requested=True))
        for name, title in self.titles.items():
            candidate = find_candidate(shaped, name)
            shaped[shaped.index(candidate)] = retitled(candidate, title)
        return tuple(sorted(shaped, key=Candidate.rank))

    def offered(self, candidates: Sequence[Candidate], *, borderline: bool = False) -> list[Candidate]:
        """Return the candidates to write: those named by `only`, or else all that are worth recording."""
        only, skipped = ({find_candidate(candidates, name) for name in names} for names in (self.only, self.skip))
        worthy = (
            candidate
            for candidate in candidates
            if candidate.is_worth_recording or (borderline and candidate.classification == "borderline")
        )
        return [c for c in (filter(only.__contains__, candidates) if only else worthy) if c not in skipped]


def find_candidate(candidates: Sequence[Candidate], name: str) -> Candidate:
    """Return the candidate that holds the commit whose hash starts with `name`. Raise if there is none or several."""
    start = name.strip().lower()
    found = [each for each in candidates if any(commit.sha.startswith(start) for commit in each.work.commits)]
    if len(start) < SHORTEST_ID or len(found) > 1:
        raise _refused(f"{name!r} is too short to name one candidate", "Give the whole id, as mining lists it.")
    if not found:
        remedy = "Mine with the same scope as when the id was listed. A commit that a record cites is no candidate."
        raise _refused(f"there is no candidate {name!r}", remedy)
    return found[0]


def retitled(candidate: Candidate, title: str) -> Candidate:
    """Return a candidate under a user's own title."""
    if not 0 < len(one_line(title)) <= TITLE_LIMIT:
        raise _refused(f"a title has 1 to {TITLE_LIMIT} characters", "Say in a few words what was decided.")
    return replace(candidate, given_title=one_line(title), is_requested=True)


def _parts_of(whole: Candidate) -> list[Candidate]:
    if len(whole.work.parts) < 2:
        remedy = "Only a candidate of several pull requests or direct commits can be split."
        raise _refused(f"the candidate {whole.id} landed as one change", remedy)
    return [replace(whole, chunks=(judge(Work((part,))),)) for part in whole.work.parts]


def _refused(message: str, remedy: str) -> OdrgenError:
    return failure(MiningCode.CHOICE, message, None, remedy)
