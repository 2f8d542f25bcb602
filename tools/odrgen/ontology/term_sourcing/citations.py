"""The IRIs of records and of their sections."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.declarations import Declared, NamedDeclaration
from odrgen.ontology.term_sourcing.names import Names, escape, escape_path, with_fragment
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record


class Citations:
    def __init__(self, records: Sequence[Record], names: Names) -> None:
        counts = Counter(map(_plain_name, records))
        self._iris: dict[Location, Term] = {}
        seen: Counter[str] = Counter()
        for record in records:
            name = _plain_name(record) if counts[_plain_name(record)] == 1 else _name_with_file(record)
            seen[name] += 1
            # Only a log that repeats an id leaves nothing else to tell two records apart.
            self._iris[record.location] = names.within("record", name if seen[name] == 1 else f"{name}:{seen[name]}")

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
    name = escape_path(record.id)
    return name if record.id[:1].isalpha() or record.number is None else f"{escape(record.register)}:{name}"


def _name_with_file(record: Record) -> str:
    return f"{_plain_name(record)}/{escape_path(PurePosixPath(record.root.name, record.file).as_posix())}"
