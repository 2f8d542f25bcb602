"""Coded messages that say where a problem is, what is wrong and how to mend it."""

import difflib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from odrgen.base.codes import Code

Severity = Literal["error", "warning"]


def shown(path: Path) -> str:
    """A path as a user would type it: relative to the working folder where it lies inside it."""
    try:
        return Path(os.path.normpath(path.absolute())).relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path.as_posix()


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file. Lines and columns count from 1."""

    path: Path
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{shown(self.path)}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: Code
    message: str
    location: Location | None = None
    remedy: str = ""
    severity: Severity = "error"

    def __str__(self) -> str:
        remedy = f"\n    {self.remedy}" if self.remedy else ""
        return f"{self.location or 'odrgen'}: {self.severity} {self.code}: {self.message}{remedy}"

    def as_json(self) -> dict[str, object]:
        place = self.location
        return {
            "code": str(self.code),
            "severity": self.severity,
            "file": shown(place.path) if place else None,
            "line": place.line if place else None,
            "column": place.column if place else None,
            "message": self.message,
            "remedy": self.remedy,
        }


class OdrgenError(Exception):
    """Bad input or usage. `diagnostics` holds every problem that was found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def located_at(self, location: Location) -> "OdrgenError":
        """The same error, with a place for each problem that has none."""
        return OdrgenError(*(replace(found, location=found.location or location) for found in self.diagnostics))


def failure(code: Code, message: str, location: Location | None = None, remedy: str = "") -> OdrgenError:
    """An error with one problem, ready to raise."""
    return OdrgenError(Diagnostic(code, message, location, remedy))


class Problems:
    """Gathers diagnostics, so that one run reports all of them."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._found)

    def add(self, *diagnostics: Diagnostic) -> None:
        self._found.update(dict.fromkeys(diagnostics))

    def error(self, code: Code, message: str, location: Location | None = None, remedy: str = "") -> None:
        self.add(Diagnostic(code, message, location, remedy))

    def warn(self, code: Code, message: str, location: Location | None = None, remedy: str = "") -> None:
        self.add(Diagnostic(code, message, location, remedy, "warning"))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Keep the problems of a step that fails, and carry on after it."""
        try:
            yield
        except OdrgenError as error:
            self.add(*error.diagnostics)

    def stop_on_errors(self) -> None:
        if any(found.severity == "error" for found in self):
            raise OdrgenError(*self)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """`Did you mean 'x'? ` for the nearest choice, or nothing: made to open a remedy."""
    nearest = difflib.get_close_matches(word, sorted(choices), n=1)
    return f"Did you mean {nearest[0]!r}? " if nearest else ""


_EXCERPT_LINES, _EXCERPT_WIDTH = 12, 400


def counted(number: int, noun: str) -> str:
    """`1 file`, `2 files`: for summaries."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def excerpt(lines: Sequence[str]) -> str:
    """The first few lines, cut short and indented, to end a finding's message."""
    kept = [line if len(line) <= _EXCERPT_WIDTH else f"{line[:_EXCERPT_WIDTH]}..." for line in lines[:_EXCERPT_LINES]]
    more = ["..."] if len(lines) > _EXCERPT_LINES else []
    return "".join(f"\n      {line}" for line in kept + more)
