"""Tells which history a repository's records already hold, so that mining does not offer it again."""

import posixpath
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.git import Repository
from odrgen.project.project_file import RecordRoot
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.roots import as_root
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.headlines import distinctive_words
from odrgen.records.mining.tags.codebase import roots_within
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES

_SHORTEST_HASH = 7
_HASH = re.compile(rf"\b[0-9a-f]{{{_SHORTEST_HASH},64}}\b")
_MAY_BE_RECORD = re.compile("adr|odr|decision|architecture/|design/", re.IGNORECASE)
_NUMBERED_FILE = re.compile(r"(?:[a-z]+[-_]?)?(?!0+\D)\d+[-_. ](?!template)", re.IGNORECASE)
_IN_RECORD_FOLDER = re.compile(
    r"(?:.*/)?(?:adrs?|[\w -]*decision(?:s|[-_ ]?(?:records?|log)))/[a-z_-]*\d[^/]*|.*/adr[-_ ]?\d[^/]*", re.I
)
_IN_DESIGN_FOLDER = re.compile(r"(?:.*/)?(?:architecture|design)/\d{3}[^/]*", re.IGNORECASE)
_ABOUT_RECORDS = re.compile(
    r"record[-_ ]architect\w+[-_ ]decisions|(?:architect\w+|any)[-_ ]decision[-_ ]records", re.I
)
_NAMED_RECORD = re.compile(r"\b[AO]DR[- ]?\d+\b", re.IGNORECASE)


class Cited:
    """The commit hashes, full or abbreviated, that some records cite."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_start = defaultdict[str, set[str]](set)
        for text in set(map(_citing_text, records)):
            for name in _HASH.findall(text):
                self._by_start[name[:_SHORTEST_HASH]].add(name)

    def any_of(self, commits: Iterable[Commit]) -> bool:
        """Return whether any of the commits is cited."""
        hashes = (commit.sha for commit in commits)
        return any(sha.startswith(name) for sha in hashes for name in self._by_start.get(sha[:_SHORTEST_HASH], ()))


class ExistingRecords:
    """The records of a repository, as mining compares its candidates with them."""

    def __init__(self, collection: RecordCollection, top: Path, central: Iterable[RecordRoot]) -> None:
        """`central` are the roots of the project or in the usual places at the top, and not in a module."""

        def name(path: Path) -> str:
            return path.resolve().relative_to(top).as_posix() if path.resolve().is_relative_to(top) else ""

        self.cited = Cited(collection.records)
        self._collection, self._top, self._central = collection, top, {root.path for root in central}
        self._by_file = defaultdict[str, list[Record]](list)
        for record in collection.records:
            self._by_file[name(record.location.path)].append(record)
        self._folders = {name(record.folder) for record in collection.records} - {"", "."}
        self._topics = [
            (record, distinctive_words(record.title)) for record in collection.records if not record.is_reconstructed
        ]

    def home(self, module: str | None) -> RecordRoot | None:
        """Return the root for new records, or None if the team has none.

        It is the module's own, else the first central one that is in use, else the only one in use anywhere.
        """
        inside = [root for root in self._collection.roots if root.path.resolve().is_relative_to(self._top)]
        holding = {record.root.path for record in self._collection.records if not record.is_reconstructed}
        used = [root for root in inside if root.path in holding]
        choices = [root for root in used if root.path in self._central]
        if module:
            choices[:0] = (root for root in inside if root.path.resolve().is_relative_to(self._top / module))
        else:
            choices += [*used * (len(used) == 1), *(root for root in inside if root.path in self._central)]
        return next(iter(choices), None)

    def compared(self, candidate: Candidate) -> Candidate:
        """Return a candidate, marked if it is recorded, or demoted if its title is much like a record's."""
        if candidate.classification == "skip":
            return candidate
        if recorded_in := next(self._holding(candidate), None):
            return replace(candidate, recorded_in=recorded_in)
        words = distinctive_words(candidate.title)
        for record, topic in self._topics:
            if len(shared := words & topic) > 1 and 3 * len(shared) >= 2 * max(len(words), len(topic)):
                reason = f"it may be recorded in {record.id}, {record.title}"
                return replace(candidate, chunks=tuple(chunk.demoted(reason) for chunk in candidate.chunks))
        return candidate

    def _holding(self, candidate: Candidate) -> Iterator[str]:
        """Yield the id or file of each record that came with a candidate's changes, or that its titles name."""
        for change in candidate.changes:
            yield from self._added_by(change)
        for reference in _NAMED_RECORD.findall(" ".join(candidate.work.headlines)):
            named = self._collection.index.candidates(reference)
            yield from (record.id for record in named if not record.is_reconstructed)

    def _added_by(self, change: FileEdit) -> Iterator[str]:
        for record in self._by_file.get(change.path, ()):
            is_new = change.status == "added" or (record.in_log and _adds_heading(change, record))
            if is_new and not record.is_reconstructed and not _ABOUT_RECORDS.search(record.title):
                yield record.id
        # A record may have been renumbered since it was added.
        folder, file = posixpath.split(change.path)
        is_gone = change.status == "added" and folder in self._folders and change.path not in self._by_file
        if is_gone and _is_markup(file) and _NUMBERED_FILE.match(file) and not _ABOUT_RECORDS.search(file):
            yield change.path


