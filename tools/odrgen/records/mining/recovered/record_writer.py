"""Numbers mined candidates, and writes them as records."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.base.files.write import locked
from odrgen.records.edits.front_matter_keys import unsafe_edit
from odrgen.records.edits.new_ids import next_number, slug
from odrgen.records.edits.plan import FileChange, Plan
from odrgen.records.graph.collection import read_collection
from odrgen.records.graph.policy import read_policy
from odrgen.records.graph.roots import as_root
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.cited import Cited
from odrgen.records.mining.miner import Mined
from odrgen.records.mining.recovered.madr_text import compose, last_authored
from odrgen.records.mining.recovered.titles import title_of
from odrgen.records.mining.tags.codebase import RECOVERED


class Written(NamedTuple):
    """A record that was written for a candidate."""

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
    """Return whether a candidate is recorded without asking: it is architectural, or a workaround."""
    return candidate.classification == "architectural" or candidate.record_type == "workaround"


def in_date_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return candidates in the order of their last commits' author dates."""
    return sorted(candidates, key=lambda candidate: (last_authored(candidate).date, last_authored(candidate).time))


def records_folder(mined: Mined, root: Path | None) -> Path:
    """Return the folder to write to: `root`, or else `docs/decisions` in the mined module or repository."""
    if not root and not mined.repository.has_working_tree():
        message = f"{shown(mined.repository.root)} is a bare repository, so it has no place for records"
        raise failure(EditCode.UNSAFE, message, None, "Name a folder with --root, or run this in a clone.")
    folder = as_root(root or mined.repository.root / (mined.module or "") / RECOVERED).path
    if folder.is_file():
        raise unsafe_edit("it is a file, and recovered records need a folder", Location(folder))
    return folder


def write_records(mined: Mined, candidates: Sequence[Candidate], folder: Path) -> list[Written]:
    """Write a record for each candidate, all or none, numbered after the highest in the folder."""
    if not candidates:
        return []
    present = mined.repository.files(mined.repository.commit("HEAD"))
    with locked(folder):
        collection = read_collection([as_root(folder)] if folder.exists() else [])
        cited = Cited(collection.records)  # Another run may have written since this one mined.
        candidates = [candidate for candidate in candidates if not cited.any_of(candidate.work.commits)]
        signed_up = read_policy(collection, folder).signed_up
        first = max([next_number((), None, folder), *((record.number or 0) + 1 for record in collection.records)])
        written = [
            _named(candidate, number, folder) for number, candidate in enumerate(in_date_order(candidates), first)
        ]
        texts = {entry.path: compose(entry.candidate, entry.title, present, signed_up=signed_up) for entry in written}
        Plan(tuple(FileChange(path, None, text.encode()) for path, text in texts.items())).apply()
    return written


def _named(candidate: Candidate, number: int, folder: Path) -> Written:
    """Return the id, path and title of a candidate's record."""
    title = title_of(candidate)
    words = f"wa-{slug(title)}" if candidate.record_type == "workaround" else slug(title).removeprefix("wa-")
    return Written(f"{number:04}", folder / f"{number:04}-{words}.md", title, candidate)
