"""The result of the JSON, YAML and TOML readers: plain values, and a way to find the line of each."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from odrgen.base.diagnostics import Location

Keys: TypeAlias = Sequence[str | int]


@dataclass(frozen=True, slots=True, eq=False)
class Data:
    """The value of a parsed file."""

    path: Path
    value: Any
    locate: Callable[[Keys], Location]
    """Where the entry at some keys starts; for keys that lead nowhere, where their nearest ancestor does."""


@dataclass(slots=True)
class EntryPosition:
    """An entry's offset in the text, and the positions of the entries inside it."""

    offset: int
    inside: dict[str | int, "EntryPosition"] = field(default_factory=dict)


class Lines:
    """Turns offsets in a text into locations. The text starts on `first_line` of its file."""

    def __init__(self, text: str, path: Path, first_line: int = 1) -> None:
        self._text = text
        self._path = path
        self._first_line = first_line
        self._starts: list[int] = []

    def at(self, offset: int) -> Location:
        if not self._starts:
            self._starts = [0, *map(re.Match.end, re.finditer(r"\r\n?|\n", self._text))]
        index = bisect_right(self._starts, offset) - 1
        return Location(self._path, self._first_line + index, offset - self._starts[index] + 1)

    def locator(self, find_positions: Callable[[], EntryPosition]) -> Callable[[Keys], Location]:
        """Return a `Data.locate` that calls `find_positions` once, when it is first used."""
        root: EntryPosition | None = None

        def locate(keys: Keys) -> Location:
            nonlocal root
            position = root = root or find_positions()
            for key in keys:
                if key not in position.inside:
                    break
                position = position.inside[key]
            return self.at(position.offset)

        return locate
