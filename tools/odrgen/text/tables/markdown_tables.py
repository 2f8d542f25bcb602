"""Reads the tables of a Markdown page."""

import re
from collections.abc import Sequence
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.text.markup.markdown_inline import pin_punctuation
from odrgen.text.tables.rows import Grid, Line, filled

_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_RULE = re.compile(r"(?=.*\|)(?=.*--)[-|: \t]+")


def read_markdown(text: str, path: Path, problems: Problems) -> list[Grid]:
    """Return a grid for each table of a page."""
    source = text.split("\n")
    tables: list[list[Line]] = []
    cells: list[Sequence[Token]] = []
    number = 0
    for token in pin_punctuation(MarkdownIt("commonmark").enable("table").disable("text_join")).parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(token.children or ())
            _report_broken_table(token, path, problems)
        elif token.type == "tr_close":
            shown = [_plain(cell) for cell in cells] + _written_cells(source[number - 1])[len(cells) :]
            tables[-1].append(Line(number, shown, [_plain(cell, targets=True) for cell in cells]))
    return [Grid(list(filled(lines))) for lines in tables]


def _report_broken_table(token: Token, path: Path, problems: Problems) -> None:
    """Warn of a table whose header and rule differ in width.

    Markdown reads it as a paragraph, so its rows would be lost in silence.
    """
    for index, line in enumerate(token.content.split("\n")[1:]):
        if token.map and _RULE.fullmatch(line):
            message = "this is not read as a table: its header and the rule under it differ in their number of cells"
            place = Location(path, token.map[0] + index + 1)
            problems.warn(TableCode.SKIPPED, message, place, "Give the rule one '---' for each cell of the header.")
            return


def _written_cells(line: str) -> list[str]:
    """Split a row's source into cells. Markdown drops those past the header's width, so they are taken from here."""
    return re.split(r"(?<!\\)\|", line.lstrip("> \t").removeprefix("|"))


def _plain(tokens: Sequence[Token], targets: bool = False) -> str:
    """Return a cell's text without markup. With `targets`, each link gives its target in place of its text."""
    parts, hidden = [], False
    for token in tokens:
        if token.type == "link_open" and targets and not str(token.attrs["href"]).startswith("#"):
            parts.append(str(token.attrs["href"]))
            hidden = True
        elif token.type == "link_close":
            hidden = False
        elif token.type == "html_inline" and _BREAK.fullmatch(token.content):
            parts.append("\n")
        elif not hidden:
            # An escaped dot belongs to a data path, not to Markdown.
            parts.append(token.markup if token.markup == "\\." else token.content)
    return "".join(parts).strip()
