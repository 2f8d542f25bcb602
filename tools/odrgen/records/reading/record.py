"""The model of a decision record, whatever style it was written in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from odrgen.base.diagnostics import Location
from odrgen.project.project_file import RecordRoot
from odrgen.text.markup.source import Source, Span

LinkKind: TypeAlias = Literal[
    "supersedes", "superseded-by", "depends-on", "implements", "amends", "amended-by", "related", "reference"
]
LinkOrigin: TypeAlias = Literal["front-matter", "field", "body"]
Role: TypeAlias = Literal["context", "drivers", "options", "decision", "consequences", "status"]
PersonRole: TypeAlias = Literal["decider", "consulted", "informed", "author"]
Verdict: TypeAlias = Literal["chosen", "rejected"]
FieldStyle: TypeAlias = Literal[
    "front-matter",  # a key of the front matter
    "attribute",  # an attribute of the document
    "bullet",  # an item of a list: `- Status: x`
    "line",  # a line of a paragraph, which other fields may share: `Status: x`
    "section",  # what stands under a heading; the lines are the value's, without the heading
    "heading",  # in a heading itself: `## Status: x`
    "title",  # beside the title, in its heading: `Title (2024-03-09)`
    "row",  # a row of a table whose first cell is the label
    "column",  # a cell under the label; the lines are those of the cell's row
    "definition",  # an entry of a definition list
    "checkbox",  # the ticked item of a list of choices
    "history",  # an entry of a change log
    "sentence",  # prose: `This decision supersedes x`
    "badge",  # an image
]


class RecordLink(NamedTuple):
    """A link from one record to another, as written and not yet resolved."""

    kind: LinkKind
    target: str
    """The other record, as written: its id where one is given or a file's name starts with one."""
    location: Location
    origin: LinkOrigin = "front-matter"
    path: Path | None = None
    """The local file that it points to, without `..`. It need not exist."""
    name: str | None = None
    """The name of that file without its suffix, where the address gives no sure path: a page of a site, a wikilink."""
    is_web: bool = False
    """Whether it is written as a web address, which may or may not be that of a local record."""
    is_foreign: bool = False
    """Whether it is given as another repository's, whose name then starts `target`. It means no local record."""
    is_partial: bool = False
    """Whether it was written as a supersession in part. Its kind is then `amends` or `amended-by`."""

    @property
    def is_to_file(self) -> bool:
        """Whether it names a file, and so means the record in that file or none, whatever id it gives."""
        return bool(self.path or self.name)


class Person(NamedTuple):
    """A person or a team that a record names, and its part in the decision."""

    name: str
    role: PersonRole


class ConsideredOption(NamedTuple):
    """An option that a record weighs. Its texts are plain, without markup."""

    name: str
    line: int
    pros: tuple[str, ...]
    cons: tuple[str, ...]
    verdict: Verdict | None
    """None where the record does not make it clear."""

    @property
    def is_chosen(self) -> bool:
        return self.verdict == "chosen"


class Reasoning(NamedTuple):
    """Why a record decides as it does. Its texts are plain, without markup."""

    drivers: tuple[str, ...] = ()
    options: tuple[ConsideredOption, ...] = ()
    good_consequences: tuple[str, ...] = ()
    bad_consequences: tuple[str, ...] = ()


class Field(NamedTuple):
    """One item of a record's metadata, and where it is. Lines count from 1 in the file, both ends included."""

    name: str
    """`status`, `date`, `tags`, a kind of link and so on; else the label in lower case, with `-` between words."""
    label: str
    """As written, without markup. Empty where there is none."""
    value: str
    """Its source, inline markup included, with wrapped lines folded. A list's items are joined by commas."""
    line: int
    end_line: int
    style: FieldStyle


def end_of_field(fields: Iterable[Field], line: int) -> int:
    """Return the last line of the field that starts at a line, or that line if none does."""
    return max((field.end_line for field in fields if field.line == line), default=line)


