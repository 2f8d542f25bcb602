"""The collector of diagnostics gives one for each cause."""

from pathlib import Path

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems

CODE = SchemaCode.UNCHECKED


def at(line, name="a.csv"):
    return Location(Path(name), line)


def said(problems):
    return [(problem.location.line, problem.message) for problem in problems]


def test_copies_in_one_file_are_counted_at_the_first():
    problems = Problems()
    for line in [*range(2, 1202), 2]:
        problems.warn(CODE, "odd", at(line))
    problems.warn(CODE, "odd", at(1, "b.csv"))
    assert said(problems) == [(2, "odd (1,200 times; also at line 3, line 4, line 5, line 6, line 7, ...)"), (1, "odd")]


def test_a_stated_cause_joins_different_messages_and_files():
    problems = Problems()
    problems.warn(CODE, "x is odd", at(2), cause="odd")
    problems.warn(CODE, "y is even", at(3), cause="even")
    problems.warn(CODE, "z is odd", at(4, "b.csv"), cause="odd")
    assert said(problems) == [(2, "x is odd (2 times; also at b.csv:4)"), (3, "y is even")]


def test_an_error_never_hides_behind_a_warning():
    problems = Problems()
    problems.warn(CODE, "odd", at(2), cause="odd")
    problems.error(CODE, "odd", at(3), cause="odd")
    assert [problem.severity for problem in problems] == ["warning", "error"]


def test_findings_that_a_baseline_can_excuse_stay_apart():
    problems = Problems()
    problems.add(*(Diagnostic(CODE, "odd", at(line), subject="Loan") for line in (2, 3)), cause="odd")
    assert said(problems) == [(2, "odd"), (3, "odd")]
