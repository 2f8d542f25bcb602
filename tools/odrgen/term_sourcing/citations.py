"""The IRIs of records and of their sections."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from odrgen.inputs.declarations import Declared, NamedDeclaration
from odrgen.inputs.records.model import Record
from odrgen.model.terms import Term
from odrgen.term_sourcing.names import Names, escape, escape_path, with_fragment
from odrgen.term_sourcing.references import References


class Citations:
    def __init__(self, records: Sequence[Record], names: Names) -> None:
        plain = [_plain_name(record) for record in records]
        counts = Counter(plain)
        self._iris = {
            record.location: names.within("record", name if counts[name] == 1 else _name_with_file(record, name))
            for record, name in zip(records, plain, strict=True)
        }

    def record(self, record: Record) -> Term:
        return self._iris[record.location]

    def section(self, record: Record, anchor: str | None) -> Term:
        return with_fragment(self.record(record), escape(anchor)) if anchor else self.record(record)

    def of(self, declared: Declared[Any]) -> Term:
        return self.section(declared.record, declared.section)

    def sources(self, declared: Declared[NamedDeclaration], references: References) -> list[Term]:
        """The section that declares a term, and whatever that cites."""
        return [self.of(declared), *map(references.iri_or_text, filter(None, [declared.body.source]))]


def _plain_name(record: Record) -> str:
    """An id with no letters before it says nothing of its register, so its folder does."""
    if record.id[:1].isalpha():
        return escape(record.id)
    return f"{escape(PurePosixPath(record.root.name).name or 'records')}:{escape(record.id)}"


def _name_with_file(record: Record, name: str) -> str:
    return f"{name}/{escape_path(PurePosixPath(record.root.name, record.file).as_posix())}"
