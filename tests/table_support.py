"""Reads a glossary or a dictionary from text that a test gives."""

import io

import openpyxl
import pytest

import odrgen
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


def warnings_of(folder):
    """Return the warnings of emitting a project."""
    return list(odrgen.emit(project=folder).warnings)


def workbook(**sheets):
    """Return an xlsx file with these sheets of rows. A cell that is a pair is a value and its number format."""
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            for column, cell in enumerate(row, 1):
                if isinstance(cell, tuple):
                    sheet.cell(sheet.max_row, column).number_format = cell[1]
    book.save(saved := io.BytesIO())
    return saved.getvalue()
