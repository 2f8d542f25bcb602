"""The policy of a folder of records, which sets how strict the integrity checks are."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from odrgen.base.diagnostics import Problems, shown
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.policy_file import PolicyFile, PolicySettings
from odrgen.records.reading.record import Record

_TYPES_OF_DECISION = ("adr", "odr", "decision", "decision record", "architecture decision record")


@dataclass(frozen=True, slots=True)
class Policy:
    """The policy that applies to one root of records."""

    root: Path
    file: Path | None
    """The policy file, or None where the defaults apply."""
    settings: PolicySettings
    signed_up: bool
    """Whether its policy file or OKF front matter asks for linked and typed records. If not, others are signals."""

    def as_json(self) -> dict[str, object]:
        settings = {field.name: getattr(self.settings, field.name) for field in fields(PolicySettings)}
        return {
            "root": shown(self.root),
            "file": self.file and shown(self.file),
            "signed_up": self.signed_up,
            **settings,
        }


def front_matter_value(record: Record, key: str) -> Any:
    """Return a front matter value, whether its key is written with `_` or `-`."""
    return record.metadata.get(key, record.metadata.get(key.replace("_", "-")))


def read_policy(collection: RecordCollection, root: Path) -> Policy:
    """Return the policy of a root, or the defaults. Raise if the policy is invalid or there are two."""
    file, problems = collection.policy_files.get(root, PolicyFile()), Problems()
    problems.add(*file.faults)
    problems.stop_on_errors()
    uses_okf = any(_is_okf(record) for record in collection.records if record.root.path == root)
    return Policy(root, file.path, file.settings, file.signs_up or uses_okf)


def _is_okf(record: Record) -> bool:
    """Return whether a record has Open Knowledge Format (OKF) front matter.

    A `type` key alone does not show it, since site generators and workaround records use one too.
    """
    kind = str(record.metadata.get("type") or "").lower().replace("-", " ")
    return kind in _TYPES_OF_DECISION or bool(kind and record.metadata.keys() & {"timestamp", "resource"})
