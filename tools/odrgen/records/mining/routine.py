"""Finds the work that cannot be a decision: bumps, releases, reverts, and changes to tests or docs alone."""

import re
from collections.abc import Sequence

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.headlines import routine_named, trimmed
from odrgen.records.mining.work import Work

_VERSION = re.compile(r"\bv?[0-9]+(?:\.[0-9]+)+[\w.+-]*|\bv[0-9]+\b|\b[0-9a-f]{40,64}\b")
_HOLD_VERSIONS = FileKind.MANIFEST | FileKind.INFRASTRUCTURE
_REVERT = re.compile(r"""(?:revert(?:s|ed|ing)?|reapply)\b[\s:]*(?:["'](?P<title>.*)["'])?""", re.IGNORECASE)
_REVERTED_COMMIT = re.compile(r"^This reverts commit ([0-9a-f]{40,64})", re.MULTILINE)


def ruled_out(work: Work) -> str | None:
    """Return why some work cannot be a decision whatever it scores, or None if it can."""
    kinds = {change.kind for change in work.net_changes}
    if not kinds:
        return "it was undone again" if work.changes else "it changes nothing"
    if kinds <= {FileKind.TEST, FileKind.DOCS}:
        return f"it changes only {' and '.join(sorted('tests' if kind is FileKind.TEST else 'docs' for kind in kinds))}"
    if routine := named_as_routine(work):
        return routine
    significant = (change for change in work.net_changes if change.kind not in (FileKind.DOCS, FileKind.LOCK))
    return "it changes only versions" if all(map(changes_only_versions, significant)) else None


def named_as_routine(work: Work) -> str | None:
    """Return the routine that some work is, if every headline names one."""
    routines = [routine_named(headline) for headline in work.headlines]
    return f"it is {routines[0]}" if all(routines) else None


def ruled_out_by_reverts(works: Sequence[Work]) -> dict[Work, str]:
    """Return the single landings that are reverts, or that stay reverted, each with the reason."""
    # A revert of one commit of a branch leaves the branch's other work standing.
    by_commit = {commit.sha: work for work in works for commit in work.commits[-1 if len(work.commits) > 2 else 0 :]}
    by_title: dict[str, Work] = {}
    targets: dict[Work, list[Work]] = {}
    for work in works:
        if all(reverts := [_REVERT.match(trimmed(headline)) for headline in work.headlines]):
            hashes = (sha for commit in work.commits for sha in _REVERTED_COMMIT.findall(commit.body))
            titles = (trimmed(revert["title"]) for revert in reverts if revert and revert["title"])
            named = [by_commit[sha] for sha in hashes if sha in by_commit]
            targets[work] = named or [by_title[title] for title in titles if title in by_title]
        by_title[trimmed(work.headlines[0])] = work
    undone = set[Work]()
    for revert in reversed(targets):
        undone.update(() if revert in undone else targets[revert])
    return dict.fromkeys(undone, "it was undone again") | dict.fromkeys(targets, "it is a revert")


def changes_only_versions(change: FileEdit) -> bool:
    """Return whether a change alters only version numbers or pinned hashes."""
    holds_versions = change.kind & _HOLD_VERSIONS or "version" in change.path.lower()
    if change.status != "modified" or not (holds_versions or b"version" in change.patch.lower()) or change.is_large:
        return False
    before, after = change.removed_lines(), [line for _, line in change.added_lines()]
    if not after or not (holds_versions or all("version" in line.lower() for line in after)):
        return False
    return [_VERSION.sub("", line) for line in before] == [_VERSION.sub("", line) for line in after]
