"""What the JSON, YAML and TOML readers give: plain values, and a way back to their lines."""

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
    path: Path
    value: Any
    locate: Callable[[Keys], Location]
    """Where the entry at some keys starts; for keys that lead nowhere, where their nearest ancestor does."""


@dataclass(slots=True)
class EntryPosition:
    """An entry's offset in the text, and the places of the entries inside it."""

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
            self._starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self._text))]
        index = bisect_right(self._starts, offset) - 1
        return Location(self._path, self._first_line + index, offset - self._starts[index] + 1)

    def locator(self, find_places: Callable[[], EntryPosition]) -> Callable[[Keys], Location]:
        """A `Data.locate` that calls `find_places` once, when first asked."""
        root: EntryPosition | None = None

        def locate(keys: Keys) -> Location:
            nonlocal root
            place = root = root or find_places()
            for key in keys:
                if key not in place.inside:
                    break
                place = place.inside[key]
            return self.at(place.offset)

        return locate
