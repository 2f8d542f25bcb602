"""A short cut for the commonest front matter: one `key: words` or `key: [a, b]` a line, and nothing else."""

import re
from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.text.located import Data, Keys

_WORDS = r"[A-Za-z0-9][A-Za-z0-9_./-]*(?: [A-Za-z0-9_./-]+)*"
_LINE = re.compile(rf"([A-Za-z][A-Za-z0-9_-]{{0,99}}): (?:({_WORDS})|\[((?:{_WORDS}(?:, {_WORDS})*)?)\])")


def read_flat(text: str, path: Path, first_line: int) -> Data | None:
    """What the YAML parser would give with every scalar as text, or None where the text is not that simple."""
    lines = text.removesuffix("\n").split("\n")
    value: dict[str, str | list[str]] = {}
    for line in lines:
        if not (found := _LINE.fullmatch(line)) or found[1] in value:
            return None
        value[found[1]] = found[2] or (found[3].split(", ") if found[3] else [])
    numbers = {key: number for number, key in enumerate(value, first_line)}

    def locate(keys: Keys) -> Location:
        if not keys or not isinstance(key := keys[0], str) or key not in value:
            return Location(path, first_line)
        items, index = value[key], keys[1] if len(keys) > 1 else None
        if isinstance(items, list) and isinstance(index, int) and index < len(items):
            return Location(path, numbers[key], len(f"{key}: [") + sum(len(item) + 2 for item in items[:index]) + 1)
        return Location(path, numbers[key])

    return Data(path, value, locate)
