from decimal import Decimal

import pytest

from odrgen.text.tables.cell_values import parse_number, split_cell


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,5", "0.5"),
        ("0,125", "0.125"),
        ("\u22121,25", "-1.25"),
        ("1.234", "1.234"),
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("1,234,567", "1234567"),
        ("12\u202f000", "12000"),
        ("1E+03", "1000"),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == Decimal(number)


@pytest.mark.parametrize(
    ("text", "is_whole", "fault"),
    [
        ("1,234", False, "may be 1234 or 1.234"),
        ("1.500", True, "may be 1500 or 1.5"),
        *((text, False, "is not a number") for text in ("1,2,3", "1_000", "NaN", "1e9999", "5 kg", "")),
    ],
)
def test_no_number_is_guessed(text, is_whole, fault):
    with pytest.raises(ValueError, match=fault):
        parse_number(text, is_whole=is_whole)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,5 l, 1,5 l", ["0,5 l", "1,5 l"]),
        ("0,5, 1,5", ["0,5", "1,5"]),
        ("0,5 l,1,5 l", ["0,5 l", "1,5 l"]),
        ("2,5kg, €1,50, (0,5 l), 1.234,5", ["2,5kg", "€1,50", "(0,5 l)", "1.234,5"]),
        ("1,1,1-trichloroethane", ["1,1,1-trichloroethane"]),
        ("1,2,3", ["1", "2", "3"]),
        ("1-5,6-10", ["1-5", "6-10"]),
        ("AF,4,5", ["AF", "4", "5"]),
    ],
)
def test_a_decimal_comma_is_no_separator(text, values):
    assert split_cell(text, keep_numbers=True) == values
