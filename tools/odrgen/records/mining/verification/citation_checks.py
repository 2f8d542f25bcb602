"""Whether a repository bears a citation out."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository
from odrgen.records.mining.changes import CommitRange, FileEdit, read_changes
from odrgen.records.mining.commits import read_commits
from odrgen.records.mining.evidence.evidence_comments import Citation, read_citation, says_something

HASH = re.compile(r"[0-9a-f]{4,64}")

_ARROWS = (" -> ", "->", " => ", "=>", " \u2192 ", "\u2192", " to ", ":", ",", " ")
_DENIALS = {
    "deleted": "deleted no such file",
    "added": "added no such file or line",
    "renamed": "made no such rename",
    "removed": "removed no such line",
    "message": "does not say that",
}


class _Facts(NamedTuple):
    messages: list[str]
    changes: list[FileEdit]


class Checker:
    def __init__(self, repository: Repository, scope: Collection[str] | None) -> None:
        """`scope` holds the record's commits, as hashes of any length; None where they are not known."""
        self._repository, self._scope = repository, scope
        self._hashes: dict[str, str | None] = {}
        self._facts: dict[str, _Facts] = {}

    def fault(self, comment: str) -> str | None:
        """Why the content of an evidence comment proves nothing, or None where it holds."""
        citation = read_citation(comment)
        if citation is None or not HASH.fullmatch(citation.commit):
            return f"the citation is not SHA KIND:DETAIL, with a kind of {', '.join(_DENIALS)}"
        commit, short = self._commit(citation.commit), citation.commit[:10]
        if commit is None:
            return f"there is no commit {short}"
        if self._scope is not None and not any(commit.startswith(name) for name in self._scope):
            return f"{short} is not one of the record's commits"
        if commit not in self._facts:
            self._facts[commit] = self._read(commit)
        if any(_holds(citation._replace(detail=text), self._facts[commit]) for text in citation.readings()):
            return None
        if not says_something(citation.detail):
            return "the citation is too vague to prove anything"
        return f"{short} {_DENIALS[citation.kind]}: {citation.detail}"

    def _commit(self, name: str) -> str | None:
        if name not in self._hashes:
            try:
                found = self._repository.commit(name)
            except OdrgenError:
                found = ""
            # A branch or a tag may be named as a hash is.
            self._hashes[name] = found if found.startswith(name) else None
        return self._hashes[name]

    def _read(self, sha: str) -> _Facts:
        """A merge counts for what it brought to the main line, and for its branch as that stood."""
        commit = read_commits(self._repository, "-n1", sha)[sha]
        first, *tips = commit.parents or (None,)
        spans, commits = [CommitRange(sha, sha, first)], [commit]
        for tip in filter(None, tips):
            branch = read_commits(self._repository, tip, f"^{first}")
            commits += branch.values()
            if any(parent not in branch for each in branch.values() for parent in each.parents):
                spans.append(
                    CommitRange(sha, tip, self._repository.run("merge-base", str(first), tip).decode().strip())
                )
        changes = [change for found in read_changes(self._repository, spans) for change in found]
        return _Facts([f"{each.subject}\n{each.body}" for each in commits], changes)


def _holds(citation: Citation, facts: _Facts) -> bool:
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
    """The detail may start with the file's path. What the file has on both sides of the diff was only edited."""
    text = citation.detail.removeprefix(f"{change.path}:").strip()
    removed, added = change.removed_lines(), [line for _, line in change.added_lines()]
    cited, other = (added, removed) if citation.kind == "added" else (removed, added)
    return _is_within(text, cited) and not _is_within(text, other)


def _is_within(part: str, texts: Iterable[str]) -> bool:
    """As whole words, however they are spaced."""
    if not says_something(part):
        return False
    words = r"\s+".join(map(re.escape, part.split()))
    edge = r"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))"
    return any(map(re.compile(edge + words + edge).search, texts))
