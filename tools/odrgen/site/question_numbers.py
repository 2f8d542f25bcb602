"""Reads the references of a form's questions as numbers: their order, their sections, and which extends which."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeAlias

_Levels: TypeAlias = tuple[tuple[bool, int, str], ...]

_LONGEST_NUMBER, _LONGEST_LETTERS = 20, 4
_LEVEL = re.compile(r"[0-9]+|[A-Za-z]+|[^\x00-\x7f]+")
_ZERO = (False, 0, "")


def is_number(reference: str) -> bool:
    """Return whether a reference is a number such as `4.2a`, `B`, `iv.c` or `Part 1`, and not a name or a path."""
    runs = _LEVEL.findall(reference)
    is_short = any(run.isdecimal() for run in runs) or all(len(run) <= _LONGEST_LETTERS for run in runs)
    return bool(runs) and is_short and len(reference) <= _LONGEST_NUMBER and "/" not in reference


@lru_cache(maxsize=4096)
def levels(number: str) -> _Levels:
    """Return a number's runs of digits and of letters as a sort key: `1.9`, `1.9a`, `1.10`. `7.1.0` is `7.1`."""
    runs = [(not run.isdecimal(), len(run.lstrip("0")), run.lstrip("0")) for run in _LEVEL.findall(number)]
    while runs[1:] and runs[-1] == _ZERO:
        runs.pop()
    return tuple((is_text, 0 if is_text else length, run) for is_text, length, run in runs)


def extends(number: str, other: str) -> bool:
    """Return whether a number is the other, or lies under it as `4.1a` does under `4.1`."""
    return levels(number)[: len(levels(other))] == levels(other)


def section_of(number: str, numbers: Collection[str]) -> str:
    """Return a question's section: `4` for `4.2a`, and for `B3.1` either `B`, if the form has that, or `B3`."""
    head = number.partition(".")[0] or number
    match = re.match(r"([^0-9]*)[0-9]+\)?", head)
    if not match:
        return re.split(r"(?<=\w)\(", head)[0]
    return match[1].rstrip("-_ ") if match[1].rstrip("-_ ") in numbers else match[0]
