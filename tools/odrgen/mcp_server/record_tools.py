"""Tools that show the records, follow their links and check them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.mcp_server.tools import RecordId, Root, Tool
from odrgen.mcp_server.workspace import Visit
from odrgen.records.graph import integrity, navigation, search
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.exports import Format
from odrgen.records.graph.okf_conformance import conformance
from odrgen.records.graph.record_baseline import apply_baselines
from odrgen.records.graph.search import Selection

Status = Annotated[str | None, Field(description="Only records with this status, such as `accepted`.")]
Tags = Annotated[Sequence[str], Field(description="Only records with all of these tags.")]
Limit = Annotated[int | None, Field(ge=0, description="At most this many. Default: all.")]
Offset = Annotated[int, Field(ge=0, description="Skip this many first.")]


def list_records(
    visit: Visit, status: Status = None, tags: Tags = (), limit: Limit = None, offset: Offset = 0, root: Root = None
) -> object:
    """List the decision records under `result`: id, title, status, date, tags, file and supersessions of each."""
    return visit.from_records(root, _listed, Selection([status] if status else [], tags, limit, offset))


def _listed(collection: RecordCollection, selection: Selection) -> object:
    return [search.summary(collection, record) for record in search.list_records(collection, selection)]


def search_tool(
    visit: Visit,
    query: Annotated[str, Field(description="Some words, or a question in plain words.")],
    status: Status = None,
    tags: Tags = (),
    limit: Limit = None,
    offset: Offset = 0,
    root: Root = None,
) -> object:
    """Find decision records by their text. They are under `result`, best first, each with a line that matches."""
    return visit.from_records(root, _found, query, Selection([status] if status else [], tags, limit, offset))


def _found(collection: RecordCollection, query: str, selection: Selection) -> object:
    return [search.hit_summary(collection, hit) for hit in search.search_records(collection, query, selection)]


def read(visit: Visit, id: RecordId, root: Root = None) -> object:
    """One decision record in full: its context, decision, consequences, links, front matter and source text."""
    collection = visit.records(root)
    return search.details(collection, collection.find(str(id)))


def neighbors(
    visit: Visit,
    id: RecordId,
    depth: Annotated[int, Field(ge=1, description="How many links to follow.")] = 1,
    root: Root = None,
) -> object:
    """The records linked to or from one, nearest first, each with the kinds of link that lead to it."""
    return visit.from_records(root, navigation.neighbors, str(id), depth).as_json()


def path(visit: Visit, from_id: RecordId, to_id: RecordId, root: Root = None) -> object:
    """The shortest chain of links between two records, followed in either direction, if there is one."""
    return visit.from_records(root, navigation.shortest_path, str(from_id), str(to_id)).as_json()


def blast_radius(visit: Visit, id: RecordId, root: Root = None) -> object:
    """What changing a record would affect: the records that depend on it or mention it, and the ontology's terms and
    profiles that rest on it. `terms` and `profiles` are null where that is unknown."""
    from odrgen.ontology.explain import impact

    return visit.from_project(root, impact.blast_radius, str(id))


def export(
    visit: Visit,
    format: Annotated[Format, Field(description="`mermaid`, `dot` and `turtle` come back under `text`.")] = "json",
    root: Root = None,
) -> object:
    """The whole graph of records and links, as data or as a diagram's source. No file is written."""
    from odrgen.ontology.explain import record_turtle

    return visit.from_project(root, record_turtle.export, format)


def validate(visit: Visit, root: Root = None) -> object:
    """Run every integrity check on the decision records. `defects` are rot to mend, each with file, line and remedy;
    `signals` are deliberate gaps; `baselined` are old defects that a baseline excuses. `ok` is true when there is no
    other defect. To judge a document, use `validate_data`."""
    return _validate(visit, root, None)


def okf_conformance(visit: Visit, root: Root = None) -> object:
    """Which records lack the front matter that the Open Knowledge Format requires or recommends."""
    return conformance(visit.records(root)).as_json()


def _validate(visit: Visit, root: str | None, only: IntegrityCode | None) -> object:
    report = apply_baselines(visit.from_records(root, integrity.validate, only), visit.project, only)
    visit.notes = tuple(report.untold(visit.notes))
    return report.as_json()


def _one_kind(name: str, kind: IntegrityCode, subject: str) -> Tool:
    """Return the tool that runs one integrity check."""

    def check(visit: Visit, root: Root = None) -> object:
        return _validate(visit, root, kind)

    check.__doc__ = f"Find {subject}. Gives `defects` and `signals`, as `validate` does."
    return Tool(check, name=name, leading=("defects",))


TOOLS = (
    Tool(list_records, name="list"),
    Tool(search_tool),
    Tool(read, leading=("decision", "text")),
    Tool(neighbors),
    Tool(path),
    Tool(blast_radius, leading=("records", "terms")),
    Tool(export),
    Tool(validate, leading=("defects",)),
    Tool(okf_conformance, leading=("missing_required",)),
    _one_kind("find_singletons", IntegrityCode.SINGLETON, "the records that no link leads to or from"),
    _one_kind("find_dead_links", IntegrityCode.DEAD_LINK, "the links that lead to no single record"),
    _one_kind("check_reciprocity", IntegrityCode.RECIPROCITY, "supersessions that only one of their records states"),
    _one_kind("drift", IntegrityCode.DRIFT, "the records whose front matter and body links disagree"),
)
