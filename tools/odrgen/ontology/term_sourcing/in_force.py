"""Which declarations are in force, which are retired, and which do not count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.declarations import (
    AnnotationDeclaration,
    ClassDeclaration,
    Declared,
    NamedDeclaration,
    TurtleDeclaration,
)
from odrgen.project.strict_tables import Table
from odrgen.records.reading.record import Record
from odrgen.records.reading.record_index import RecordIndex

T = TypeVar("T", bound=Table)

_RETIRED = ("superseded", "deprecated")
_PREVIEWED = ("proposed", "draft")
_NEED_IDENTITY = ("pattern", "mapping")


@dataclass(frozen=True, slots=True)
class DeclarationsInForce:
    live: tuple[Declared[Any], ...]
    retired: tuple[Declared[Any], ...]
    """The terms of superseded and deprecated records that no later record declares again."""
    live_records: frozenset[Location]
    retired_records: frozenset[Location]

    def of(self, kind: type[T], *, retired_too: bool = False) -> list[Declared[T]]:
        return [d for d in (*self.live, *(self.retired if retired_too else ())) if isinstance(d.body, kind)]

    def is_retired(self, declared: Declared[Any]) -> bool:
        return declared.record.location in self.retired_records


def govern(
    records: Sequence[Record], declarations: Sequence[Declared[Any]], include_proposed: bool, problems: Problems
) -> DeclarationsInForce:
    in_force = ("accepted", *(_PREVIEWED if include_proposed else ()))
    once_accepted = [record for record in records if record.status in (*in_force, *_RETIRED)]
    successors = _successors(once_accepted, RecordIndex(records))
    retired = frozenset(r.location for r in once_accepted if r.status in _RETIRED or r.location in successors)
    live = frozenset(record.location for record in once_accepted) - retired
    current = [declared for declared in declarations if declared.record.location in live]
    _refuse_repeats(current, problems)
    _demand_identity(current, problems)
    _mention_statusless(declarations, problems)

    taken = {_name_of(declared) for declared in current}
    kept: dict[object, Declared[Any]] = {}
    earlier = [d for d in declarations if d.record.location in retired]
    for declared in sorted(earlier, key=lambda each: -len(_all_successors(each.record, successors))):
        if isinstance(declared.body, NamedDeclaration | TurtleDeclaration) and _name_of(declared) not in taken:
            kept[_name_of(declared)] = declared
    return DeclarationsInForce(tuple(current), tuple(kept.values()), live, retired)


def _successors(records: Sequence[Record], index: RecordIndex) -> dict[Location, list[Location]]:
    """A supersession counts when either side states it, once the newer record has been accepted."""
    counting = {record.location for record in records}
    found: dict[Location, list[Location]] = {}
    for record in records:
        for link in record.links:
            other = index.target(link, record) if link.kind in ("supersedes", "superseded-by") else None
            if other and other is not record and other.location in counting:
                old, new = (other, record) if link.kind == "supersedes" else (record, other)
                found.setdefault(old.location, []).append(new.location)
    return found


def _all_successors(record: Record, successors: dict[Location, list[Location]]) -> list[Location]:
    found = [record.location]
    for each in found:
        found += [new for new in successors.get(each, ()) if new not in found]
    return found


def _name_of(declared: Declared[Any]) -> object:
    """Terms of all kinds share one namespace. Advice and Turtle add up, so they cannot be repeated."""
    if isinstance(declared.body, TurtleDeclaration | AnnotationDeclaration):
        return declared.location
    return declared.name if isinstance(declared.body, NamedDeclaration) else (type(declared.body), declared.name)


def _refuse_repeats(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    first: dict[object, Declared[Any]] = {}
    for declared in declarations:
        if (earlier := first.setdefault(_name_of(declared), declared)) is not declared:
            message = f"{declared.record.id} declares {declared.name}, and so does {earlier.record.id}"
            remedy = f"Remove it here or at {earlier.location}, or let one record supersede the other."
            problems.error(TermCode.DECLARED_TWICE, message, declared.location, remedy)


def _demand_identity(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    for declared in declarations:
        body, kind = declared.body, (declared.record.kind or "").lower()
        if isinstance(body, ClassDeclaration) and kind in _NEED_IDENTITY and not (body.ufo and body.identity):
            missing = " and ".join(key for key, value in (("ufo", body.ufo), ("identity", body.identity)) if not value)
            remedy = f"In a record of kind {kind}, each class states its UFO category and its identity criterion."
            problems.error(
                TermCode.NO_IDENTITY, f"the class {declared.name} lacks {missing}", declared.location, remedy
            )


def _mention_statusless(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    for record in {d.record.location: d.record for d in declarations if d.record.status is None}.values():
        message = f"{record.id} has no known status, so its declarations are left out"
        problems.warn(TermCode.NO_STATUS, message, record.location, "Only a record with `status: accepted` declares.")
