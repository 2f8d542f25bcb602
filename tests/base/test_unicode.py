import random
import re
import sys
import unicodedata

import pytest

from odrgen.base import unicode

IDEOGRAPH, KAWI_DIGIT = "\U00031350", "\U00011f50"  # Both are new in Unicode 15.
on_unicode_14 = pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="needs the tables of Python 3.11")


def assigned_characters():
    return [c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(c) not in ("Cn", "Co", "Cs")]


@pytest.mark.long
@on_unicode_14
@pytest.mark.parametrize(
    ("ours", "standard"),
    [
        (unicode.lower, str.lower),
        (unicode.upper, str.upper),
        (unicode.casefold, str.casefold),
        (unicode.is_alpha, str.isalpha),
        (unicode.is_alnum, str.isalnum),
        (unicode.is_digit, str.isdigit),
        (unicode.nfc, lambda text: unicodedata.normalize("NFC", text)),
        (unicode.nfkc, lambda text: unicodedata.normalize("NFKC", text)),
        (unicode.nfkd, lambda text: unicodedata.normalize("NFKD", text)),
    ],
)
def test_every_character_of_unicode_14_is_treated_as_python_3_11_treats_it(ours, standard):
    assert [c for c in ["", *assigned_characters()] if ours(c) != standard(c)] == []


@pytest.mark.long
@on_unicode_14
@pytest.mark.parametrize("pattern", ["aΣ{}", "aΣ{}b", "{}Σ", "a{}Σ"])
def test_a_sigma_is_final_beside_the_same_characters_as_in_python_3_11(pattern):
    assert [text for text in map(pattern.format, assigned_characters()) if unicode.lower(text) != text.lower()] == []


def test_case_is_mapped_beyond_ascii():
    assert unicode.lower("ÉTÉ ΟΔΟΣ") == "été οδος"
    assert unicode.upper("straße") == "STRASSE"
    assert unicode.casefold("Straße") == "strasse"


def test_case_pairs_added_after_unicode_14_are_left_alone():
    text = "\u019b\ua7dc\u0264\ua7cb\U00010d50\U00010d70"
    assert unicode.lower(text) == unicode.upper(text) == unicode.casefold(text) == text


def test_characters_added_after_unicode_14_are_known():
    assert unicode.is_alpha(IDEOGRAPH)
    assert unicode.is_digit(KAWI_DIGIT)
    assert unicode.is_alnum(IDEOGRAPH + KAWI_DIGIT)
    assert not unicode.is_alpha(KAWI_DIGIT)
    assert unicode.nfc("\U000105d2\u0307") == "\U000105c9"
    assert unicode.nfkd("\U0001e030") == "\u0430"


def test_decimal_reads_the_digits_of_any_script():
    assert [unicode.decimal(text) for text in ("12", f"\u0663{KAWI_DIGIT}", "", "1a", "\u00b2")] == [
        12,
        30,
        *[None] * 3,
    ]


@pytest.mark.parametrize(
    "pattern", [r"\w+", r"\W", r"\d+", r"\D+", r"[^\W\d_]+", r"\b\w", r"(?<![\w.])[]\d]", r"\\w|[^\w\]]++", r"(?i)A\b"]
)
def test_a_pattern_treats_new_characters_as_it_treats_old_ones_of_their_category(pattern):
    # A letter, a digit, another number and an emoji: from Unicode 16 or later, and from Unicode 6 or earlier.
    new, old = "\U000105c0\U00010d40\U00016ff4\U0001fae9", "\u4e00\u0663\u3021\U0001f600"
    chance, pinned = random.Random(0), unicode.PinnedPattern(pattern)
    for _ in range(200):
        text = "".join(chance.choices(f"{new}aw1_ .]\\é", k=8))
        expected = re.finditer(pattern, text.translate(str.maketrans(new, old)))
        assert [match.span() for match in pinned.finditer(text)] == [match.span() for match in expected], text
