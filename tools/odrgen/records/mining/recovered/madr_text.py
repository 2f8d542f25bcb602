"""Composes the text of a MADR record for a mined candidate.

Text from history appears only in list items, after fixed words, so that the record reader never takes it for a field.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from odrgen.base.diagnostics import counted
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence import messages
from odrgen.records.mining.evidence.dependencies import dependency_changes
from odrgen.records.mining.evidence.options import Option, find_options
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.markers import Marker
from odrgen.records.mining.recovered.history_text import code, prose, quoted, scalar

NO_ALTERNATIVES = "No alternatives are recorded in the history."
MOST_FILES = 200

_MOST_LISTED = 15
_LONGEST_COMMENT = 6
_NOTICE = "This record was reconstructed from git history. It holds only what the commits show."
_FATES = {
    "message": "named in a commit message",
    "removed": "removed as a dependency",
    "deleted": "deleted",
    "renamed": "renamed",
    "added": "added",
}
_Section = tuple[str, Sequence[str]]


def last_authored(candidate: Candidate) -> Commit:
    """Return the commit that dates a candidate: its last."""
    return candidate.work.commits[-1]


def compose(candidate: Candidate, title: str, present: Collection[str], *, signed_up: bool) -> str:
    """Return the text of a candidate's record.

    `present` holds the files that the repository still has. `signed_up` adds the front matter that the folder's
    integrity policy expects.
    """
    files = _files(candidate, present)
    sections = (
        _workaround_sections(candidate)
        if candidate.record_type == "workaround"
        else _decision_sections(candidate, title)
    )
    commits = [f"- `{commit.sha[:10]}` of {commit.date}, {quoted(commit.subject)}" for commit in candidate.work.commits]
    lines = ["---", *_front_matter(candidate, files, signed_up), "---", "", f"# {prose(title)}", "", _NOTICE]
    for heading, content in (*sections, ("Commits", commits)):
        lines += ["", f"## {heading}", "", *content]
    return "\n".join(lines) + "\n"


def _front_matter(candidate: Candidate, files: Sequence[str], signed_up: bool) -> Iterator[str]:
    is_workaround = candidate.record_type == "workaround"
    if is_workaround or signed_up:
        yield f"type: {'workaround' if is_workaround else 'adr'}"
    yield f"status: {'active' if is_workaround else 'accepted'}"
    yield from (f"date: {last_authored(candidate).date}", "reconstructed: true")
    if signed_up:
        yield "standalone: true"
    yield from ("commits:", *(f'  - "{commit.sha}"' for commit in candidate.work.commits))
    yield from ("files:" if files else "files: []", *(f"  - {scalar(path)}" for path in files))
    if is_workaround:
        yield "markers:"
        for path, text in dict.fromkeys((marker.path, marker.text) for marker in candidate.markers):
            yield f"  - file: {scalar(path)}"
            yield from [f"    text: {scalar(text)}"] if text else []


def _files(candidate: Candidate, present: Collection[str]) -> list[str]:
    """Return the surviving files to list in the front matter. Where there are too many, source files are kept first."""
    kept = [change for change in candidate.changes if change.status != "deleted" and change.path in present]
    kept = [change for change in kept if not change.kind & (FileKind.LOCK | FileKind.GENERATED)]
    kept.sort(
        key=lambda change: (
            not change.kind & (FileKind.SOURCE | FileKind.SHIM),
            change.kind in (FileKind.TEST, FileKind.DOCS),
            change.status != "added",
        )
    )
    return sorted(change.path for change in kept[:MOST_FILES])


def _decision_sections(candidate: Candidate, title: str) -> Iterator[_Section]:
    """Yield the sections of a decision record."""
    yield "Context and Problem Statement", [*_message_lines(candidate), *_change_lines(candidate)]
    yield "Considered Options", list(map(_option_item, find_options(candidate))) or [NO_ALTERNATIVES]
    outcome = ["The change that was made:", "", f"- In short, {quoted(title)}", ""]
    yield "Decision Outcome", [*outcome, *(_reason_lines(candidate) or ["No rationale is recorded in the history."])]
    if candidate.markers:
        yield "Consequences", ["It came with workarounds:", "", *_limited(map(_marker_item, candidate.markers))]


def _workaround_sections(candidate: Candidate) -> Iterator[_Section]:
    """Yield the sections of a workaround record."""
    comments = [(marker, _comment(candidate, marker)) for marker in candidate.markers if marker.text]
    noted = _limited(f"- A comment in {code(marker.path)} says {quoted(text)}" for marker, text in comments)
    trigger = [*noted, *_quotations(candidate)]
    yield "Trigger", trigger or ["No trigger is recorded in the history."]
    yield "Workaround", _change_lines(candidate)
    yield "Evidence", _limited(map(_marker_item, candidate.markers))
    marked_files = sorted({marker.path for marker in candidate.markers})
    yield "Scope", _limited(f"- The file {code(path)}" for path in marked_files)
    sourced_conditions = [
        (f"A comment in {code(marker.path)}", messages.removal_condition(text)) for marker, text in comments
    ]
    sourced_conditions += [
        (f"Commit `{commit.sha[:10]}`", messages.removal_condition(sentence, is_subject=not index))
        for commit in candidate.work.commits
        for index, sentence in enumerate(messages.sentences(commit))
    ]
    conditions = _limited(
        f"- {source} says {quoted(condition)}" for source, condition in sourced_conditions if condition
    )
    yield "Removal Condition", conditions or ["No removal condition is recorded in the history."]


def _comment(candidate: Candidate, marker: Marker) -> str:
    """Return a marker's line joined with the comment lines that follow it."""
    change = next(edit for edit in candidate.work.changes if (edit.commit, edit.path) == (marker.commit, marker.path))
    added, lines = dict(change.added_lines()), [marker.text or ""]
    for number in range((marker.line or 0) + 1, (marker.line or 0) + _LONGEST_COMMENT):
        continued = re.fullmatch(r"\s*(?:#|//+|--|\*|;+) +(\S.*)", added.get(number, ""))
        if not continued:
            break
        lines.append(continued[1])
    return " ".join(lines)


