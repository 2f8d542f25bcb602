"""Resolves a reference, such as `ADR-7` or a file's path, to the record that it means."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from odrgen.base import unicode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Problems
from odrgen.base.files.read import composed
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.identity import Identity, stands_for_folder, words_after_id
from odrgen.records.reading.record import Record, RecordLink
from odrgen.text.markup import stem_of

_PROPOSAL_SERIES = ("RFC", "RFD", "PEP", "KEP")
_REFERENCE = re.compile(r"(?P<register>.*?)[-_ ]?#?(?P<number>[0-9]{1,18})(?P<letter>[A-Z]?)")


class RecordIndex:
    """Looks records up by id, file name, number, title or path."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._by_number: dict[int | None, list[Record]] = defaultdict(list)
        self._by_name: dict[str, list[Record]] = defaultdict(list)
        self._by_path: dict[str, list[Record]] = defaultdict(list)
        self._by_title: dict[str, list[Record]] = defaultdict(list)
        self._known: dict[str, list[Record]] = {}
        for record in records:
            for identifier in {record.id, record.word_id or record.id}:
                self._by_id[unicode.upper(identifier)].append(record)
            self._by_title[unicode.upper(record.title)].append(record)
            self._by_number[record.number].append(record)
            path = composed(os.path.normpath(record.location.path))
            self._by_path[path].append(record)
            bare = path.removesuffix(record.location.path.suffix)
            if not record.in_log:
                folder, _, name = bare.rpartition(os.sep)
                bare = folder if stands_for_folder(name) else bare
                self._by_path[bare].append(record)
                self._by_name[unicode.upper(stem_of(bare.rpartition(os.sep)[2]))].append(record)

    def candidates(self, reference: str, origin: Record | None = None) -> list[Record]:
        """Return the records that a reference can mean: by exact id, else by file name, number or title.

        Of several, those nearest to the origin win.
        """
        matches = self._known.get(reference)
        if matches is None:
            key = unicode.upper(reference.strip())
            matches = self._known[reference] = (
                self._by_id.get(key) or self._by_name.get(key) or self._numbered(key) or self._by_title.get(key, [])
            )
        return _nearest(matches, origin)

    def _numbered(self, reference: str) -> list[Record]:
        parts = _REFERENCE.fullmatch(reference)
        if parts is None:
            return []
        register = parts["register"]
        numbered = [
            record for record in self._by_number.get(int(parts["number"]), []) if _letter(record) == parts["letter"]
        ]
        if not register:
            return numbered
        in_register = [record for record in numbered if unicode.upper(record.register) == register]
        if any(not unicode.is_digit(record.id[:1]) for record in in_register):
            return in_register
        # A folder named `adr` has the better claim to `ADR-7` only within its own root.
        claimed = {record.root for record in in_register}
        return in_register + [
            record
            for record in numbered
            if record.root not in claimed
            and (register in unicode.upper(record.register).split("-") or _answers_to(record, register))
        ]

    def resolve(self, reference: str, origin: Record | None = None) -> Record | None:
        """Return the record that a reference means, or None unless there is exactly one."""
        matches = self.candidates(reference, origin)
        return matches[0] if len(matches) == 1 else None

    def named(self, name: str) -> list[Record]:
        """Return the records whose own file or folder has a name, given without its suffix."""
        return self._by_name.get(unicode.upper(composed(name)), [])

    def targets(self, link: RecordLink, origin: Record) -> list[Record]:
        """Return the records that a link can mean. One to a file means only what is in that file, whatever its id."""
        if link.is_foreign:
            return []
        if not link.is_to_file:
            holders = self.candidates(link.target, origin)
            return holders if len(holders) < 2 else _spelt_out(holders, origin, link.location.line)
        if in_file := self.in_file(link.path) if link.path else []:
            if not in_file[0].in_log:
                return in_file
            return [record for record in self.candidates(link.target) if any(record is other for other in in_file)]
        if link.name and not link.path and not self.named(link.name):
            # A web address outlives a renumbering, so the link's own id counts where the rest of the name agrees.
            words = words_after_id(link.name)
            names = (
                (record, words_after_id(record.location.path.name)) for record in self.candidates(link.target, origin)
            )
            return [record for record, name in names if record.in_log or name == words]
        return _nearest(self.named(link.name), origin) if link.name else []

    def in_file(self, path: Path) -> list[Record]:
        """Return the records in a file, or the one whose own folder it is."""
        return self._by_path.get(composed(str(path))) or self._by_path.get(composed(os.path.realpath(path)), [])

    def target(self, link: RecordLink, origin: Record) -> Record | None:
        """Return the record that a link means, or None unless there is exactly one."""
        matches = self.targets(link, origin)
        return matches[0] if len(matches) == 1 else None


def _nearest(records: Sequence[Record], origin: Record | None) -> list[Record]:
    """Return those of some records that are nearest to another, by register, root and folder."""
    if len(records) > 1 and origin:
        # The register of a bare number is only its folder's name, which the folders of other roots may share.
        is_bare = unicode.is_digit(origin.id[:1])
        for part in ("root", "register", "folder") if is_bare else ("register", "root", "folder"):
            records = [record for record in records if getattr(record, part) == getattr(origin, part)] or records
    return list(records)


def _spelt_out(holders: list[Record], origin: Record, line: int) -> list[Record]:
    """Return those holders of one id whose file's words stand in the link's field, as in `14-use-hooks`, or all."""
    written = unicode.casefold(" ".join(field.value for field in origin.fields if field.line <= line <= field.end_line))
    names = ((record, words_after_id(record.location.path.name)) for record in holders)
    return [record for record, words in names if "-" in words and words in written] or holders


def _answers_to(record: Record, register: str) -> bool:
    """Return whether a record whose id is a bare number may be cited with this prefix: `ADR-16`, but not `JIRA-16`."""
    if not unicode.is_digit(record.id[:1]):
        return False
    folder = unicode.upper(record.register)
    # In a folder of decisions, `RFC 2` is somebody else's document.
    is_foreign = register in _PROPOSAL_SERIES and Identity(folder, folder.removesuffix("S")).is_registered
    if (Identity(register, register).is_registered and not is_foreign) or folder.startswith(register):
        return True
    titles = [block.text for block in record.source.blocks if block.kind == "heading"][:1]
    titles += [field.value for field in record.fields if field.name in ("title", "id")]
    citation = PinnedPattern(rf"\b{re.escape(register)}[-_ #]*[0-9]")
    return any(citation.search(unicode.upper(title)) for title in titles)


def _letter(record: Record) -> str:
    return unicode.upper(record.id[-1]) if unicode.is_alpha(record.id[-1]) else ""


def report_ambiguous(records: Sequence[Record], problems: Problems) -> None:
    """Warn of each link that could mean several records."""
    if len({record.number for record in records}) == len(records):
        return
    index = RecordIndex(records)
    for record in records:
        for link in record.links:
            if len(matches := index.targets(link, record)) > 1:
                message = (
                    f"{link.target} could be {' or '.join(f'{other.id} in {other.file}' for other in matches[:5])}"
                )
                problems.warn(RecordCode.AMBIGUOUS, message, link.location, "Write the whole id, or link to the file.")
