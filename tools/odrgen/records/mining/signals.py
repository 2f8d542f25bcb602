"""Scores how likely some work is to hold a decision, from what it does to the structure and from what it says."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.base.diagnostics import counted
from odrgen.records.mining.changes import FileEdit, abridged
from odrgen.records.mining.evidence import messages
from odrgen.records.mining.evidence.added_prose import COMMENT_MARK
from odrgen.records.mining.evidence.dependencies import is_auxiliary
from odrgen.records.mining.evidence.message_prose import body_sentences
from odrgen.records.mining.evidence.messages import Choice
from odrgen.records.mining.file_kinds import FileKind, is_changelog
from odrgen.records.mining.headlines import naming_of_work, naming_words, trimmed
from odrgen.records.mining.inventory import Restructuring
from odrgen.records.mining.work import Work

ARCHITECTURAL, BORDERLINE = 3, 1

_FEWEST_FILES_IN_SWEEP, _MOST_LINES_PER_SWEPT_FILE = 25, 8
_MANY_SCHEMA_FILES = 25
_HIGHEST_BY_CARE = 10
_INTERFACE = re.compile(
    rb"\n[+-](?:(?:public|export|pub|internal|sealed) +)*(?:interface|trait|protocol|abstract class) +([A-Z]\w*)"
    rb"|\n[+-]type ([A-Z]\w*) interface\b|\n[+-]class (\w+)\((?:\w+\.)?(?:Protocol|ABC)\b"
)
_PACKAGE = re.compile(r"/(?:package\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|build\.gradle[.\w]*|[^/]+proj)$")
_NEW_TABLE = re.compile(rb"\n\+.*\b(?:create|drop)[ _]?(?:table|model)\b", re.IGNORECASE)
_BREAKING = re.compile(r"^\w+(?:\([^)]*\))?!(?:\([^)]*\))?:|\bBREAKING\b|\[Breaking")
_DECIDING = re.compile(
    r"\b(?:(?:migrat|replac|introduc|deprecat|restructur|standardi[sz]|consolidat|retir)(?:e|es|ed|ing)|rewr[io]te"
    r"|(?:adopt|switch|redesign|extract|split|convert|support)(?:e?s|ed|ing)?|unify|drop)\b|^(?:use|implement|enforce)\b",
    re.IGNORECASE,
)
_UPKEEP = re.compile(
    r"\b(?:(?:hot|bug)?fix(?:es|ed|ing)?|bump(?:s|ed|ing)?|typos?|oops|wip|clean(?:ed|ing)? ?ups?|tidy|lint(?:ing)?"
    r"|unused|dead code|obsolete|defunct|no longer (?:used|needed)|(?:re)?format(?:ted|ting)|reformat|warnings?"
    r"|translations?|renam(?:e|es|ed|ing)|try|temporar(?:y|ily)|placeholder)\b",
    re.IGNORECASE,
)
_SIDE_WORK = re.compile(
    r"\b(?:tests?|docs?|samples?|examples?|demos?|style|up(?:date|grade)[ds]?"
    r"|feature branch|merge \S+(?: \S+)? into)\b",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(r"\w[._]\w|\(\)")
_NOT_CODE = FileKind.TEST | FileKind.DOCS | FileKind.LOCK | FileKind.GENERATED
_DESIGN_DOCUMENT = re.compile(r"architecture|arc42|\b(?:designs?|specs?|rfcs?|proposals?)\b", re.IGNORECASE)
_COMMENT = re.compile(rf"\n\+[ \t]*{COMMENT_MARK}(\S+ \S+ \S.*)".encode())
_LICENCE = re.compile(rb"\A.*(?:\n.*){0,2}\n.*(?:Copyright|Licen[cs]e).*(?:\n\+ *[#/*;-].*)*")
_WEIGHING = re.compile(
    r"\b(?:instead of|rather than|in favou?r of|trade-?offs?|alternatives?|deliberately|intentionally|by design|chose"
    r"|opt(?:ed)? (?:for|to)|we (?:decided|considered)|no longer|replac\w+|supersed\w+)\b",
    re.IGNORECASE,
)
_PATH_SIGNALS = ((FileKind.SECURITY, "security"), (FileKind.INFRASTRUCTURE, "CI or infrastructure"))


class Signal(NamedTuple):
    """One reason for or against a decision, and the points that it adds to the score."""

    points: int
    reason: str


def find_signals(work: Work) -> list[Signal]:
    """Return the signals of some work."""
    changes, restructuring = _without_sweep(work.net_changes), work.restructuring
    structural = [
        *_of_dependencies(restructuring, work.words),
        *_of_source_files(changes, restructuring),
        *_of_contracts(changes, restructuring),
    ]
    choice = next(filter(None, map(messages.choice_in, map(trimmed, work.headlines))), None)
    signals = [*structural, *_of_reach(changes), *_of_headlines(work.headlines, choice)]
    signals += [*_of_documents(changes), *_of_reasons(work)]
    total = sum(signal.points for signal in signals)
    # Every large feature is explained and tested too, and must not come before a change of structure.
    for points, reason in _of_care(work, changes) if total < _HIGHEST_BY_CARE else ():
        signals.append(Signal(min(points, _HIGHEST_BY_CARE - total), reason))
        total += signals[-1].points
    if not choice:
        signals += _of_upkeep(work.headlines, total)
    if not choice and not any(signal.points for signal in structural):
        signals.append(Signal(-(total > BORDERLINE), "it changes no structure, and states no choice"))
    return [signal for signal in signals if signal.points]


def _without_sweep(changes: Sequence[FileEdit]) -> Sequence[FileEdit]:
    """Return changes without the edits to source, if those are a line or two in very many files.

    A sweep of licence headers or import paths passes through schemas and security files, and decides nothing there.
    """
    edited = [change for change in changes if change.status == "modified" and FileKind.SOURCE in change.kind]
    lines = sum(change.patch.count(b"\n") for change in edited)
    is_sweep = len(edited) >= _FEWEST_FILES_IN_SWEEP and lines < _MOST_LINES_PER_SWEPT_FILE * len(edited)
    return [change for change in changes if change.status != "modified"] if is_sweep else changes


def _steps(count: int, *thresholds: int) -> int:
    """Return a point for each threshold that a count reaches."""
    return sum(count >= threshold for threshold in thresholds)


def _of_dependencies(restructuring: Restructuring, topic: frozenset[str]) -> Iterator[Signal]:
    adopted, dropped = ([name for name, _ in pairs] for pairs in (restructuring.adopted, restructuring.dropped))
    points = 1 if all(map(is_auxiliary, adopted + dropped)) else 3
    if adopted and dropped:
        yield Signal(points + 2, f"dependency swapped: {abridged(dropped)} for {abridged(adopted)}")
    elif adopted or dropped:
        yield Signal(points, f"dependency {'added' if adopted else 'removed'}: {abridged(adopted or dropped)}")
    named = [name for name in adopted + dropped if topic & naming_words(name) and not is_auxiliary(name)]
    yield Signal(4 * bool(named), f"the title names the dependency {abridged(named)}")


def _of_source_files(changes: Sequence[FileEdit], restructuring: Restructuring) -> Iterator[Signal]:
    added, deleted, renamed = (
        [change.path for change in changes if change.status == status and FileKind.SOURCE in change.kind]
        for status in ("added", "deleted", "renamed")
    )
    # One new file reshapes a small program, and is nothing in a large one.
    is_large_share = bool(added) and 10 * len(added) >= restructuring.source_files
    lines = sum(
        change.patch.count(b"\n") for change in changes if change.status == "added" and FileKind.SOURCE in change.kind
    )
    points = 3 if is_large_share else max(_steps(len(added), 1, 3), 2 * (lines >= 80))
    yield Signal(points, f"new source: {abridged(added)}")
    yield Signal(_steps(len(deleted), 1, 3), f"deleted source: {abridged(deleted)}")
    yield Signal(_steps(len(renamed), 5), f"moved source: {abridged(renamed)}")
    new, gone = restructuring.new_modules, restructuring.gone_modules
    if new and gone:
        yield Signal(2, f"module moved or replaced: {abridged(gone)} by {abridged(new)}")
    elif new or gone:
        yield Signal(2, f"{'new' if new else 'deleted'} module: {abridged(new or gone)}")
    packages = [
        change.path
        for change in changes
        if change.status in ("added", "deleted") and FileKind.MANIFEST in change.kind and _PACKAGE.search(change.path)
    ]
    yield Signal(2 * bool(packages), f"package added or deleted: {abridged(packages)}")


def _of_contracts(changes: Sequence[FileEdit], restructuring: Restructuring) -> Iterator[Signal]:
    """Yield the signals of changes to schemas, stores, interfaces, and paths that often hold a decision."""
    schemas = [change for change in changes if FileKind.SCHEMA in change.kind]
    # Where every feature brings a migration, one more says little.
    is_usual = restructuring.schema_files >= _MANY_SCHEMA_FILES
    if stores := [change.path for change in schemas if _NEW_TABLE.search(change.patch)]:
        yield Signal(3 - is_usual, f"table created or dropped: {abridged(stores)}")
    elif schemas:
        yield Signal(2 - is_usual, f"schema or migration changed: {abridged([change.path for change in schemas])}")
    interfaces = [
        match[match.lastindex or 0].decode()
        for change in changes
        if change.status in ("added", "deleted") and FileKind.SOURCE in change.kind
        for match in _INTERFACE.finditer(change.patch)
    ]
    yield Signal(_steps(len(interfaces), 1), f"interface added or deleted: {abridged(interfaces)}")
    for kind, label in _PATH_SIGNALS:
        touched = [change for change in changes if kind in change.kind]
        reshaped = sum(change.status in ("added", "deleted") for change in touched)
        points = _steps(reshaped, 1, 1, 3) or _steps(len(touched), 1) * (kind is FileKind.SECURITY)
        yield Signal(points, f"{label} files: {abridged([change.path for change in touched])}")


def _of_reach(changes: Sequence[FileEdit]) -> Iterator[Signal]:
    """Yield the signals of how much of the program the work changes."""
    sources = [change for change in changes if change.kind & (FileKind.SOURCE | FileKind.INFRASTRUCTURE)]
    lines = sum(change.patch.count(b"\n") for change in sources)
    points = _steps(len(sources), 15) + _steps(lines, 200)
    yield Signal(points, f"{counted(lines, 'line')} of diff in {counted(len(sources), 'source file')}")


def _of_headlines(headlines: Sequence[str], choice: Choice | None) -> Iterator[Signal]:
    if choice:
        # To call one function instead of another is seldom a decision.
        is_detail = _IDENTIFIER.search(choice.old) and _IDENTIFIER.search(choice.new)
        yield Signal(1 if is_detail else 5, f"the title states a choice: {choice.words!r}")
    elif verb := next(filter(None, map(_DECIDING.search, map(trimmed, headlines))), None):
        yield Signal(2, f"the message says {verb[0].lower()!r}")
    if any(map(_BREAKING.search, headlines)):
        yield Signal(2, "it is marked as breaking")


def _of_upkeep(headlines: Sequence[str], total: int) -> Iterator[Signal]:
    """Yield the signal that takes back some of the `total` points where every headline speaks of upkeep."""
    for least, share, words in ((3, 2, _UPKEEP), (2, 3, _SIDE_WORK)):
        # One commit that adds tests must not sink the work that it belongs to.
        matches = [words.search(naming_of_work(headline)) for headline in headlines]
        if all(matches) and matches[0]:
            yield Signal(-max(least, total // share), f"the message says {matches[0][0].lower()!r}")
            return


def _of_reasons(work: Work) -> Iterator[Signal]:
    reasons = [reason for commit in work.commits for reason in messages.reasons(commit)]
    yield Signal(_steps(len(reasons), 1, 3), f"the messages give {counted(len(reasons), 'reason')}")


def _of_documents(changes: Sequence[FileEdit]) -> Iterator[Signal]:
    documents = [change.path for change in changes if change.kind is FileKind.DOCS and not is_changelog(change.path)]
    if designs := list(filter(_DESIGN_DOCUMENT.search, documents)):
        yield Signal(2, f"it came with a design document: {abridged(designs)}")
    elif documents and any(change.kind & (FileKind.SOURCE | FileKind.INFRASTRUCTURE) for change in changes):
        yield Signal(1, f"it came with documentation: {abridged(documents)}")


def _of_care(work: Work, changes: Sequence[FileEdit]) -> Iterator[Signal]:
    """Yield the signals of how much the authors explained and tested, as people do with what they decided."""
    code = (_LICENCE.sub(b"", change.patch, count=1) for change in changes if not change.kind & _NOT_CODE)
    comments = {line for patch in code for line in _COMMENT.findall(patch)}
    yield Signal(_steps(len(comments), 15, 60), f"it adds {counted(len(comments), 'line')} of comment")
    prose = " ".join(part.text for commit in work.commits for part in body_sentences(commit) if not part.is_step)
    if weighing := _WEIGHING.search(prose):
        yield Signal(1, f"the messages weigh an alternative: {weighing[0].lower()!r}")
    words = len(prose.split())
    yield Signal(_steps(words, 100), f"the messages explain it in {words} words")
    tests = sum(change.patch.count(b"\n+") for change in changes if change.kind is FileKind.TEST)
    yield Signal(_steps(tests, 150), f"it adds {counted(tests, 'line')} of tests")
