"""Checks that no decision in force has been removed or rewritten since a git revision.

Such a decision may only be superseded or amended.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.base.files.trees import GitTree
from odrgen.project.project_file import RecordRoot
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.committed_records import renumbered, repository_of
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import is_partial_status

_NO_STATUS = "none"
_AMENDMENT = re.compile(
    r"\W*(?:[0-9][0-9./-]{5,}\W*)?(?:amend|addend|errat|postscript|(?:updated?|note)\s*[*_]*[:(0-9])", re.I
)
_AMENDMENT_HEADING = re.compile(r"\W*(?:amend|addend|errat|postscript|updates?\W*(?:$|[0-9]))", re.IGNORECASE)
_LINK_TARGET = re.compile(
    r"\]\([^()\s]*(?:\s+\"[^\"]*\")?\)|\]\[[^\]]*\]|^\s*\[[^\]]+\]:.*$|<[^<>\s]+>`_+", re.MULTILINE
)
_PADDING = re.compile(r"(?<![0-9])0+(?=[0-9])")
_MARKUP = re.compile(r"[\[\]*_`\\]|^\s*[-+] ", re.MULTILINE)


def guard(collection: RecordCollection, revision: str) -> IntegrityReport:
    """Report each record that was in force at `revision` and has since been removed or rewritten."""
    findings: list[IntegrityFinding] = []
    unjudged: list[str | None] = []
    count = 0
    for root in collection.roots:
        records = read_collection([root], GitTree.at(repository_of(root), revision)).records
        unjudged += [record.status_text for record in records if _status(record) is None]
        count += sum(map(_is_in_force, records))
        findings += _violations(records, collection, root, revision)
    return replace(IntegrityReport.of(collection, count, findings), unjudged=tuple(unjudged))


def _status(record: Record) -> str | None:
    """Return the status that a record is judged by. One that is only amended, or superseded in part, still binds."""
    if record.status:
        return record.status
    if is_partial_status(record.status_text) or any(link.kind == "amended-by" for link in record.links):
        return "accepted"
    return None if record.status_text else record.root.statuses.get(_NO_STATUS)


def _is_in_force(record: Record) -> bool:
    return _status(record) in ("accepted", "active")


def _violations(
    before: Sequence[Record], collection: RecordCollection, root: RecordRoot, revision: str
) -> Iterator[IntegrityFinding]:
    """Yield a finding for each record that was in force and is gone or whose decision differs."""
    by_id: dict[str, list[Record]] = {}
    by_title: dict[str, list[Record]] = {}
    for record in collection.records:
        # Another root may have a record of its own with the same id.
        by_id.setdefault(record.id, []).extend([record] * (record.root == root))
        by_title.setdefault(record.title, []).append(record)
    # A record that was renumbered, or moved to another root, is matched by its title.
    pairs = [(old, [*by_id.get(old.id, ()), *by_title.get(old.title, ())]) for old in filter(_is_in_force, before)]
    renamed = renumbered(before, collection.records)
    for old, current in pairs:
        if not current:
            message, remedy = (
                f"{old.id} was in force at {revision}, and is gone",
                "Restore it, and supersede it instead.",
            )
            yield IntegrityFinding(IntegrityCode.REMOVED, old.id, Location(old.location.path), message, remedy)
        elif not any(_says_the_same(old, record, renamed) for record in current):
            record = next((candidate for candidate in current if candidate.file == old.file), current[0])
            location = next(
                (section.location for section in record.sections if section.role == "decision"), record.location
            )
            message = f"{old.id} was in force at {revision}, and its decision has been rewritten since"
            remedy = "Restore it; then add an Amendment section, or supersede the record."
            yield IntegrityFinding(IntegrityCode.REWRITTEN, record.id, location, message, remedy)


def _says_the_same(old: Record, new: Record, renamed: list[tuple[Record, Record]]) -> bool:
    """Return whether two versions of a record have one decision, but for the ids of records that were renumbered."""
    old_words, new_words = _decision_words(old), _decision_words(new)
    return len(old_words) == len(new_words) and all(
        word == new_word or any(_is_renumbering(word, new_word, *versions) for versions in renamed)
        for word, new_word in zip(old_words, new_words, strict=True)
    )


def _is_renumbering(word: str, new_word: str, old: Record, new: Record) -> bool:
    """Return whether a word differs from another only by a record's old id, or its old number, for its new one."""
    unpadded, new_unpadded = (_PADDING.sub("", text) for text in (word, new_word))
    respelt = re.sub(rf"(?<![0-9]){old.number}(?![0-9])", str(new.number), unpadded)
    return word.replace(old.id, new.id) == new_word or (old.number is not None and respelt == new_unpadded)


def _decision_words(record: Record) -> list[str]:
    """Return the words of a record's decision and declarations, without amendments, link targets or markup."""
    sections = [section for section in record.sections if section.role == "decision"]
    texts = [section.text for section in sections if not _AMENDMENT_HEADING.match(section.heading)] or [record.prose]
    paragraphs = [
        paragraph for text in texts for paragraph in re.split(r"\n\s*\n", text) if not _AMENDMENT.match(paragraph)
    ]
    text = "\n".join([*paragraphs, *(block.text for block in record.blocks)])
    return _MARKUP.sub("", _LINK_TARGET.sub("", text)).split()
