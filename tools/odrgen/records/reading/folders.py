"""Reads the records in folders, and reports files that are skipped and ids or modules that clash."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, shown
from odrgen.base.files.read import MEGABYTE, composed, read_bytes
from odrgen.base.files.trees import DISK, FileTree
from odrgen.base.memory import collector_paused
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.identity import date_in_name, id_in_name, is_support_file, stands_for_folder
from odrgen.records.reading.record import Folder, Record
from odrgen.records.reading.record_index import report_ambiguous
from odrgen.text.markup import BATCH, read_sources, stem_of
from odrgen.text.markup.source import Source

if TYPE_CHECKING:
    from odrgen.records.reading.record_parser import RecordReading

_SKIPPED_FOLDERS = ("template", "templates", "_templates", "node_modules")
EXCLUDED, EMPTY = "it is excluded", "it is empty"
_QUOTING = "it is minutes or a report, which only quotes records"
_SUPPORT_FILE = "it is a README, an index or a template"
_IF_A_RECORD = "If it is one, start its name with an id, such as ADR-0001-, or give it a status. Else exclude it."
_OKF_LOG = "log.md"
_MOST_SEARCHED = 256 * MEGABYTE
_DECLARING = re.compile(rb"(?:toml|turtle)\W{1,9}odr\b|(?:```|~~~)[^`~\n]{0,40}\bodr\b", re.IGNORECASE)
_SUPERSEDING = re.compile(rb"super[sc]e+d|replace|obsolete", re.IGNORECASE)


def read_records(folders: Sequence[RecordRoot], problems: Problems) -> tuple[Record, ...]:
    """Return every record at any depth, folder by folder and then by path.

    A file that two folders hold is read once. A fault in a file is an error only where a declaration is at stake.
    """
    return tuple(record for folder in read_folders(folders, problems, Problems()) for record in folder.records)


def read_folders(folders: Sequence[RecordRoot], problems: Problems, faults: Problems) -> list[Folder]:
    """Read a project's folders of records. A file that two folders hold is read once.

    `faults` gets each file's faults as they are. In `problems`, one is an error only where a declaration is at stake.
    """
    seen: set[str] = set()
    contents = [_FolderReader(root, faults, seen, DISK).folder() for root in folders]
    records = tuple(record for folder in contents for record in folder.records)
    named_at = {root.named_at for root in folders}
    problems.add(*(fault for fault in faults if fault.location in named_at))
    in_files = (fault for fault in faults if fault.location not in named_at)
    problems.add(*weighed(in_files, has_declarations=any(record.blocks for record in records)))
    _report_clashes(records, problems)
    return contents


def read_roots(roots: Sequence[RecordRoot], problems: Problems, tree: FileTree = DISK) -> list[Folder]:
    """Read the records under some folders, or in some files. A file that two folders hold is read once.

    A file that cannot be read is reported, and the rest are read.
    """
    seen: set[str] = set()
    contents = [_FolderReader(root, problems, seen, tree).folder() for root in roots]
    _report_clashes([record for folder in contents for record in folder.records], problems)
    return contents


class _Candidate(NamedTuple):
    """A file that may hold records. `RecordFile` explains `file`, `name` and `folder`."""

    file: str
    path: Path
    name: str
    folder: str
    is_doubtful: bool
    """Whether it is named as a README or an index is, so that only its content can show it to be a record."""


class _FolderReader:
    """Reads the records under one root. `seen` holds the real paths of the files read so far, under any root."""

    def __init__(self, root: RecordRoot, problems: Problems, seen: set[str], tree: FileTree) -> None:
        self._root, self._problems, self._seen, self._tree = root, problems, seen, tree
        self._is_file = tree.is_file(root.path)
        self._skipped: list[tuple[str, str]] = []
        self._documents: dict[str, list[str]] = defaultdict(list)
        """For each folder, the names of the documents and folders in it."""

    @collector_paused()
    def folder(self) -> Folder:
        path = self._root.path
        files = [(composed(path.name), path, os.path.realpath(path))] if self._is_file else sorted(self._files())
        candidates: list[_Candidate] = []
        for file, path, real in files:
            candidate = "it was read under another name" if real in self._seen else self._candidate(file, path)
            self._seen.add(real)
            if isinstance(candidate, str):
                self._skipped.append((file, candidate))
            else:
                candidates.append(candidate)
        readings = self._readings(self._without_renderings(candidates))
        return Folder(tuple(_dated(readings, self._problems)), tuple(sorted(self._skipped)))

    def _without_renderings(self, candidates: Sequence[_Candidate]) -> list[_Candidate]:
        """Return some files without the web pages that were built from others: `1-a/index.html` beside `1-a.md`."""
        pages = {candidate.file for candidate in candidates if candidate.file.lower().endswith((".html", ".htm"))}
        sources = {(source.folder, source.name): source.file for source in candidates if source.file not in pages}
        built = {
            page.file: f"it is built from {sources[page.folder, page.name]}"
            for page in candidates
            if page.file in pages and (page.folder, page.name) in sources
        }
        self._skipped += built.items()
        return [candidate for candidate in candidates if candidate.file not in built]

    def _readings(self, candidates: Sequence[_Candidate]) -> "list[RecordReading]":
        """Return the records in some files. Whether a file only quotes records is known once all have been read."""
        if not candidates:
            return []
        from odrgen.records.reading.quotations import quoting_files

        read: dict[_Candidate, tuple[list[RecordReading], list[Diagnostic]]] = {}
        for start in range(0, len(candidates), BATCH):
            for candidate, outcome, faults in self._read(candidates[start : start + BATCH]):
                if isinstance(outcome, str):
                    self._skipped.append((candidate.file, outcome))
                read[candidate] = [] if isinstance(outcome, str) else outcome, faults
        records = {
            candidate.file: (candidate.name, [reading.record for reading in readings])
            for candidate, (readings, _) in read.items()
            if readings and not self._is_file
        }
        quoting = quoting_files(records)
        self._skipped += [(file, _QUOTING) for file in quoting]
        kept = [outcome for candidate, outcome in read.items() if candidate.file not in quoting]
        self._problems.add(*(fault for _, faults in kept for fault in faults))
        return [reading for readings, _ in kept for reading in readings]

    def _files(self) -> Iterator[tuple[str, Path, str]]:
        """Yield each document's path from the root, its path, and its real path."""
        for folder, subfolders, names in self._tree.walk(self._root.path, self._report):
            base, real = Path(folder), os.path.realpath(folder)
            within = composed("".join(f"{part}/" for part in base.relative_to(self._root.path).parts))
            for name in list(subfolders):
                if name[0] == "." or name.lower() in _SKIPPED_FOLDERS or (base / name).is_symlink():
                    subfolders.remove(name)
                    self._skipped.append((within + name, "it is a hidden, linked, template or package folder"))
            self._documents[within[:-1]] += subfolders
            for name in names:
                stem = stem_of(name)
                if name[0] == "." or stem == name:
                    reason = "it is hidden" if name[0] == "." else "it is in no markup that is read"
                    self._skipped.append((within + composed(name), reason))
                    continue
                if self._root.excludes(within + name):
                    self._skipped.append((within + composed(name), EXCLUDED))
                    continue
                self._documents[within[:-1]].append(stem)
                path = base / name
                yield (
                    within + composed(name),
                    path,
                    os.path.realpath(path) if path.is_symlink() else f"{real}{os.sep}{name}",
                )

    def _report(self, error: OSError) -> None:
        code = FileCode.MISSING if isinstance(error, FileNotFoundError) else FileCode.UNREADABLE
        message = f"cannot read the folder {shown(Path(error.filename))}: {error.strerror}"
        self._problems.error(code, message, self._root.named_at, "Name a folder of decision records that you may read.")

    def _candidate(self, file: str, path: Path) -> _Candidate | str:
        """Return a file as one to read, or the reason why its name rules it out."""
        folder, _, last = file.rpartition("/")
        name = posixpath.splitext(last)[0] if (stem := stem_of(last)) == last else stem
        is_support_page, is_front_page = is_support_file(name), stands_for_folder(name)
        heads_others = is_front_page and any(map(_has_id, self._documents[folder]))
        if is_front_page and folder and (not heads_others or _has_id(posixpath.basename(folder))):
            folder, _, name = folder.rpartition("/")
        if is_support_file(name) and not (self._is_file or (stands_for_folder(name) and not heads_others)):
            return _SUPPORT_FILE
        is_doubtful = is_support_page and not self._is_file and (heads_others or not _has_id(name))
        return _Candidate(file, path, name, ".." if self._is_file else folder, is_doubtful)

    def _read(
        self, batch: Sequence[_Candidate]
    ) -> "Iterator[tuple[_Candidate, list[RecordReading] | str, list[Diagnostic]]]":
        """Yield each file with its records, or the reason why it gives none, and with its faults."""
        # Imported here so that a project without records does not wait for the rules.
        from odrgen.records.reading.quotations import is_minutes
        from odrgen.records.reading.record_parser import NOT_A_RECORD, RecordFile, read_documents

        sources = list(zip(batch, read_sources([candidate.path for candidate in batch], self._tree), strict=True))
        documents = {
            path: (RecordFile(source, file, self._root, name, folder), Problems())
            for (file, path, name, folder, _), source in sources
            if isinstance(source, Source) and source.text.strip()
        }
        outcomes = dict(zip(documents, read_documents(list(documents.values())), strict=True))
        for candidate, source in sources:
            file, path, name, _, is_doubtful = candidate
            if isinstance(source, OdrgenError):
                yield candidate, source.diagnostics[0].message, list(source.diagnostics)
            elif (outcome := outcomes.get(path)) is None:
                yield candidate, EMPTY, [_skipping(path, "this file is empty", "Write it, or remove it.")]
            elif is_doubtful and (isinstance(outcome, str) or not _stands_alone(outcome[0].record, name)):
                yield candidate, _SUPPORT_FILE, []
            elif isinstance(outcome, str) and outcome != NOT_A_RECORD:
                yield candidate, outcome, []
            else:
                faults = [*source.diagnostics, *documents[path][1]]
                if outcome == NOT_A_RECORD and not is_minutes(file) and path.name != _OKF_LOG:
                    faults.insert(0, _skipping(path, "this file was not read as a record", _IF_A_RECORD))
                yield candidate, outcome, faults


