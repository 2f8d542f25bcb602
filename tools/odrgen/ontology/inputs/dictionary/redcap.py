"""Restates the rows of a REDCap data dictionary, whose field types are kinds of form control, in plain terms."""

from dataclasses import replace

from odrgen.base.unicode import lower
from odrgen.text.tables.columns import folded
from odrgen.text.tables.rows import Row

_DAY, _MINUTE = "[0-9]{4}-[0-9]{2}-[0-9]{2}", "[0-9]{2}:[0-9]{2}"
_CONTROLS: dict[str, dict[str, str]] = {
    "text": {"type": "string"},
    "notes": {"type": "string"},
    "file": {"type": "string"},
    "sql": {"type": "string"},
    "descriptive": {},
    "calc": {"type": "number"},
    "slider": {"type": "integer", "minimum": "0", "maximum": "100"},
    "radio": {},
    "dropdown": {},
    "checkbox": {"cardinality": "*"},
    "yesno": {"allowed values": "1, Yes | 0, No"},
    "truefalse": {"allowed values": "1, True | 0, False"},
}
_WITH_CHOICES = ("radio", "dropdown", "checkbox")
# By how the name starts. REDCap stores dates year first, however a form shows them, and its times have no offset.
_VALIDATIONS: dict[str, dict[str, str]] = {
    "integer": {"type": "integer"},
    **{f"number_{places}dp": {"type": "number", "multiple of": f"1e-{places}"} for places in range(1, 10)},
    "number": {"type": "number"},
    "email": {"type": "email"},
    "datetime_seconds_": {"pattern": f"^{_DAY} {_MINUTE}:[0-9]{{2}}$"},
    "datetime_": {"pattern": f"^{_DAY} {_MINUTE}$"},
    "date_": {"type": "date"},
    "time_hh_mm_ss": {"pattern": f"^{_MINUTE}:[0-9]{{2}}$"},
    "time": {"pattern": f"^{_MINUTE}$"},
}


def is_redcap(row: Row) -> bool:
    """Return whether a row is under the headers of a REDCap export."""
    head = row.head
    return "validation" in head.columns.values() or folded(head.header("path")) == "variablefieldname"


def in_plain_terms(row: Row) -> Row:
    """Return a row with the type, choices and limits that its field type and validation stand for."""
    control, validation = lower(row.text("type")), lower(row.stated("validation"))
    if control not in _CONTROLS:
        as_format = {"format": validation} if validation else {}
        return replace(row, cells=as_format | dict(row.cells), extra=row.extra + row.as_text("validation"))
    # The column of choices also holds formulas, queries and the labels of a slider.
    restated = ["type", "validation", *([] if control in _WITH_CHOICES else ["allowed values"])]
    cells = _CONTROLS[control] | {column: text for column, text in row.cells.items() if column not in restated}
    if validation and control == "text":
        known = (plain for start, plain in _VALIDATIONS.items() if validation.startswith(start))
        cells |= next(known, {"format": validation})
    return replace(row, cells=cells, extra=row.extra + row.as_text(*restated))
