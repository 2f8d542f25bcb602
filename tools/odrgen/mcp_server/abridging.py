"""Cuts any JSON value down to a size, keeping its shape and the start of each list and text, and says what was cut."""

import json
import math
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any, NamedTuple

_NOTE_SIZE = 90
"""The characters that telling of one cut takes, besides its pointer."""
_LONGEST_POINTER = 120
_LEADING_WEIGHT, _SMALL_PART = 30, 500
_FIRST_ITEMS, _LEAST_FOR_AN_ITEM = 6, 1000
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class Cut(NamedTuple):
    """A list, text or object of which only the start was given."""

    pointer: str
    """Its place in the whole answer, as a JSON Pointer."""
    value: Any
    shown: int
    """How many of its items or characters have been given."""


class Abridged(NamedTuple):
    """What fits of a value, and the characters that this takes with the notes of its cuts."""

    value: Any
    cuts: list[Cut]
    size: int


def json_size(value: object, most: float = math.inf) -> int:
    """Return the length of a value's JSON. Counting stops past `most`, so that a huge value costs no more than that."""
    if not (value and isinstance(value, dict | list | tuple)):
        return len(_as_json(value))
    size = 0
    for part in chain.from_iterable(value.items()) if isinstance(value, dict) else value:
        size += 2 + json_size(part, most - size)
        if size > most:
            break
    return size


def shown_pointer(pointer: str) -> str:
    """Return a pointer at a length that an answer has room for. Keys may be users' text."""
    return pointer if len(pointer) <= _LONGEST_POINTER else f"{pointer[:_LONGEST_POINTER]}…"


class Abridger:
    """Shares room among the parts of a value. Small parts stay whole, and `leading` keys get most of what is left."""

    def __init__(self, leading: Collection[str] = ()) -> None:
        self._leading = leading

    def fit(self, value: Any, room: int, pointer: str = "") -> Abridged:
        """Return as much of a value as there is room for."""
        most = max(room, _least(pointer))
        if (size := json_size(value, most)) <= most or not isinstance(value, dict | list | tuple | str):
            return Abridged(value, [], size)
        if isinstance(value, dict):
            return self._object(value, room, pointer)
        if isinstance(value, str):
            return _text(value, 0, room, pointer)
        return self._list(value, 0, room, pointer, _FIRST_ITEMS)

    def rest(self, cut: Cut, room: int) -> Abridged:
        """Return the next part of what was cut. An object with too many keys for the room comes as a list of pairs."""
        pointer, value, start = cut
        if isinstance(value, str):
            return _text(value, start, room, pointer)
        if isinstance(value, dict):
            if (whole := self.fit(value, room, pointer)).value:
                return whole
            value = list(map(list, value.items()))
        return self._list(value, start, room, pointer, 1)

    def _object(self, value: dict[str, Any], room: int, pointer: str) -> Abridged:
        places = [f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}" for key in value]
        sizes = [json_size(part, room) for part in value.values()]
        floors = [min(size, _least(place)) for size, place in zip(sizes, places, strict=True)]
        keys_size = sum(json_size(key) + 4 for key in value)
        if (spare := room - keys_size - sum(floors)) < 0:
            return Abridged({}, [Cut(pointer, value, 0)], _least(pointer))
        weights = [
            _LEADING_WEIGHT if key in self._leading or size < _SMALL_PART else 1
            for key, size in zip(value, sizes, strict=True)
        ]
        shares = _shares([size - floor for size, floor in zip(sizes, floors, strict=True)], weights, spare)
        rooms = [floor + share for floor, share in zip(floors, shares, strict=True)]
        parts = list(map(self.fit, value.values(), rooms, places))
        fitted = {key: part.value for key, part in zip(value, parts, strict=True)}
        cuts = [cut for part in parts for cut in part.cuts]
        return Abridged(fitted, cuts, keys_size + sum(part.size for part in parts))

    def _list(self, items: Sequence[Any], start: int, room: int, pointer: str, breadth: int) -> Abridged:
        """Return items from `start` on. Up to `breadth` are cut to make them fit, and any others are whole."""
        used, parts = _least(pointer), list[Abridged]()
        first = [json_size(item, room) + 2 for item in items[start : start + breadth]]
        while sum(min(size, _LEAST_FOR_AN_ITEM) for size in first) > max(room - used, 0):
            first.pop()
        rooms = _shares(first, [1] * len(first), room - used)
        for index in range(start, len(items)):
            item_room = rooms[len(parts)] if len(parts) < len(rooms) else json_size(items[index], room) + 2
            if used + item_room > room:
                break
            parts.append(self.fit(items[index], item_room - 2, f"{pointer}/{index}"))
            used += parts[-1].size + 2
        end = start + len(parts)
        cuts = [Cut(pointer, items, end)] if end < len(items) else []
        return Abridged([part.value for part in parts], cuts + [cut for part in parts for cut in part.cuts], used)


def _text(text: str, start: int, room: int, pointer: str) -> Abridged:
    """Return a text from `start` on, ending with a whole line where that loses little."""
    room = max(room - _least(pointer), 0)
    piece = text[start : start + room]
    while (size := json_size(piece) - 2) > room:
        piece = piece[: len(piece) * room // size]
    if start + len(piece) == len(text):
        return Abridged(piece, [], size + 2)
    piece = piece[: piece.rfind("\n", len(piece) * 3 // 4) + 1] or piece
    return Abridged(piece, [Cut(pointer, text, start + len(piece))], size + _least(pointer))


def _least(pointer: str) -> int:
    """Return the room that a part takes when all of it is cut."""
    return _NOTE_SIZE + json_size(shown_pointer(pointer))


def _shares(needs: Sequence[int], weights: Sequence[int], room: int) -> list[int]:
    """Divide room by weight. What one does not need goes to the others."""
    shares, weight_left = [0] * len(needs), sum(weights)
    for index in sorted(range(len(needs)), key=lambda index: needs[index] / weights[index]):
        shares[index] = min(needs[index], room * weights[index] // weight_left)
        room, weight_left = room - shares[index], weight_left - weights[index]
    return shares
