"""Migrates records to the Open Knowledge Format (OKF), adding front matter from their content and an index."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from odrgen.base.codes.record_codes import OkfCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.plan import Plan
from odrgen.records.graph import okf_versions
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.okf_conformance import derived_fields, has_field
from odrgen.records.reading.identity import stands_for_folder
from odrgen.records.reading.record import Record
from odrgen.records.reading.record_parser import RecordFile, read_document
from odrgen.text.markup import parse_source

NOTICE = "<!-- Written by `odrgen adr migrate-okf`. Remove this line to keep your own changes. -->"
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&~$#{}]")


def migrate_okf(collection: RecordCollection, *, to_latest: bool = False) -> Plan:
    """Return the plan that adds the missing OKF fields to each record, and writes an index in each root.

    A record that cannot hold front matter is left, with a warning. Broken front matter stops the whole edit.
    `to_latest` follows 0.2 though the records do not show it yet, and declares that in the index.
    """
    problems, drafts = Problems(), []
    latest = okf_versions.in_latest(collection.records)
    for log in dict.fromkeys(record.location.path for record in collection.records if record.in_log):
        message = "this log's records share one file, so they cannot hold front matter and are left as they are"
        problems.warn(OkfCode.LEFT, message, Location(log), "To migrate them, give each a file of its own.")
    for record in (record for record in collection.records if not record.in_log):
        if record.source.markup == "markdown" or record.source.front_matter:
            with problems.gathering():
                drafts.append(_migrated(record, problems, is_latest=to_latest or record.location in latest))
        else:
            message = f"{record.id} is not Markdown, so front matter would show as text; it is left as it is"
            problems.warn(OkfCode.LEFT, message, record.location, "To migrate it, convert it to Markdown.")
    for root in collection.roots:
        records = [record for record in collection.records if record.root is root]
        if records and root.path.is_dir():
            drafts += okf_index(root.path, records, problems, declares_latest=to_latest)
    problems.stop_on_errors()
    return replace(plan_of(drafts), diagnostics=tuple(problems))


def _migrated(record: Record, problems: Problems, *, is_latest: bool) -> FileDraft:
    """Return a draft with the record's missing fields, less any that would change how the record reads."""
    derived = derived_fields(record, is_latest=is_latest)
    missing = {key: value for key, value in derived.items() if value and not has_field(record, key)}
    if not missing:
        return FileDraft(record.location.path)
    if not record.source.diagnostics and _reads_the_same(record, draft := _appended(record, missing), missing):
        return draft
    harmless: dict[str, str] = {}
    for key, value in missing.items():
        trial = {**harmless, key: value}
        if _reads_the_same(record, _with_keys(record, trial), trial):
            harmless = trial
        else:
            message = f"{record.id} would read differently with `{key}` in its front matter, so that is left out"
            problems.warn(OkfCode.LEFT, message, record.location, "Add it by hand.")
    return _with_keys(record, harmless)


def _appended(record: Record, values: dict[str, str]) -> FileDraft:
    """Return a draft with all the keys appended at once. That suits ordinary YAML, and avoids a parse for each key."""
    draft, end = FileDraft(record.location.path), record.source.front_matter_end
    lines = [f"{key}: {front_matter_literal(value)}" for key, value in values.items()]
    draft.insert_after(max(end - 1, 0), lines if end else ["---", *lines, "---"])
    return draft


def _with_keys(record: Record, values: dict[str, str]) -> FileDraft:
    """Return a draft with the keys set one at a time, which works for any front matter."""
    draft = FileDraft(record.location.path)
    for key, value in values.items():
        draft.set_key(key, value)
    return draft


def _reads_the_same(record: Record, draft: FileDraft, added: dict[str, str]) -> bool:
    """Return whether a draft reads as the record did, apart from the `added` keys."""
    name = draft.path.parent.name if stands_for_folder(draft.path.stem) else draft.path.stem
    source = parse_source(draft.text, draft.path)
    parsed = read_document(
        RecordFile(source, record.file, record.root, name, posixpath.dirname(record.file)), Problems()
    )
    if isinstance(parsed, str) or parsed[0].record.metadata != {**record.metadata, **added}:
        return False
    after = parsed[0].record
    # A date that only the rest of the folder can settle reads as None here.
    return _preserved_parts(after) == _preserved_parts(record) and after.date in (record.date, None)


def _preserved_parts(record: Record) -> tuple[object, ...]:
    """Return the parts of a record that migration must not change."""
    return record.number, record.title, record.status, {(link.kind, link.target) for link in record.links}


def okf_index(
    folder: Path, records: Sequence[Record], problems: Problems, *, declares_latest: bool = False
) -> Iterator[FileDraft]:
    """Yield the draft of a folder's index. Of one that was written by hand, only the declared version may change."""
    text = "\n".join([NOTICE, "", "# Decisions", "", *map(_index_entry, records), ""])
    existing = okf_versions.index_in(folder)
    draft = (
        FileDraft(existing)
        if existing and existing.is_file()
        else FileDraft(folder / okf_versions.INDEX, text.encode())
    )
    start = draft.offset(parse_source(draft.text, draft.path).front_matter_end + 1)
    if existing and not (existing.is_file() and draft.text.startswith(NOTICE, start)):
        message = "this index was written by hand, and its list is left as it is"
        problems.warn(OkfCode.LEFT, message, Location(existing), "`odrgen adr index` keeps it up to date.")
    elif draft.text[start:] != text:
        draft.splice(start, len(draft.text), text)
    if declares_latest and okf_versions.declared_version(folder) != okf_versions.LATEST:
        draft.set_key("okf_version", okf_versions.LATEST)
    if not existing or existing.is_file():
        yield draft


def _index_entry(record: Record) -> str:
    link = f"* [{_as_text(f'{record.id}: {record.title}')}]({quote(record.file)})"
    description = derived_fields(record)["description"]
    return f"{link} - {_as_text(description)}" if description else link


def _as_text(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