def existing_records(repository: Repository, roots: Sequence[Path]) -> ExistingRecords:
    """Return the records in `roots` and in the repository, or at `HEAD` if it is bare."""
    if repository.has_working_tree():
        return _read_under(repository.root, CodeTree(repository.root, repository).files(), roots)
    blobs = repository.files("HEAD") if repository.has_commits() else {}
    documents = {name: blob for name, blob in blobs.items() if _may_be_record(name)}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in zip(documents, repository.contents(list(documents.values())), strict=True):
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        return _read_under(Path(scratch).resolve(), list(documents), roots)


def _is_markup(name: str) -> bool:
    return Path(name).suffix.lower() in SUFFIXES


def _may_be_record(name: str) -> bool:
    return bool(_MAY_BE_RECORD.search(name)) and _is_markup(name) and ".." not in Path(name).parts


def _read_under(top: Path, files: Sequence[str], roots: Sequence[Path]) -> ExistingRecords:
    named = [as_root(root) for root in dict.fromkeys(roots) if root.exists()]
    usual = roots_within(top, files, named)
    others = _roots_of(_IN_RECORD_FOLDER, top, files, usual)
    others += filter(_states_statuses, _roots_of(_IN_DESIGN_FOLDER, top, files, [*usual, *others]))
    return ExistingRecords(read_collection([*usual, *others]), top, roots_within(top, (), named))


def _roots_of(
    pattern: re.Pattern[str], top: Path, files: Sequence[str], known: Sequence[RecordRoot]
) -> list[RecordRoot]:
    """Return the folders, outside the known roots, in which two or more documents match a pattern."""
    folders = Counter(posixpath.dirname(file) for file in files if pattern.fullmatch(file) and _is_markup(file))
    return [
        as_root(top / folder)
        for folder, count in folders.most_common()
        if count > 1 and not kind_of(f"{folder}/") & (FileKind.TEST | FileKind.GENERATED)
        if not any((top / folder).is_relative_to(root.path.resolve()) for root in known)
    ]


def _states_statuses(root: RecordRoot) -> bool:
    """Return whether most of a folder's documents have a status, as records do and the chapters of a manual do not."""
    records = read_collection([root]).records
    return 2 * sum(bool(record.status) for record in records) > len(records)


def _adds_heading(change: FileEdit, record: Record) -> bool:
    """Return whether a change to a log added a record's heading."""
    added = "\n".join(line for _, line in change.added_lines() if line.startswith(("#", "=")))
    return record.title in added and not any(record.title in line for line in change.removed_lines())


def _citing_text(record: Record) -> str:
    """Return the text whose hashes count as a record's citations.

    For a reconstructed record that is only its list of commits, since the messages it quotes may hold other hashes.
    """
    return " ".join(record.commits) if record.is_reconstructed and record.commits else record.source.text
