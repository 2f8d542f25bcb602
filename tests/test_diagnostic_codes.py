"""Diagnostic codes are unique, and the manual lists them all. Run this file as a script to rewrite that page."""

from odrgen.base.codes import catalogue
from support import REPOSITORY

PAGE = REPOSITORY / "docs/diagnostics.md"
OPENING = """\
# Diagnostic codes

Problems go to standard error, all at once, as `path:line:column: error CODE: what is wrong`, with the remedy on the
next line. A code never changes its meaning. The exit status is 0 when all is well, 1 when a check found something,
2 for bad input or usage, and 70 for a fault in odrgen itself. A command that stops on bad input prints no JSON and
changes no file; those that take many files carry on past a bad one.

One cause gives one diagnostic. It stands at the first place, and its message ends with the count and the next five
places, as in `(185 times; also at line 9, line 12, ...)`.

A change to several files is made whole or not at all, even when [a run is cut short](interrupted-runs.md).
"""


def page():
    tables = (
        f"\n## {area.__doc__}\n\n| Code | Meaning |\n| --- | --- |\n"
        + "".join(f"| `{code}` | {code.meaning} |\n" for code in area)
        for area in catalogue()
    )
    return OPENING + "".join(tables)


def test_no_two_codes_share_a_name():
    slugs = [str(code) for area in catalogue() for code in area]
    assert len(slugs) == len(set(slugs)) > 0


def test_the_manual_lists_every_code():
    assert PAGE.read_text("utf-8") == page(), "run `uv run python tests/test_diagnostic_codes.py`"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
