"""Counts what plain lifts leave out, for one warning."""

from collections import Counter
from typing import NamedTuple

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Diagnostic, Location, counted

_UNNAMED = ("key", "that the schema does not name", "Describe the keys in the schema. ")
_IN_MAP = ("key", "of a map", "No property holds a map's values: make it an array of objects. ")
_UNFIT = ("value", "that no property can hold", "Correct the values, or give their type in the schema. ")
_REPEATED = ("item", "equal to an earlier one", "")


class LeftOut(NamedTuple):
    """What a plain lift leaves out of one document. `LiftResult` describes the fields."""

    unnamed_keys: tuple[str, ...]
    unfit_values: tuple[str, ...]
    left_out_at: Location | None
    map_keys: tuple[str, ...]
    repeated_items: tuple[str, ...]


class LeftOutTally:
    """What has been left out of any number of documents."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str, str]] = Counter(dict.fromkeys((_UNNAMED, _IN_MAP, _UNFIT, _REPEATED), 0))
        self._first: tuple[str, Location] | None = None

    def add(self, left_out: LeftOut) -> None:
        keys, values, location, map_keys, items = left_out
        self._counts.update(
            {_UNNAMED: len(keys) - len(map_keys), _IN_MAP: len(map_keys), _UNFIT: len(values), _REPEATED: len(items)}
        )
        if location and not self._first:
            self._first = (keys or values or items)[0], location

    def warnings(self) -> list[Diagnostic]:
        """Return the one warning, or none if nothing was left out."""
        if not self._first:
            return []
        (pointer, location), counts = self._first, +self._counts
        parts = " and ".join(f"{counted(count, noun)} {words}" for (noun, words, _), count in counts.items())
        message = f"left out {parts}, such as {pointer or 'the document itself'}"
        if counts[_UNNAMED] or counts[_IN_MAP]:
            message += "; all that is under such a key is left out too"
        remedy = "".join(remedy for _, _, remedy in counts) + "A lift without --plain keeps everything."
        return [Diagnostic(ProfileCode.LEFT_OUT, message, location, remedy, "warning")]
