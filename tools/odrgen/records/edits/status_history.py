"""Appends an entry to a status history, which is a list or table of dated statuses. Old entries are never rewritten."""

import datetime
import re
from collections.abc import Iterable, Sequence

from odrgen.records.edits import field_positions
from odrgen.records.edits.revision import TrialEdit
from odrgen.records.reading.dates import find_date
from odrgen.records.reading.record import Field
from odrgen.records.reading.status import status_of

WORD = re.compile(r"[^\W\d_]+")

_BULLET = re.compile(r"(\s*)(?:([-*+] +)|([0-9]{1,9})([.)] +))?")
_PUNCTUATION = re.compile(r"[\s:,(\u2013\u2014-]+|\s+on\s+")


def adding_entry(lines: Sequence[str], field: Field, word: str, status: str) -> TrialEdit | None:
    """Return an edit that adds today's entry in the style of the current one, or None if there is no history.

    `word` is the current status as it is written in `field`.
    """
    line = lines[field.line - 1]
    if field.style not in ("section", "column") or not (date := find_date(line)) or word not in line:
        return None
    follows, precedes = _is_entry(reversed(lines[: field.line - 1])), _is_entry(lines[field.end_line :])
    if not follows and not precedes:
        return None
    values = {date.text: datetime.date.today().isoformat(), word: status}
    entry = _row(line, values) if line.lstrip().startswith("|") else _item(line, values, step=0 if precedes else 1)
    neighbour = lines[field.end_line] if precedes else lines[field.line - 2]
    gap = [] if neighbour.strip() else [""]
    if precedes:  # The newest come first.
        return field_positions.inserting(field.line - 1, entry, *gap)
    return field_positions.inserting(field.end_line, *gap, entry)


def _is_entry(lines: Iterable[str]) -> bool:
    """Return whether the first line that is not blank gives both a status and a date."""
    line = next(filter(str.strip, lines), "")
    return bool(find_date(line)) and any(map(status_of, WORD.findall(line)))


def _row(model: str, values: dict[str, str]) -> str:
    """Return a table row like `model` with `values` substituted. Other cells described the old status, so are empty."""
    unused = dict(values)
    cells = [
        next((unused.pop(old) for old in list(unused) if old in cell), "")
        for cell in re.split(r"(?<!\\)\|", model.strip().strip("|"))
    ]
    return f"| {' | '.join(cells)} |"


def _item(model: str, values: dict[str, str], step: int) -> str:
    """Return a list item like `model` with `values` substituted, and any number increased by `step`."""
    indent, bullet, number, stop = next(_BULLET.finditer(model)).groups("")
    lead = f"{int(number) + step}{stop}" if number else bullet
    first, second = sorted(values, key=model.find)
    between = model[model.find(first) + len(first) : model.find(second)]
    separator = between if _PUNCTUATION.fullmatch(between) else ": "
    return indent + lead + values[first] + separator + values[second] + ")" * separator.count("(")
