"""Restates cells that say what another column is for, such as the range `1-5` under allowed values."""

import json
import re
from dataclasses import replace

from odrgen.base.unicode import lower
from odrgen.ontology.inputs.value_types import named_type
from odrgen.text.tables.rows import Row

_FREE_TEXT = ("path", "table", "label", "comment", "definition")
# No commas: `1,2-5` may be a list.
_NUMBER = r"([-+]?[0-9]+(?:\.[0-9]+)?)"
_RANGE = re.compile(rf"{_NUMBER} ?(?:\.{{2,3}}|[-\u2013]|to) ?{_NUMBER}")
_LIMIT = re.compile(rf"([<>]=?|[≤≥]) ?{_NUMBER}")
_LIMIT_COLUMNS = {
    ">": "exclusive minimum",
    "<": "exclusive maximum",
    **dict.fromkeys((">=", "≥"), "minimum"),
    **dict.fromkeys(("<=", "≤"), "maximum"),
}
_SQL_TEXT = r"'((?:[^']|'')*+)'"
_SQL_ENUM = re.compile(rf"enum ?\( ?{_SQL_TEXT}(?: ?, ?{_SQL_TEXT})*+ ?\)", re.IGNORECASE)


def without_missing(row: Row) -> Row:
    """Return a row without the `NA` that R writes in an empty cell. In a name or in wording, it may be meant."""
    if "NA" not in row.cells.values():
        return row
    return replace(row, cells={key: text for key, text in row.cells.items() if text != "NA" or key in _FREE_TEXT})


def in_own_columns(row: Row) -> Row:
    """Return a row with the values of `enum('a','b')` as its allowed values, and a range of numbers as its limits."""
    written_type, allowed = row.text("type"), row.stated("allowed values")
    if not allowed and _SQL_ENUM.fullmatch(written_type):
        values = [text.replace("''", "'") for text in re.findall(_SQL_TEXT, written_type)]
        return replace(row, cells={**row.cells, "type": "string", "allowed values": json.dumps(values)})
    limits = _limits(allowed) if allowed else {}
    if limits and _is_numeric(written_type) and not any(map(row.stated, limits)):
        cells = {column: text for column, text in row.cells.items() if column != "allowed values"}
        return replace(row, cells=cells | limits)
    return row


def _limits(text: str) -> dict[str, str]:
    if ends := _RANGE.fullmatch(text):
        return {"minimum": ends[1], "maximum": ends[2]}
    return {_LIMIT_COLUMNS[limit[1]]: limit[2]} if (limit := _LIMIT.fullmatch(text)) else {}


def _is_numeric(written_type: str) -> bool:
    stated = named_type(lower(written_type[:100]))
    return stated is not None and (stated.items or stated).json_type in ("integer", "number")
