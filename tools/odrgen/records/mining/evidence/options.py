"""Finds the options that a candidate's history shows were chosen or given up."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dependencies import dependency_changes
from odrgen.records.mining.evidence.evidence_comments import ARROW, Citation
from odrgen.records.mining.evidence.messages import choice_in, sentences
from odrgen.records.mining.file_kinds import FileKind

_MOST_PER_GROUP = 6
_SIGNIFICANT_KINDS = FileKind.SOURCE | FileKind.SCHEMA | FileKind.INFRASTRUCTURE | FileKind.MANIFEST | FileKind.SECURITY


class Option(NamedTuple):
    """An option, with whether it was chosen and the evidence for it."""

    name: str
    is_chosen: bool
    citations: tuple[Citation, ...]


def find_options(candidate: Candidate) -> list[Option]:
    """Return a candidate's options, the chosen ones first. If nothing was given up, there are none."""
    by_key: dict[tuple[str, bool], Option] = {}
    removed, added = dependency_changes(candidate.work.changes)
    in_messages = list(_in_messages(candidate))
    dropped = [Option(name, False, (citation,)) for name, citation in removed.items()]
    adopted = [Option(name, True, (citation,)) for name, citation in added.items()]
    files = [] if in_messages or adopted else list(_in_files(candidate, "added"))
    for group in (in_messages, adopted, files, dropped, list(_in_files(candidate, "deleted", "renamed"))):
        for option in group[:_MOST_PER_GROUP]:
            known = by_key.setdefault(key := (option.name.lower(), option.is_chosen), option)
            if option.citations[0].kind not in {citation.kind for citation in known.citations}:
                by_key[key] = known._replace(citations=known.citations + option.citations)
    options = sorted(by_key.values(), key=lambda option: not option.is_chosen)
    return [] if all(option.is_chosen for option in options) else options


def _in_messages(candidate: Candidate) -> Iterator[Option]:
    """Yield both sides of each choice that a commit message states."""
    for commit in candidate.work.commits:
        for choice in filter(None, map(choice_in, sentences(commit))):
            citations = (Citation(commit.sha, "message", choice.words),)
            yield from (Option(choice.new, True, citations), Option(choice.old, False, citations))


def _in_files(candidate: Candidate, *statuses: str) -> Iterator[Option]:
    """Yield an option for each file whose net change has one of `statuses`.

    A net change can span commits, so it is cited only where a single commit made it.
    """
    lasting = {(change.status, change.path) for change in candidate.changes if change.status in statuses}
    for change in candidate.work.changes:
        is_significant = change.kind & _SIGNIFICANT_KINDS or (not change.kind and not change.is_binary)
        if (change.status, change.path) not in lasting or not is_significant or _is_scaffolding(change.path):
            continue
        if change.old_path:
            yield Option(
                change.old_path, False, (Citation(change.commit, "renamed", change.old_path + ARROW + change.path),)
            )
        elif change.status in ("added", "deleted"):
            yield Option(change.path, change.status == "added", (Citation(change.commit, change.status, change.path),))


def _is_scaffolding(path: str) -> bool:
    return PurePosixPath(path).name in ("__init__.py", ".gitkeep", ".keep", ".gitignore", ".DS_Store")