def _skipping(path: Path, message: str, remedy: str) -> Diagnostic:
    return Diagnostic(RecordCode.SKIPPED, message, Location(path), remedy, "warning")


def _has_id(name: str) -> bool:
    return bool(id_in_name(name) or date_in_name(name))


def _stands_alone(record: Record, name: str) -> bool:
    """Return whether the front page of a folder is a log or a record, and not a guide to writing them."""
    is_decided = record.date and any(section.role == "decision" for section in record.sections)
    return bool(record.status or is_decided) and (record.in_log or not is_support_file(name))


def _dated(readings: "Sequence[RecordReading]", problems: Problems) -> Iterator[Record]:
    """Yield the records, with each ambiguous date read in the order that the other dates of its folder show."""
    from odrgen.records.reading.dates import WrittenDate, settle

    evidence: dict[str, list[WrittenDate]] = defaultdict(list)
    for record, dating in readings:
        evidence[posixpath.dirname(record.file)].extend(date for date in dating.evidence if date.readings)
    orders = {folder: settle(dates) for folder, dates in evidence.items()}
    overall = settle(date for dates in evidence.values() for date in dates)
    for record, dating in readings:
        if record.date or not dating.text:
            yield record
        else:
            yield replace(record, date=dating.settled(orders[posixpath.dirname(record.file)] or overall, problems))


