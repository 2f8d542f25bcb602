"""The ids and file names of new records."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from odrgen.records.edits.revision import home_of, name_of
from odrgen.records.reading.identity import date_in_name, id_in_name
from odrgen.records.reading.record import Record

_DIGITS = re.compile(r"([0-9]+)[a-z]?$")
_SLUG_BYTES = 80


def with_number(model: str, number: int) -> str:
    """An id written as another is: `ADR-0007` and 12 give `ADR-0012`."""
    return _DIGITS.sub(lambda old: str(number).zfill(len(old[1])), model)


def next_number(records: Sequence[Record], sample: Record | None, folder: Path) -> int:
    """One past the highest in the sample's register. A file that could not be read keeps its number too."""
    prefix = _prefix(sample.id) if sample else ""
    on_disk = (id_in_name(path.name) for path in folder.iterdir()) if folder.is_dir() else ()
    used = [found.number for found in on_disk if found and found.prefix == prefix]
    used += (record.number for record in records if _prefix(record.id) == prefix)
    return max(filter(None, used), default=0) + 1


def next_id(records: Sequence[Record], sample: Record | None, folder: Path) -> str:
    model = sample.id if sample and sample.number is not None else "0001"
    return with_number(model, next_number(records, sample, folder))


def _prefix(identifier: str) -> str:
    return _DIGITS.sub("", identifier).rstrip("-_ #").upper()


def slug(title: str, gap: str = "-") -> str:
    letters = (c for c in unicodedata.normalize("NFKD", title.lower()) if not "\u0300" <= c <= "\u036f")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(letters)))
    return gap.join(words).encode()[:_SLUG_BYTES].decode(errors="ignore").rstrip(gap) or "untitled"


def new_path(sample: Record | None, folder: Path, identifier: str, title: str, date: str) -> Path:
    """Named as the sample is: by id, by date or by title alone, as a file or as a folder."""
    if sample is None:
        return folder / f"{identifier}-{slug(title)}.md"
    old, path = name_of(sample), sample.location.path
    if found := id_in_name(old):
        lead, rest = identifier, old[len(found.id) :]
    elif date_in_name(old) and (dated := re.match(r"(\D*)\d{4}(\D?)\d\d\2\d\d\d*", old)):
        lead, rest = dated[1] + date.replace("-", dated[2]), old[dated.end() :]
    else:
        lead, rest = "", old
    words = rest.lstrip("-_. ")
    gap = max("-_ ", key=words.count)
    name = lead + rest.removesuffix(words) + slug(title, gap) if words else lead
    return folder / (name + path.suffix) if home_of(path, sample.root) == path else folder / name / path.name
