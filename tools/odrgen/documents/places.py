"""Where the entries of a document start."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from odrgen.diagnostics import Location
from odrgen.documents.data import Keys


@dataclass(slots=True)
class Place:
    """An entry's offset in the text, and the places of the entries inside it."""

    offset: int
    inside: dict[str | int, "Place"] = field(default_factory=dict)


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

    def locator(self, find_places: Callable[[], Place]) -> Callable[[Keys], Location]:
        """A `Data.locate` that calls `find_places` once, when first asked."""
        root = cache(find_places)

        def locate(keys: Keys) -> Location:
            place = root()
            for key in keys:
                if key not in place.inside:
                    break
                place = place.inside[key]
            return self.at(place.offset)

        return locate
