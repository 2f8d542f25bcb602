"""Reads a file of JSON values, written as JSON or as YAML."""

from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.base.files.read import read_text
from odrgen.text.json_text import parse_json
from odrgen.text.located import Data

YAML_SUFFIXES = (".yaml", ".yml")


def read_data(path: Path, named_at: Location | None = None) -> Data:
    """Read a file as typed YAML if its suffix says so, else as JSON. `named_at` is where the user named the file."""
    text = read_text(path, named_at)
    if path.suffix.lower() in YAML_SUFFIXES:
        from odrgen.text.yaml_text import parse_yaml

        return parse_yaml(text, path, typed=True)
    return parse_json(text, path)
