"""The conventions that a folder of records has signed up to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean, shown
from odrgen.records.graph.collection import Collection
from odrgen.records.reading.record import Record
from odrgen.text.located import Data
from odrgen.text.markup import SUFFIXES, read_source

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPES_OF_DECISION = ("adr", "odr", "decision", "decision record", "architecture decision record")


@dataclass(frozen=True, slots=True)
class PolicySettings:
    disallow_singletons: bool = False
    seed_statuses: tuple[str, ...] = ("proposed", "draft", "seed")
    seed_tags: tuple[str, ...] = ("seed", "standalone", "frontier")
    scopes_requiring_discharge: tuple[str, ...] = ("per-machine", "deployment")
    sibling_roots: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Policy:
    root: Path
    file: Path | None
    """None where the defaults hold."""
    settings: PolicySettings
    signed_up: bool
    """Whether there is a policy or Open Knowledge Format front matter. If not, lone and untyped records are signals."""

    def as_json(self) -> dict[str, object]:
        settings = {each.name: getattr(self.settings, each.name) for each in fields(PolicySettings)}
        return {
            "root": shown(self.root),
            "file": self.file and shown(self.file),
            "signed_up": self.signed_up,
            **settings,
        }


def is_true(value: Any) -> bool:
    return _TRUTH.get(str(value).lower(), False)


def as_list(value: Any) -> list[str]:
    """Front matter may give a list, or text with commas."""
    items = value if isinstance(value, list) else str(value or "").split(",")
    return [text for item in items if (text := str(item).strip())]


def stated(record: Record, key: str) -> Any:
    """A front matter value, whether its key is written with `_` or `-`."""
    return record.metadata.get(key, record.metadata.get(key.replace("_", "-")))


def read_policy(collection: Collection, root: Path) -> Policy:
    problems = Problems()
    found = list(_policy_files(collection, root))
    for other in found[1:]:
        message = f"{shown(found[0].path)} is already the policy of this folder"
        problems.error(IntegrityCode.POLICY, message, Location(other.path), "Join the two into one.")
    settings = _settings(found[0], problems) if found else PolicySettings()
    problems.stop_on_errors()
    uses_okf = any(_is_okf(record) for record in collection.records if record.root.path == root)
    return Policy(root, found[0].path if found else None, settings, bool(found) or uses_okf)


def _is_okf(record: Record) -> bool:
    """Site generators have a `type` too, and so has every workaround."""
    kind = str(record.metadata.get("type") or "").lower().replace("-", " ")
    return kind in _TYPES_OF_DECISION or bool(kind and record.metadata.keys() & {"timestamp", "resource"})


def _policy_files(collection: Collection, root: Path) -> Iterator[Data]:
    for path in sorted(path for path, _ in collection.skipped if path.parent == root):
        if path.suffix.lower() in SUFFIXES and path.is_file():
            with Problems().gathering():
                data = read_source(path).front_matter
                if data and str(data.value.get("type")).lower() == "policy":
                    yield data


def _settings(data: Data, problems: Problems) -> PolicySettings:
    """A setting that is given replaces the default whole."""
    nested = isinstance(data.value.get("policy"), Mapping)
    known, changes = [each.name for each in fields(PolicySettings)], dict[str, Any]()
    for key, value in (data.value["policy"] if nested else data.value).items():
        name, place = key.replace("-", "_"), data.locate(["policy", key] if nested else [key])
        if name == "disallow_singletons" and str(value).lower() in _TRUTH:
            changes[name] = is_true(value)
        elif name == "disallow_singletons" or (name in known and isinstance(value, Mapping)):
            wanted = "true or false" if name == "disallow_singletons" else "a list"
            problems.error(IntegrityCode.POLICY, f"{key} must be {wanted}", place, f"Write {wanted}.")
        elif name in known:
            changes[name] = tuple(text if name == "sibling_roots" else text.lower() for text in as_list(value))
        elif "_" in name and (hint := did_you_mean(name, known)):
            problems.error(IntegrityCode.POLICY, f"unknown setting {key!r}", place, hint.strip())
    return replace(PolicySettings(), **changes)
