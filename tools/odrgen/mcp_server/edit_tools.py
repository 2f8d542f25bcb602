"""Tools that change records."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from odrgen.mcp_server.tools import Apply, RecordId, Root, Tool
from odrgen.mcp_server.workspace import Visit
from odrgen.ontology.explain import lapsing_terms
from odrgen.records.edits import link, okf_migration, propose, reconcile, rename
from odrgen.records.edits.indexes.index_pages import update_indexes
from odrgen.records.edits.plan import Plan

Status = Annotated[
    str, Field(description="`proposed`, `accepted`, `rejected`, `deprecated`, or one of the team's own.")
]


def _finish(visit: Visit, plan: Plan, apply: bool) -> object:
    """Return a plan as JSON, applying it if asked. A plan that may not be applied is refused even as a preview."""
    visit.require_writable(plan.paths)
    if apply:
        plan.apply()
    return plan.as_json(apply)


def propose_adr(
    visit: Visit,
    title: Annotated[str, Field(description="The decision, in a line and without a number.")],
    context: Annotated[str, Field(description="The problem that calls for it.")] = "",
    status: Status = "proposed",
    tags: Annotated[Sequence[str], Field(description="Its tags.")] = (),
    template: Annotated[str | None, Field(description="A template's file. Default: the team's own, if any.")] = None,
    apply: Apply = False,
    root: Root = None,
) -> object:
    """Add a decision record with the next number, from the team's template or in the folder's own style. Gives its id
    under `record`, and the diff. Writes only with `apply`; then edit the new file to fill in the decision."""
    collection, file = visit.records(root, missing_ok=True), visit.path(template) if template else None
    return _finish(visit, propose.propose(collection, title, context, status, tags, template=file), apply)


def set_status_tool(visit: Visit, id: RecordId, status: Status, apply: Apply = False, root: Root = None) -> object:
    """Change a record's status and nothing else. Gives the diff; writes only with `apply`. Where another record
    replaces it, use `supersede`."""
    return _finish(visit, lapsing_terms.set_status(visit.records(root), str(id), status, visit.project), apply)


def supersede_tool(visit: Visit, new_id: RecordId, old_id: RecordId, apply: Apply = False, root: Root = None) -> object:
    """State in both records that `new_id` replaces `old_id`, and mark the old one superseded. Both must exist. Gives
    the diff, and under `terms` any ontology terms that this deprecates; writes only with `apply`."""
    plan = lapsing_terms.supersede(visit.records(root), str(new_id), str(old_id), visit.project)
    return _finish(visit, plan, apply)


def link_tool(
    visit: Visit,
    from_id: RecordId,
    type: Annotated[str, Field(description=f"One of {', '.join(link.TYPES)}.")],
    to_id: RecordId,
    apply: Apply = False,
    root: Root = None,
) -> object:
    """State in one record how it is linked to another; an amendment or supersession, in both. Gives the diff; writes
    only with `apply`."""
    supersede = partial(lapsing_terms.supersede, project=visit.project)
    return _finish(visit, link.link(visit.records(root), str(from_id), type, str(to_id), supersede), apply)


def rename_tool(
    visit: Visit,
    old_id: RecordId,
    new_id: Annotated[str | int, Field(description="An id or number that no record has yet.")],
    apply: Apply = False,
    root: Root = None,
) -> object:
    """Give a record a new id: its file, its heading and every reference to it. Gives the diff; writes only with
    `apply`."""
    return _finish(visit, rename.rename(visit.records(root), str(old_id), str(new_id)), apply)


def reconcile_related(
    visit: Visit,
    id: Annotated[str | int | None, Field(description="Only this record. Default: all.")] = None,
    apply: Apply = False,
    root: Root = None,
) -> object:
    """Add to `related` in the front matter the records that the body links to, which mends `drift`. Gives the diff;
    writes only with `apply`."""
    return _finish(visit, reconcile.reconcile(visit.records(root), None if id is None else str(id)), apply)


def update_index(
    visit: Visit,
    file: Annotated[str | None, Field(description="The page to keep. Default: the team's own, if any.")] = None,
    apply: Apply = False,
    root: Root = None,
) -> object:
    """Bring the page that lists the records up to date in its own style, or write one. Gives the diff; writes only
    with `apply`."""
    return _finish(visit, update_indexes(visit.records(root), visit.path(file) if file else None), apply)


def migrate_okf(visit: Visit, apply: Apply = False, root: Root = None) -> object:
    """Add the front matter of the Open Knowledge Format to every record, and an `index.md`. Gives the diff; writes
    only with `apply`."""
    return _finish(visit, okf_migration.migrate_okf(visit.records(root)), apply)


TOOLS = (
    Tool(propose_adr, "adds"),
    *(Tool(edit, "changes") for edit in (set_status_tool, supersede_tool, link_tool, rename_tool)),
    *(Tool(edit, "changes") for edit in (reconcile_related, update_index, migrate_okf)),
)
