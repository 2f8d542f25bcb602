"""Parses one document into records: none, one, or the many of a log."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import PinnedPattern
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import LINK_KINDS, is_nothing, is_placeholder
from odrgen.records.reading.fields import body_fields, status_in
from odrgen.records.reading.foreign_ids import with_foreign_links
from odrgen.records.reading.front_matter_fields import FrontMatter, attribute_fields
from odrgen.records.reading.identity import (
    Identity,
    date_in_name,
    id_in_name,
    is_guide,
    is_only_id,
    leading_id,
    split_title,
    split_word_id,
    title_fields,
    undated,
)
from odrgen.records.reading.labelled import badge_text
from odrgen.records.reading.link_syntax import field_links, sort_hyperlinks
from odrgen.records.reading.logs import log_entries
from odrgen.records.reading.outline import read_blocks, read_sections
from odrgen.records.reading.partial_links import with_partial_links
from odrgen.records.reading.people import read_people
from odrgen.records.reading.record import Field, Reasoning, Record, RecordLink
from odrgen.records.reading.record_date import Dating, dating_of
from odrgen.records.reading.status import is_partial_status, own_status
from odrgen.text.markup.source import Source, Span

NOT_A_RECORD = "it has no id, date, status or decision"
_PAGE_ID = re.compile(r"[0-9]{6,}")
_BLANK_TITLE = PinnedPattern(
    r"(?i)(?:(?:adr|madr|rfc|decision|record|architecture)\W+)*(?:template|title)|short title .*"
)
_SENTENCE_END = re.compile(r"(?<=[^ .]{3})\.(?: (?=[A-Z])|$)")
_LONGEST_TITLE = 200
_GENERIC_TITLE = re.compile(r"(?i)(?:architectur(?:e|al) )?decision record(?: \(adr\))?|adr")


@dataclass(frozen=True, slots=True)
class RecordFile:
    """A parsed document, and where it lies among the records."""

    source: Source
    file: str
    root: RecordRoot
    name: str
    """The file's name without its suffix, or its folder's where each record has a folder."""
    folder: str
    """The folder that its sibling records are in, from the root."""


class RecordReading(NamedTuple):
    """A record, whose date the rest of its folder may yet settle."""

    record: Record
    dating: Dating


def read_document(document: RecordFile, problems: Problems) -> list[RecordReading] | str:
    """Return a document's records, or the reason why it holds none."""
    return read_documents([(document, problems)])[0]


def read_documents(documents: Sequence[tuple[RecordFile, Problems]]) -> list[list[RecordReading] | str]:
    """Return what `read_document` does for each. As in `read_sources`, all go through each step before the next."""
    parsers = [_parsers(document, problems) for document, problems in documents]
    for parser in chain.from_iterable(parsers):
        parser.find_hyperlinks()
    return [_readings(document, own) for (document, _), own in zip(documents, parsers, strict=True)]


def _parsers(document: RecordFile, problems: Problems) -> "list[_RecordParser]":
    """Return a parser for each entry of a log, or one for the whole of any other document."""
    source = document.source
    lines = source.text.split("\n")
    whole = Body(source, source.blocks, source.front_matter_end + 1, source.text.rstrip().count("\n") + 1)
    is_named = id_in_name(document.name) or date_in_name(document.name)
    if not is_named and (entries := log_entries(whole, document.name, problems)):
        return [_RecordParser(document, body, lines, problems, identity) for identity, body in entries]
    return [_RecordParser(document, whole, lines, problems, None)]


def _readings(document: RecordFile, parsers: "Sequence[_RecordParser]") -> list[RecordReading] | str:
    reader, named = parsers[0], id_in_name(document.name)
    if reader.id_in_log:
        return [parser.read(parser.id_in_log) for parser in parsers if parser.id_in_log]
    identity = reader.identity(named)
    if reader.is_template(identity):
        return "it is a template"
    if (kind := (reader.front.text("type") or "").lower()) in ("policy", "index", "template") and not named:
        return f"its type is {kind}"
    if identity is None and (identity := reader.stated_identity()):
        reading = reader.read(identity, iri_name=document.name)
    else:
        reading = reader.read(identity or Identity(document.name))
    record = reading.record
    if record.status_text and not (identity or record.status or record.blocks) and is_guide(document.name):
        return "it is a guide to the records"
    if identity or record.status_text or record.blocks or kind in ("adr", "decision") or date_in_name(document.name):
        return [reading]
    return [reading] if any(section.role == "decision" for section in record.sections) else NOT_A_RECORD


