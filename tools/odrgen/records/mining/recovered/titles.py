"""Text from history, written so that it stays text."""

import re

from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.new_record_text import escaped
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dependencies import dependency_changes
from odrgen.records.mining.evidence.messages import choice_in
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.reading.field_names import is_placeholder
from odrgen.records.reading.identity import split_title

_LONGEST_QUOTATION = 600
_UNSAFE_IN_CODE = re.compile(r"[`\[]|<!--|-->|/badge/")


def legible(text: str) -> str:
    """Bytes that are not UTF-8 become `\\xNN`."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in legible(text)).split())


def prose(text: str) -> str:
    """Entities stand for angle brackets, so that not even a search of the source finds a comment."""
    safe = escaped(one_line(text), "markdown").replace("\\<", "&lt;").replace("\\>", "&gt;")
    return safe.replace("/badge/", "/badge&#47;")


def code(text: str) -> str:
    line = one_line(text)
    return f"`{line}`" if line and not _UNSAFE_IN_CODE.search(line) else f"\u201c{prose(line)}\u201d"


def quoted(text: str) -> str:
    return f"\u201c{prose(shortened(text, _LONGEST_QUOTATION))}\u201d"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}\u2026"


def scalar(text: str) -> str:
    """A YAML string."""
    return front_matter_literal(legible(text), '"').replace("<!--", "\\x3c!--")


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
    changes = [
        c
        for c in candidate.changes
        if not c.kind & (FileKind.TEST | FileKind.DOCS | FileKind.LOCK | FileKind.GENERATED)
    ]
    changes = sorted(changes or candidate.changes, key=lambda change: not change.kind)
    verbs = {"added": "add", "deleted": "remove", "renamed": "move", "modified": "change"}
    by_verb = {verb: [c.old_path or c.path for c in changes if c.status == status] for status, verb in verbs.items()}
    done = [f"{verb} {_some(paths)}" for verb, paths in by_verb.items() if paths]
    return "; ".join(done[: 2 if by_verb["add"] and by_verb["remove"] else 1]) or "Change nothing lasting"


def _some(names: list[str]) -> str:
    first, *rest = dict.fromkeys(map(one_line, names))
    return f"{first} and {len(rest)} more" if len(rest) > 1 else " and ".join([first, *rest])