def _quotations(candidate: Candidate) -> list[str]:
    bodies = ((commit, " ".join(messages.sentences(commit)[1:])) for commit in candidate.work.commits)
    return _limited(_quotation(commit, body) for commit, body in bodies if body)


def _quotation(commit: Commit, text: str) -> str:
    return f"- Commit `{commit.sha[:10]}` says {quoted(text)}"


def _message_lines(candidate: Candidate) -> list[str]:
    quotations = _quotations(candidate)
    return ["From the commit messages:", "", *quotations, ""] if quotations else []


def _reason_lines(candidate: Candidate) -> list[str]:
    quotations = _limited(
        _quotation(commit, reason) for commit in candidate.work.commits for reason in messages.reasons(commit)
    )
    return ["The reasons that were given:", "", *quotations] if quotations else []


def _change_lines(candidate: Candidate) -> list[str]:
    """Return the lines that list a candidate's changes to dependencies and files."""
    removed, added = dependency_changes(candidate.work.changes)
    dependencies = [f"- Removed the dependency {code(name)}" for name in removed]
    dependencies += [f"- Added the dependency {code(name)}" for name in added]
    changes = sorted(
        candidate.changes,
        key=lambda change: (change.kind in (FileKind.TEST, FileKind.DOCS), change.status == "modified"),
    )
    files = (
        f"- {change.status.capitalize()} {f'{code(change.old_path)} to ' if change.old_path else ''}{code(change.path)}"
        + (", which is shared" if change.path in candidate.shared_files else "")
        for change in changes
    )
    unread = [
        f"- The file {code(change.path)} is binary, so its content was not read"
        for change in changes
        if change.is_binary
    ]
    unread += [f"- The diff of {code(change.path)} is very large" for change in changes if change.is_large]
    lead = f"The commits changed {counted(len(changes), 'file')}."
    return [lead, *[""] * bool(changes), *_limited(dependencies), *_limited(files), *_limited(unread)]


def _option_item(option: Option) -> str:
    fate = ", ".join(_FATES[citation.kind] for citation in option.citations)
    comments = " ".join(citation.comment() for citation in option.citations)
    verb, verdict = ("Adopt", "chosen") if option.is_chosen else ("Keep", "not chosen")
    return f"- {verb} {code(option.name)} ({verdict}: {fate}) {comments}"


def _marker_item(marker: Marker) -> str:
    if marker.text is None:
        return f"- The file {code(marker.path)} is a shim or a patch, added in `{marker.commit[:10]}`"
    return f"- Line {marker.line} of {code(marker.path)} in `{marker.commit[:10]}` reads {code(marker.text)}"


def _limited(items: Iterable[str]) -> list[str]:
    """Return list items without duplicates, cut to a limit with a count of the others."""
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _MOST_LISTED
    return distinct[:_MOST_LISTED] + [f"- And {more} more"] * (more > 0)
