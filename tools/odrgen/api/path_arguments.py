"""Paths as callers of the API give them."""

from os import PathLike
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | PathLike[str]


def optional_path(argument: StrPath | None) -> Path | None:
    return None if argument is None else Path(argument)
