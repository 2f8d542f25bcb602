"""Tools that follow the links between records."""

from typing import Annotated

from pydantic import Field

from odrgen.decisions import navigation
from odrgen.decisions.exports import Format
from odrgen.mcp_server.tools import RecordId, Root, Tool
from odrgen.mcp_server.workspace import Visit


def neighbors(
    visit: Visit,
    id: RecordId,
    depth: Annotated[int, Field(ge=1, description="How many links to follow.")] = 1,
    root: Root = None,
) -> object:
    """The records linked to or from one, nearest first, each with the kinds of link that lead to it."""
    return navigation.neighbors(visit.records(root), str(id), depth).as_json()


def path(visit: Visit, from_id: RecordId, to_id: RecordId, root: Root = None) -> object:
    """The shortest chain of links between two records, followed in either direction, if there is one."""
    return navigation.shortest_path(visit.records(root), str(from_id), str(to_id)).as_json()


def blast_radius(visit: Visit, id: RecordId, root: Root = None) -> object:
    """What changing a record would affect: the records that depend on it or mention it, and the ontology's terms and
    profiles that rest on it. `terms` and `profiles` are null where that is unknown."""
    from odrgen.inquiry import impact

    return impact.blast_radius(visit.records(root), str(id), visit.project).as_json()


def export(
    visit: Visit,
    format: Annotated[Format, Field(description="`mermaid`, `dot` and `turtle` come back under `text`.")] = "json",
    root: Root = None,
) -> object:
    """The whole graph of records and links, as data or as a diagram's source. No file is written."""
    from odrgen.inquiry import record_turtle

    return record_turtle.export(visit.records(root), format, visit.project).as_json()


TOOLS = (Tool(neighbors), Tool(path), Tool(blast_radius), Tool(export))
