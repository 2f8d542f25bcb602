"""Finds and reads the policy file of a folder of records."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, did_you_mean, nearest, shown
from odrgen.base.files.trees import FileTree
from odrgen.records.reading.identity import id_in_name, is_support_file
from odrgen.records.reading.status import STATUSES
from odrgen.text.located import Data, Keys
from odrgen.text.markup import SIZE_LIMIT, read_sources, stem_of

FindingSeverity: TypeAlias = Literal["defect", "signal", "off"]

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# `error` and `warning` are the words of the project file's `[gates.severity]`.
_SEVERITIES: dict[str, FindingSeverity] = {
    "defect": "defect",
    "signal": "signal",
    "off": "off",
    "error": "defect",
    "warning": "signal",
}
_NOT_OF_VALIDATION = (IntegrityCode.POLICY, IntegrityCode.REWRITTEN, IntegrityCode.REMOVED)
_ADJUSTMENTS = frozenset({"exclude", "severity", "statuses"})
_LIKENESS_OF_A_SLIP = 0.75
_PATH_LISTS = ("sibling_roots", "exclude")


@dataclass(frozen=True, slots=True)
class PolicySettings:
    """The settings of a policy file, with their defaults."""

    disallow_singletons: bool = False
    seed_statuses: tuple[str, ...] = ("proposed", "draft", "seed")
    seed_tags: tuple[str, ...] = ("seed", "standalone", "frontier")
    scopes_requiring_discharge: tuple[str, ...] = ("per-machine", "deployment")
    sibling_roots: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    severity: Mapping[str, FindingSeverity] = field(default_factory=dict)
    """By kind of finding."""
    statuses: Mapping[str, str] = field(default_factory=dict)
    """The known status that each of the team's own words counts as."""


class PolicyFile(NamedTuple):
    """What a root's policy file says. Where it has `faults`, the settings are those that could be read."""

    path: Path | None = None
    settings: PolicySettings = PolicySettings()
    signs_up: bool = False
    """Whether it asks for linked and typed records, as any does that is not there only to adjust the checks."""
    faults: tuple[Diagnostic, ...] = ()


def is_true(value: Any) -> bool:
    """Return whether a front matter value is `true`, `yes` or `on`, in any case."""
    return _TRUTH.get(str(value).lower(), False)


def as_list(value: Any) -> list[str]:
    """Return the items of a front matter value, which may be a list or comma-separated text."""
    items = value if isinstance(value, list) else str(value or "").split(",")
    return [text for item in items if (text := str(item).strip())]


def find_policy_file(root: Path, tree: FileTree) -> PolicyFile:
    """Read the file directly in a root that has `type: policy`. With none, the defaults apply."""
    problems = Problems()
    files = list(_front_matters(root, tree, problems))
    if not files:
        return PolicyFile(faults=tuple(problems))
    for other in files[1:]:
        message = f"{shown(files[0].path)} is already the policy of this folder"
        problems.error(IntegrityCode.POLICY, message, Location(other.path), "Join the two into one.")
    changes = _changes(files[0], problems)
    signs_up = not changes or not _ADJUSTMENTS.issuperset(changes)
    return PolicyFile(files[0].path, replace(PolicySettings(), **changes), signs_up, tuple(problems))


def _front_matters(root: Path, tree: FileTree, problems: Problems) -> Iterator[Data]:
    """Yield the front matter of each policy in a folder, and warn of one whose front matter is broken."""
    _, _, names = next(tree.walk(root), ("", [], []))
    stems = {name: stem for name in sorted(names) if (stem := stem_of(name)) != name}
    paths = [root / name for name, stem in stems.items() if is_support_file(stem) or not id_in_name(stem)]
    # Parsing is the cost of reading, so the word is looked for first. The file may be UTF-16.
    likely = [
        path
        for path, content in zip(paths, tree.contents(paths, SIZE_LIMIT), strict=True)
        if isinstance(content, bytes) and b"policy" in content.replace(b"\0", b"").lower()
    ]
    for source in read_sources(likely, tree):
        if isinstance(source, OdrgenError):
            continue
        if source.front_matter and str(source.front_matter.value.get("type")).lower() == "policy":
            yield source.front_matter
        elif "type: policy" in source.text.split("\n")[: source.front_matter_end]:
            remedy = 'Mend it. In YAML, a glob that starts with `*` needs quotes: ["*.html"].'
            message = "this policy does not apply, since its front matter is broken"
            problems.warn(IntegrityCode.POLICY, message, Location(source.path), remedy)


