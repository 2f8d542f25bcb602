"""Reading a glossary or dictionary from text."""

import pytest

from odrgen.base.diagnostics import Problems


def read_table(reader, path, content):
    """The entries, and each diagnostic as (code, line)."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    problems = Problems()
    entries = reader(path, None, problems)
    return entries, [(str(found.code), found.location.line) for found in problems]


def reading(reader, usual_name):
    """A fixture that reads some content as a file."""

    @pytest.fixture(name="read")
    def read(tmp_path):
        return lambda content, name=usual_name: read_table(reader, tmp_path / name, content)

    return read
