"""A candidate as the text of a MADR record.

Text from history appears only in list items, after words of our own, where no reader takes it for a field.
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
from odrgen.records.mining.recovered.titles import code, prose, quoted, scalar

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
    """The commit that dates a candidate."""
    return candidate.work.commits[-1]


def compose(candidate: Candidate, title: str, present: Collection[str], *, signed_up: bool) -> str:
    """`present` are the files that the repository still has."""
    files = _files(candidate, present)
    sections = _workaround(candidate) if candidate.record_type == "workaround" else _decision(candidate, title)
    commits = [f"- `{c.sha[:10]}` of {c.date}, {quoted(c.subject)}" for c in candidate.work.commits]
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
    kept = [c for c in candidate.changes if c.status != "deleted" and c.path in present]
    kept = [change for change in kept if not change.kind & (FileKind.LOCK | FileKind.GENERATED)]
    kept.sort(
        key=lambda c: (
            not c.kind & (FileKind.SOURCE | FileKind.SHIM),
            c.kind in (FileKind.TEST, FileKind.DOCS),
            c.status != "added",
        )
    )
    return sorted(change.path for change in kept[:MOST_FILES])


def _decision(candidate: Candidate, title: str) -> Iterator[_Section]:
    yield "Context and Problem Statement", [*_said(candidate), *_done(candidate)]
    yield "Considered Options", list(map(_option, find_options(candidate))) or [NO_ALTERNATIVES]
    outcome = ["The change that was made:", "", f"- In short, {quoted(title)}", ""]
    yield "Decision Outcome", [*outcome, *(_reasons(candidate) or ["No rationale is recorded in the history."])]
    if candidate.markers:
        yield "Consequences", ["It came with workarounds:", "", *_listed(map(_marker, candidate.markers))]


def _workaround(candidate: Candidate) -> Iterator[_Section]:
    comments = [(marker, _comment(candidate, marker)) for marker in candidate.markers if marker.text]
    noted = _listed(f"- A comment in {code(marker.path)} says {quoted(text)}" for marker, text in comments)
    trigger = [*noted, *_quotations(candidate)]
    yield "Trigger", trigger or ["No trigger is recorded in the history."]
    yield "Workaround", _done(candidate)
    yield "Evidence", _listed(map(_marker, candidate.markers))
    yield "Scope", _listed(f"- The file {code(path)}" for path in sorted({m.path for m in candidate.markers}))
    stated = [(f"A comment in {code(marker.path)}", messages.removal_condition(text)) for marker, text in comments]
    stated += [
        (f"Commit `{commit.sha[:10]}`", messages.removal_condition(sentence, is_subject=not index))
        for commit in candidate.work.commits
        for index, sentence in enumerate(messages.sentences(commit))
    ]
    conditions = _listed(f"- {source} says {quoted(condition)}" for source, condition in stated if condition)
    yield "Removal Condition", conditions or ["No removal condition is recorded in the history."]


def _comment(candidate: Candidate, marker: Marker) -> str:
    """A marker's line, with the lines of comment that follow it."""
    change = next(c for c in candidate.work.changes if (c.commit, c.path) == (marker.commit, marker.path))
    added, lines = dict(change.added_lines()), [marker.text or ""]
    for number in range((marker.line or 0) + 1, (marker.line or 0) + _LONGEST_COMMENT):
        continued = re.fullmatch(r"\s*(?:#|//+|--|\*|;+) +(\S.*)", added.get(number, ""))
        if not continued:
            break
        lines.append(continued[1])
    return " ".join(lines)


def _quotations(candidate: Candidate) -> list[str]:
    bodies = ((commit, " ".join(messages.sentences(commit)[1:])) for commit in candidate.work.commits)
    return _listed(_quotation(commit, body) for commit, body in bodies if body)


def _quotation(commit: Commit, text: str) -> str:
    return f"- Commit `{commit.sha[:10]}` says {quoted(text)}"


def _said(candidate: Candidate) -> list[str]:
    quotations = _quotations(candidate)
    return ["From the commit messages:", "", *quotations, ""] if quotations else []


def _reasons(candidate: Candidate) -> list[str]:
    found = _listed(_quotation(c, reason) for c in candidate.work.commits for reason in messages.reasons(c))
    return ["The reasons that were given:", "", *found] if found else []


def _done(candidate: Candidate) -> list[str]:
    removed, added = dependency_changes(candidate.work.changes)
    dependencies = [f"- Removed the dependency {code(name)}" for name in removed]
    dependencies += [f"- Added the dependency {code(name)}" for name in added]
    changes = sorted(
        candidate.changes, key=lambda c: (c.kind in (FileKind.TEST, FileKind.DOCS), c.status == "modified")
    )
    files = (
        f"- {c.status.capitalize()} {f'{code(c.old_path)} to ' if c.old_path else ''}{code(c.path)}"
        + (", which is shared" if c.path in candidate.shared_files else "")
        for c in changes
    )
    unread = [f"- The file {code(c.path)} is binary, so its content was not read" for c in changes if c.is_binary]
    unread += [f"- The diff of {code(c.path)} is very large" for c in changes if c.is_large]
    lead = f"The commits changed {counted(len(changes), 'file')}."
    return [lead, *[""] * bool(changes), *_listed(dependencies), *_listed(files), *_listed(unread)]


def _option(option: Option) -> str:
    fate = ", ".join(_FATES[cited.kind] for cited in option.citations)
    comments = " ".join(cited.comment() for cited in option.citations)
    verb, verdict = ("Adopt", "chosen") if option.is_chosen else ("Keep", "not chosen")
    return f"- {verb} {code(option.name)} ({verdict}: {fate}) {comments}"


def _marker(marker: Marker) -> str:
    if marker.text is None:
        return f"- The file {code(marker.path)} is a shim or a patch, added in `{marker.commit[:10]}`"
    return f"- Line {marker.line} of {code(marker.path)} in `{marker.commit[:10]}` reads {code(marker.text)}"


def _listed(items: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _MOST_LISTED
    return distinct[:_MOST_LISTED] + [f"- And {more} more"] * (more > 0)
