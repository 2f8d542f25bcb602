"""Decides which declarations are in force, which are retired and which do not count, and gives records their IRIs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, TypeVar

from odrgen.base.codes.input_codes import DeclarationCode, TermCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.base.unicode import category, lower
from odrgen.ontology.inputs.declarations import (
    AnnotationDeclaration,
    ClassDeclaration,
    Declared,
    NamedDeclaration,
    TurtleDeclaration,
)
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import Names, escape, escape_path
from odrgen.ontology.model.provenance import DecisionLog, Declaration, LinkTarget
from odrgen.ontology.term_sourcing.term_changes import (
    TermChange,
    find_changes,
    refuse_redefinition,
    with_inherited_keys,
)
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.project.strict_tables import Table
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record

T = TypeVar("T", bound=Table)

_RETIRED = ("superseded", "deprecated")
_PREVIEWED = ("proposed", "draft")
_NEED_IDENTITY = ("pattern", "mapping")


@dataclass(frozen=True, slots=True)
class DeclarationsInForce:
    """The declarations that reach the ontology."""

    live: tuple[Declared[Any], ...]
    retired: tuple[Declared[Any], ...]
    """The terms of superseded and deprecated records that no later record declares again, and those retired singly."""
    log: DecisionLog
    provenance: Mapping[Declared[Any], Declaration]
    """Every declaration, whatever its record's status, as the model knows it."""
    iris: Mapping[Declared[Any], Term]
    """The term of each live or retired class, property, scheme and shape."""
    declaring: Mapping[Term, Declared[Any]]
    """The reverse of `iris`."""
    changes: Mapping[Term, TermChange]

    def of(self, kind: type[T], *, retired_too: bool = False) -> list[Declared[T]]:
        return [d for d in (*self.live, *(self.retired if retired_too else ())) if isinstance(d.body, kind)]

    def is_retired(self, declared: Declared[Any]) -> bool:
        return self.provenance[declared].is_retired


def find_in_force(
    records: Sequence[Record],
    declarations: Sequence[Declared[Any]],
    names: Names,
    references: References,
    include_proposed: bool,
) -> DeclarationsInForce:
    in_force = ("accepted", *(_PREVIEWED if include_proposed else ()))
    once_accepted = [r for r in records if r.status in (*in_force, *_RETIRED) or _stands_in_part(r)]
    link_target = _link_target(records)
    successors = _successors(once_accepted, link_target)
    retired = frozenset(r.location for r in once_accepted if r.status in _RETIRED or r.location in successors)
    live = frozenset(record.location for record in once_accepted) - retired
    log = DecisionLog(tuple(records), frozen(_record_iris(records, names)), live, retired, link_target)
    problems = references.problems
    _mention_statusless(declarations, problems)

    iris = dict(_term_iris((d for d in declarations if d.record.location in live | retired), names, references))
    counted = [d for d in declarations if d in iris or not isinstance(d.body, NamedDeclaration)]
    current = [declared for declared in counted if declared.record.location in live]
    _refuse_repeats(current, iris, problems)
    taken = {_identity(declared, iris) for declared in current}
    kept: dict[object, Declared[Any]] = {}
    earlier = [d for d in counted if d.record.location in retired]
    for declared in sorted(earlier, key=lambda table: -len(_all_successors(table.record, successors))):
        if isinstance(declared.body, NamedDeclaration | TurtleDeclaration) and _identity(declared, iris) not in taken:
            kept[_identity(declared, iris)] = declared
    return _with_changes(current, list(kept.values()), declarations, iris, log, references)


def _with_changes(
    current: list[Declared[Any]],
    superseded: list[Declared[Any]],
    every: Sequence[Declared[Any]],
    iris: Mapping[Declared[Any], Term],
    log: DecisionLog,
    references: References,
) -> DeclarationsInForce:
    """Retire the single terms that live records rename or deprecate, and complete their new names."""
    changes = find_changes(current, iris, {iris[d] for d in superseded if d in iris}, references)
    completed = with_inherited_keys({iris[d]: d for d in current if d in iris}, changes, references)
    retired = {d for d in current if iris.get(d) in changes}
    provenance = {d: _declaration(d, log, d in retired or d.record.location in log.retired) for d in every}
    provenance |= {whole: provenance[declared] for declared, whole in completed.items()}
    live = [completed.get(d, d) for d in current if d not in retired]
    iri_of = {completed.get(d, d): iris[d] for d in (*current, *superseded) if d in iris}
    _demand_identity((d for d in live if references.is_minted(iri_of.get(d, ""))), references.problems)
    return DeclarationsInForce(
        live=tuple(live),
        retired=(*superseded, *(completed.get(d, d) for d in current if d in retired)),
        log=log,
        provenance=provenance,
        iris=iri_of,
        declaring={iri: declared for declared, iri in iri_of.items()},
        changes=changes,
    )


