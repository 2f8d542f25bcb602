"""A decision record, whatever style it was written in."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from odrgen.diagnostics import Location
from odrgen.inputs.project import InputFile

LinkKind: TypeAlias = Literal["supersedes", "superseded-by", "depends-on", "implements", "amends", "related"]


@dataclass(frozen=True, slots=True)
class Link:
    kind: LinkKind
    target: str
    """The other record, as written."""
    location: Location


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    level: int
    anchor: str
    """The fragment that GitHub gives the heading; unique in its record."""
    text: str
    """The source between this heading and the next, of any level."""
    location: Location


@dataclass(frozen=True, slots=True)
class OdrBlock:
    """A fenced block whose info string is a language, `odr`, and any arguments."""

    language: str
    arguments: tuple[str, ...]
    text: str
    location: Location
    """The opening fence. The text starts on the next line."""
    section: str | None
    """The anchor of the heading above it."""


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    """As written: `ODR-0003`, or `0003`."""
    register: str
    """The id's prefix in upper case; for an id with none, the name of the record's folder."""
    number: int | None
    file: str
    """The POSIX path from `root`."""
    root: InputFile
    location: Location
    title: str
    status: str | None = None
    """The leading word of `status_text`, in lower case."""
    status_text: str | None = None
    date: str | None = None
    """YYYY-MM-DD."""
    kind: str | None = None
    module: str | None = None
    links: tuple[Link, ...] = ()
    sections: tuple[Section, ...] = ()
    blocks: tuple[OdrBlock, ...] = ()
