"""Helpers for building the model's frozen values."""

from collections.abc import Mapping
from dataclasses import field
from types import MappingProxyType
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_EMPTY: Mapping[Any, Any] = MappingProxyType({})


def frozen(mapping: Mapping[K, V]) -> Mapping[K, V]:
    """Return a read-only copy of a mapping."""
    return MappingProxyType(dict(mapping)) if mapping else _EMPTY


def no_entries() -> Any:
    """Return a dataclass field whose default is an empty, read-only mapping."""
    return field(default_factory=lambda: _EMPTY)


def fill_in(unfinished: object, **fields: object) -> None:
    """Set fields of a frozen value that its builder has not yet handed over.

    Subschemas and places form cycles, so each must exist before the ones that it points to. Nothing else needs this.
    """
    for name, value in fields.items():
        object.__setattr__(unfinished, name, frozen(value) if type(value) is dict else value)
