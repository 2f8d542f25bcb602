"""Reads the entries of an index page: the list items, table rows, headings and toctree lines that stand for records."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from odrgen.base.files.read import composed
from odrgen.records.edits.revision import home_of, name_of
from odrgen.records.edits.status_marks import MARK
from odrgen.records.reading.identity import date_in_name, id_in_name, is_support_file, leading_id
from odrgen.records.reading.record import Record
from odrgen.records.reading.record_index import RecordIndex
from odrgen.records.reading.status import status_of
from odrgen.text.markup import stem_of
from odrgen.text.markup.source import Block, Source

EntryForm = Literal["item", "row", "heading", "line", "toctree"]

LEAD = re.compile(r"[ \t]*(?:(?:[-+]|\*+|\.+|(?P<ordinal>[0-9]{1,9})[.)]|(?P<level>#{2,6}|={2,6})) +(?:- +)?)?")
"""What starts an entry: its indent, and any bullet, number or heading marks."""

_LINK = re.compile(
    r"\]\((?:<(?P<angled>[^<>\n]+)>|(?P<inline>(?:[^()\s]|\([^()\s]*\))+))(?: \"[^\"]*\")?\)"
    r"|\[\[(?P<wiki>[^\[\]|\\]+)"
    r"|(?::doc:`(?:[^`<]*<)?|`[^`<]*<(?=[^`>]*>`_))(?P<rst>[^`<>]+)"
    r"|(?:xref|link):(?P<asciidoc>[^\s\[]+)\["
    r"|href=\"(?P<html>[^\"]+)"
    r"|[@\\](?:subpage|ref) (?P<doxygen>[\w-]+)"
    r"|\[(?P<text>[^\[\]]+)\](?![(\]])(?P<label>(?:\[[^\[\]]*\])?)"
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]]+)\]: +<?([^\s>]+)", re.M)
_TOCTREE = re.compile(r"( *)(?:\.\. toctree::|(?:```+|:::+)\{toctree\})")
_TOCTREE_LINE = re.compile(r" *(?:[^<]*<)?(?P<address>[^\s:<>*][^<>*]*?)>? *")
_CELL = re.compile(r"(?:\\\||[^|])+")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_LINE = 20_000


class IndexEntry(NamedTuple):
    """The lines of an index that stand for one record."""

    form: EntryForm
    line: int
    text: str
    """Its own lines, and those that continue it."""
    record: Record | None
    """None where it links to a record's file that is gone."""
    address: str
    address_span: tuple[int, int] | None
    """Where the address is in `text`, or the label that stands for it. None where the entry has no link."""
    heading: Block | None
    """The heading that it is under."""
    columns: tuple[str, ...] = ()

    @property
    def end_line(self) -> int:
        return self.line + self.text.count("\n")


def cells_of(row: str) -> list[re.Match[str]]:
    """Return the cells of a table row that is written on one line."""
    return list(_CELL.finditer(row, len(row) - len(row.lstrip()), len(row.rstrip())))


def name_in(address: str) -> str:
    """Return the name of the file or folder that an address leads to, without its suffix."""
    path = Path(unquote(address.partition("#")[0]))
    return stem_of(path.parent.name if is_support_file(stem_of(path.name)) else path.name)


def lists_by_glob(source: Source) -> bool:
    """Return whether a page has its list made by the site's generator."""
    return bool(re.search(r"^ *:glob: *$|\{%-? *for ", source.text, re.M))


