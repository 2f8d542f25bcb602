"""Diagnostics as the workflow commands that make GitHub Actions annotate a pull request."""

import os
from contextlib import suppress
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, shown

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(found: Diagnostic) -> str:
    """The message repeats the place, since the job's log shows nothing else."""
    place = found.location
    where = {"file": _in_repository(place.path), "line": place.line, "col": place.column} if place else {}
    properties = (
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in {**where, "title": found.code}.items()
    )
    return f"::{found.severity} {','.join(properties)}::{str(found).translate(_IN_MESSAGE)}"


def _in_repository(path: Path) -> str:
    """GitHub reads paths from the root of the checkout, whatever the step's working folder."""
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        with suppress(ValueError):
            return path.resolve().relative_to(Path(workspace).resolve()).as_posix()
    return shown(path)
