"""Reads the tables of a Markdown page."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.text.markup.markdown_inline import pin_punctuation
from odrgen.text.tables.rows import Grid, Line, filled

_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_RULE = re.compile(r"(?=.*\|)(?=.*--)[-|: \t]+")
_ROW = re.compile(r"[ \t]*(?:\|[^|]*\|.*\||<table\b)", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_NO_TABLE = {
    "inline": ("no header and rule stand right above it", "Remove any blank line or text between the rows."),
    "html_block": ("Markdown takes it for HTML", "Write it with | between cells, after a blank line."),
    "code_block": ("Markdown takes it for code", "Remove its indentation."),
}


def read_markdown(text: str, path: Path, problems: Problems) -> list[Grid]:
    """Return a grid for each table of a page."""
    source = text.split("\n")
    tables: list[list[Line]] = []
    cells: list[Token] = []
    number = 0
    for token in pin_punctuation(MarkdownIt("commonmark").enable("table").disable("text_join")).parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            shown = [_plain(cell) for cell in cells]
            written = [text if "`" in cell.content else cell.content for cell, text in zip(cells, shown, strict=True)]
            shown += _written_cells(source[number - 1])[len(cells) :]
            tables[-1].append(Line(number, shown, [_plain(cell, targets=True) for cell in cells], written))
        if token.type in ("inline", "html_block", "code_block"):
            _report_broken_table(token, path, problems)
    return [Grid(list(filled(lines))) for lines in tables]


def _report_broken_table(token: Token, path: Path, problems: Problems) -> None:
    """Warn of rows that Markdown reads as a paragraph, as HTML or as code, and that would be lost in silence."""
    lines = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), token.content).split("\n")
    rule = next((index for index, line in enumerate(lines[1:]) if _RULE.fullmatch(line)), None)
    first = next((index for index, line in enumerate(lines) if _ROW.match(line)), rule)
    if first is None or not token.map:
        return
    if rule is not None and token.type == "inline":
        first, reason = rule, "its header and the rule under it differ in their number of cells"
        remedy = "Give the rule one '---' for each cell of the header."
    else:
        reason, remedy = _NO_TABLE[token.type]
    message = f"this is not read as a table: {reason}"
    problems.warn(TableCode.SKIPPED, message, Location(path, token.map[0] + first + 1), remedy)


def _written_cells(line: str) -> list[str]:
    """Split a row's source into cells. Markdown drops those past the header's width, so they are taken from here."""
    return re.split(r"(?<!\\)\|", line.lstrip("> \t").removeprefix("|"))


def _plain(cell: Token, targets: bool = False) -> str:
    """Return a cell's text without markup. With `targets`, each link gives its target in place of its text."""
    parts, hidden = [], False
    for token in cell.children or ():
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
