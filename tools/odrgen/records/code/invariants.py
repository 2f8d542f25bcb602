"""The invariants that records state. They are only ever matched, never run."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import regex

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, did_you_mean, failure, shown
from odrgen.records.code.governed_files import code_paths
from odrgen.records.code.requirements_blocks import yaml_blocks
from odrgen.records.reading.record import Record
from odrgen.text.located import Data
from odrgen.text.yaml_text import parse_yaml

GREP = "grep"
_KEYS = ("type", "pattern", "paths", "expect")
_LONGEST_PATTERN, _MOST_REPEATS = 10_000, 100_000
_COUNTED = re.compile(r"(\)\s*)?\{(\d+)")


@dataclass(frozen=True, slots=True)
class Invariant:
    record: Record
    id: str
    description: str
    location: Location
    type: str
    paths: tuple[str, ...]
    expect: str | None = None
    pattern: "regex.Pattern[str] | None" = field(default=None, compare=False)
    """None where the type is not one that can be checked."""

    def as_json(self) -> dict[str, object]:
        return {
            "record": self.record.id,
            "id": self.id,
            "description": self.description,
            "file": shown(self.location.path),
            "line": self.location.line,
            "type": self.type,
            "pattern": self.pattern.pattern if self.pattern else None,
            "paths": list(self.paths),
            "expect": self.expect,
        }


def read_invariants(records: Iterable[Record]) -> list[Invariant]:
    problems, found = Problems(), dict[tuple[Location, str], Invariant]()
    for record in records:
        for line, text in yaml_blocks(record, problems):
            with problems.gathering():
                data = parse_yaml(text, record.location.path, typed=False, first_line=line)
                for each in _listed(record, data, line, problems):
                    if (first := found.setdefault((record.location, each.id), each)) is not each:
                        message = f"the id {each.id!r} is already used on line {first.location.line}"
                        problems.error(OversightCode.REQUIREMENTS, message, each.location, "Give it its own id.")
    problems.stop_on_errors()
    return list(found.values())


def _listed(record: Record, data: Data, line: int, problems: Problems) -> Iterator[Invariant]:
    items = data.value.get("requirements") if isinstance(data.value, dict) else None
    if not isinstance(items, list):
        remedy = "Start it with `requirements:`, and list an id, a description and a verification for each."
        raise failure(
            OversightCode.REQUIREMENTS, "the block has no list of requirements", Location(data.path, line), remedy
        )
    for index in range(len(items)):
        with problems.gathering():
            yield _Entry(data, index).invariant(record)


class _Entry:
    def __init__(self, data: Data, index: int) -> None:
        self._data, self._index, self._problems = data, index, Problems()

    def invariant(self, record: Record) -> Invariant:
        entry = self._data.value["requirements"][self._index]
        if not isinstance(entry, dict) or not isinstance(check := entry.get("verification"), dict):
            self._fault("the requirement has no verification", f"Give it `verification:` with {', '.join(_KEYS)}.")
            raise OdrgenError(*self._problems)
        name, kind = self._text(entry, "id"), self._text(check, "verification", "type")
        description = self._text(entry, "description").strip() if entry.get("description") else ""
        paths = self._paths(check.get("paths")) if "paths" in check else code_paths(record)
        expect, pattern = self._grep(check, paths) if kind == GREP else (None, None)
        self._problems.stop_on_errors()
        return Invariant(record, name, description, self._place(), kind, paths, expect, pattern)

    def _grep(self, check: dict[str, Any], paths: tuple[str, ...]) -> tuple[str, "regex.Pattern[str] | None"]:
        for key in (key for key in check if key not in _KEYS):
            remedy = f"{did_you_mean(key, _KEYS)}The keys here are: {', '.join(_KEYS)}."
            self._fault(f"unknown key {key!r}", remedy, "verification", key)
        if not paths and "paths" not in check:
            self._fault("the verification has no paths", "List them, or give the record code_paths.", "verification")
        expect = self._text(check, "verification", "expect")
        if expect not in ("present", "absent", ""):
            self._fault(f"expect cannot be {expect!r}", "Write present or absent.", "verification", "expect")
        text = self._text(check, "verification", "pattern")
        try:
            return expect, _compiled(text.removesuffix("\n"))
        except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
            remedy = "Write a regular expression in single quotes, with \\ before any of ()[]{}.*+? meant as text."
            self._fault(f"the pattern cannot be used: {error}", remedy, "verification", "pattern")
            return expect, None

    def _paths(self, value: Any) -> tuple[str, ...]:
        globs = value if isinstance(value, list) else [value]
        if globs and all(isinstance(glob, str) and glob.strip() for glob in globs):
            return tuple(globs)
        self._fault("paths must be a list of globs", 'Write, for example, ["src/*.py"].', "verification", "paths")
        return ()

    def _text(self, table: dict[str, Any], *keys: str) -> str:
        value = table.get(keys[-1])
        if isinstance(value, str) and value:
            return value
        if value:
            self._fault(f"{keys[-1]} must be text", "Put it in single quotes.", *keys)
        else:
            self._fault(f"the requirement has no {keys[-1]}", f"Add `{keys[-1]}:` with a value.", *keys)
        return ""

    def _place(self, *keys: str) -> Location:
        return self._data.locate(["requirements", self._index, *keys])

    def _fault(self, message: str, remedy: str, *keys: str) -> None:
        self._problems.error(OversightCode.REQUIREMENTS, message, self._place(*keys), remedy)


def _compiled(text: str) -> "regex.Pattern[str]":
    """Compiling has no timeout and writes counted repeats out, so their number is bounded first."""
    if len(text) > _LONGEST_PATTERN:
        raise ValueError(f"it is longer than {_LONGEST_PATTERN} characters")
    counts = [(bool(group), max(1, int(count))) for group, count in _COUNTED.findall(text)]
    innermost = max((count for of_group, count in counts if not of_group), default=1)
    if innermost * math.prod(count for of_group, count in counts if of_group) > _MOST_REPEATS:
        raise ValueError(f"its counts multiply to more than {_MOST_REPEATS}")
    return regex.compile(text, regex.MULTILINE)
