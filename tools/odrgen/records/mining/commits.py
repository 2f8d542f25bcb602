"""Reads the commit graph, and divides it into landings: the units in which work reached the main line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from odrgen.base.git import Repository

Style: TypeAlias = Literal["merge", "squash", "direct"]

_SQUASHED = re.compile(r"\([#!][0-9]+\)\s*$|^Merged PR [0-9]+:")
_MERGE = re.compile(
    r"Merged? (?:pull request|(?:remote-tracking )?branch(?:es)?|in|tags?|commits?)\b|(?i:merge:? \S+(?: into \S+)?$)"
    r"|(?i:(?:complete|finish|fix|resolve)\w* (?:the )?(?:merge|conflicts?)\b)"
)
_PULL = re.compile(
    r"Merge (?:branch '[^']+' of "
    r"|(?:(?:remote-tracking )?branch )?'?(?:[\w.-]+/)?(?:main|master|trunk|develop)(?:'| |$))"
)
_MERGED_BRANCH = re.compile(r"(?:\d from |branch ')([^\s']+)")
_OF_BRANCH_NAME = re.compile(r"^(?:[\w -]+/)*(?:\w+ \d{2,} )?(?=\S+ )")
_TEMPLATE_USES = 5
_FIELDS = "%H%x00%P%x00%aI%x00%at%x00%s%x00%b"


@dataclass(frozen=True, slots=True)
class Commit:
    """One commit's hash, parents, author date and message."""

    sha: str
    parents: tuple[str, ...]
    date: str
    """The date in the author's time zone, as YYYY-MM-DD."""
    time: int
    subject: str
    body: str
    template_lines: frozenset[str] = frozenset()
    """The lines of the body that many other commits have too, and so come from a template."""


@dataclass(frozen=True, slots=True)
class Landing:
    """A single commit, or a merged branch with its merge commit last. Its change is from `base` to `tip`."""

    style: Style
    commits: tuple[Commit, ...]
    tip: str
    base: str | None
    is_nested: bool = False
    """Whether it landed on another line, such as a release branch, which was then merged whole."""

    @property
    def branch(self) -> str:
        """The last part of the merged branch's name, if the merge's subject gives it."""
        named = _MERGED_BRANCH.search(self.commits[-1].subject) if self.style == "merge" else None
        return named[1].rpartition("/")[2] if named else ""

    @property
    def headlines(self) -> list[str]:
        """The author's titles for the work.

        For a default merge subject, which names only a branch, they are the pull request's title or else the subjects
        of the branch's commits.
        """
        last = self.commits[-1]
        if self.style != "merge" or not _MERGE.match(last.subject):
            return [self._whole(last.subject)]
        title = last.body.strip().partition("\n")[0]
        is_title = title and not title.startswith(("#", "*", "Conflicts", "See merge request", "Signed-off-by"))
        # A host that is given no title makes one of the branch's name, with its owner and ticket.
        if is_title and _letters(last.subject).endswith(_letters(title)) and len(self.commits) > 2:
            return [_OF_BRANCH_NAME.sub("", title)]
        if is_title:
            return [self._whole(title)]
        return [commit.subject for commit in self.commits if len(commit.parents) < 2] or [last.subject]

    def _whole(self, title: str) -> str:
        """Return a title with its end, where a host cut it short. If no message has the end, it loses its half word."""
        start, ellipsis, _ = title.partition("\u2026")
        if not (start and ellipsis):
            return title
        if (body := self.commits[-1].body).startswith(ellipsis):
            return start + body[1:].partition("\n")[0].strip()
        lines = (
            line.removeprefix("* ") for commit in self.commits for line in (commit.subject, *commit.body.split("\n"))
        )
        whole = (line.strip() for line in lines if line.startswith(start) and ellipsis not in line)
        return next(whole, start.rpartition(" ")[0] or start)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def read_commits(repository: Repository, *revisions: str) -> dict[str, Commit]:
    """Return the commits that `git log` lists for some revisions and options, by hash."""
    output = repository.run("log", "-z", "--no-notes", f"--format={_FIELDS}", *revisions, "--")
    fields = iter(output.decode("utf-8", "replace").split("\0"))
    return {
        sha: Commit(sha, tuple(parents.split()), date[:10], int(time or 0), subject, body.strip())
        for sha, parents, date, time, subject, body in zip(*[fields] * 6, strict=False)
    }


