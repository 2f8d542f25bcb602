"""Diagnostics: coded messages that say where a problem is and how to mend it, and helpers for wording them."""

import difflib
import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

from odrgen.base.codes import Code

Severity = Literal["error", "warning"]

_EXCERPT_LINES, _EXCERPT_WIDTH = 12, 400
_MOST_PLACES_LISTED = 5


def shown(path: Path) -> str:
    """Return a path as a user would type it: relative to the working folder, if it lies inside it."""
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
    """One error or warning, with a stable code, the place that it concerns and a remedy.

    `subject` names what a finding is about, such as a term or a record, in words that edits elsewhere do not change.
    A baseline knows the finding by it, and cannot excuse one that has none. Several subjects are one to a line.
    """

    code: Code
    message: str
    location: Location | None = None
    remedy: str = ""
    severity: Severity = "error"
    subject: str | None = None

    def __str__(self) -> str:
        remedy = f"\n    {self.remedy}" if self.remedy else ""
        return f"{self.location or 'odrgen'}: {self.severity} {self.code}: {self.message}{remedy}"

    def as_json(self) -> dict[str, object]:
        """Return the diagnostic as the object that `--json` prints."""
        location = self.location
        return {
            "code": str(self.code),
            "severity": self.severity,
            "file": shown(location.path) if location else None,
            "line": location.line if location else None,
            "column": location.column if location else None,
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
        """Return a copy of the error in which each diagnostic that had no location has this one."""
        return OdrgenError(
            *(replace(diagnostic, location=diagnostic.location or location) for diagnostic in self.diagnostics)
        )


def failure(code: Code, message: str, location: Location | None = None, remedy: str = "") -> OdrgenError:
    """Return an error that holds one diagnostic, ready to raise."""
    return OdrgenError(Diagnostic(code, message, location, remedy))


class Problems:
    """A collector of diagnostics, so that one run reports all of them. It keeps their order and drops repeats.

    Diagnostics with one cause come out as one: the first, with the number and the lines of the others. They have one
    cause if they are added with the same code and `cause`, or without a `cause` if they differ only in their line.
    A finding with a `subject` always stands alone, because a baseline excuses each by itself.
    """

    def __init__(self) -> None:
        self._by_cause: dict[Hashable, dict[Diagnostic, None]] = {}

    def __iter__(self) -> Iterator[Diagnostic]:
        return (_folded(*diagnostics) for diagnostics in self._by_cause.values())

    def add(self, *diagnostics: Diagnostic, cause: Hashable = None) -> None:
        for diagnostic in diagnostics:
            self._by_cause.setdefault(_cause_of(diagnostic, cause), {})[diagnostic] = None

    def error(
        self, code: Code, message: str, location: Location | None = None, remedy: str = "", *, cause: Hashable = None
    ) -> None:
        self.add(Diagnostic(code, message, location, remedy), cause=cause)

    def warn(
        self, code: Code, message: str, location: Location | None = None, remedy: str = "", *, cause: Hashable = None
    ) -> None:
        self.add(Diagnostic(code, message, location, remedy, "warning"), cause=cause)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Collect the diagnostics of an `OdrgenError` raised in the block, and carry on after it."""
        try:
            yield
        except OdrgenError as error:
            self.add(*error.diagnostics)

    def stop_on_errors(self) -> None:
        """Raise everything collected so far, warnings included, if any of it is an error."""
        if any(diagnostic.severity == "error" for diagnostic in self):
            raise OdrgenError(*self)


def _cause_of(diagnostic: Diagnostic, cause: Hashable) -> Hashable:
    """Return the key under which `Problems` gathers a diagnostic with others."""
    if diagnostic.subject is not None or diagnostic.location is None:
        return diagnostic
    if cause is None:
        cause = diagnostic.location.path, diagnostic.message, diagnostic.remedy
    return diagnostic.code, diagnostic.severity, cause


def _folded(first: Diagnostic, *others: Diagnostic) -> Diagnostic:
    """Return the first diagnostic of a cause, with the count of them all and where the next few are."""
    if not others or first.location is None:
        return first
    lines = dict.fromkeys((other.location.path, other.location.line) for other in others if other.location)
    lines.pop((first.location.path, first.location.line), None)
    places = [
        f"line {line}" if path == first.location.path else f"{shown(path)}:{line}"
        for path, line in islice(lines, _MOST_PLACES_LISTED)
    ]
    also = f"; also at {', '.join(places)}{', ...' if len(lines) > len(places) else ''}" if places else ""
    return replace(first, message=f"{first.message} ({len(others) + 1:,} times{also})")


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the choice that is spelt most like a word, if any has this `likeness`, from 0 to 1."""
    return next(iter(difflib.get_close_matches(word, sorted(choices), n=1, cutoff=likeness)), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return `Did you mean 'x'? ` for the nearest choice, or an empty string, to open a remedy with."""
    choice = nearest(word, choices)
    return "" if choice is None else f"Did you mean {choice!r}? "


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 file` or `2 files`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, length: int) -> str:
    """Return text on one line, cut to a length with an ellipsis."""
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def excerpt(lines: Sequence[str]) -> str:
    """Return the first few lines, cut short and indented, to append to a diagnostic's message."""
    kept = [line if len(line) <= _EXCERPT_WIDTH else f"{line[:_EXCERPT_WIDTH]}..." for line in lines[:_EXCERPT_LINES]]
    more = ["..."] if len(lines) > _EXCERPT_LINES else []
    return "".join(f"\n      {line}" for line in kept + more)
