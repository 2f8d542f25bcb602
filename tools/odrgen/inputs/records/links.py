"""Which record a reference means."""

import re
from collections import defaultdict
from collections.abc import Iterable

from odrgen.inputs.records.model import Record

_REFERENCE = re.compile(r"(?P<register>.*?)[-_ ]?(?P<number>[0-9]{1,9})")


class RecordIndex:
    def __init__(self, records: Iterable[Record]) -> None:
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._by_number: dict[int | None, list[Record]] = defaultdict(list)
        for record in records:
            self._by_id[record.id.upper()].append(record)
            self._by_number[record.number].append(record)

    def resolve(self, reference: str, origin: Record | None = None) -> Record | None:
        """By exact id, else by number where just one record has it. Of several, the origin's register wins."""
        found = self._by_id.get(reference.upper(), [])
        if not found and (parts := _REFERENCE.fullmatch(reference.upper())):
            numbered = self._by_number.get(int(parts["number"]), [])
            found = [r for r in numbered if parts["register"] in ("", r.register.upper()) or r.id[:1].isdigit()]
        if len(found) > 1 and origin:
            found = [record for record in found if record.register == origin.register]
        return found[0] if len(found) == 1 else None