def with_templates_marked(commits: dict[str, Commit]) -> dict[str, Commit]:
    """Return the commits, each knowing the lines of its body that occur under several different subjects."""
    lines = {sha: set(map(str.strip, commit.body.split("\n"))) - {""} for sha, commit in commits.items()}
    # A change that was cherry-picked or landed twice repeats its own reasons, under the same subject.
    by_subject = {_SQUASHED.sub("", commit.subject): lines[sha] for sha, commit in commits.items()}
    uses = Counter(line for body in by_subject.values() for line in body)
    common = {line for line, count in uses.items() if count >= _TEMPLATE_USES}
    return {
        sha: replace(commit, template_lines=frozenset(repeated)) if (repeated := lines[sha] & common) else commit
        for sha, commit in commits.items()
    }


class MainLine:
    """Divides a history into landings. Their order comes from parents alone, since rebasing rewrites dates."""

    def __init__(self, commits: dict[str, Commit]) -> None:
        self._commits = commits
        self._landed: dict[str, int] = {}

    def landings(self, head: str) -> Iterator[Landing]:
        """Yield the landings that lead to `head`, oldest first."""
        pending = self._chain(head)
        own = {commit.sha for commit in pending}
        while pending:
            commit = pending.pop()
            tips = [parent for parent in commit.parents[1:] if parent not in self._landed]
            if len(commit.parents) < 2:
                self._land(commit)
                style: Style = "squash" if _SQUASHED.search(commit.subject) else "direct"
                yield Landing(style, (commit,), commit.sha, next(iter(commit.parents), None), commit.sha not in own)
            elif not tips:
                self._land(commit)
            elif len(tips) > 1 or self._is_another_line(commit, tips[0]):
                pending += [commit, *self._chain(tips[0])]
            else:
                yield replace(self._merged(commit, tips[0]), is_nested=commit.sha not in own)

    def _land(self, commit: Commit) -> None:
        self._landed.setdefault(commit.sha, len(self._landed))

    def _chain(self, tip: str) -> list[Commit]:
        """Return the first-parent commits from a tip back to one that has landed, newest first."""
        chain: list[Commit] = []
        sha: str | None = tip
        while sha and sha not in self._landed:
            chain.append(self._commits[sha])
            sha = next(iter(chain[-1].parents), None)
        return chain

    def _is_another_line(self, merge: Commit, tip: str) -> bool:
        """Return whether a merge brings in several landings, as a `git pull` or a release branch does."""
        chain = self._chain(tip)
        merges = sum(
            any(parent not in self._landed for parent in commit.parents[1:]) and not _PULL.match(commit.subject)
            for commit in chain
        )
        squashes = sum(bool(_SQUASHED.search(commit.subject)) for commit in chain)
        return bool(_PULL.match(merge.subject)) or merges + squashes > 1

    def _merged(self, merge: Commit, tip: str) -> Landing:
        """Return the landing of a merged branch, and mark its commits as landed."""
        branch: list[Commit] = []
        boundary: set[str] = set()
        entered: set[str] = set()
        pending = [(tip, False)]
        while pending:
            sha, finished = pending.pop()
            if finished:
                branch.append(self._commits[sha])
            elif sha in self._landed:
                boundary.add(sha)
            elif sha not in entered:
                entered.add(sha)
                pending += [(sha, True), *((parent, False) for parent in reversed(self._commits[sha].parents))]
        for commit in (*branch, merge):
            self._land(commit)
        # The merge base is the latest point of the main line that the branch had taken in.
        return Landing("merge", (*branch, merge), tip, max(boundary, key=self._landed.__getitem__, default=None))
