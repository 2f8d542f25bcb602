"""The catalogue of diagnostic codes. A released code never changes its meaning.

Each module holds the codes of one part of the package, as a class for each area. A class's docstring is the heading of
its area in the manual's page of diagnostics.
"""

import importlib
import pkgutil
from enum import Enum


class Code(Enum):
    """A diagnostic code. Members are written `NAME = "stable-slug", "What it means, in a sentence."`."""

    def __init__(self, slug: str, meaning: str) -> None:
        self.slug = slug
        self.meaning = meaning

    def __str__(self) -> str:
        return self.slug


def catalogue() -> list[type[Code]]:
    """Return every area of codes, sorted by heading."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return sorted(Code.__subclasses__(), key=lambda area: area.__doc__ or "")
