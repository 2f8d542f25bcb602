"""Reads the invariants that records state in blocks of requirements. They are patterns to match, never code to run."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import regex

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, did_you_mean, failure, shown
from odrgen.records.code.governed_files import code_paths
from odrgen.records.reading.record import Record
from odrgen.text.located import Data
from odrgen.text.yaml_text import parse_yaml

GREP = "grep"
OPENING, CLOSING = "<!-- adr:requirements -->", "<!-- /adr:requirements -->"

_MARKER = re.compile(r"\s*<!--\s*(/?)\s*adr:requirements\s*-->(.*)", re.IGNORECASE)
_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`]*")
_YAML_START = re.compile(r"\s*(?:requirements|- +id):")
_KEYS = ("type", "pattern", "paths", "expect")
_LONGEST_PATTERN, _MOST_REPEATS = 10_000, 100_000
_COUNTED = re.compile(r"(\)\s*)?\{(\d+)")


@dataclass(frozen=True, slots=True)
class Invariant:
    """A rule that a record states about the code: a pattern that must be present in some files, or absent."""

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
    """Return the invariants that some records state. Raise with every fault if any is malformed."""
    problems, invariants = Problems(), dict[tuple[Location, str], Invariant]()
    for record in records:
        for line, text in _yaml_blocks(record, problems):
            with problems.gathering():
                data = parse_yaml(text, record.location.path, typed=False, first_line=line)
                for invariant in _invariants_in(record, data, line, problems):
                    if (first := invariants.setdefault((record.location, invariant.id), invariant)) is not invariant:
                        message = f"the id {invariant.id!r} is already used on line {first.location.line}"
                        problems.error(OversightCode.REQUIREMENTS, message, invariant.location, "Give it its own id.")
    problems.stop_on_errors()
    return list(invariants.values())


def _yaml_blocks(record: Record, problems: Problems) -> Iterator[tuple[int, str]]:
    """Yield the first line number and the text of each YAML block between a record's requirement markers."""
    if "adr:requirements" not in record.source.text.lower():
        return
    lines, opened = record.source.text.split("\n"), 0

    def fault(line: int, message: str, remedy: str) -> None:
        problems.error(OversightCode.REQUIREMENTS, message, Location(record.location.path, line), remedy)

    unclosed = "this block of requirements is never closed", f"Close any fence in it, and end it with {CLOSING}."
    for number, marker in _markers(record, lines):
        if marker[2].strip():
            fault(number, "text follows the marker", "Put the marker on a line of its own.")
        if not marker[1]:
            if opened:
                fault(opened, *unclosed)
            opened = number
        elif opened:
            yield from _unfenced(lines, opened, number)
            opened = 0
        else:
            fault(number, "this marker closes no block", f"Open the block with {OPENING}, on a line of its own.")
    if opened:
        fault(opened, *unclosed)


def _markers(record: Record, lines: Sequence[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each opening or closing marker with its line number, skipping examples in code blocks."""
    examples = [block for top in record.source.blocks for block in top.walk() if block.kind == "code"]
    first = record.location.line if record.in_log else record.source.front_matter_end + 1
    for number in range(first, (record.end_line if record.in_log else len(lines)) + 1):
        marker = _MARKER.fullmatch(lines[number - 1])
        if marker and not any(block.line <= number <= block.end_line for block in examples):
            yield number, marker


def _unfenced(lines: Sequence[str], opened: int, closed: int) -> Iterator[tuple[int, str]]:
    """Yield the YAML between two markers, with its first line number.

    That is the content of each code fence, and also the text outside the fences if it is YAML or there are none.
    """
    outside, fence, start, fences = [], "", 0, 0
    for index in range(opened, closed - 1):
        line = lines[index]
        if fence and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            yield start + 1, textwrap.dedent("\n".join(lines[start:index]))
            fence, line, fences = "", "", fences + 1
        elif not fence and (match := _FENCE.fullmatch(line)):
            fence, start = match[1], index + 1
        outside.append("" if fence else line)
    if not fences or any(map(_YAML_START.match, outside)):
        yield opened + 1, textwrap.dedent("\n".join(outside))


def _invariants_in(record: Record, data: Data, line: int, problems: Problems) -> Iterator[Invariant]:
    """Yield the invariants of one parsed block, adding the faults of bad entries to `problems`."""
    items = data.value.get("requirements") if isinstance(data.value, dict) else None
    if not isinstance(items, list):
        remedy = "Start it with `requirements:`, and list an id, a description and a verification for each."
        raise failure(
            OversightCode.REQUIREMENTS, "the block has no list of requirements", Location(data.path, line), remedy
        )
    for index in range(len(items)):
        with problems.gathering():
            yield _RequirementReader(data, index).invariant(record)


class _RequirementReader:
    """Reads one entry of a list of requirements, collecting all its faults."""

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
        return Invariant(record, name, description, self._location(), kind, paths, expect, pattern)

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

    def _location(self, *keys: str) -> Location:
        return self._data.locate(["requirements", self._index, *keys])

    def _fault(self, message: str, remedy: str, *keys: str) -> None:
        self._problems.error(OversightCode.REQUIREMENTS, message, self._location(*keys), remedy)


def _compiled(text: str) -> "regex.Pattern[str]":
    """Compile a pattern, refusing one that is too long or repeats too often.

    Compiling has no timeout and expands counted repeats, so their product is checked first.
    """
    if len(text) > _LONGEST_PATTERN:
        raise ValueError(f"it is longer than {_LONGEST_PATTERN} characters")
    counts = [(bool(group), max(1, int(count))) for group, count in _COUNTED.findall(text)]
    innermost = max((count for of_group, count in counts if not of_group), default=1)
    if innermost * math.prod(count for of_group, count in counts if of_group) > _MOST_REPEATS:
        raise ValueError(f"its counts multiply to more than {_MOST_REPEATS}")
    return regex.compile(text, regex.MULTILINE)