def _term_iris(
    declarations: Iterable[Declared[Any]], names: Names, references: References
) -> Iterator[tuple[Declared[Any], Term]]:
    """Return the term of each class, property, scheme and shape. A prefixed name must be in another namespace."""
    for declared in declarations:
        if not isinstance(declared.body, NamedDeclaration):
            continue
        if ":" not in declared.name:
            yield declared, names.declared(declared.name)
        elif (iri := references.named(declared.name, declared.location)) and names.local_name(iri) is None:
            if references.own_name(iri) is None:
                refuse_redefinition(declared, references.problems)
            yield declared, iri
        elif iri and references.is_adopted(iri):
            yield declared, iri
        elif iri:
            message = f"{declared.name!r} is in the ontology's own namespace"
            references.problems.error(DeclarationCode.NAME, message, declared.location, "Give it a plain name.")


def _declaration(declared: Declared[Any], log: DecisionLog, is_retired: bool) -> Declaration:
    record, section = declared.record, declared.section
    return Declaration(declared.name, record, section, log.iri(record, section), declared.location, is_retired)


def _record_iris(records: Sequence[Record], names: Names) -> dict[Location, Term]:
    """Name each record by its id, adding its file where two have the same."""
    counts = Counter(map(_plain_name, records))
    seen: Counter[str] = Counter()
    iris = {}
    for record in records:
        name = _plain_name(record)
        if counts[name] > 1:
            name += f"/{escape_path(PurePosixPath(record.root.name, record.file).as_posix())}"
        seen[name] += 1
        # Only a log that repeats an id leaves nothing else to tell two records apart.
        iris[record.location] = names.within("record", name if seen[name] == 1 else f"{name}:{seen[name]}")
    return iris


def _plain_name(record: Record) -> str:
    """Return a record's id, after its register where the id has no letters in front to tell that."""
    if record.iri_name:
        return escape_path(record.iri_name)
    name = escape_path(record.id)
    has_letters = bool(record.id) and category(record.id[0]).startswith("L")
    return name if has_letters or record.number is None else f"{escape(record.register)}:{name}"


def _link_target(records: Sequence[Record]) -> LinkTarget:
    if not records:
        return lambda _link, _origin: None
    from odrgen.records.reading.record_index import RecordIndex

    return RecordIndex(records).target


def _successors(records: Sequence[Record], link_target: LinkTarget) -> dict[Location, list[Location]]:
    """Return the records that supersede each. Either side may state it, once the newer one has been accepted."""
    counting = {record.location for record in records}
    successors: dict[Location, list[Location]] = {}
    for record in records:
        for link in record.links:
            other = link_target(link, record) if link.kind in ("supersedes", "superseded-by") else None
            if other and other is not record and other.location in counting:
                old, new = (other, record) if link.kind == "supersedes" else (record, other)
                successors.setdefault(old.location, []).append(new.location)
    return successors


def _all_successors(record: Record, successors: dict[Location, list[Location]]) -> list[Location]:
    chain = [record.location]
    for old in chain:
        chain += [new for new in successors.get(old, ()) if new not in chain]
    return chain


def _identity(declared: Declared[Any], iris: Mapping[Declared[Any], Term]) -> object:
    """Return what no two declarations may share. Terms of all kinds share one namespace; advice and Turtle add up."""
    if isinstance(declared.body, TurtleDeclaration | AnnotationDeclaration):
        return declared.location
    return iris.get(declared) or (type(declared.body), declared.name)


def _refuse_repeats(
    declarations: Iterable[Declared[Any]], iris: Mapping[Declared[Any], Term], problems: Problems
) -> None:
    first: dict[object, Declared[Any]] = {}
    for declared in declarations:
        if (earlier := first.setdefault(_identity(declared, iris), declared)) is not declared:
            message = f"{declared.record.id} declares {declared.name}, and so does {earlier.record.id}"
            remedy = f"Remove it here or at {earlier.location}, or let one record supersede the other."
            problems.error(TermCode.DECLARED_TWICE, message, declared.location, remedy)


def _demand_identity(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    for declared in declarations:
        body, kind = declared.body, lower(declared.record.kind or "")
        if isinstance(body, ClassDeclaration) and kind in _NEED_IDENTITY and not (body.ufo and body.identity):
            missing = " and ".join(key for key, value in (("ufo", body.ufo), ("identity", body.identity)) if not value)
            remedy = f"In a record of kind {kind}, each class states its UFO category and its identity criterion."
            problems.error(
                TermCode.NO_IDENTITY, f"the class {declared.name} lacks {missing}", declared.location, remedy
            )


def _stands_in_part(record: Record) -> bool:
    """Return whether a record's status is only that it is partly superseded, so that its declarations still count."""
    return record.status is None and record.is_partly_superseded


def _mention_statusless(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    records = {d.record.location: d.record for d in declarations if d.record.status is None}
    for record in (record for record in records.values() if not _stands_in_part(record)):
        message = f"{record.id} has no known status, so its declarations are left out"
        problems.warn(TermCode.NO_STATUS, message, record.location, "Only a record with `status: accepted` declares.")