def repeated_ids(records: Sequence[Record]) -> Iterator[tuple[Record, Diagnostic]]:
    """Yield each record whose id an earlier one of its register and folder has, with a warning."""
    ids: dict[tuple[str, str], list[Record]] = {}
    for record in records:
        namesakes = ids.setdefault((record.register, record.id), [])
        first = next((other for other in namesakes if other.folder == record.folder), None)
        namesakes.append(record)
        if first:
            message = f"{record.id} is also the id of {first.location if first.in_log else shown(first.location.path)}"
            remedy = "Give one of them a new number."
            yield record, Diagnostic(RecordCode.DUPLICATE_ID, message, record.location, remedy, "warning")


def _report_clashes(records: Sequence[Record], problems: Problems) -> None:
    problems.add(*(clash for _, clash in repeated_ids(records)))
    modules: dict[str, str] = {}
    for record in (record for record in records if record.blocks):
        if record.module and (spelling := modules.setdefault(record.module.lower(), record.module)) != record.module:
            message = f"the modules {spelling!r} and {record.module!r} would be one file on Windows and macOS"
            problems.error(RecordCode.MODULE, message, record.location, "Spell the module one way.")
    report_ambiguous(records, problems)


def weighed(faults: Iterable[Diagnostic], *, has_declarations: bool) -> Iterator[Diagnostic]:
    """Yield the faults, with an error reduced to a warning where its file cannot affect the declarations."""
    signs = (_DECLARING, _SUPERSEDING) if has_declarations else (_DECLARING,)
    for fault in faults:
        is_harmless = fault.severity == "error" and fault.location and _holds_none(fault.location.path, signs)
        yield replace(fault, severity="warning") if is_harmless else fault


def _holds_none(path: Path, signs: Iterable[re.Pattern[bytes]]) -> bool:
    """Return whether a file is known to match none of the patterns."""
    try:
        content = read_bytes(path, None, _MOST_SEARCHED).replace(b"\0", b"")  # It may be UTF-16.
    except OdrgenError:
        return path.is_symlink() and not path.exists()
    return not any(sign.search(content) for sign in signs)
