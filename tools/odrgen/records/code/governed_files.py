"""Finds the records that govern a file, from their `code_paths` or the files that mining listed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.base.globs import first_match
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.navigation import brief
from odrgen.records.graph.policy import front_matter_value
from odrgen.records.graph.policy_file import as_list
from odrgen.records.reading.record import Record

Provenance = Literal["matched", "no_explicit_match", "no_code_paths_declared"]

_CODE_SPAN = re.compile(r"`+\+?([^`]+?)\+?`+")
_RETIRED = frozenset({"superseded", "deprecated", "rejected", "removed"})


class Claim(NamedTuple):
    """A record and the globs of the code that it governs."""

    record: Record
    globs: tuple[str, ...]


class Match(NamedTuple):
    """A record that governs a file, and the glob that matched."""

    record: Record
    pattern: str


@dataclass(frozen=True, slots=True)
class GovernedFile:
    """A file and the records that govern it. `provenance` says why there are none, if so."""

    file: str
    provenance: Provenance
    result: tuple[Match, ...] | None
    """The matches. It is None rather than empty without any, since a decision may apply though no glob matches."""

    def as_json(self) -> dict[str, object]:
        result = self.result and [{**brief(record), "pattern": pattern} for record, pattern in self.result]
        return {"file": self.file, "provenance": self.provenance, "result": result}


def governs(collection: RecordCollection, file: str | Path, *, code_tree: CodeTree | None = None) -> GovernedFile:
    """Return the records that govern a path given by the user."""
    name = (code_tree or CodeTree.of(collection)).name(file)
    return governance(claims_of(collection), name)


def governance(claims: Sequence[Claim], file: str) -> GovernedFile:
    """Return the records among `claims` that govern a file, named from the top of the tree."""
    if matches := tuple(Match(record, glob) for record, globs in claims if (glob := first_match(globs, file))):
        return GovernedFile(file, "matched", matches)
    return GovernedFile(file, "no_explicit_match" if claims else "no_code_paths_declared", None)


def in_force(records: Iterable[Record]) -> list[Record]:
    """Return the records that are not superseded, deprecated, rejected or removed."""
    return [record for record in records if record.status not in _RETIRED]


def claims_of(collection: RecordCollection) -> list[Claim]:
    """Return the claim of each record in force that has code paths."""
    problems, claims = Problems(), []
    for record in in_force(collection.records):
        with problems.gathering():
            claims.append(Claim(record, governed_globs(record)))
    problems.stop_on_errors()
    return [claim for claim in claims if claim.globs]


def governed_globs(record: Record) -> tuple[str, ...]:
    """Return a record's `code_paths`, or else globs for the files that a reconstructed record lists."""
    if (globs := code_paths(record)) or not record.is_reconstructed:
        return globs
    in_body = (field.value for field in record.fields if field.name == "files")
    listed = as_list(record.metadata["files"]) if "files" in record.metadata else _CODE_SPAN.findall("".join(in_body))
    return tuple(re.sub(r"[*?]", r"[\g<0>]", file) for file in listed)


def code_paths(record: Record) -> tuple[str, ...]:
    """Return the globs in a record's `code_paths`, or raise if they are not text."""
    value = front_matter_value(record, "code_paths")
    if not all(isinstance(item, str | None) for item in (value if isinstance(value, list) else [value])):
        message, remedy = "code_paths must be a list of globs", 'Write, for example, code_paths: ["src/api/*"].'
        raise failure(OversightCode.CODE_PATHS, message, code_paths_location(record), remedy)
    return () if value in ("null", "~") else tuple(dict.fromkeys(as_list(value)))


def code_paths_location(record: Record) -> Location:
    """Return the location of a record's `code_paths` key."""
    data, key = record.source.front_matter, "code_paths" if "code_paths" in record.metadata else "code-paths"
    return Location(record.location.path, data.locate([key]).line) if data else record.location
