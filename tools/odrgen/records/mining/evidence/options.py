"""Finds the options that a candidate's history shows were chosen or given up. Each names a real thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import PurePosixPath
from typing import NamedTuple

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dependencies import is_auxiliary
from odrgen.records.mining.evidence.evidence_comments import Citation
from odrgen.records.mining.evidence.message_prose import body_sentences
from odrgen.records.mining.evidence.messages import Choice, choice_in
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.headlines import distinctive_words, is_named_by, naming_words, trimmed

_MOST_DELETED = 2
_MOST_ON_A_SIDE = 4
_PROPER_NAME = re.compile(r"[A-Z]|\w[_./]\w|[a-z]\d")
_CLASS_NAME = re.compile(r"[a-z]{2}[A-Z][a-z]{2}")
_FRAGMENT = re.compile(
    r"(?:(?:[a-z]+(?:al|ic|ive|ent|it|ect|ate|ous|ed)ly|ones?|own|all|each|every|any|some|just|only|both|not?|more|less"
    r"|being|having|doing|using|here|there|those|these|its|their|(?:an)?other|same|latter|former)\b|[a-z]+ing \w)"
)
_NAME_PART = re.compile(r"[a-z][a-z0-9]{2,}")
_GIVES_UP = re.compile(r"\b(?:replac|remov|drop|delet|retir|migrat|switch|mov|rewr)\w*", re.IGNORECASE)


class Option(NamedTuple):
    """An option, with whether it was chosen and the evidence for it."""

    name: str
    is_chosen: bool
    citations: tuple[Citation, ...]


def find_options(candidate: Candidate) -> list[Option]:
    """Return a candidate's options, the chosen ones first. If nothing was given up, there are none.

    They come from the first of these that shows something given up: the messages, the dependencies, the deleted files.
    """
    restructuring = candidate.work.restructuring
    dependencies = [Option(name, True, (citation,)) for name, citation in restructuring.adopted]
    dependencies += [Option(name, False, (citation,)) for name, citation in restructuring.dropped]
    topic = distinctive_words(candidate.strongest.title)
    options = (
        _in_messages(candidate, dependencies, topic)
        or _in_dependencies(dependencies, candidate.strongest.title)
        or _in_files(candidate, topic)
    )
    return sorted(options, key=lambda option: not option.is_chosen)


def _in_messages(candidate: Candidate, dependencies: Sequence[Option], topic: frozenset[str]) -> list[Option]:
    """Return both sides of the title's choice, or else of the first in a message, with the dependencies as proof."""
    title = candidate.strongest.title
    for sha, choice, is_title in sorted(_choices(candidate), key=lambda stated: not stated[2]):
        sides = [Option(choice.new, True, ()), Option(choice.old, False, ())]
        proofs = [[c for other in dependencies if _is_same(side, other) for c in other.citations][:1] for side in sides]
        if any(_FRAGMENT.match(side.name) for side, proof in zip(sides, proofs, strict=True) if not proof):
            continue
        # A body lists many small replacements, which are details of the work and not its alternatives.
        is_on_topic = bool(topic & distinctive_words(f"{choice.new} {choice.old}"))
        are_named = all(_PROPER_NAME.search(side.name) and "()" not in side.name for side in sides)
        are_named &= not all(_CLASS_NAME.search(side.name) for side in sides) or any(
            side.name in title for side in sides
        )
        if is_title or all(proofs) or (is_on_topic and (are_named or proofs[1])):
            return [
                side._replace(citations=(Citation(sha, "message", choice.words), *proof))
                for side, proof in zip(sides, proofs, strict=True)
            ]
    return []


def _choices(candidate: Candidate) -> Iterator[tuple[str, Choice, bool]]:
    """Yield each stated choice with its commit, and whether it is in the headline that gives the title."""
    for commit in candidate.strongest.work.commits:
        for text in (commit.subject, *(sentence.text for sentence in body_sentences(commit))):
            if (choice := choice_in(trimmed(text))) and _compares_things(choice, trimmed(text)):
                yield commit.sha, choice, choice.words.lower() in candidate.strongest.title.lower()


def _compares_things(choice: Choice, sentence: str) -> bool:
    """Return False for `instead of` before an action with an object, or after a plain word that no verb introduces."""
    is_action = choice.old.endswith("ing") and choice.old.islower() and not sentence.endswith(choice.words)
    return not is_action and not (choice.words.startswith(choice.new) and not _PROPER_NAME.search(choice.new))


def _is_same(side: Option, dependency: Option) -> bool:
    """Return whether one side of a stated choice names a dependency that went the same way."""
    pairs = product(*(_NAME_PART.findall(option.name.lower()) for option in (side, dependency)))
    return side.is_chosen == dependency.is_chosen and any(a.startswith(b) or b.startswith(a) for a, b in pairs)


def _in_dependencies(dependencies: Sequence[Option], title: str) -> list[Option]:
    """Return the dependencies that were dropped and those that came in their place, unless they are many.

    Large work drops dependencies in passing. So the title must name one or speak of giving something up, unless just
    one was swapped for another. Those that go unnamed among many, or with nothing in their place, only served what
    was removed.
    """
    topic, sides = distinctive_words(title), list[list[Option]]()
    main = [option for option in dependencies if not is_auxiliary(option.name)]
    named = [option for option in main if topic & naming_words(option.name)]
    for is_chosen in (False, True):
        side = [option for option in main if option.is_chosen == is_chosen]
        few = side if len(side) <= _MOST_ON_A_SIDE else []
        sides.append([option for option in side if option in named][:_MOST_ON_A_SIDE] or few)
    dropped, adopted = sides
    is_meant = (
        (named and (adopted or not title.startswith("Add")))
        or _GIVES_UP.search(title)
        or len(dropped) == len(adopted) == 1
    )
    is_crowded = len(main) > 2 * _MOST_ON_A_SIDE or (len(dropped) > 1 and not adopted)
    is_in_passing = is_crowded and not any(option in named for option in dropped)
    return [*dropped, *adopted] if dropped and is_meant and not is_in_passing else []


def _in_files(candidate: Candidate, topic: frozenset[str]) -> list[Option]:
    """Return the few deleted modules or source files that the title names as given up."""
    if not _GIVES_UP.search(candidate.strongest.title):
        return []
    lasting = {change.path for change in candidate.changes if change.status == "deleted"}
    modules = candidate.work.restructuring.gone_modules
    options: dict[str, Option] = {}
    for change in candidate.work.changes:
        if change.status == "deleted" and change.path in lasting and FileKind.SOURCE in change.kind:
            name = next((module for module in modules if change.path.startswith(f"{module}/")), change.path)
            words = distinctive_words(PurePosixPath(name).stem.replace("_", " "))
            if is_named_by(words, topic):
                options.setdefault(name, Option(name, False, (Citation(change.commit, "deleted", change.path),)))
    return list(options.values()) if len(options) <= _MOST_DELETED else []
