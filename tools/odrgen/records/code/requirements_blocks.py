"""Finding the YAML between a record's requirement markers."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.records.reading.record import Record

OPENING, CLOSING = "<!-- adr:requirements -->", "<!-- /adr:requirements -->"

_MARKER = re.compile(r"\s*<!--\s*(/?)\s*adr:requirements\s*-->(.*)", re.IGNORECASE)
_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`]*")
_YAML_START = re.compile(r"\s*(?:requirements|- +id):")


def yaml_blocks(record: Record, problems: Problems) -> Iterator[tuple[int, str]]:
    """The first line and the text of each."""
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
    examples = [block for top in record.source.blocks for block in top.walk() if block.kind == "code"]
    first = record.location.line if record.in_log else record.source.front_matter_end + 1
    for number in range(first, (record.end_line if record.in_log else len(lines)) + 1):
        marker = _MARKER.fullmatch(lines[number - 1])
        if marker and not any(block.line <= number <= block.end_line for block in examples):
            yield number, marker


def _unfenced(lines: Sequence[str], opened: int, closed: int) -> Iterator[tuple[int, str]]:
    """Each fence between two markers, and what is around them if that is YAML too or there is no fence."""
    outside, fence, start, fences = [], "", 0, 0
    for index in range(opened, closed - 1):
        line = lines[index]
        if fence and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            yield start + 1, textwrap.dedent("\n".join(lines[start:index]))
            fence, line, fences = "", "", fences + 1
        elif not fence and (found := _FENCE.fullmatch(line)):
            fence, start = found[1], index + 1
        outside.append("" if fence else line)
    if not fences or any(map(_YAML_START.match, outside)):
        yield opened + 1, textwrap.dedent("\n".join(outside))
