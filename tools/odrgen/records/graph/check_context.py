"""What every integrity check is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.graph.nearby_files import NearbyFiles
from odrgen.records.graph.policy import Policy, read_policy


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
