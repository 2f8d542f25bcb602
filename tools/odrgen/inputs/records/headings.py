"""What a title's heading says beside the title: `Use queues (2024-03-09)`, `[Superseded] Poll`."""

import re
from collections.abc import Iterator

from odrgen.inputs.records.body import Body
from odrgen.inputs.records.dates import find_date
from odrgen.inputs.records.identity import leading_id, split_title
from odrgen.inputs.records.model import Field
from odrgen.inputs.records.status import status_of
from odrgen.inputs.records.wording import LINK_PHRASE

_NOTE = r"[(\[]([^()\[\]]{4,80})[)\]]"
_DAY = r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
_DASH = r"[|\u00b7\u2013\u2014-]"
_ASIDE = re.compile(rf"^{_NOTE}\s?(?::|{_DASH})?\s*|^{_DAY}\s?(?::|{_DASH})\s+|\s{_NOTE}$|\s{_DASH}\s{_DAY}$")


def undated(title: str) -> str:
    """A title without the date that is set beside it."""
    return _ASIDE.sub(lambda aside: "" if _starts_with_date(_text(aside)) else aside[0], title).strip() or title


def title_fields(body: Body, title: str, line: int) -> Iterator[Field]:
    notes = [_text(aside) for aside in _ASIDE.finditer(split_title(title, leading_id(title))[1])]
    if body.first_line == line and (opening := re.match(_DAY, title)):
        notes.append(opening[0])
    for note in notes:
        for piece in [note] if note[0].isalpha() and _starts_with_date(note) else re.split(r"[,;]\s", note):
            if _starts_with_date(piece):
                yield Field("date", "", piece, line, line, "title")
            elif status_of(piece) and (piece.isalpha() or LINK_PHRASE.match(piece)):
                yield Field("status", "", piece, line, line, "title")


def _text(aside: re.Match[str]) -> str:
    return next(filter(None, aside.groups()))


def _starts_with_date(note: str) -> bool:
    date = find_date(note)
    return date is not None and note.startswith(date.text)
