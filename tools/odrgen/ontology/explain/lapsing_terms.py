"""The edits that take a record out of force, with what each does to the ontology's terms.

The compiler is imported only for a record that declares something, so that other edits do not wait for it.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, counted
from odrgen.project.discovery import find_project
from odrgen.records.edits import set_status as status_edit
from odrgen.records.edits import supersede as supersede_edit
from odrgen.records.edits.plan import Plan
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import status_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from odrgen.ontology.model.ontology import Ontology
    from odrgen.ontology.output.corpus import StatusTrials

_OUT_OF_FORCE = ("superseded", "deprecated")
_ONE_TERM = (
    "To change just one term, leave this record in force, and give a later one `replaces` on the new term, "
    "or [deprecate.NAME]."
)


@dataclass(frozen=True, slots=True)
class TermEffects:
    """The names of the terms that an edit affects."""

    deprecated: tuple[str, ...] = ()
    deprecated_until_accepted: tuple[str, ...] = ()
    """Those that the newer record takes over once it is accepted."""
    restored: tuple[str, ...] = ()
    """Those whose rename or retirement lapses."""
    restored_until_accepted: tuple[str, ...] = ()
    """Those that the newer record renames or retires again once it is accepted."""


@dataclass(frozen=True, slots=True)
class PlanWithTerms(Plan):
    """The plan of an edit that affects terms."""

    terms: TermEffects = TermEffects()

    def as_json(self, applied: bool) -> dict[str, object]:
        return {**Plan.as_json(self, applied), "terms": {key: list(names) for key, names in asdict(self.terms).items()}}


def supersede(collection: RecordCollection, new: str, old: str, project: Path | None) -> Plan:
    """Return the plan by which one record supersedes another. `project` is by default the nearest one."""
    newer, older = collection.find(new), collection.find(old)
    return _with_terms(supersede_edit.supersede(collection, newer, older), older, newer, project)


def set_status(collection: RecordCollection, reference: str, status: str, project: Path | None) -> Plan:
    """Return the plan that sets a record's status. `project` is by default the nearest one."""
    record = collection.find(reference)
    plan = status_edit.set_status(collection, record, status)
    return _with_terms(plan, record, None, project) if status_of(status) in _OUT_OF_FORCE else plan


def _with_terms(plan: Plan, old: Record, new: Record | None, project: Path | None) -> Plan:
    """Return the plan with its effects on terms, or as it is if they cannot be known."""
    if old.blocks and plan.changes and old.status not in _OUT_OF_FORCE:
        with suppress(OdrgenError):
            if find_project(project):
                from odrgen.ontology.explain.impact import project_holding
                from odrgen.ontology.output.corpus import StatusTrials

                if project_file := project_holding([old], project):
                    return _compared(plan, StatusTrials(project_file), old, new)
    return plan


def _compared(plan: Plan, trials: StatusTrials, old: Record, new: Record | None) -> Plan:
    """Return the plan with the difference that it makes to the model. Raise if there is no model before the edit."""
    from odrgen.ontology.explain.impact import record_identity
    from odrgen.ontology.explain.retirements import retired_terms

    def compiled(old_status: str | None, new_status: str | None) -> Ontology:
        statuses = {record_identity(old): old_status, **({record_identity(new): new_status} if new else {})}
        return trials.ontology(lambda record: statuses.get(record_identity(record), record.status))

    new_status = new.status if new else None
    try:
        before = compiled(old.status, new_status)
    except OdrgenError:
        if not new or not new.blocks:
            raise
        # A successor that declares a term again clashes with its predecessor until this very edit.
        before = compiled(old.status, "proposed")
    try:
        after = eventually = compiled("superseded", new_status)
    except OdrgenError as error:
        return replace(plan, diagnostics=(*plan.diagnostics, _breakage(error, old)))
    if new and new.blocks and new_status not in ("accepted", *_OUT_OF_FORCE):
        with suppress(OdrgenError):
            eventually = compiled("superseded", "accepted")

    was, now, later = map(retired_terms, (before, after, eventually))
    groups = ((now - was) & later, now - was - later, was - now - later, (was - now) & later)
    effects = TermEffects(*(tuple(sorted(before.names.local_name(t) or t for t in group)) for group in groups))
    if effects == TermEffects():
        return plan
    return PlanWithTerms(plan.changes, plan.record, (*plan.diagnostics, *_warnings(effects, old, new)), effects)


def _breakage(error: OdrgenError, old: Record) -> Diagnostic:
    cause = next(diagnostic for diagnostic in error.diagnostics if diagnostic.severity == "error")
    message = f"without {old.id} in force, the project does not compile: {cause.message}"
    return Diagnostic(EditCode.BREAKS, message, cause.location, cause.remedy, "warning")


def _warnings(effects: TermEffects, old: Record, new: Record | None) -> Iterator[Diagnostic]:
    successor = new.id if new else "a later record"
    if names := _listed(effects.deprecated, effects.deprecated_until_accepted, new):
        message = f"this deprecates {names}"
        remedy = f"To keep a term, declare it again in {successor}. {_ONE_TERM}"
        yield Diagnostic(EditCode.DEPRECATES, message, old.location, remedy, "warning")
    if names := _listed(effects.restored, effects.restored_until_accepted, new):
        message = f"this undoes the rename or retirement of {names}"
        remedy = f"To keep such a change, state its `replaces` or [deprecate.NAME] again in {successor}."
        yield Diagnostic(EditCode.RESTORES, message, old.location, remedy, "warning")


def _listed(lasting: tuple[str, ...], temporary: tuple[str, ...], new: Record | None) -> str:
    """Return the count and names of the affected terms, and how long the effect lasts if the successor must wait."""
    parts = [f"{counted(len(lasting), 'term')}: {', '.join(lasting)}"] if lasting else []
    if temporary and new:
        parts.append(f"{counted(len(temporary), 'term')} until {new.id} is accepted: {', '.join(temporary)}")
    is_early = parts and new and new.status not in ("accepted", *_OUT_OF_FORCE)
    timing = f". That takes effect with this edit, though {new.id} is not accepted yet" if new and is_early else ""
    return "; and ".join(parts) + timing
