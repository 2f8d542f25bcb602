"""Reports the columns of a table that were not understood, and the project's headers that it lacks."""

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, counted, did_you_mean, shortened, shown
from odrgen.text.tables.columns import PREFIXED_HEADER, TableLayout, position_of, setting_name
from odrgen.text.tables.own_headers import toml_string
from odrgen.text.tables.rows import Row, TableHead

_LONGEST_HEADER = 80


class HeaderFindings:
    """Watches the rows of one file go by, and then reports on its headers."""

    def __init__(self, layout: TableLayout) -> None:
        self._layout = layout
        self._heads: dict[tuple[str, ...], TableHead] = {}
        self._others: dict[str, TableHead] = {}

    def see(self, row: Row) -> None:
        self._heads.setdefault(row.head.headers, row.head)
        for header, _ in row.extra:
            self._others.setdefault(header, row.head)

    def report(self, problems: Problems) -> None:
        self._report_absent(problems)
        layout = self._layout
        unknown = {
            header: head
            for header, head in self._others.items()
            if header not in head.remarks
            and not layout.ignores(header)
            and not (layout.reads_properties and PREFIXED_HEADER.fullmatch(header))
        }
        if unknown:
            self._report_unknown(unknown, problems)

    def _report_absent(self, problems: Problems) -> None:
        headers = [header for headers in self._heads for header in headers]
        for entry in self._layout.own.mapped if self._heads else ():
            if position_of(entry.header, headers) is None:
                file = shown(next(iter(self._heads.values())).location.path)
                remedy = f"{did_you_mean(entry.header, headers)}Write the header as the table has it."
                problems.error(TableCode.HEADER, f"{file} has no column {entry.header!r}", entry.location, remedy)

    def _report_unknown(self, unknown: dict[str, TableHead], problems: Problems) -> None:
        layout = self._layout
        meant = {header: layout.nearest_column(header, head.columns.values()) for header, head in unknown.items()}
        names = ", ".join(
            repr(shortened(header, _LONGEST_HEADER)) + (f" (nearest: {setting_name(column)})" if column else "")
            for header, column in meant.items()
        )
        verb = "is" if len(unknown) == 1 else "are"
        message = f"{counted(len(unknown), 'column')} {verb} not understood, and {verb} neither used nor enforced"
        ignore = f"ignore = [{', '.join(map(toml_string, unknown))}]"
        header, column = next((pair for pair in meant.items() if pair[1]), ("", None))
        mapping = f"as in {setting_name(column)} = {toml_string(header)}" if column else "if it is one of odrgen's"
        remedy = (
            f"Under {layout.own.section} in the project file, map a header to its column, {mapping}, or write {ignore}."
        )
        first: Location = next(iter(unknown.values())).location
        problems.warn(TableCode.UNKNOWN_COLUMN, f"{message}: {names}", first, remedy)
