"""The catalogue of diagnostic codes, one module an area. A released code never changes its meaning."""

import importlib
import pkgutil
from enum import Enum


class Code(Enum):
    """Members are `NAME = "stable-slug", "What it means, in a sentence."`."""

    def __init__(self, slug: str, meaning: str) -> None:
        self.slug = slug
        self.meaning = meaning

    def __str__(self) -> str:
        return self.slug


def catalogue() -> list[type[Code]]:
    """Every area of codes."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return sorted(Code.__subclasses__(), key=lambda area: area.__doc__ or "")
