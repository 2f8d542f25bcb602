"""Diagnostics as the workflow commands that make GitHub Actions annotate a pull request."""

import os
from contextlib import suppress
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, shown

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(diagnostic: Diagnostic) -> str:
    """Return the workflow command for a diagnostic. Its message repeats the location, for the job's log."""
    location = diagnostic.location
    position = (
        {"file": _in_repository(location.path), "line": location.line, "col": location.column} if location else {}
    )
    properties = (
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in {**position, "title": diagnostic.code}.items()
    )
    return f"::{diagnostic.severity} {','.join(properties)}::{str(diagnostic).translate(_IN_MESSAGE)}"


def _in_repository(path: Path) -> str:
    """Return the path from the root of the checkout, as GitHub reads it whatever the step's working folder."""
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        with suppress(ValueError):
            return path.resolve().relative_to(Path(workspace).resolve()).as_posix()
    return shown(path)
