"""Semantic versions: which texts are one, their order, and what a step from one to another promises."""

import re
from dataclasses import dataclass
from enum import IntEnum

_NUMBER = "0|[1-9][0-9]{0,17}"
# A first number of four digits or more is a year or a date, and promises nothing.
_VERSION = re.compile(
    rf"(?P<mark>[vV]?)(?P<major>0|[1-9][0-9]{{0,2}})\.(?P<minor>{_NUMBER})\.(?P<patch>{_NUMBER})"
    r"(?:-(?P<pre_release>[0-9A-Za-z.-]+))?(?:\+[0-9A-Za-z.-]+)?"
)
_SHORT_YEARS = range(10, 100)


class ChangeSize(IntEnum):
    """How much a release changes. Each value is the position of the number that must rise."""

    MAJOR = 0
    MINOR = 1
    PATCH = 2


@dataclass(frozen=True, slots=True)
class SemanticVersion:
    """A version of the form MAJOR.MINOR.PATCH, perhaps with a `v` before it and a pre-release after it."""

    mark: str
    numbers: tuple[int, ...]
    pre_release: tuple[str, ...]

    @property
    def precedence(self) -> tuple[tuple[int, ...], bool, list[tuple[bool, int, str]]]:
        """The key that sorts versions. A pre-release comes before its release, and its numbers before its words."""
        parts = [(False, len(part), part) if part.isdigit() else (True, 0, part) for part in self.pre_release]
        return self.numbers, not self.pre_release, parts

    @property
    def may_be_a_date(self) -> bool:
        """Whether it starts as a short year does, as 26.12.1 and 26.3.0 do."""
        return self.numbers[0] in _SHORT_YEARS

    def least_after(self, size: ChangeSize) -> "SemanticVersion":
        """Return the least version that may follow with a change of this size. Before 1.0.0, each is one step less."""
        position = size if self.numbers[0] else min(size + 1, ChangeSize.PATCH)
        numbers = (*self.numbers[:position], self.numbers[position] + 1, 0, 0)
        return SemanticVersion(self.mark, numbers[:3], ())

    def __str__(self) -> str:
        return self.mark + "-".join(filter(None, [".".join(map(str, self.numbers)), ".".join(self.pre_release)]))


def semantic_version(text: str) -> SemanticVersion | None:
    """Return the semantic version that a text is, or None if it follows another scheme."""
    match = _VERSION.fullmatch(text)
    if not match:
        return None
    pre_release = tuple(match["pre_release"].split(".")) if match["pre_release"] else ()
    return SemanticVersion(match["mark"], tuple(map(int, match.group("major", "minor", "patch"))), pre_release)