class _RecordParser:
    """Assembles one record from its front matter and body."""

    def __init__(
        self, document: RecordFile, body: Body, lines: list[str], problems: Problems, id_in_log: Identity | None
    ) -> None:
        self.id_in_log, in_log = id_in_log, id_in_log is not None
        self._references: list[RecordLink] = []
        self._other_links: list[Span] = []
        self._document, self._body, self._lines, self._problems, self._in_log = document, body, lines, problems, in_log
        self.front = FrontMatter(body, problems, in_log=in_log)
        front_fields = () if in_log else self.front.fields(lines)
        self._fields = (*front_fields, *attribute_fields(body), *body_fields(body))
        self._first = {field.name: field for field in reversed(self._fields) if field.value}
        self._heading = body.title_part.title if body.title_part else ""
        self._title_line = body.title_part.heading.line if body.title_part and body.title_part.heading else 1
        self._titles = self._written_titles()
        for title in self._titles:
            for field in title_fields(body, title, self._title_line):
                if self._first.setdefault(field.name, field) is field:
                    self._fields += (field,)

    def find_hyperlinks(self) -> None:
        """Find the hyperlinks in the body, which `read` needs."""
        self._references, self._other_links = sort_hyperlinks(self._body)

    def _text(self, name: str) -> str | None:
        field = self._first.get(name)
        if field is None or (name != "title" and is_nothing(field.value)):
            return None
        return field.value if field.style == "front-matter" else self._body.plain(field.value)

    def _written_titles(self) -> list[str]:
        """Return the title field and the title heading, the more trusted first."""
        field_title, field = self._text("title") or "", self._first.get("title")
        is_ahead = field and (field.style == "front-matter" or field.line < self._body.text_line)
        titles = [field_title, self._heading] if is_ahead else [self._heading, field_title]
        return [title for title in titles if title]

    def identity(self, named: Identity | None) -> Identity | None:
        """Return the record's id: the one in its file's name, else in an `id` field, else in its title."""
        headed = next(filter(None, (split_title(title, named)[0] for title in self._titles)), None)
        if named and headed and headed.is_registered and _PAGE_ID.fullmatch(self._document.name):
            return headed  # A wiki's export names a file by its page.
        if named and headed and headed.number != named.number:
            message = f"the title says {headed.id} and the file's name {named.id}, which is the id that counts"
            location = Location(self._body.source.path, self._title_line)
            self._problems.warn(RecordCode.ID_MISMATCH, message, location, "Make the two agree.")
        if named:
            return named
        field, id_text = self._first.get("id"), self._text("id")
        if field and id_text and (parsed := leading_id(id_text)) and parsed.id == id_text:
            return parsed
        if headed and (headed.prefix or "status" in self._first or any(part.role for part in self._body.parts)):
            return headed
        return Identity(id_text) if id_text and "status" in self._first and field and field.label == "id" else None

    def stated_identity(self) -> Identity | None:
        """Return the id in the file's name if a field such as `EIP: 7` confirms it, else a title's word id."""
        if (leading := leading_id(self._document.name)) and self._text(unicode.lower(leading.prefix)) == str(
            leading.number
        ):
            return leading
        return self._word_id()

    def _word_id(self) -> Identity | None:
        # `ADR-tools: how to use them` may head any page named `tools`.
        is_record = "status" in self._first or any(part.role for part in self._body.parts)
        name = self._document.name if is_record else ""
        return next(filter(None, (split_word_id(title, name)[0] for title in self._titles)), None)

    def is_template(self, identity: Identity | None) -> bool:
        if identity and identity.number and not self._document.name.lower().endswith("template"):
            return False
        title = self._title(identity) or ""
        if _BLANK_TITLE.fullmatch(title) or is_placeholder(title):
            return True
        is_first = identity is not None and identity.number == 0
        return is_first and "template" in self._document.name.lower() and not self._status()[0]

    def _title(self, identity: Identity | None) -> str | None:
        """Return the most trusted title that is more than the record's id or its file's name, without its id."""
        for written in sorted(self._titles, key=lambda title: title == self._document.name):
            title = undated(split_title(split_word_id(written, self._document.name)[1], identity)[1])
            is_id = identity is not None and is_only_id(title, identity, self._document.name)
            if title and not (is_id or _GENERIC_TITLE.fullmatch(title)):
                return title
        return None

    def _fallback_title(self, identity: Identity) -> str:
        """Return a stand-in for the title: the second heading, the description's first sentence, or the name."""
        following = self._body.parts[2:3] if self._heading else []
        if following and not (following[0].role or following[0].name or self._body.parts[1].blocks):
            return split_title(following[0].title, identity)[1]
        sentence = _SENTENCE_END.split(" ".join((self._text("description") or "").split()))[0]
        if 0 < len(sentence) <= _LONGEST_TITLE and self._titles:
            return split_title(sentence, identity)[1] or sentence
        words = re.sub(r"[-_ ]+", " ", self._document.name.removeprefix(identity.id)).strip(" .")
        return self._heading or words or self._document.name

    def _status(self) -> tuple[str | None, str | None]:
        """Return the known status, and the status as written."""
        field = self._first.get("status")
        if field is None or field.value.lower() in ("null", "~", "-"):
            return None, None
        text = badge_text(field.value) or field.value
        return own_status(self._document.root.statuses, text) or status_in(self._body, field.value), text

    def _links(self) -> Iterator[RecordLink]:
        yield from self.front.links()
        typed: set[int] = set()
        for field in self._fields:
            is_read = field.style == "front-matter" and self.front.values
            if field.name in ("status", "status-note") or (field.name in LINK_KINDS and not is_read):
                for link in field_links(self._body, field):
                    typed.update(range(field.line, field.end_line + 1) if field.style != "sentence" else ())
                    yield link
        yield from (link for link in self._references if link.location.line not in typed)

    def read(self, identity: Identity, iri_name: str | None = None) -> RecordReading:
        document, body, front = self._document, self._body, self.front
        sections, prose = read_sections(body, self._lines, self._fields)
        blocks = tuple(read_blocks(body, sections, self._problems))
        front.check(declares=bool(blocks))
        status, status_text = self._status()
        dating = dating_of(self._fields, body.source.path, None if self._in_log else date_in_name(document.name))
        folder = posixpath.basename(posixpath.normpath(f"{document.root.name}/{document.folder}"))
        stated = with_partial_links(body, self._fields, self._links())
        links = _distinct(with_foreign_links(self._lines, self._fields, stated))
        record = Record(
            id=identity.id,
            register=identity.prefix or (document.name if self._in_log else folder),
            number=identity.number,
            file=document.file,
            root=document.root,
            location=Location(body.source.path, body.first_line if self._in_log else 1),
            title=self._title(identity) or self._fallback_title(identity),
            source=body.source,
            status=status,
            status_text=status_text,
            date=dating.date.iso if dating.date else None,
            date_text=dating.text,
            kind=unicode.lower(front.text("kind") or "") or None,
            module=front.module(declares=bool(blocks)),
            type=self._text("type"),
            description=self._text("description"),
            tags=_tags(self._fields),
            commits=front.items("commits"),
            end_line=body.end_line,
            in_log=self._in_log,
            metadata=front.values,
            fields=self._fields,
            links=links,
            other_links=tuple(self._other_links),
            sections=sections,
            blocks=blocks,
            prose=prose,
            iri_name=iri_name,
            word_id=word_id.id if (word_id := self._word_id()) and not leading_id(word_id.id) else None,
            people=read_people(body, self._fields, front.values),
            is_partly_superseded=status != "superseded"
            and (
                is_partial_status(status_text) or any(link.is_partial and link.kind == "amended-by" for link in links)
            ),
            reasoning=_ReasoningOnDemand(body),
        )
        return RecordReading(record, dating)


class _ReasoningOnDemand:
    """Reads a body's reasoning once, when first called. `functools.cache` costs more to set up for each record."""

    __slots__ = ("_body", "_reasoning")

    def __init__(self, body: Body) -> None:
        self._body = body
        self._reasoning: Reasoning | None = None

    def __call__(self) -> Reasoning:
        from odrgen.records.reading.reasoning import read_reasoning

        self._reasoning = self._reasoning or read_reasoning(self._body)
        return self._reasoning


def _tags(fields: Sequence[Field]) -> tuple[str, ...]:
    written = (tag for field in fields if field.name == "tags" for tag in re.split(r"[,;]|\s(?=[#`])", field.value))
    return tuple(dict.fromkeys(tag.strip(" #`*[]") for tag in written if not is_nothing(tag)))


def _distinct(links: Iterator[RecordLink]) -> tuple[RecordLink, ...]:
    first: dict[tuple[str, str, str, str], RecordLink] = {}
    for link in links:
        first.setdefault((link.kind, link.target, link.origin, str(link.path or link.name)), link)
    return tuple(first.values())
