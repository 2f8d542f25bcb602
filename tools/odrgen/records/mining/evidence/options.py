"""The options that a candidate's history shows."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dependencies import dependency_changes
from odrgen.records.mining.evidence.evidence_comments import ARROW, Citation
from odrgen.records.mining.evidence.messages import choice_in, sentences
from odrgen.records.mining.file_kinds import FileKind

_MOST_OF_A_SORT = 6
_TELLING = FileKind.SOURCE | FileKind.SCHEMA | FileKind.INFRASTRUCTURE | FileKind.MANIFEST | FileKind.SECURITY


class Option(NamedTuple):
    name: str
    is_chosen: bool
    citations: tuple[Citation, ...]


def find_options(candidate: Candidate) -> list[Option]:
    """The chosen ones first. Where nothing gave way there was no choice to be seen, so there are none."""
    found: dict[tuple[str, bool], Option] = {}
    removed, added = dependency_changes(candidate.work.changes)
    stated = list(_in_messages(candidate))
    gone = [Option(name, False, (cited,)) for name, cited in removed.items()]
    came = [Option(name, True, (cited,)) for name, cited in added.items()]
    files = [] if stated or came else list(_in_files(candidate, "added"))
    for sort in (stated, came, files, gone, list(_in_files(candidate, "deleted", "renamed"))):
        for option in sort[:_MOST_OF_A_SORT]:
            known = found.setdefault(key := (option.name.lower(), option.is_chosen), option)
            if option.citations[0].kind not in {cited.kind for cited in known.citations}:
                found[key] = known._replace(citations=known.citations + option.citations)
    options = sorted(found.values(), key=lambda option: not option.is_chosen)
    return [] if all(option.is_chosen for option in options) else options


def _in_messages(candidate: Candidate) -> Iterator[Option]:
    for commit in candidate.work.commits:
        for choice in filter(None, map(choice_in, sentences(commit))):
            cited = (Citation(commit.sha, "message", choice.words),)
            yield from (Option(choice.new, True, cited), Option(choice.old, False, cited))


def _in_files(candidate: Candidate, *statuses: str) -> Iterator[Option]:
    """A net change can span commits, so it is cited only where one commit made it."""
    lasting = {(change.status, change.path) for change in candidate.changes if change.status in statuses}
    for change in candidate.work.changes:
        is_telling = change.kind & _TELLING or (not change.kind and not change.is_binary)
        if (change.status, change.path) not in lasting or not is_telling or _is_scaffolding(change.path):
            continue
        if change.old_path:
            yield Option(
                change.old_path, False, (Citation(change.commit, "renamed", change.old_path + ARROW + change.path),)
            )
        elif change.status in ("added", "deleted"):
            yield Option(change.path, change.status == "added", (Citation(change.commit, change.status, change.path),))


def _is_scaffolding(path: str) -> bool:
    return PurePosixPath(path).name in ("__init__.py", ".gitkeep", ".keep", ".gitignore", ".DS_Store")
