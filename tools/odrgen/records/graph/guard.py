"""An accepted decision is superseded or amended, never rewritten."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.git import Repository
from odrgen.project.project_file import InputFile
from odrgen.records.graph.collection import Collection
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.reading.folders import read_folder
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES

_AMENDMENT = re.compile(
    r"\W*(?:[0-9][0-9./-]{5,}\W*)?(?:amend|addend|errat|postscript|(?:updated?|note)\s*[*_]*[:(0-9])", re.I
)
_AMENDMENT_HEADING = re.compile(r"\W*(?:amend|addend|errat|postscript|updates?\W*(?:$|[0-9]))", re.IGNORECASE)
_LINK_TARGET = re.compile(
    r"\]\([^()\s]*(?:\s+\"[^\"]*\")?\)|\]\[[^\]]*\]|^\s*\[[^\]]+\]:.*$|<[^<>\s]+>`_+", re.MULTILINE
)
_MARKUP = re.compile(r"[\[\]*_`\\]|^\s*[-+] ", re.MULTILINE)


def guard(collection: Collection, revision: str) -> IntegrityReport:
    findings: list[IntegrityFinding] = []
    count = 0
    for root in collection.roots:
        accepted = [record for record in _records_at(root, revision) if record.status == "accepted"]
        count += len(accepted)
        findings += _changes(accepted, collection, root, revision)
    return IntegrityReport.of(collection, count, findings)


def _records_at(root: InputFile, revision: str) -> tuple[Record, ...]:
    real = root.path.resolve()
    repository = Repository.containing(real if real.is_dir() else real.parent)
    inside = real.relative_to(repository.root).as_posix()
    listed = repository.files(repository.commit(revision), inside)
    files = {name: blob for name, blob in listed.items() if Path(name).suffix.lower() in SUFFIXES}
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch, repository.root.name or "root")
        for name, content in zip(files, repository.contents(list(files.values())), strict=True):
            if ".." not in Path(name).parts:
                (top / name).parent.mkdir(parents=True, exist_ok=True)
                (top / name).write_bytes(content)
        return read_folder(InputFile(top / inside, root.name), Problems()).records if files else ()


def _changes(
    accepted: list[Record], collection: Collection, root: InputFile, revision: str
) -> Iterator[IntegrityFinding]:
    by_id: dict[str, list[Record]] = {}
    by_title: dict[str, list[Record]] = {}
    for record in collection.records:
        by_id.setdefault(record.id, []).append(record)
        by_title.setdefault(record.title, []).append(record)
    # A record that was renumbered is known by its title.
    pairs = [(old, [*by_id.get(old.id, ()), *by_title.get(old.title, ())]) for old in accepted]
    renamed = {old.id: now[0].id for old, now in pairs if now and now[0].id != old.id}
    for old, now in pairs:
        if not now:
            file = root.path / old.file if root.path.is_dir() else root.path
            message = f"{old.id} was accepted at {revision}, and is gone"
            yield IntegrityFinding(
                IntegrityCode.REMOVED, old.id, Location(file), message, "Restore it, and supersede it instead."
            )
        elif not any(_decision(record, {}) in (_decision(old, {}), _decision(old, renamed)) for record in now):
            record = next((each for each in now if each.file == old.file), now[0])
            place = next(
                (section.location for section in record.sections if section.role == "decision"), record.location
            )
            message = f"{old.id} was accepted at {revision}, and its decision has been rewritten since"
            remedy = "Restore it; then add an Amendment section, or supersede the record."
            yield IntegrityFinding(IntegrityCode.REWRITTEN, record.id, place, message, remedy)


def _decision(record: Record, renamed: dict[str, str]) -> list[str]:
    """The words of what was decided and declared, less amendments, link targets and layout."""
    sections = [section for section in record.sections if section.role == "decision"]
    texts = [section.text for section in sections if not _AMENDMENT_HEADING.match(section.heading)] or [record.prose]
    paragraphs = [each for text in texts for each in re.split(r"\n\s*\n", text) if not _AMENDMENT.match(each)]
    text = "\n".join([*paragraphs, *(block.text for block in record.blocks)])
    if renamed:
        text = re.sub("|".join(rf"\b{re.escape(old)}\b" for old in renamed), lambda found: renamed[found[0]], text)
    return _MARKUP.sub("", _LINK_TARGET.sub("", text)).split()
