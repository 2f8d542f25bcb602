"""Resolves a reference, such as `ADR-7` or a file's path, to the record that it means."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from odrgen.base import unicode
from odrgen.base.codes.record_codes import RecordCode
from odrgen.base.diagnostics import Problems
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.identity import Identity, stands_for_folder
from odrgen.records.reading.record import Record, RecordLink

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
            self._by_id[unicode.upper(record.id)].append(record)
            self._by_title[unicode.upper(record.title)].append(record)
            self._by_number[record.number].append(record)
            path = os.path.normpath(record.location.path)
            self._by_path[path].append(record)
            bare = path.removesuffix(record.location.path.suffix)
            if not record.in_log:
                folder, _, name = bare.rpartition(os.sep)
                bare = folder if stands_for_folder(name) else bare
                self._by_path[bare].append(record)
                self._by_name[unicode.upper(bare.rpartition(os.sep)[2])].append(record)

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
        if len(matches) > 1 and origin:
            # The register of a bare number is only its folder's name, which the folders of other roots may share.
            is_bare = unicode.is_digit(origin.id[:1])
            for part in ("root", "register", "folder") if is_bare else ("register", "root", "folder"):
                matches = [record for record in matches if getattr(record, part) == getattr(origin, part)] or matches
        return list(matches)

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

    def target(self, link: RecordLink, origin: Record) -> Record | None:
        """Return the record in the file that a link points to, else the one that its id means."""
        in_file = self._by_path.get(str(link.path), []) if link.path else []
        if len(in_file) == 1 and not in_file[0].in_log:
            return in_file[0]
        matches = self.candidates(link.target, origin)
        matches = [record for record in matches if any(record is other for other in in_file)] or matches
        return matches[0] if len(matches) == 1 else None


def _answers_to(record: Record, register: str) -> bool:
    """Return whether a record whose id is a bare number may be cited with this prefix: `ADR-16`, but not `JIRA-16`."""
    if not unicode.is_digit(record.id[:1]):
        return False
    if Identity(register, register).is_registered or unicode.upper(record.register).startswith(register):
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
            if not index.target(link, record) and (matches := index.candidates(link.target, record)):
                message = (
                    f"{link.target} could be {' or '.join(f'{other.id} in {other.file}' for other in matches[:5])}"
                )
                problems.warn(RecordCode.AMBIGUOUS, message, link.location, "Write the whole id, or link to the file.")
