"""Writing candidates as records."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from odrgen.decisions.collection import read_collection
from odrgen.decisions.edits.keys import unsafe
from odrgen.decisions.edits.numbering import next_number, slug
from odrgen.decisions.edits.plan import FileChange, Plan
from odrgen.decisions.policy import read_policy
from odrgen.decisions.roots import as_root
from odrgen.diagnostics import Location, failure, shown
from odrgen.diagnostics.codes.edits import EditCode
from odrgen.files.writing import locked
from odrgen.history.candidates import Candidate
from odrgen.history.cited import Cited
from odrgen.history.mining import Mined
from odrgen.history.recording.composing import compose, last_authored
from odrgen.history.recording.titles import title_of
from odrgen.history.tags.codebase import RECOVERED


class Written(NamedTuple):
    id: str
    path: Path
    title: str
    candidate: Candidate

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "file": shown(self.path),
            "title": self.title,
            "record_type": self.candidate.record_type,
            "commits": [commit.sha for commit in self.candidate.work.commits],
        }


def is_worth_recording(candidate: Candidate) -> bool:
    return candidate.classification == "architectural" or candidate.record_type == "workaround"


def in_date_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (last_authored(each).date, last_authored(each).time))


def records_folder(mined: Mined, root: Path | None) -> Path:
    if not root and not mined.repository.has_working_tree():
        message = f"{shown(mined.repository.root)} is a bare repository, so it has no place for records"
        raise failure(EditCode.UNSAFE, message, None, "Name a folder with --root, or run this in a clone.")
    folder = as_root(root or mined.repository.root / (mined.module or "") / RECOVERED).path
    if folder.is_file():
        raise unsafe("it is a file, and recovered records need a folder", Location(folder))
    return folder


def write_records(mined: Mined, candidates: Sequence[Candidate], folder: Path) -> list[Written]:
    """All or none, numbered on from the highest in the folder."""
    if not candidates:
        return []
    present = mined.repository.files(mined.repository.commit("HEAD"))
    with locked():
        collection = read_collection([as_root(folder)] if folder.exists() else [])
        cited = Cited(collection.records)  # Another run may have written since this one mined.
        candidates = [each for each in candidates if not cited.any_of(each.work.commits)]
        signed_up = read_policy(collection, folder).signed_up
        first = max([next_number((), None, folder), *((record.number or 0) + 1 for record in collection.records)])
        written = [_named(each, number, folder) for number, each in enumerate(in_date_order(candidates), first)]
        texts = {each.path: compose(each.candidate, each.title, present, signed_up=signed_up) for each in written}
        Plan(tuple(FileChange(path, None, text.encode()) for path, text in texts.items())).apply()
    return written


def _named(candidate: Candidate, number: int, folder: Path) -> Written:
    title = title_of(candidate)
    words = f"wa-{slug(title)}" if candidate.record_type == "workaround" else slug(title).removeprefix("wa-")
    return Written(f"{number:04}", folder / f"{number:04}-{words}.md", title, candidate)
