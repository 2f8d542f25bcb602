"""Reads the policy of a folder of records, which sets how strict the integrity checks are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean, shown
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.record import Record
from odrgen.text.located import Data
from odrgen.text.markup import SUFFIXES, read_source

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES_OF_DECISION = ("adr", "odr", "decision", "decision record", "architecture decision record")


@dataclass(frozen=True, slots=True)
class PolicySettings:
    """The settings of a policy file, with their defaults."""

    disallow_singletons: bool = False
    seed_statuses: tuple[str, ...] = ("proposed", "draft", "seed")
    seed_tags: tuple[str, ...] = ("seed", "standalone", "frontier")
    scopes_requiring_discharge: tuple[str, ...] = ("per-machine", "deployment")
    sibling_roots: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Policy:
    """The policy that applies to one root of records."""

    root: Path
    file: Path | None
    """The policy file, or None where the defaults apply."""
    settings: PolicySettings
    signed_up: bool
    """Whether the root has a policy file or OKF front matter. If not, unlinked and untyped records are only signals."""

    def as_json(self) -> dict[str, object]:
        settings = {field.name: getattr(self.settings, field.name) for field in fields(PolicySettings)}
        return {
            "root": shown(self.root),
            "file": self.file and shown(self.file),
            "signed_up": self.signed_up,
            **settings,
        }


def is_true(value: Any) -> bool:
    """Return whether a front matter value is `true`, `yes` or `on`, in any case."""
    return _TRUTH.get(str(value).lower(), False)


def as_list(value: Any) -> list[str]:
    """Return the items of a front matter value, which may be a list or comma-separated text."""
    items = value if isinstance(value, list) else str(value or "").split(",")
    return [text for item in items if (text := str(item).strip())]


def front_matter_value(record: Record, key: str) -> Any:
    """Return a front matter value, whether its key is written with `_` or `-`."""
    return record.metadata.get(key, record.metadata.get(key.replace("_", "-")))


def read_policy(collection: RecordCollection, root: Path) -> Policy:
    """Read the policy of a root, or return the defaults. Raise if the policy is invalid or there are two."""
    problems = Problems()
    files = list(_policy_files(collection, root))
    for other in files[1:]:
        message = f"{shown(files[0].path)} is already the policy of this folder"
        problems.error(IntegrityCode.POLICY, message, Location(other.path), "Join the two into one.")
    settings = _settings(files[0], problems) if files else PolicySettings()
    problems.stop_on_errors()
    uses_okf = any(_is_okf(record) for record in collection.records if record.root.path == root)
    return Policy(root, files[0].path if files else None, settings, bool(files) or uses_okf)


def _is_okf(record: Record) -> bool:
    """Return whether a record has Open Knowledge Format (OKF) front matter.

    A `type` key alone does not show it, since site generators and workaround records use one too.
    """
    kind = str(record.metadata.get("type") or "").lower().replace("-", " ")
    return kind in _TYPES_OF_DECISION or bool(kind and record.metadata.keys() & {"timestamp", "resource"})


def _policy_files(collection: RecordCollection, root: Path) -> Iterator[Data]:
    """Yield the front matter of each file directly in the root that has `type: policy`."""
    for path in sorted(path for path, _ in collection.skipped if path.parent == root):
        if path.suffix.lower() in SUFFIXES and path.is_file():
            with Problems().gathering():
                data = read_source(path).front_matter
                if data and str(data.value.get("type")).lower() == "policy":
                    yield data


def _settings(data: Data, problems: Problems) -> PolicySettings:
    """Read the settings in a policy's front matter. A list replaces its default rather than extending it."""
    nested = isinstance(data.value.get("policy"), Mapping)
    setting_names, changes = [field.name for field in fields(PolicySettings)], dict[str, Any]()
    for key, value in (data.value["policy"] if nested else data.value).items():
        name, location = key.replace("-", "_"), data.locate(["policy", key] if nested else [key])
        if name == "disallow_singletons" and str(value).lower() in _TRUTH:
            changes[name] = is_true(value)
        elif name == "disallow_singletons" or (name in setting_names and isinstance(value, Mapping)):
            expected = "true or false" if name == "disallow_singletons" else "a list"
            problems.error(IntegrityCode.POLICY, f"{key} must be {expected}", location, f"Write {expected}.")
        elif name in setting_names:
            changes[name] = tuple(text if name == "sibling_roots" else text.lower() for text in as_list(value))
        elif "_" in name and (hint := did_you_mean(name, setting_names)):
            problems.error(IntegrityCode.POLICY, f"unknown setting {key!r}", location, hint.strip())
    return replace(PolicySettings(), **changes)
