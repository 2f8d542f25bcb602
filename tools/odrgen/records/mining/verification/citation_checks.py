"""Checks a citation against the commit that it names."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository
from odrgen.records.mining.changes import CommitRange, FileEdit, read_changes
from odrgen.records.mining.commits import read_commits
from odrgen.records.mining.evidence.evidence_comments import Citation, is_distinctive, read_citation

HASH = re.compile(r"[0-9a-f]{4,64}")

_ARROWS = (" -> ", "->", " => ", "=>", " \u2192 ", "\u2192", " to ", ":", ",", " ")
_DENIALS = {
    "deleted": "deleted no such file",
    "added": "added no such file or line",
    "renamed": "made no such rename",
    "removed": "removed no such line",
    "message": "does not say that",
}


class _CommitFacts(NamedTuple):
    """The messages and file changes of one commit."""

    messages: list[str]
    changes: list[FileEdit]


class CitationChecker:
    """Checks citations against a repository, reading each commit once."""

    def __init__(self, repository: Repository, scope: Collection[str] | None) -> None:
        """Accept only the commits in `scope`, given as hashes of any length, or any commit if it is None."""
        self._repository, self._scope = repository, scope
        self._hashes: dict[str, str | None] = {}
        self._facts: dict[str, _CommitFacts] = {}

    def fault(self, comment: str) -> str | None:
        """Return why the content of an evidence comment proves nothing, or None if it holds."""
        citation = read_citation(comment)
        if citation is None or not HASH.fullmatch(citation.commit):
            return f"the citation is not SHA KIND:DETAIL, with a kind of {', '.join(_DENIALS)}"
        return self.fault_of(citation)

    def fault_of(self, citation: Citation) -> str | None:
        """Return why a citation proves nothing, or None if it holds."""
        commit, short = self._commit(citation.commit), citation.commit[:10]
        if commit is None:
            return f"there is no commit {short}"
        if self._scope is not None and not any(commit.startswith(name) for name in self._scope):
            return f"{short} is not one of the record's commits"
        if commit not in self._facts:
            self._facts[commit] = self._read(commit)
        if any(_holds(citation._replace(detail=text), self._facts[commit]) for text in citation.readings()):
            return None
        if not is_distinctive(citation.detail):
            return "the citation is too vague to prove anything"
        return f"{short} {_DENIALS[citation.kind]}: {citation.detail}"

    def _commit(self, name: str) -> str | None:
        """Return the full hash for an abbreviated one, or None if there is no such commit."""
        if name not in self._hashes:
            try:
                sha = self._repository.commit(name)
            except OdrgenError:
                sha = ""
            # A branch or tag whose name looks like a hash must not pass for one.
            self._hashes[name] = sha if sha.startswith(name) else None
        return self._hashes[name]

    def _read(self, sha: str) -> _CommitFacts:
        """Read a commit's facts. A merge has those of its branch too, as the branch stood before it was merged."""
        commit = read_commits(self._repository, "-n1", sha)[sha]
        first, *tips = commit.parents or (None,)
        ranges, commits = [CommitRange(sha, sha, first)], [commit]
        for tip in filter(None, tips):
            branch = read_commits(self._repository, tip, f"^{first}")
            commits += branch.values()
            if any(parent not in branch for member in branch.values() for parent in member.parents):
                ranges.append(
                    CommitRange(sha, tip, self._repository.run("merge-base", str(first), tip).decode().strip())
                )
        changes = [change for range_changes in read_changes(self._repository, ranges) for change in range_changes]
        return _CommitFacts([f"{member.subject}\n{member.body}" for member in commits], changes)


def _holds(citation: Citation, facts: _CommitFacts) -> bool:
    """Return whether a commit's facts support a citation."""
    kind, detail = citation.kind, citation.detail
    if kind == "message":
        return _is_within(detail.casefold(), (message.casefold() for message in facts.messages))
    paths = {detail, detail.replace("\\", "/").removeprefix("./")}
    if kind == "renamed":
        moves = [(change.old_path, change.path) for change in facts.changes if change.old_path]
        return any(paths & {old, new, *(old + arrow + new for arrow in _ARROWS)} for old, new in moves)
    if kind == "added":
        is_file = any(change.status in ("added", "renamed") and change.path in paths for change in facts.changes)
    else:
        is_file = any(
            (change.path if change.status == "deleted" else change.old_path) in paths for change in facts.changes
        )
    return is_file or (kind != "deleted" and any(_changed_line(change, citation) for change in facts.changes))


def _changed_line(change: FileEdit, citation: Citation) -> bool:
    """Return whether a change added or removed the cited text, which may start with the file's path.

    Text on both sides of the diff does not count, since its line was only edited.
    """
    text = citation.detail.removeprefix(f"{change.path}:").strip()
    removed, added = change.removed_lines(), [line for _, line in change.added_lines()]
    cited, other = (added, removed) if citation.kind == "added" else (removed, added)
    return _is_within(text, cited) and not _is_within(text, other)


def _is_within(part: str, texts: Iterable[str]) -> bool:
    """Return whether any of the texts contains a distinctive phrase as whole words, however they are spaced."""
    if not is_distinctive(part):
        return False
    words = r"\s+".join(map(re.escape, part.split()))
    edge = r"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))"
    return any(map(re.compile(edge + words + edge).search, texts))
