import pytest

from odrgen.base import unicode

IDEOGRAPH, EMOJI = "\U000323b0", "\U0001fae9"  # New in Unicode 17 and 16.
SPELLINGS = {
    "decomposed": unicode.nfkd,
    "no-break": lambda text: text.replace(" ", "\u00a0"),
    "narrow-no-break": lambda text: text.replace(" ", "\u202f"),
}


def outline(record):
    return [(section.heading, section.anchor, section.role) for section in record.sections]


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(
    ("suffix", "template"),
    [
        (".md", "# T\n\n## {}\n\nx\n"),
        (".md", "# T\n\n## *{}*\n\nx\n"),
        (".md", "# T\n\n**{}.** x\n"),
        (".md", "# T\n\n{}: x\n"),
        (".html", "<h1>T</h1><h2>{}</h2>x"),
        (".adoc", "= T\n\n== {}\n\nx\n"),
        (".rst", "T\n====\n\n{}\n--------------------\n\nx\n"),
    ],
)
def test_a_heading_gives_the_same_section_however_it_was_typed(read, suffix, template, spell):
    (record,), _ = read({f"1-a{suffix}": template.format(spell("Décision prise"))})
    assert outline(record)[1:] == [("Décision prise", "décision-prise", "decision")]


def test_the_text_after_a_run_in_label_stays_as_written(read):
    (record,), _ = read({"1-a.md": "# T\n\nDe\u0301cision\u00a0: e\u0301te\u0301\u00a0!\n"})
    assert record.text_of("decision") == "e\u0301te\u0301\u00a0!"


@pytest.mark.long
def test_a_recent_letter_is_a_letter(read):
    text = f"# T\n\nKey{IDEOGRAPH}: v\n\n## Status\n\nAccepted{IDEOGRAPH}\n\n## Decision {IDEOGRAPH}\n"
    (record,), _ = read({"1-a.md": text})
    assert outline(record)[-1] == (f"Decision {IDEOGRAPH}", f"decision-{IDEOGRAPH}", None)
    assert record.fields[0].name == f"key{IDEOGRAPH}"
    assert record.status is None


@pytest.mark.parametrize("template", ["a*{0}*b", "a *{0}* b", "**a{0}**b", "a~~{0}~~b", "{0}_a_{0}"])
def test_a_recent_emoji_bounds_emphasis_as_an_old_one_does(read, template):
    (recent, old), _ = read({"1-a.md": f"# {template.format(EMOJI)}", "2-a.md": f"# {template.format('😀')}"})
    assert recent.title == old.title.replace("😀", EMOJI)
