"""Checks that no accepted decision has been removed or rewritten since a git revision.

An accepted decision may only be superseded or amended.
"""

import re
from collections.abc import Iterator

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.base.files.trees import GitTree
from odrgen.base.git import Repository
from odrgen.project.project_file import RecordRoot
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.integrity_report import IntegrityFinding, IntegrityReport
from odrgen.records.reading.record import Record

_AMENDMENT = re.compile(
    r"\W*(?:[0-9][0-9./-]{5,}\W*)?(?:amend|addend|errat|postscript|(?:updated?|note)\s*[*_]*[:(0-9])", re.I
)
_AMENDMENT_HEADING = re.compile(r"\W*(?:amend|addend|errat|postscript|updates?\W*(?:$|[0-9]))", re.IGNORECASE)
_LINK_TARGET = re.compile(
    r"\]\([^()\s]*(?:\s+\"[^\"]*\")?\)|\]\[[^\]]*\]|^\s*\[[^\]]+\]:.*$|<[^<>\s]+>`_+", re.MULTILINE
)
_MARKUP = re.compile(r"[\[\]*_`\\]|^\s*[-+] ", re.MULTILINE)


def guard(collection: RecordCollection, revision: str) -> IntegrityReport:
    """Report each record that was accepted at `revision` and has since been removed or rewritten."""
    findings: list[IntegrityFinding] = []
    count = 0
    for root in collection.roots:
        accepted = [record for record in _records_at(root, revision) if record.status == "accepted"]
        count += len(accepted)
        findings += _violations(accepted, collection, root, revision)
    return IntegrityReport.of(collection, count, findings)


def _records_at(root: RecordRoot, revision: str) -> tuple[Record, ...]:
    """Read the records under a root as they were at a revision."""
    real_root = root.path.resolve()
    repository = Repository.containing(real_root if real_root.is_dir() else real_root.parent)
    return read_collection([root], GitTree.at(repository, revision)).records


def _violations(
    accepted: list[Record], collection: RecordCollection, root: RecordRoot, revision: str
) -> Iterator[IntegrityFinding]:
    """Yield a finding for each accepted record that is gone or whose decision differs."""
    by_id: dict[str, list[Record]] = {}
    by_title: dict[str, list[Record]] = {}
    for record in collection.records:
        by_id.setdefault(record.id, []).append(record)
        by_title.setdefault(record.title, []).append(record)
    # A record that was renumbered is matched by its title.
    pairs = [(old, [*by_id.get(old.id, ()), *by_title.get(old.title, ())]) for old in accepted]
    renamed = {old.id: current[0].id for old, current in pairs if current and current[0].id != old.id}
    for old, current in pairs:
        if not current:
            file = root.path / old.file if root.path.is_dir() else root.path
            message = f"{old.id} was accepted at {revision}, and is gone"
            yield IntegrityFinding(
                IntegrityCode.REMOVED, old.id, Location(file), message, "Restore it, and supersede it instead."
            )
        elif not any(
            _decision_words(record, {}) in (_decision_words(old, {}), _decision_words(old, renamed))
            for record in current
        ):
            record = next((candidate for candidate in current if candidate.file == old.file), current[0])
            location = next(
                (section.location for section in record.sections if section.role == "decision"), record.location
            )
            message = f"{old.id} was accepted at {revision}, and its decision has been rewritten since"
            remedy = "Restore it; then add an Amendment section, or supersede the record."
            yield IntegrityFinding(IntegrityCode.REWRITTEN, record.id, location, message, remedy)


def _decision_words(record: Record, renamed: dict[str, str]) -> list[str]:
    """Return the words of a record's decision and declarations, without amendments, link targets or markup.

    `renamed` maps old ids to new ones, so that renumbering another record does not count as a rewrite.
    """
    sections = [section for section in record.sections if section.role == "decision"]
    texts = [section.text for section in sections if not _AMENDMENT_HEADING.match(section.heading)] or [record.prose]
    paragraphs = [
        paragraph for text in texts for paragraph in re.split(r"\n\s*\n", text) if not _AMENDMENT.match(paragraph)
    ]
    text = "\n".join([*paragraphs, *(block.text for block in record.blocks)])
    if renamed:
        text = re.sub("|".join(rf"\b{re.escape(old)}\b" for old in renamed), lambda match: renamed[match[0]], text)
    return _MARKUP.sub("", _LINK_TARGET.sub("", text)).split()
