"""What a project file says of one table's headers, under `[columns."FILE"]`."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from odrgen.base.diagnostics import Location


class OwnHeader(NamedTuple):
    """A team's header for one of odrgen's columns."""

    column: str
    header: str
    location: Location


@dataclass(frozen=True, slots=True)
class OwnHeaders:
    """The headers that a project maps or ignores in one file."""

    file: str
    """The file's path, as the project file writes it."""
    mapped: tuple[OwnHeader, ...] = ()
    ignored: tuple[str, ...] = ()
    """The headers of columns that are only kept as text, and the names of sheets that are not read."""

    @property
    def section(self) -> str:
        """The heading of these settings in the project file."""
        return f"[columns.{toml_string(self.file)}]"


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
