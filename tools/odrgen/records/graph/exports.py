"""Exports the decision graph as JSON, Mermaid, DOT or an Open Knowledge Format (OKF) bundle."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.diagnostics import Location
from odrgen.records.graph import okf_conformance, okf_versions
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.search import summary, text_of
from odrgen.records.reading.record import LinkKind, Record

Format: TypeAlias = Literal["json", "mermaid", "dot", "turtle", "okf"]

_DASHED_KINDS = ("related", "reference")
# Mermaid takes "direction TB" for a statement even between quotes.
_MERMAID_SYNTAX = re.compile(r"[\x00-\x1f!\"#$%&*:;<>@\[\\\]^_`{|}~]|(?<=direction)\s")
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Export:
    """The decision graph in one format: text, or a JSON object."""

    format: Format
    content: str | dict[str, object]

    def as_json(self) -> dict[str, object]:
        return {"format": self.format, "text": self.content} if isinstance(self.content, str) else self.content


class _Arrow(NamedTuple):
    source: str
    kind: LinkKind
    target: str


def as_node_list(collection: RecordCollection) -> Export:
    """Export the graph as JSON lists of nodes, edges and unresolved links."""
    graph, keys = DecisionGraph(collection), _distinct_names(collection.records, lambda record: record.id, "~")
    unresolved = dict.fromkeys(
        _Arrow(keys[record.location], link.kind, link.target) for record, link in graph.unresolved
    )
    content: dict[str, object] = {
        "nodes": [{"key": keys[record.location], **summary(collection, record)} for record in collection.records],
        "edges": [arrow._asdict() for arrow in _arrows(graph, keys)],
        "unresolved": [arrow._asdict() for arrow in unresolved],
    }
    return Export("json", content)


def as_mermaid(collection: RecordCollection) -> Export:
    """Export the graph as a Mermaid flowchart."""
    nodes = _distinct_names(collection.records, _node_name, "_")
    lines = [
        f'{nodes[record.location]}["{"<br>".join(map(_mermaid_text, _label(record)))}"]'
        for record in collection.records
    ]
    for source, kind, target in _arrows(DecisionGraph(collection), nodes):
        lines.append(f"{source} {'-.->' if kind in _DASHED_KINDS else '-->'}|{kind}| {target}")
    return Export("mermaid", f"graph LR\n{_indented(lines)}")


def as_dot(collection: RecordCollection) -> Export:
    """Export the graph in Graphviz's DOT language."""
    nodes = _distinct_names(collection.records, _node_name, "_")
    lines = ["rankdir=LR;", "node [shape=box];"]
    for record in collection.records:
        label = "\n".join(_label(record)).translate(_DOT_ESCAPES)
        lines.append(f'{nodes[record.location]} [label="{label}"];')
    for source, kind, target in _arrows(DecisionGraph(collection), nodes):
        lines.append(f'{source} -> {target} [label="{kind}"{", style=dashed" * (kind in _DASHED_KINDS)}];')
    return Export("dot", f"digraph decisions {{\n{_indented(lines)}}}\n")


def as_okf(collection: RecordCollection) -> Export:
    """Export the records as an OKF bundle, with one concept for each record."""
    names = _distinct_names(collection.records, _concept_name, "~")
    links = defaultdict(list)
    for source, kind, target in _arrows(DecisionGraph(collection), names):
        links[source].append({"kind": kind, "target": target})
    latest = okf_versions.in_latest(collection.records)
    concepts = [
        {
            "id": names[record.location],
            **_concept(record, is_latest=record.location in latest),
            "links": links[names[record.location]],
            "text": text_of(record),
        }
        for record in collection.records
    ]
    return Export("okf", {"okf_version": okf_versions.LATEST if latest else okf_versions.FIRST, "concepts": concepts})


WRITERS = {"json": as_node_list, "mermaid": as_mermaid, "dot": as_dot, "okf": as_okf}


def _concept(record: Record, *, is_latest: bool) -> dict[str, object]:
    return {
        "record": record.id,
        "file": record.file,
        **okf_conformance.derived_fields(record, is_latest=is_latest),
        "resource": None,
        **{
            field: record.metadata[field]
            for field in ("resource", "timestamp", *okf_versions.FAMILIES * is_latest)
            if okf_conformance.has_field(record, field)
        },
        "tags": list(record.tags),
        "status": record.status,
    }


def _concept_name(record: Record) -> str:
    stem = posixpath.splitext(record.file)[0]
    return f"{stem}#{record.id}" if record.in_log else stem


def _node_name(record: Record) -> str:
    return "r_" + re.sub(r"[^A-Za-z0-9]+", "_", record.id)


def _distinct_names(records: Sequence[Record], name_of: Callable[[Record], str], separator: str) -> dict[Location, str]:
    """Return a unique name for each record.

    Where names clash, the first record keeps the name and the others get a numeric suffix.
    """
    preferred = {record.location: name_of(record) for record in records}
    taken, counts, names = set(preferred.values()), dict[str, int](), {}
    for location, name in preferred.items():
        names[location] = name
        while name in counts and names[location] in taken:
            counts[name] += 1
            names[location] = f"{name}{separator}{counts[name]}"
        counts.setdefault(name, 1)
        taken.add(names[location])
    return names


def _arrows(graph: DecisionGraph, names: dict[Location, str]) -> list[_Arrow]:
    """Return the graph's edges between the given names, without duplicates."""
    return list(
        dict.fromkeys(
            _Arrow(names[edge.source.location], edge.link.kind, names[edge.target.location]) for edge in graph
        )
    )


def _label(record: Record) -> list[str]:
    """Return the lines of a node's label: the id and status, then the title."""
    heading = f"{record.id} ({record.status})" if record.status else record.id
    return _CONTROLS.sub(" ", f"{heading}\n{record.title}").split("\n")


def _mermaid_text(text: str) -> str:
    """Escape Mermaid's syntax characters as numeric entities."""
    return _MERMAID_SYNTAX.sub(lambda match: f"#{ord(match[0])};", text)


def _indented(lines: Sequence[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)
