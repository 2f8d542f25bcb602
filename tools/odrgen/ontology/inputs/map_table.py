"""Reads the term map, a table that gives each path its property, class and scheme."""

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean, failure
from odrgen.base.files.read import read_bytes
from odrgen.base.unicode import lower, nfc
from odrgen.ontology.model.data_paths import PathStep, parse_path
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.term_map import COLUMNS, MapRow
from odrgen.project.project_file import InputFile
from odrgen.text.tables.columns import TableLayout
from odrgen.text.tables.rows import Row
from odrgen.text.tables.table_files import read_entries, table_rows

LAYOUT = TableLayout(
    noun="term map",
    columns={
        "path": "path paths jsonpath datapath fieldpath",
        "property": "property properties propertyname",
        "class": "class classes classname",
        "scheme": "scheme schemes schemename conceptscheme",
    },
    keys=("path",),
    shorthand="property",
)


def map_layout(file: InputFile | None) -> TableLayout:
    """Return the layout of a project's term map."""
    return LAYOUT.with_own(file.headers) if file and file.headers else LAYOUT


def read_term_map(file: InputFile, problems: Problems) -> tuple[MapRow, ...]:
    """Return the sound rows in the file's order. Errors are added to `problems`, not raised."""
    other_headers: dict[str, Location] = {}
    used: set[str] = set()

    def map_rows(row: Row) -> list[MapRow]:
        used.update(row.cells)
        for header, _ in row.extra:
            other_headers.setdefault(header, row.location)
        names = {column: nfc(name) for column in COLUMNS if (name := row.stated(column))}
        kept = frozenset(column for column in COLUMNS if row.text(column) and column not in names)
        return [MapRow(row.text("path"), _steps(row), frozen(names), row.location, kept)]

    rows: list[MapRow] = []
    with problems.gathering():
        layout = map_layout(file)
        content = read_bytes(file.path, file.named_at)
        findings = Problems()
        with findings.gathering():
            rows = read_entries(
                table_rows(content, file.path, layout, findings, file.named_at), layout, map_rows, findings
            )
        # Other columns are the team's own notes, but a misspelt one would quietly change every name in it.
        hints = {header: did_you_mean(lower(header), set(COLUMNS) - used) for header in other_headers}
        misspelt = [header for header, hint in hints.items() if hint and not layout.ignores(header)]
        problems.add(*(finding for finding in findings if not (misspelt and finding.code is TableCode.UNKNOWN_COLUMN)))
        for header in misspelt:
            remedy = f"{hints[header]}Correct the header, or list it in ignore under {layout.own.section}."
            problems.error(TableCode.HEADER, f"the term map has no column {header!r}", other_headers[header], remedy)
    return tuple(rows)


def _steps(row: Row) -> tuple[PathStep, ...]:
    try:
        return parse_path(row.text("path").removeprefix("#") or row.text("path"))
    except ValueError as error:
        remedy = "Write keys with dots between them and [] after an array, as in a.b[].c."
        raise failure(TermCode.PATH_INVALID, f"{row.text('path')!r}: {error}", row.location, remedy) from None