class EntryReader:
    """Finds the entries for some records in any page."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._index = RecordIndex(records)
        self._folders = {record.folder for record in records}
        self._by_path = {
            _key(path): record
            for record in records
            for path in (record.location.path, home_of(record.location.path, record.root))
        }

    def entries(self, source: Source) -> list[IndexEntry]:
        """Return a page's entries, in order."""
        lines, found = source.text.split("\n"), list[IndexEntry]()
        definitions = {label.casefold(): address for label, address in _DEFINITION.findall(source.text)}
        headings = {block.line: block for block in source.blocks if block.kind == "heading"}
        heading = None
        for number, form, columns in _candidate_lines(source, lines):
            entry = IndexEntry(form, number, lines[number - 1], None, "", None, heading, columns) if form else None
            if entry and len(entry.text) < _LONGEST_LINE and (known := self._resolved(entry, source, definitions)):
                found.append(known)
            else:
                heading = headings.get(number, heading)
        ends = [entry.line - 1 for entry in found[1:]] + [len(lines)]
        return [_continued(entry, lines, end) for entry, end in zip(found, ends, strict=False)]

    def _resolved(self, entry: IndexEntry, source: Source, definitions: dict[str, str]) -> IndexEntry | None:
        """Return a line with the record that it stands for, or None if it only mentions one, or none."""
        text, is_row = entry.text, entry.form == "row"
        start = lead.end() if (lead := LEAD.match(text)) else 0
        link = next(_links(entry, definitions), None)
        record = self._record_at(link[0], source.path) if link else None
        named = self._named_by_id(text[start:], is_linked=record is not None)
        if link and (record or self._is_gone(link[0], source.path)):
            before = text[start : link[1][0]].rpartition("[")[0] if "[" in text[start : link[1][0]] else ""
            if named and record and named is not record and before.strip("|*_ "):
                return entry._replace(record=named)  # The link is to its successor, say.
            if is_row or _only_labels(before, record):
                return entry._replace(record=record, address=link[0], address_span=link[1])
        elif named and not (link and not text[start : link[1][0]].rpartition("[")[0].strip("|*_ ")):
            return entry._replace(record=named) if entry.form in ("item", "row") else None
        return None

    def _record_at(self, address: str, page: Path) -> Record | None:
        path = unquote(address.partition("#")[0]).strip()
        if record := self._by_path.get(_key(page.parent / path)):
            return record
        is_relative = not re.match(r"/|\w+:", path) and bool(re.search(r"[./]", path))
        named = [] if is_relative and self._is_local(path, page) else self._index.named(name_in(path))
        if not named and re.fullmatch(r"[A-Za-z]+_[0-9]+", path):
            named = self._index.candidates(path)  # A Doxygen anchor.
        return named[0] if len(named) == 1 else None

    def _is_local(self, path: str, page: Path) -> bool:
        target = Path(os.path.normpath(page.parent / path))
        return os.path.lexists(target) or not self._folders.isdisjoint(target.parents[:2])

    def _is_gone(self, address: str, page: Path) -> bool:
        """Return whether an address names a record's file, beside the others, that does not exist."""
        name = name_in(address)
        if re.match(r"/|\w+:", address) or is_support_file(name) or not (id_in_name(name) or date_in_name(name)):
            return False
        target = Path(os.path.normpath(page.parent / unquote(address.partition("#")[0])))
        folder = target.parent if stem_of(target.name) == name else target.parent.parent
        return folder in self._folders and all(stem_of(other.name) != name for other in folder.iterdir())

    def _named_by_id(self, text: str, *, is_linked: bool) -> Record | None:
        """Return the record whose id a text starts with. A bare number needs its title too, or a link."""
        identity = leading_id(text.lstrip("|*_`[ "))
        record = self._index.resolve(identity.id) if identity else None
        if not identity or not record:
            return None
        is_certain = identity.is_padded or identity.is_registered
        is_label = re.match(rf"[|*_`\[ ]*{re.escape(identity.id)}[*_`\]]* *[|:.\u2013\u2014-]", text)
        return record if (is_certain and (is_label or is_linked)) or record.title in text else None


def _key(path: Path) -> str:
    return composed(os.path.normpath(path.parent / stem_of(path.name)))


def _candidate_lines(source: Source, lines: list[str]) -> Iterator[tuple[int, EntryForm | None, tuple[str, ...]]]:
    """Yield each line outside code and comments, with the form of entry that it could be, and its table's columns."""
    blocks = [block for outer in source.blocks for block in outer.walk()]
    hidden = {n for b in blocks if b.kind in ("code", "comment") for n in range(b.line, b.end_line + 1)}
    columns = {
        row.line: tuple(source.plain(cell) for cell in table.children[0].children)
        for table in blocks
        if table.kind == "table" and source.markup != "rst"
        for row in table.children
        if row.info != "head" and row.line == row.end_line and len(cells_of(lines[row.line - 1])) > 1
    }
    toctree = None
    for number, text in enumerate(lines[source.front_matter_end :], source.front_matter_end + 1):
        if toctree and text.strip():
            is_inside = text.startswith(f"{toctree[1]} ") if ".." in toctree[0] else text.strip("`: ") != ""
            toctree = toctree if is_inside else None
        lead = LEAD.match(text)
        if toctree:
            yield number, "toctree", ()
        elif (toctree := _TOCTREE.match(text)) or number in hidden:
            continue
        elif number in columns:
            yield number, "row", columns[number]
        elif lead and lead[0].strip():
            yield number, "heading" if lead["level"] else "item", ()
        else:
            yield number, "line" if re.fullmatch(r"\[.*\]\(\S+\)(?: *|\\| ?<br ?/?>)", text) else None, ()


def _links(entry: IndexEntry, definitions: dict[str, str]) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield the address of each link in a line, and where it is. Those in Markdown's code spans are only examples."""
    if entry.form == "toctree":
        if match := _TOCTREE_LINE.fullmatch(entry.text):
            yield match["address"], match.span("address")
        return
    for link in _LINK.finditer(entry.text):
        if link["text"]:
            if address := definitions.get((link["label"][1:-1] or link["text"]).casefold()):
                yield address, link.span("label")
        elif link.lastgroup and entry.text.count("`", 0, link.start()) % 2 == 0:
            yield link[link.lastgroup], link.span(link.lastgroup)


def _only_labels(before: str, record: Record | None) -> bool:
    """Return whether what precedes a link is no sentence, but at most an id, date, status and title."""
    rest = MARK.sub("", before.replace(record.title, "").replace(name_of(record), "") if record else before)
    rest = re.sub(r"[A-Za-z-]+[-_ #]*[0-9]+|\[[ xX]\]", "", rest)
    return all(status_of(word) for word in _WORD.findall(rest))


def _continued(entry: IndexEntry, lines: list[str], limit: int) -> IndexEntry:
    """Return an entry with the lines that belong to it: those indented under an item, or under a heading."""
    end, indent = entry.line, len(entry.text) - len(entry.text.lstrip())
    for number in range(entry.line + 1, limit + 1) if entry.form in ("item", "heading") else ():
        if not (text := lines[number - 1]).strip():
            continue
        if text.startswith(("#", "=", "<!--")) if entry.form == "heading" else text[: indent + 1].strip():
            break
        end = number
    return entry._replace(text="\n".join(lines[entry.line - 1 : end]))
