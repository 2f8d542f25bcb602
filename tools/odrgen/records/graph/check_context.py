"""What every integrity check is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.nearby_files import NearbyFiles
from odrgen.records.graph.policy import Policy, read_policy
from odrgen.records.reading.foreign_ids import local_ids
from odrgen.records.reading.record import Record


@dataclass(frozen=True, slots=True)
class CheckContext:
    """The records, their links, the policy of each root by its path, and the files around them."""

    collection: RecordCollection
    graph: DecisionGraph
    policies: Mapping[Path, Policy]
    nearby: NearbyFiles

    @classmethod
    def of(cls, collection: RecordCollection) -> "CheckContext":
        """Prepare to check a collection. Raise if a policy is invalid."""
        policies = {root.path: read_policy(collection, root.path) for root in collection.roots}
        return cls(collection, DecisionGraph(collection), policies, NearbyFiles(collection))

    def named_by(self, record: Record) -> list[Record]:
        """Return the other records whose ids stand anywhere in a record's body, as links or in prose."""
        lines, index = record.source.text.split("\n"), self.collection.index
        text = "\n".join(lines[max(record.location.line - 1, record.source.front_matter_end) : record.end_line])
        named = (other for cited in dict.fromkeys(local_ids(text)) for other in index.candidates(cited, record))
        return [other for other in named if other is not record]
