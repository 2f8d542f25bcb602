"""What to call a candidate."""

import re

from odrgen.history.candidates import Candidate
from odrgen.history.evidence.dependencies import dependency_changes
from odrgen.history.evidence.messages import choice_in
from odrgen.history.kinds import Kind
from odrgen.history.recording.text import one_line, shortened
from odrgen.inputs.records.identity import split_title
from odrgen.inputs.records.wording import is_placeholder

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
    """What its author called it, unless that says nothing."""
    headlines = (_TRIMMINGS.sub("", shortened(one_line(line), 3 * _LONGEST_TITLE)) for line in candidate.work.headlines)
    telling = [line for line in headlines if _is_telling(line, candidate.work.words)]
    title = next(filter(choice_in, telling), telling[0]) if telling else _from_diff(candidate)
    first = title.partition(" ")[0]
    return shortened(title[0].upper() + title[1:] if first.isalpha() and first.islower() else title, _LONGEST_TITLE)


def _is_telling(headline: str, distinctive: frozenset[str]) -> bool:
    """A headline that starts as a record's id does would be read as one."""
    if split_title(headline)[1] != headline or is_placeholder(headline) or re.match("Merge |fixup!|squash!", headline):
        return False
    words = re.findall(r"[^\W_]+", headline.lower())
    said = [word for word in words if {word, word.removesuffix("s")} & distinctive and not _EMPTY_WORDS.fullmatch(word)]
    return bool(said) and (len(words) > 1 or not headline.isascii())


def _from_diff(candidate: Candidate) -> str:
    if candidate.record_type == "workaround":
        return f"Work around a problem in {_some([marker.path for marker in candidate.markers])}"
    old, new = map(list, dependency_changes(candidate.work.changes))
    if old and new:
        return f"Replace {_some(old)} with {_some(new)}"
    if old or new:
        return f"Adopt {_some(new)}" if new else f"Drop {_some(old)}"
    changes = [c for c in candidate.changes if not c.kind & (Kind.TEST | Kind.DOCS | Kind.LOCK | Kind.GENERATED)]
    changes = sorted(changes or candidate.changes, key=lambda change: not change.kind)
    verbs = {"added": "add", "deleted": "remove", "renamed": "move", "modified": "change"}
    by_verb = {verb: [c.old_path or c.path for c in changes if c.status == status] for status, verb in verbs.items()}
    done = [f"{verb} {_some(paths)}" for verb, paths in by_verb.items() if paths]
    return "; ".join(done[: 2 if by_verb["add"] and by_verb["remove"] else 1]) or "Change nothing lasting"


def _some(names: list[str]) -> str:
    first, *rest = dict.fromkeys(map(one_line, names))
    return f"{first} and {len(rest)} more" if len(rest) > 1 else " and ".join([first, *rest])
