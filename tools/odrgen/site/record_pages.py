"""Prepares the page of each record, and the list, graph and timeline of all records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from odrgen.base.diagnostics import Location
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.reading.record import Record
from odrgen.site.addresses import Ref, listing
from odrgen.site.catalogue import Catalogue
from odrgen.site.decision_words import summary_of
from odrgen.site.declaration_rows import DeclarationRows
from odrgen.site.deliberation import options_of, people_of
from odrgen.site.diagrams import MOST_ARCS, MOST_ROWS, Diagram, Neighbour, arcs, neighbourhood
from odrgen.site.pictures import Pictures
from odrgen.site.prose import Prose
from odrgen.site.record_metadata import metadata_text, status_words
from odrgen.site.standing import PARTLY_SUPERSEDED, SUPERSEDED, UNDECIDED

# The kinds of link, strongest first, each with its heading on the source's page and on the target's.
_LINK_HEADINGS = {
    "supersedes": ("Supersedes", "Superseded by"),
    "partly-supersedes": ("Partly supersedes", "Partly superseded by"),
    "amends": ("Amends", "Amended by"),
    "implements": ("Implements", "Implemented by"),
    "depends-on": ("Depends on", "Needed by"),
    "related": ("Related to", "Related to"),
    "reference": ("Mentions", "Mentioned by"),
}
_PROPOSED_HEADINGS = {
    "supersedes": ("Would supersede", "Would be superseded by"),
    "partly-supersedes": ("Would partly supersede", "Would be partly superseded by"),
}
_PASSIVE = {"superseded-by": "supersedes", "amended-by": "amends"}
_STRENGTH = {kind: rank for rank, kind in enumerate(_LINK_HEADINGS)}
_OTHER_STATUS = "other"
_STATUS_ORDER = ("accepted", "active", "proposed", "draft", PARTLY_SUPERSEDED, SUPERSEDED, "deprecated", "rejected")


class ListedRecord(NamedTuple):
    """A record as a list shows it: with the records that replace it, and who took part in it."""

    record: Record
    ref: Ref
    successors: list[Ref]
    people: list[tuple[str, list[Ref]]]
    status_words: str


class StatusList(NamedTuple):
    """The records of one status. The status of its page is that of the records."""

    page: Ref
    members: list[ListedRecord]


class Tie(NamedTuple):
    """A link between two records, given by their indices in `RecordPages.records`."""

    source: int
    kind: str
    target: int


class Panel(NamedTuple):
    """One diagram of the decision graph, with the links from its records that it does not draw."""

    diagram: Diagram
    undrawn: list[tuple[Ref, str, Ref]]


class RecordPages:
    """The records in the site's order, with the links between them and the terms that each declares."""

    def __init__(self, catalogue: Catalogue, pictures: Pictures) -> None:
        self._catalogue, log = catalogue, catalogue.ontology.log
        self.records = sorted(log.records, key=lambda r: (r.register, r.number is None, r.number or 0, r.id, r.file))
        self._modules = catalogue.ontology.modules
        self._unresolved = catalogue.links.unresolved
        self.ties = self._ties(catalogue.links)
        self._ties_of: dict[int, list[Tie]] = defaultdict(list)
        for tie in self.ties:
            self._ties_of[tie.source].append(tie)
            self._ties_of[tie.target].append(tie)
        self.refs = [catalogue.record(record)._replace(summary=summary_of(record)) for record in self.records]
        self.listed = [
            ListedRecord(record, ref, self._successors(record), people_of(record), status_words(record))
            for record, ref in zip(self.records, self.refs, strict=True)
        ]
        rows = DeclarationRows(catalogue)
        self.proses = [Prose(record, catalogue, pictures, rows) for record in self.records]
        self._terms = self._declared_terms()

    def template_values(self, number: int) -> dict[str, Any]:
        """Return the values for the template of the record at this index."""
        record, ref, ties = self.records[number], self.refs[number], self._ties_of[number]
        prose = self.proses[number]
        links: dict[str, list[Ref]] = defaultdict(list)
        incoming, outgoing = list[Neighbour](), list[Neighbour]()
        for source, kind, target in ties:
            is_pending = kind in _PROPOSED_HEADINGS and self.records[source].status in UNDECIDED
            headings = (_PROPOSED_HEADINGS if is_pending else _LINK_HEADINGS)[kind]
            other, heading = self.refs[target if source == number else source], headings[source != number]
            links[heading].append(other)
            neighbour = Neighbour(other, f"{heading.lower()} {other.name}", kind)
            (outgoing if source == number else incoming).append(neighbour)
        missing = (link.target for owner, link in self._unresolved if owner is record and link.kind != "reference")
        return {
            "record": record,
            "listed": self.listed[number],
            "options": options_of(record),
            "module": self._catalogue.module(record.module) if record.module in self._modules else None,
            "metadata": metadata_text(record),
            "blocks": prose.blocks(),
            "contents": prose.contents(),
            "links": links,
            "missing": list(dict.fromkeys(missing)),
            "terms": self._terms.get(record.location, {}),
            "diagram": neighbourhood(Neighbour(ref, record.id), incoming, outgoing),
        }

    def by_status(self) -> list[StatusList]:
        """Return a list for each status that some record has, with those in force first."""
        members: dict[str, list[ListedRecord]] = {status: [] for status in _STATUS_ORDER}
        for listed in sorted(self.listed, key=lambda listed: not listed.ref.status):
            members.setdefault(listed.ref.status or _OTHER_STATUS, []).append(listed)
        return [StatusList(_status_page(status), records) for status, records in members.items() if records]

    def timeline(self) -> list[tuple[str, list[ListedRecord]]]:
        """Return the records grouped by year, newest first."""
        newest = sorted(self.listed, key=lambda listed: listed.record.date or "")[::-1]
        return [(year, list(members)) for year, members in groupby(newest, lambda one: (one.record.date or "")[:4])]

    def panels(self) -> Iterator[Panel]:
        """Yield the panels of the decision graph. Linked records share a panel as far as it has room."""
        rows: list[int] = []
        for cluster in self._clusters():
            if rows and len(rows) + len(cluster) > MOST_ROWS:
                yield self._panel(rows)
                rows = []
            rows += cluster
        if rows:
            yield self._panel(rows)

    def _successors(self, record: Record) -> list[Ref]:
        """Return the records that replace one. A successor that cannot be found is named as it is written."""
        status, successors = self._catalogue.standings[record.location]
        links = (link for owner, link in self._unresolved if owner is record) if status.endswith(SUPERSEDED) else ()
        unknown = dict.fromkeys(link.target for link in links if link.kind == "superseded-by")
        return [*map(self._catalogue.record, successors), *map(Ref, unknown)]

    def _clusters(self) -> list[list[int]]:
        """Group linked records into clusters that fit a panel, joining by the strongest and nearest links first."""
        cluster_of = {number: [number] for tie in self.ties for number in (tie.source, tie.target)}
        for tie in sorted(self.ties, key=lambda tie: (_STRENGTH[tie.kind], abs(tie.source - tie.target))):
            one, other = cluster_of[tie.source], cluster_of[tie.target]
            if one is not other and len(one) + len(other) <= MOST_ROWS:
                one += other
                cluster_of |= dict.fromkeys(other, one)
        return sorted(sorted(cluster) for number, cluster in cluster_of.items() if number == cluster[0])

    def _panel(self, numbers: list[int]) -> Panel:
        row = {number: position for position, number in enumerate(numbers)}
        ties = [tie for tie in self.ties if tie.source in row]
        drawn = [tie for tie in ties if tie.target in row][:MOST_ARCS]
        diagram = arcs([self.refs[n] for n in numbers], [(row[s], kind, row[t]) for s, kind, t in reversed(drawn)])
        undrawn = sorted(set(ties) - set(drawn))
        return Panel(diagram, [(self.refs[s], _LINK_HEADINGS[kind][0].lower(), self.refs[t]) for s, kind, t in undrawn])

    def _ties(self, graph: DecisionGraph) -> list[Tie]:
        """Return each link once, whichever end states it. A mention is dropped if another kind links the pair."""
        index_of = {record.location: number for number, record in enumerate(self.records)}
        ties = set()
        for edge in graph:
            source, kind, target = index_of[edge.source.location], edge.link.kind, index_of[edge.target.location]
            is_turned = kind in _PASSIVE or (kind == "related" and source < target)
            ties.add(Tie(target, _PASSIVE.get(kind, kind), source) if is_turned else Tie(source, kind, target))
        for old, new, _ in (replacement for replacement in self._catalogue.replacements if replacement.is_partial):
            source, target = index_of[new.location], index_of[old.location]
            ties -= {Tie(source, "supersedes", target), Tie(source, "amends", target)}
            ties.add(Tie(source, "partly-supersedes", target))
        typed = {frozenset((tie.source, tie.target)) for tie in ties if tie.kind != "reference"}
        kept = (t for t in ties if t.kind != "reference" or frozenset((t.source, t.target)) not in typed)
        return sorted((tie for tie in kept if tie.source != tie.target), key=lambda tie: (_STRENGTH[tie.kind], tie))

    def _declared_terms(self) -> dict[Location, dict[str, list[Ref]]]:
        """Return each record's terms, by the record's location and then by a heading such as "Decides"."""
        ontology, terms = self._catalogue.ontology, self._catalogue.terms
        by_record: dict[Location, dict[str, list[Ref]]] = defaultdict(lambda: defaultdict(list))
        by_name = {}
        for term, ref in terms.items():
            if (declared := ontology.declared.get(term)) and ref.kind != "concept":
                heading = "Uses" if term in self._catalogue.outside else "Decides"
                by_record[declared.record.location][heading].append(ref)
                by_name[declared.name] = declared, ref
            cited = adopted.decided_by if (adopted := ontology.adoption.terms.get(term)) else None
            if cited and not (declared and declared.record is cited.record):
                by_record[cited.record.location]["Cited by" if declared else "Decides"].append(ref)
            if retirement := ontology.retirements.get(term):
                by_record[retirement.by.record.location]["Renames" if retirement.is_rename else "Retires"].append(ref)
            if term in ontology.terms and (resolution := ontology.terms[term].meaning.resolution):
                by_record[resolution.record.location]["Settles the meaning of"].append(ref)
        for declared in ontology.named_declarations:
            in_force, ref = by_name.get(declared.name, (None, Ref(declared.name, kind="code")))
            if in_force is None or in_force.record is not declared.record:
                by_record[declared.record.location]["Decided elsewhere" if in_force else "Not in force"].append(ref)
        return by_record


def by_register(records: Iterable[ListedRecord]) -> list[tuple[str, list[ListedRecord]]]:
    """Return records that are in the site's order, grouped by register."""
    return [(name, list(members)) for name, members in groupby(records, lambda listed: listed.record.register)]


def _status_page(status: str) -> Ref:
    title = "Records with no known status" if status == _OTHER_STATUS else f"{status.capitalize()} records"
    return Ref(title, listing(f"records-{status.replace(' ', '-')}"), status=status)