def _changes(data: Data, problems: Problems) -> dict[str, Any]:
    """Read the settings in a policy's front matter. A list replaces its default rather than extending it."""
    outer = ["policy"] if isinstance(data.value.get("policy"), Mapping) else []
    setting_names, changes = [setting.name for setting in fields(PolicySettings)], dict[str, Any]()
    for key, value in (data.value["policy"] if outer else data.value).items():
        name, location = key.replace("-", "_"), data.locate([*outer, key])
        if name in ("severity", "statuses") and isinstance(value, Mapping):
            read = _severities if name == "severity" else _statuses
            changes[name] = dict(read(Data(data.path, value, _within(data, *outer, key)), problems))
        elif name in ("severity", "statuses"):
            # Only a warning, since a page may have a key of this name for its own use.
            example = "{broken-link: defect}" if name == "severity" else "{live: accepted}"
            message, remedy = f"{key} is ignored, since it is not a mapping", f"Write `{key}: {example}`, for example."
            problems.warn(IntegrityCode.POLICY, message, location, remedy)
        elif name == "disallow_singletons" and str(value).lower() in _TRUTH:
            changes[name] = is_true(value)
        elif name == "disallow_singletons" or (name in setting_names and isinstance(value, Mapping)):
            expected = "true or false" if name == "disallow_singletons" else "a list"
            problems.error(IntegrityCode.POLICY, f"{key} must be {expected}", location, f"Write {expected}.")
        elif name in setting_names:
            changes[name] = tuple(text if name in _PATH_LISTS else text.lower() for text in as_list(value))
        elif "_" in name and (hint := did_you_mean(name, set(setting_names) - _ADJUSTMENTS)):
            problems.error(IntegrityCode.POLICY, f"unknown setting {key!r}", location, hint.strip())
        elif name != "status" and (meant := nearest(name, _ADJUSTMENTS, _LIKENESS_OF_A_SLIP)):
            problems.warn(IntegrityCode.POLICY, f"{key!r} is no setting", location, f"Did you mean {meant!r}?")
    return changes


def _within(data: Data, *outer: str) -> Callable[[Keys], Location]:
    return lambda keys: data.locate([*outer, *keys])


def _severities(table: Data, problems: Problems) -> Iterator[tuple[str, FindingSeverity]]:
    kinds = [str(code) for code in IntegrityCode if code not in _NOT_OF_VALIDATION]
    for key, value in table.value.items():
        kind, location = key.lower().replace("_", "-"), table.locate([key])
        if kind not in kinds:
            remedy = f"{did_you_mean(kind, kinds)}The kinds are {', '.join(kinds)}."
            problems.error(IntegrityCode.POLICY, f"no kind of finding is called {key!r}", location, remedy)
        elif severity := _SEVERITIES.get(str(value).lower()):
            yield kind, severity
        else:
            problems.error(IntegrityCode.POLICY, f"{value!r} is no severity", location, "Write defect, signal or off.")


def _statuses(table: Data, problems: Problems) -> Iterator[tuple[str, str]]:
    """Yield each word with its status, from entries such as `live: accepted` and `accepted: [live, built]`."""
    for key, value in table.value.items():
        if str(value).lower() in STATUSES:
            yield key, value.lower()
        elif key.lower() in STATUSES and not isinstance(value, Mapping):
            yield from ((word, key.lower()) for word in as_list(value))
        else:
            remedy = f"{did_you_mean(str(value), STATUSES)}Map {key!r} to one of {', '.join(STATUSES)}."
            problems.error(IntegrityCode.POLICY, f"{value!r} is no known status", table.locate([key]), remedy)
