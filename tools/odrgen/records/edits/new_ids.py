"""Chooses the id and the file name of a new record, following the existing records."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from odrgen.base import unicode
from odrgen.records.edits.revision import home_of, name_of
from odrgen.records.reading.identity import date_in_name, id_in_name
from odrgen.records.reading.record import Field, Record

NUMBER_AFTER_DATE = re.compile(r"[0-9]{4}-?[0-9]{2}-?[0-9]{2}[-_](0[0-9]{1,8})[-_]")
_DIGITS = re.compile(r"([0-9]+)[a-z]?$")
_SLUG_BYTES = 80


def with_number(model: str, number: int) -> str:
    """Return the id `model` with another number, keeping its padding: `ADR-0007` and 12 give `ADR-0012`."""
    return _DIGITS.sub(lambda old: str(number).zfill(len(old[1])), model)


def holds_id(field: Field) -> bool:
    """Return whether a field's value is its record's id. A slug is, where it is only a number."""
    return field.name == "id" or (field.name == "slug" and field.value.isdigit())


def next_number(records: Sequence[Record], sample: Record | None, folder: Path) -> int:
    """Return one more than the highest number with the sample's prefix, counting files that could not be read."""
    prefix = _prefix(sample.id) if sample else ""
    on_disk = (id_in_name(path.name) for path in folder.iterdir()) if folder.is_dir() else ()
    used = [identity.number for identity in on_disk if identity and identity.prefix == prefix]
    used += (record.number for record in records if _prefix(record.id) == prefix)
    return max(filter(None, used), default=0) + 1


def free_ids(records: Sequence[Record], sample: Record | None, folder: Path) -> Iterator[str]:
    """Yield the ids after those in use, in the format of the sample's."""
    model = sample.id if sample and sample.number is not None else "0001"
    return (with_number(model, number) for number in count(next_number(records, sample, folder)))


def _prefix(identifier: str) -> str:
    return _DIGITS.sub("", identifier).rstrip("-_ #").upper()


def slug(title: str, separator: str = "-") -> str:
    """Return a title as part of a file name: lower-case words without accents, in at most 80 bytes."""
    letters = (c for c in unicode.nfkd(unicode.lower(title)) if not "\u0300" <= c <= "\u036f")
    words = "".join(c if unicode.is_alnum(c) else " " for c in unicode.nfc("".join(letters))).split()
    return separator.join(words).encode()[:_SLUG_BYTES].decode(errors="ignore").rstrip(separator) or "untitled"


def new_path(sample: Record | None, folder: Path, identifier: str, title: str, date: str) -> Path:
    """Return a new record's path, named as the sample is: by id, date or title alone, as a file or a folder."""
    if sample is None:
        return folder / f"{identifier}-{slug(title)}.md"
    old, path = name_of(sample), sample.location.path
    if identity := id_in_name(old):
        lead, tail = identifier, old[len(identity.id) :]
    elif date_in_name(old) and (dated := re.match(r"(\D*)\d{4}(\D?)\d\d\2\d\d\d*", old)):
        lead, tail = dated[1] + date.replace("-", dated[2]), old[dated.end() :]
        if (numbered := NUMBER_AFTER_DATE.match(old)) and (new := _DIGITS.search(identifier)):
            lead, tail = lead + tail[0] + with_number(numbered[1], int(new[1])), old[numbered.end(1) :]
    else:
        lead, tail = "", old
    words = tail.lstrip("-_. ")
    separator = max("-_ ", key=words.count)
    name = lead + tail.removesuffix(words) + slug(title, separator) if words else lead
    return folder / (name + path.suffix) if home_of(path, sample.root) == path else folder / name / path.name
