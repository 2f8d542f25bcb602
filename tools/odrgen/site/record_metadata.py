"""Collects what a record states outside its text, in its front matter or its attributes, for its page."""

from collections.abc import Iterator

from odrgen.records.reading.field_names import is_nothing, is_placeholder
from odrgen.records.reading.record import Field, Record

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
    source = record.source
    lines = [] if record.in_log else source.text.split("\n", source.front_matter_end)[1 : source.front_matter_end][:-1]
    attributes = (f"{field.label}: {field.value}" for field in _stated(record) if field.style == "attribute")
    return "\n".join([*(line for line in lines if not line.startswith("#")), *attributes]).strip("\n")


def contacts_of(record: Record) -> list[tuple[str, str]]:
    """Return the owners, reviewers and contacts that a record's metadata names, each under its heading."""
    named = (field for field in _stated(record) if field.name in _CONTACTS and not is_placeholder(field.value))
    return [(_CONTACTS[field.name], field.value) for field in named]


def searchable_metadata(record: Record) -> str:
    """Return the values of the fields that the search does not know by other means."""
    known = ("id", "title", "date", "description", "tags")
    return "; ".join(f"{field.label}: {field.value}" for field in _stated(record) if field.name not in known)


def _stated(record: Record) -> Iterator[Field]:
    fields = (field for field in record.fields if field.style in ("front-matter", "attribute"))
    return (field for field in fields if not is_nothing(field.value))
