"""Rewrites the sheets of VocExcel, xls2rdf and ROBOT templates as plain glossary tables, and finds their prefixes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.glossary.robot_templates import is_robot, obo_prefixes, plain_robot_grid
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.text.tables.columns import PREFIXED_HEADER, TableLayout, folded
from odrgen.text.tables.own_headers import toml_string
from odrgen.text.tables.rows import HEADER_SEARCH, Grid, Line, find_header

_PREFIX_HEADS = [["prefix", name] for name in ("namespace", "namespaceiri", "namespaceuri", "iri", "uri")]
_VOCEXCEL_SHEET = re.compile("example|conceptscheme|collections|introduction|readme|documentation|^notes$")
_TAGGED = re.compile(r"(?s)(.+?) ?@([a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*)")


class PlainGrids:
    """The grids of one glossary file, without what its template adds around the entries."""

    def __init__(self, grids: Sequence[Grid], path: Path, layout: TableLayout, problems: Problems) -> None:
        self._path, self._layout, self._problems = path, layout, problems
        self.prefixes: dict[str, str] = {}
        """Those that the file declares."""
        self.assumed_prefixes: dict[str, str] = {}
        """Those that its template takes for granted, unless the project declares them."""
        grids = [grid for grid in grids if grid.lines and not self._take_prefix_sheet(grid)]
        if any(map(self._is_vocexcel, grids)):
            self.grids = list(self._vocexcel(grids))
        else:
            # A template has IRIs and no ids, so a project that names a column of ids wants a plain table.
            is_plain = layout.is_mapped("id")
            self.grids = [self._robot(g) if is_robot(g) and not is_plain else self._xls2rdf(g) for g in grids]

    def _take_prefix_sheet(self, grid: Grid) -> bool:
        """Take the prefixes from a grid that is a table of them, and return whether it is."""
        for start, head in enumerate(grid.lines[:2], 1):
            if list(map(folded, head.cells[:2])) in _PREFIX_HEADS and self._layout.score(head.cells) < 2:
                for line in grid.lines[start:]:
                    self._take_prefix(line.cells, line.number)
                return True
        return False

    def _take_prefix(self, cells: Sequence[str], number: int) -> None:
        if len(cells) > 1 and is_valid_iri(namespace := cells[1].removeprefix("<").removesuffix(">")):
            self.prefixes[cells[0].removesuffix(":")] = namespace
        else:
            self._skip("this prefix has no namespace", number, "Write an absolute IRI in the cell after it.")

    def _robot(self, grid: Grid) -> Grid:
        self.assumed_prefixes |= obo_prefixes(grid)
        return plain_robot_grid(grid)

    def _xls2rdf(self, grid: Grid) -> Grid:
        """Return a grid without the rows above its header, if they are those of xls2rdf: a scheme's IRI comes first."""
        # A row of titles for people, or one about the scheme, may look more like a header than the properties do.
        top = list(enumerate(grid.lines[:HEADER_SEARCH]))
        last_prefix = max((at for at, line in top if _declares_prefix(line)), default=0)
        heads = (at for at, line in top[last_prefix:] if _heads_properties(line))
        start = next(heads, None) or find_header(grid.lines, self._layout)[1]
        preamble = grid.lines[:start]
        declarations = list(filter(_declares_prefix, preamble))
        if not declarations and not (preamble and len(preamble[0].cells) > 1 and is_valid_iri(preamble[0].cells[1])):
            return grid
        for line in declarations:
            self._take_prefix(line.cells[1:], line.number)
        if about := [line for line in preamble if line not in declarations and len(line.cells) > 1]:
            remedy = "The glossary is a scheme of the project's own. To say more of yours, name it under `ontologies`."
            self._skip(
                "not read: what the rows above the header say of the scheme, as in xls2rdf", about[0].number, remedy
            )
        return replace(grid, lines=grid.lines[start:])

    def _is_vocexcel(self, grid: Grid) -> bool:
        """Return whether a grid is VocExcel's table of concepts."""
        start = self._concepts_start(grid)
        return start is not None and folded(grid.lines[start].cells[1]) == "preferredlabel"

    def _concepts_start(self, grid: Grid) -> int | None:
        score, start = find_header(grid.lines, self._layout)
        cells = grid.lines[start].cells
        return start if score > 1 and folded(cells[0]) in ("conceptiri", "concepturi") else None

    def _vocexcel(self, grids: Sequence[Grid]) -> Iterator[Grid]:
        """Yield the tables of concepts, and warn once of the template's other sheets."""
        unread: list[Grid] = []
        for grid in grids:
            start = self._concepts_start(grid)
            is_template = len(grids) > 1 and _VOCEXCEL_SHEET.search(folded(grid.sheet or ""))
            if is_template or (start is None and find_header(grid.lines, self._layout)[0] < 2):
                unread.append(grid)
                continue
            if start is None:
                yield grid
                continue
            head, *lines = grid.lines[start:]
            if start > 1:
                self._skip_vocexcel("what the rows above the header say of the scheme", grid.lines[0])
            end = next((at for at, line in enumerate(lines) if _heads_collections(line)), len(lines))
            if lines[end + 1 :]:
                self._skip_vocexcel("the collections", lines[end])
            # Later versions explain each column in the row under the header, where an IRI would have no spaces.
            has_help = bool(lines) and len(lines[0].cells[0].split()) > 3
            yield replace(grid, lines=self._by_language(head, lines[has_help:end]))
        if unread:
            names = [toml_string(grid.sheet) for grid in unread if grid.sheet]
            message = (
                f"only the concepts of this VocExcel template are read, and not {', '.join(names) or 'this table'}"
            )
            remedy = f"To pass over them, write ignore = [{', '.join(names)}] under {self._layout.own.section}."
            self._skip(message, unread[0].lines[0].number, remedy if names else "Move it to a file of its own.")

    def _by_language(self, head: Line, lines: Sequence[Line]) -> list[Line]:
        """Return a table with each line of a cell that ends in a tag, such as `Four@fr`, in a column of its own."""
        columns = self._layout.assign(head.cells)
        texts = [index for index, column in columns.items() if column in self._layout.translated]
        added: dict[str, int] = {}
        rewritten = []
        for line in lines:
            cells = dict(enumerate(line.cells))
            for index in (index for index in texts if "@" in cells.get(index, "")):
                pieces, cells[index] = cells[index].split("\n"), ""
                for piece in pieces:
                    tagged, at = _TAGGED.fullmatch(piece.strip()), index
                    if tagged and len(line.cells) <= len(head.cells):
                        at = added.setdefault(f"{columns[index]}@{tagged[2]}", len(head.cells) + len(added))
                    cells[at] = f"{cells.get(at, '')}\n{tagged[1] if tagged else piece}".strip()
            rewritten.append(replace(line, cells=[cells.get(index, "") for index in range(max(cells) + 1)]))
        return [replace(head, cells=[*head.cells, *added]), *rewritten]

    def _skip_vocexcel(self, part: str, line: Line) -> None:
        remedy = "A glossary holds concepts alone. Convert the rest with VocExcel, and name it under `ontologies`."
        self._skip(f"not read: {part}, as in VocExcel", line.number, remedy)

    def _skip(self, message: str, number: int, remedy: str) -> None:
        self._problems.warn(TableCode.SKIPPED, message, Location(self._path, number), remedy)


def _declares_prefix(line: Line) -> bool:
    return line.cells[0].lower() in ("prefix", "@prefix")


def _heads_properties(line: Line) -> bool:
    """Return whether a line is the header of an xls2rdf sheet: a column of IRIs, and then a prefixed name."""
    first, second, *_ = *line.cells, ""
    return folded(first) in ("uri", "iri") and "//" not in second and PREFIXED_HEADER.fullmatch(second) is not None


def _heads_collections(line: Line) -> bool:
    return line.cells[0].lower().startswith(("collection uri", "collection iri"))
