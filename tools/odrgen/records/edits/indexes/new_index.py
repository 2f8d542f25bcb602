"""Writes the first entries of an index, where there are none to imitate."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.indexes.entry_writer import as_entry_text, column_value
from odrgen.records.edits.new_record_text import plain_title
from odrgen.records.edits.styles import heading_like, relative_path
from odrgen.records.reading.field_names import known_name
from odrgen.records.reading.record import Record
from odrgen.text.markup.source import Source

_NOTICE = "Kept up to date by `odrgen adr index`."
_ADR_LOG = re.compile(r"<!-- *adrlog\b.*-->")
_ID_COLUMN = re.compile(r"#|no\.?|id|number|(?:adr|odr|rfc)\b.*|record|file", re.IGNORECASE)
_TITLE_COLUMN = re.compile(r"title|decision|name|summary|subject", re.IGNORECASE)


def write_first_entries(draft: FileDraft, page: Source, records: Sequence[Record]) -> None:
    """List the records between adr-log's marks or in an empty table, or else at the end of the page."""
    if mark := _ADR_LOG.search(page.text):
        items = [f"- [{_adr_log_id(record)}]({_address(record, page)}) - {_text(record.title)}" for record in records]
        draft.insert_block(page.text.count("\n", 0, mark.end()) + 1, items)
        return
    for table in (block for block in page.blocks if block.kind == "table" and page.markup == "markdown"):
        columns = [page.plain(cell) for cell in table.children[0].children]
        if len(table.children) == 1 and any(map(_TITLE_COLUMN.fullmatch, columns)):
            draft.insert_after(table.end_line, [_row(record, columns, page) for record in records])
            return
    headings = [block for block in page.blocks if block.kind == "heading"]
    if not page.text.strip():
        title = plain_title("Decision records", page.markup)
    elif models := [heading for heading in headings if heading.level == 2]:
        title = heading_like(page, models[0].line, "Index")
    else:
        title = plain_title("Index", page.markup, 2)
    last_line = page.text.rstrip().count("\n") + bool(page.text.strip())
    draft.insert_block(last_line, [*title, "", *_list(records, page)])


def _list(records: Sequence[Record], page: Source) -> list[str]:
    if page.markup == "rst":
        names = (relative_path(page.path, record.location.path.with_suffix("")) for record in records)
        return [".. toctree::", "   :maxdepth: 1", "", *(f"   {name}" for name in names)]
    if page.markup == "asciidoc":
        texts = ((record, as_entry_text(f"{record.id}: {record.title}", page.markup)) for record in records)
        return [f"// {_NOTICE}", *(f"* xref:{_address(record, page)}[{text}]" for record, text in texts)]
    columns = ["Id"] * any(record.number is not None for record in records) + ["Title", "Status", "Date"]
    head = [f"| {' | '.join(columns)} |", "| --- " * len(columns) + "|"]
    return [f"<!-- {_NOTICE} -->", "", *head, *(_row(record, columns, page) for record in records)]


def _row(record: Record, columns: Sequence[str], page: Source) -> str:
    """Return a Markdown table's row, with the link in its column of ids, or else of titles."""
    cells = [_text(column_value(record, column)) for column in columns]
    titles = [index for index, column in enumerate(columns) if _TITLE_COLUMN.fullmatch(column)]
    ids = [index for index, column in enumerate(columns) if _ID_COLUMN.fullmatch(column) or known_name(column) == "id"]
    cells[titles[0]] = _text(record.title)
    linked, text = (ids[0], record.id) if ids else (titles[0], record.title)
    cells[linked] = f"[{_text(text)}]({_address(record, page)})"
    return f"| {' | '.join(cells)} |"


def _adr_log_id(record: Record) -> str:
    return _text(f"ADR-{record.id}" if record.id[:1].isdigit() else record.id)


def _text(text: str) -> str:
    return as_entry_text(text, "markdown")


def _address(record: Record, page: Source) -> str:
    return quote(relative_path(page.path, record.location.path), errors="surrogateescape")
