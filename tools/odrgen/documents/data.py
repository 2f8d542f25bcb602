"""What the JSON, YAML and TOML readers give: plain values, and a way back to their lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from odrgen.diagnostics import Location

Keys: TypeAlias = Sequence[str | int]


@dataclass(frozen=True, slots=True, eq=False)
class Data:
    path: Path
    value: Any
    locate: Callable[[Keys], Location]
    """Where the entry at some keys starts; for keys that lead nowhere, where their nearest ancestor does."""
