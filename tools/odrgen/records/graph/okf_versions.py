"""Tells OKF 0.2 records from those of 0.1, and reads the provenance and trust fields that 0.2 added."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from odrgen.base.diagnostics import Location, OdrgenError
from odrgen.records.reading.record import Record
from odrgen.text.markup import read_source

FIRST, LATEST = "0.1", "0.2"
INDEX = "index.md"
FAMILIES = ("generated", "verified", "sources", "stale_after")
"""The optional keys of 0.2, besides `status`."""
TRUST_TIERS = ("unverified", "machine-confirmed", "human-reviewed")

_INSTANT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?:Z|[+-][0-9:]{2,5})")


def index_in(folder: Path) -> Path | None:
    """Return a folder's `index.md`, in whatever case it is spelled."""
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == INDEX), None)


def declared_version(root: Path) -> str | None:
    """Return the version that a root's index declares. One later than odrgen knows is read as the latest."""
    with suppress(OdrgenError, OSError):
        if (index := index_in(root)) and (data := read_source(index).front_matter):
            return _known(data.value.get("okf_version"))
    return None


def _known(version: object) -> str | None:
    if not isinstance(version, str) or not re.fullmatch(r"v?[0-9]+(?:\.[0-9]+)*", version):
        return None
    return FIRST if version.removeprefix("v").split(".")[:2] == FIRST.split(".") else LATEST


def in_latest(records: Sequence[Record]) -> set[Location]:
    """Return the records that follow 0.2: by their own fields, by their root's index, or as most of their root's do."""
    latest = {record.location for record in records if _shows_latest(record)}
    for root in {record.root.path for record in records}:
        members = {record.location for record in records if record.root.path == root}
        declared = declared_version(root)
        if declared == LATEST or (declared is None and 2 * len(members & latest) > len(members)):
            latest |= members
    return latest


def _shows_latest(record: Record) -> bool:
    keys = record.metadata
    has_event = any(_has(event, "by") or _has(event, "at") for key in FAMILIES[:2] for event in _items(keys.get(key)))
    has_source = any(_has(source, "resource") for source in _items(keys.get("sources")))
    return has_event or has_source or bool(keys.get("stale_after")) or _known(keys.get("okf_version")) == LATEST


def trust_tier(record: Record) -> str:
    """Return how far a record's `verified` field vouches for it."""
    actors = [str(event["by"]) for event in _items(record.metadata.get("verified")) if _has(event, "by")]
    return TRUST_TIERS[bool(actors) + any(actor.startswith("human:") for actor in actors)]


def departures(record: Record) -> Iterator[tuple[str, str]]:
    """Yield each optional key that is not written as 0.2 asks, with what is wrong."""
    keys = record.metadata
    for key, needed, instant in (
        ("generated", "by", "at"),
        ("verified", "by", "at"),
        ("sources", "resource", "last_modified"),
    ):
        entries = _items(keys.get(key))
        if not all(_has(entry, needed) for entry in entries):
            yield key, f"`{key}` has an entry with no `{needed}`"
        if any(_has(entry, instant) and not _INSTANT.fullmatch(str(entry[instant])) for entry in entries):
            yield key, f"`{instant}` in `{key}` is not a date and time with a UTC offset"
    if keys.get("stale_after") and not _INSTANT.fullmatch(str(keys["stale_after"])):
        yield "stale_after", "`stale_after` is not a date and time with a UTC offset"


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _has(entry: object, key: str) -> bool:
    return isinstance(entry, dict) and bool(entry.get(key))