class Section(NamedTuple):
    """A heading of a record, and the text under it."""

    heading: str
    level: int
    anchor: str
    """The fragment that GitHub gives the heading; unique in its record."""
    text: str
    """The source between this heading and the next, of any level."""
    location: Location
    role: Role | None = None
    """A section with no usual name of its own has the role of the one that it is part of."""
    run_in: bool = False
    """Whether it is a labelled paragraph. Then its text is also in the section that holds it."""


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
    """A decision record: its identity, metadata, links, sections and declarations."""

    id: str
    """As written: `ODR-0003`, or `0003`."""
    register: str
    """The id's prefix in upper case; for an id with none, the name of the record's folder."""
    number: int | None
    file: str
    """The POSIX path from `root`, or the file's name where the root is that file."""
    root: RecordRoot
    location: Location
    """The file; in a log, the line of the record's heading too."""
    title: str
    source: Source = field(compare=False, repr=False)
    status: str | None = None
    """The known status that `status_text` stands for, else None."""
    status_text: str | None = None
    date: str | None = None
    """YYYY-MM-DD."""
    date_text: str | None = None
    kind: str | None = None
    module: str | None = None
    type: str | None = None
    description: str | None = None
    tags: tuple[str, ...] = ()
    commits: tuple[str, ...] = ()
    end_line: int = 0
    in_log: bool = False
    """Whether it is one of the sections of a file that holds many records."""
    metadata: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The front matter, whose scalars are all text. Empty for a record in a log."""
    fields: tuple[Field, ...] = ()
    """Of several with one name, the first is the one that counts."""
    links: tuple[RecordLink, ...] = ()
    other_links: tuple[Span, ...] = ()
    """The hyperlinks in its body that lead to no record, and its images."""
    sections: tuple[Section, ...] = ()
    blocks: tuple[OdrBlock, ...] = ()
    prose: str = ""
    """Where no section is the decision: the text that has no role, less the fields."""
    iri_name: str | None = None
    """What its IRI ends with in place of its id: its file's name, where neither that nor a number gives the id."""
    word_id: str | None = None
    """The id in words that its title states, such as `ADR-CACHE`. It is found by that even if it has a number too."""
    people: tuple[Person, ...] = ()
    is_partly_superseded: bool = False
    """Whether its own status or links say so. Another record may say so too, with a partial `amends` link."""
    reasoning: Callable[[], Reasoning] = field(default=Reasoning, compare=False, repr=False)
    """Returns its drivers, options and consequences. They are read when first asked for, as most commands never ask."""

    @property
    def options(self) -> tuple[ConsideredOption, ...]:
        """The options that it weighs."""
        return self.reasoning().options

    @property
    def is_reconstructed(self) -> bool:
        """Whether it was recovered from history, and not written when the decision was made."""
        return any(field.name == "reconstructed" and field.value.lower() in ("true", "yes") for field in self.fields)

    def names_of(self, role: PersonRole) -> tuple[str, ...]:
        """Return the names of the people and teams in one role."""
        return tuple(person.name for person in self.people if person.role == role)

    @property
    def folder(self) -> Path:
        """Where its sibling records are: its log, or the folder that holds its file or its own folder."""
        path = self.location.path
        if self.in_log:
            return path
        return (
            path.parent.parent if path.name.partition(".")[0].lower() in ("index", "readme", "_index") else path.parent
        )

    def text_of(self, role: Role) -> str:
        """Return the text of every section with a role, or an empty string.

        With no decision section, the free prose is the decision.
        """
        text = "\n\n".join(section.text for section in self.sections if section.role == role and section.text)
        return text or (self.prose if role == "decision" else "")


@dataclass(frozen=True, slots=True)
class Folder:
    """The result of reading one folder of records."""

    records: tuple[Record, ...]
    skipped: tuple[tuple[str, str], ...]
    """Each file or folder that gave no record, as a POSIX path from the root, and why."""
