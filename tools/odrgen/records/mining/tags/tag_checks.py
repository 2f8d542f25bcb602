"""Checks that each tag still points to a record in force, and that each tagged file parses."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from odrgen.records.code.governed_files import in_force
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.mining.tags.codebase import Codebase
from odrgen.records.mining.tags.syntax_checks import Parse, check_parse
from odrgen.records.mining.tags.tag_comments import Tag, slug_in, tag_name, tags_in
from odrgen.records.reading.record import Record

State = Literal["ok", "moved", "retired", "superseded", "missing"]

_NOT_DECIDED = ("proposed", "draft", "rejected")


class TagVerdict(NamedTuple):
    """The state of one tag, with its record and any records that supersede that."""

    tag: Tag
    state: State
    record: Record | None = None
    successors: tuple[Record, ...] = ()

    @property
    def is_stale(self) -> bool:
        return self.state in ("missing", "superseded")


@dataclass(frozen=True, slots=True)
class TagReport:
    """The verdict on every tag of a codebase, and the syntax check of every tagged file."""

    codebase: Codebase
    verdicts: tuple[TagVerdict, ...]
    parses: dict[str, Parse]

    @property
    def ok(self) -> bool:
        is_broken = any(parse.result == "fail" for parse in self.parses.values())
        return not is_broken and not any(verdict.is_stale for verdict in self.verdicts)

    def as_json(self) -> dict[str, object]:
        tags = [
            {
                "file": tag.file,
                "line": tag.line,
                "tag": tag.name,
                "state": state,
                "record": self.codebase.about(record) if record else None,
                "superseded_by": [successor.id for successor in successors],
            }
            for tag, state, record, successors in self.verdicts
        ]
        files = [{"file": file, "parse": parse.result, "detail": parse.detail} for file, parse in self.parses.items()]
        return {"ok": self.ok, "tags": tags, "files": files}


def check_tags(codebase: Codebase) -> TagReport:
    """Check every tag in a codebase, and the syntax of the files that have one."""
    tags = list(find_tags(codebase))
    codebase = codebase.with_records_of(tag.path for tag in tags if tag.path)
    graph = DecisionGraph(codebase.collection)
    verdicts = tuple(_verdict(codebase, graph, tag) for tag in tags)
    tagged = codebase.texts(dict.fromkeys(tag.file for tag in tags))
    return TagReport(codebase, verdicts, {file: check_parse(file, text) for file, text in tagged})


def find_tags(codebase: Codebase) -> Iterator[Tag]:
    """Yield every tag in the codebase's own code."""
    return (tag for file, text in codebase.texts(codebase.own_code()) for tag in tags_in(file, text))


def record_of(codebase: Codebase, tag: Tag) -> Record | None:
    """Return the record that a tag points to: by path, else by full name, and the nearest where several match.

    Modules number their records separately, so a number alone counts only for a tag with no path.
    """
    records = codebase.collection.records
    alike = [record for record in records if record.number in (tag.number, None)]
    named = [record for record in alike if tag_name(record) == tag.name]
    if tag.path:
        at_path = [record for record in alike if codebase.file_of(record) == tag.path]
        candidates = [record for record in at_path if record in named] or at_path or named or _renumbered(codebase, tag)
    else:
        candidates = named or [record for record in alike if record.number is not None]

    def nearness(record: Record) -> int:
        home = (codebase.file_of(record) or "").rpartition("docs/")[0]
        return len(home) if posixpath.dirname(tag.file).startswith(home.rstrip("/")) else -1

    return max(candidates, key=nearness, default=None)


def _renumbered(codebase: Codebase, tag: Tag) -> list[Record]:
    """Return the record with the tag's slug in the folder that the tag points to, if there is exactly one."""
    folder = posixpath.dirname(tag.path or "")
    alike = [
        record
        for record in codebase.collection.records
        if slug_in(tag_name(record)) == tag.slug and posixpath.dirname(codebase.file_of(record) or "") == folder
    ]
    return alike if tag.slug and len(alike) == 1 else []


def successors_of(graph: DecisionGraph, record: Record) -> tuple[Record, ...]:
    """Return the records that supersede a record, whichever side states it."""
    successors = [edge.target for edge in graph.outgoing(record) if edge.link.kind == "superseded-by"]
    successors += [
        edge.source
        for edge in graph.incoming(record)
        if edge.link.kind == "supersedes" and edge.source.status not in _NOT_DECIDED
    ]
    return tuple({successor.location: successor for successor in successors}.values())


def _verdict(codebase: Codebase, graph: DecisionGraph, tag: Tag) -> TagVerdict:
    if not (record := record_of(codebase, tag)):
        return TagVerdict(tag, "missing")
    if (successors := successors_of(graph, record)) or record.status == "superseded":
        return TagVerdict(tag, "superseded", record, successors)
    if not in_force([record]):
        return TagVerdict(tag, "retired", record)
    return TagVerdict(tag, "moved" if tag.path and tag.path != codebase.file_of(record) else "ok", record)
