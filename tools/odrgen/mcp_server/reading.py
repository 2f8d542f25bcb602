"""Tools that show records."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from odrgen.decisions import browsing
from odrgen.decisions.browsing import Selection
from odrgen.mcp_server.tools import RecordId, Root, Tool
from odrgen.mcp_server.workspace import Visit

Status = Annotated[str | None, Field(description="Only records with this status, such as `accepted`.")]
Tags = Annotated[Sequence[str], Field(description="Only records with all of these tags.")]
Limit = Annotated[int | None, Field(ge=0, description="At most this many. Default: all.")]
Offset = Annotated[int, Field(ge=0, description="Skip this many first.")]


def list_records(
    visit: Visit, status: Status = None, tags: Tags = (), limit: Limit = None, offset: Offset = 0, root: Root = None
) -> object:
    """List the decision records under `result`: id, title, status, date, tags, file and supersessions of each."""
    collection = visit.records(root)
    records = browsing.list_records(collection, Selection([status] if status else [], tags, limit, offset))
    return [browsing.summary(collection, record) for record in records]


def search(
    visit: Visit,
    query: Annotated[str, Field(description="Words that must all occur. Case and accents are ignored.")],
    status: Status = None,
    tags: Tags = (),
    limit: Limit = None,
    offset: Offset = 0,
    root: Root = None,
) -> object:
    """Find decision records by their text. They are under `result`, best first, each with a line that matches."""
    collection = visit.records(root)
    hits = browsing.search_records(collection, query, Selection([status] if status else [], tags, limit, offset))
    return [browsing.hit_summary(collection, hit) for hit in hits]


def read(visit: Visit, id: RecordId, root: Root = None) -> object:
    """One decision record in full: its context, decision, consequences, links, front matter and source text."""
    collection = visit.records(root)
    return browsing.details(collection, collection.find(str(id)))


TOOLS = (Tool(list_records, name="list"), Tool(search), Tool(read))
