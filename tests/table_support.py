"""Reads a glossary or a dictionary from text that a test gives."""

import pytest

from odrgen.base.diagnostics import Problems


def read_table(reader, path, content):
    """Write the content to the path, read it, and return the entries and each diagnostic as (code, line)."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    problems = Problems()
    entries = reader(path, None, problems)
    return entries, [(str(diagnostic.code), diagnostic.location.line) for diagnostic in problems]


def reading(reader, usual_name):
    """Return a fixture `read`: a function that reads some content as a file, by default one named `usual_name`."""

    @pytest.fixture(name="read")
    def read(tmp_path):
        return lambda content, name=usual_name: read_table(reader, tmp_path / name, content)

    return read
