"""Chooses the title of a recovered record, from its commit headlines or else from its diff."""

import re

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dependencies import dependency_changes
from odrgen.records.mining.evidence.messages import choice_in
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.recovered.history_text import cut_at_word, one_line
from odrgen.records.reading.field_names import is_placeholder
from odrgen.records.reading.identity import split_title

_LONGEST_TITLE = 100
_TRIMMINGS = re.compile(
    r"^(?:Merged PR \d+: )?(?:\[?[A-Z]+-\d+\]?:? )?(?:(?:feat|fix|chore|refactor|build|ci|perf)(?:\([^)]*\))?!?: )?"
    r"|\s*\([#!]\d+\)$|\.$"
)
_EMPTY_WORDS = re.compile(
    r"wip|misc|stuff|things?|various|minor|small|some|more|updates?|updated|changes?|tweaks?|work|progress|tmp|temp"
    r"|initial|quick|review|comments|feedback|address|oops|again"
)


def title_of(candidate: Candidate) -> str:
    """Return an informative headline, preferably one that states a choice, or else a description of the diff."""
    headlines = (
        _TRIMMINGS.sub("", cut_at_word(one_line(line), 3 * _LONGEST_TITLE)) for line in candidate.work.headlines
    )
    informative = [line for line in headlines if _is_informative(line, candidate.work.words)]
    title = next(filter(choice_in, informative), informative[0]) if informative else _from_diff(candidate)
    first = title.partition(" ")[0]
    return cut_at_word(title[0].upper() + title[1:] if first.isalpha() and first.islower() else title, _LONGEST_TITLE)


def _is_informative(headline: str, distinctive: frozenset[str]) -> bool:
    """Return whether a headline has a distinctive word, and would not be read as an id or a placeholder."""
    if split_title(headline)[1] != headline or is_placeholder(headline) or re.match("Merge |fixup!|squash!", headline):
        return False
    words = re.findall(r"[^\W_]+", headline.lower())
    informative = [
        word for word in words if {word, word.removesuffix("s")} & distinctive and not _EMPTY_WORDS.fullmatch(word)
    ]
    return bool(informative) and (len(words) > 1 or not headline.isascii())


def _from_diff(candidate: Candidate) -> str:
    """Return a title that describes a candidate's workaround, its dependency changes or its file changes."""
    if candidate.record_type == "workaround":
        return f"Work around a problem in {_abridged([marker.path for marker in candidate.markers])}"
    old, new = map(list, dependency_changes(candidate.work.changes))
    if old and new:
        return f"Replace {_abridged(old)} with {_abridged(new)}"
    if old or new:
        return f"Adopt {_abridged(new)}" if new else f"Drop {_abridged(old)}"
    changes = [
        change
        for change in candidate.changes
        if not change.kind & (FileKind.TEST | FileKind.DOCS | FileKind.LOCK | FileKind.GENERATED)
    ]
    changes = sorted(changes or candidate.changes, key=lambda change: not change.kind)
    verbs = {"added": "add", "deleted": "remove", "renamed": "move", "modified": "change"}
    by_verb = {
        verb: [change.old_path or change.path for change in changes if change.status == status]
        for status, verb in verbs.items()
    }
    phrases = [f"{verb} {_abridged(paths)}" for verb, paths in by_verb.items() if paths]
    return "; ".join(phrases[: 2 if by_verb["add"] and by_verb["remove"] else 1]) or "Change nothing lasting"


def _abridged(names: list[str]) -> str:
    """Return one or two names, or the first and a count of the others."""
    first, *others = dict.fromkeys(map(one_line, names))
    return f"{first} and {len(others)} more" if len(others) > 1 else " and ".join([first, *others])
