import pytest

from odrgen.records.reading.dates import find_date, settle
from odrgen.records.reading.status import status_of


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("**ACCEPTED** (with changes)", "accepted"),
        ("✅ Approved", "accepted"),
        (":white_check_mark: _Acceptée_", "accepted"),
        ("2021-03-04 - Accepted", "accepted"),
        ("~~Accepted~~ Superceded by [7](0007-x.md)", "superseded"),
        ("Rejected in favour of the accepted one", "rejected"),
        ("Abgelöst durch 3", "superseded"),
        ("承認済み", "accepted"),
        ("승인됨", "accepted"),
        ("承認待ち", None),
        ("Not accepted", None),
        ("Partly superseded", None),
        ("On hold", None),
        ("{proposed | rejected | accepted | deprecated}", None),
        ("", None),
    ],
)
def test_a_status_is_its_leading_word(text, status):
    assert status_of(text) == status


@pytest.mark.parametrize(
    "text",
    [
        *("2023-05-23T10:00:00Z", "2023/5/23", "20230523", "2023年5月23日", "23.05.2023", "5/23/23", "2023 May 23"),
        *("Tuesday, May 23rd, 2023", "23rd of May 2023", "_23 mai 2023_", "23. Mai 2023", "23 de mayo de 2023"),
        *("23-May-23", "since 23 May 2023 (revised 2024-01-01)", "2023\u201105\u201123"),
    ],
)
def test_the_usual_spellings(text):
    assert find_date(text).iso == "2023-05-23"


@pytest.mark.parametrize("text", ["May 2023", "v1.2.3", "YYYY-MM-DD", "12 apples 2023"])
def test_what_is_no_date(text):
    assert find_date(text) is None


def test_an_impossible_day_is_found_but_not_converted():
    assert (find_date("2026-02-30").text, find_date("2026-02-30").iso) == ("2026-02-30", None)


@pytest.mark.parametrize(
    ("others", "iso"),
    [(["25/12/2024"], "2024-02-01"), (["12/25/2024"], "2024-01-02"), (["25/12/2024", "12/25/2024"], None), ([], None)],
)
def test_the_folder_settles_an_ambiguous_date_or_nothing_does(others, iso):
    assert find_date("01/02/2024").in_order(settle(map(find_date, [*others, "03/03/2024", "2024-05-20"]))) == iso
