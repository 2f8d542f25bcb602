"""Tells minutes and reports, which only quote the headings of records, from files that hold records."""

import posixpath
from collections.abc import Mapping, Sequence

from odrgen.base import unicode
from odrgen.records.reading.field_names import words_of
from odrgen.records.reading.identity import id_in_name
from odrgen.records.reading.logs import is_named_as_log
from odrgen.records.reading.record import Record
from odrgen.records.reading.record_index import RecordIndex
from odrgen.text.markup import stem_of

_MEETINGS = frozenset({"minutes", "meeting", "meetings", "agenda", "agendas", "protokoll", "protokolle"})
_REPORTS = frozenset({"report", "reports", "review", "reviews", "notes", "session", "sessions", "audit", "audits"})


def quoting_files(files: Mapping[str, tuple[str, Sequence[Record]]]) -> set[str]:
    """Return the files that hold no records of their own, given each file's name and what was read in it."""
    doubtful = {file for file, (name, records) in files.items() if _is_doubtful(name, records)}
    if not doubtful:
        return doubtful
    index = RecordIndex(record for file, (_, records) in files.items() if file not in doubtful for record in records)
    return {file for file in doubtful if _only_quotes(*files[file], index)}


def is_minutes(file: str) -> bool:
    """Return whether a file's path from the root speaks of meetings. `expire-after-ten-minutes.md` does not."""
    folder, name = posixpath.split(file)
    words = [word for word in words_of(stem_of(name)) if not word.isdigit()]
    return not _MEETINGS.isdisjoint([*words_of(folder), *words[:2]])


def _is_doubtful(name: str, records: Sequence[Record]) -> bool:
    """Return whether nothing but its text says that a file holds records, and no term depends on it."""
    if any(record.blocks for record in records) or is_named_as_log(name):
        return False
    identity = id_in_name(name)
    return identity is None or unicode.lower(identity.prefix) in _MEETINGS | _REPORTS


def _only_quotes(name: str, records: Sequence[Record], index: RecordIndex) -> bool:
    """Return whether a doubtful file is minutes or a report. `index` has the records that are beyond doubt."""
    words, folders = words_of(name), words_of(posixpath.dirname(records[0].file))
    is_meeting = is_minutes(records[0].file)
    # Within a name these words say nothing: `use-session-cookies` is no report.
    is_report = is_meeting or not _REPORTS.isdisjoint([*folders, *words[:1], *words[-1:]])
    is_whole = any(record.status and _has_decision(record) for record in records)
    holders = [(record, index.candidates(record.id) if record.number is not None else []) for record in records]
    is_quoted = 2 * sum(bool(others) for _, others in holders) >= len(records)
    if not records[0].in_log:
        if is_quoted:
            return is_meeting or (is_report and not is_whole) or not (records[0].status or _has_decision(records[0]))
        return is_meeting and not is_whole
    has_statuses = all(record.status_text for record in records)
    if is_quoted:
        # Another part of the project may number a log of its own from 1.
        is_own_series = is_whole or (has_statuses and len(records) > 1)
        repeats_a_title = any(record.title == other.title for record, others in holders for other in others)
        return is_report or repeats_a_title or not is_own_series
    return not is_whole and (is_meeting or (is_report and not has_statuses))


def _has_decision(record: Record) -> bool:
    return any(section.role == "decision" for section in record.sections)
