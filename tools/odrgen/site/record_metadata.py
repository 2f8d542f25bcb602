"""Collects what a record states outside its text, in its front matter or its attributes, for its page."""

from collections.abc import Iterator

from odrgen.records.edits.field_positions import body_of
from odrgen.records.reading.field_names import is_nothing, is_placeholder
from odrgen.records.reading.record import Field, Record

_LONGEST_TEXT = 40_000
# The people who have none of the roles that the decisions graph knows, by the name of their field.
_CONTACTS = {
    "owner": "Owners",
    "owners": "Owners",
    "reviewer": "Reviewers",
    "reviewers": "Reviewers",
    "reviewed-by": "Reviewers",
    "contact": "Contact",
    "contacts": "Contact",
}


def metadata_text(record: Record) -> str:
    """Return a record's front matter as it is written, without lines of comment, and then its attributes."""
    fenced = [] if record.in_log else record.source.text.split("\n")[: record.source.front_matter_end]
    lines = [line for line in "\n".join(fenced).strip().split("\n")[1:-1] if not line.startswith("#")]
    # The fields of reStructuredText are among its blocks, so the page has them already.
    fields = () if record.source.markup == "rst" else _stated(record)
    lines += [f"{field.label}: {field.value}" for field in fields if field.style == "attribute"]
    text = "\n".join(lines).strip("\n")
    return f"{text[:_LONGEST_TEXT]}…" if text[_LONGEST_TEXT:] else text


def contacts_of(record: Record) -> list[tuple[str, str]]:
    """Return the owners, reviewers and contacts that a record's metadata names, each under its heading."""
    named = (field for field in _stated(record) if field.name in _CONTACTS and not is_placeholder(field.value))
    return [(_CONTACTS[field.name], body_of(record).plain(field.value, field.line)) for field in named]


def status_words(record: Record) -> str:
    """Return a record's status as it is written, without its markup."""
    return body_of(record).plain(record.status_text, record.location.line or 1) if record.status_text else ""


def searchable_metadata(record: Record) -> str:
    """Return the fields that the search does not know by other means."""
    known = ("id", "title", "date", "description", "tags")
    return "; ".join(f"{field.label}: {field.value}" for field in _stated(record) if field.name not in known)


def _stated(record: Record) -> Iterator[Field]:
    fields = (field for field in record.fields if field.style in ("front-matter", "attribute"))
    return (field for field in fields if not is_nothing(field.value))
