import pytest

HEADER = """\
PEP: 7
Title: Use queues
   between services
Author: Ada Lovelace <ada@example.org>,
        Grace Hopper <grace at example.org>
PEP-Delegate: Alan Turing <alan@example.org>
Discussions-To: https://example.org/t/7
Status: Final
Created: 09-Mar-2024
Post-History: 01-Apr-2024,
              02-May-2024
Replaces: 3, 5
Resolution: https://example.org/t/7/9
"""
INDENTED = "".join(f"    {line}\n" for line in HEADER.splitlines())
SECTIONS = "\nAbstract\n========\n\nText.\n\nMotivation\n==========\n\nLoad.\n"
FORMS = {
    "plain.rst": HEADER + SECTIONS,
    "after blank lines.rst": f"\n\n{HEADER}{SECTIONS}",
    "saved on Windows.rst": "\ufeff" + (HEADER + SECTIONS).replace("\n", "\r\n"),
    "plain.md": HEADER + SECTIONS,
    "fenced.md": f"```\n{HEADER}```\n{SECTIONS}",
    "indented.md": INDENTED + SECTIONS,
    "preformatted.md": f"<pre>\n{INDENTED}</pre>\n{SECTIONS}",
    "after a comment.md": f"<!-- A note. -->\n\n{HEADER}{SECTIONS}",
    "plain.adoc": f"{HEADER}\n== Abstract\n\nText.\n\n== Motivation\n\nLoad.\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_header_block_gives_the_fields_and_the_first_heading_is_a_section(read, form):
    (record,), problems = read({f"pep-0007.{form.partition('.')[2]}": FORMS[form]})
    assert (record.title, record.status, record.date) == ("Use queues between services", "accepted", "2024-03-09")
    assert (record.names_of("author"), record.names_of("decider")) == (
        ("Ada Lovelace", "Grace Hopper"),
        ("Alan Turing",),
    )
    assert [(link.kind, link.target) for link in record.links] == [("supersedes", "3"), ("supersedes", "5")]
    assert [(section.heading, section.role) for section in record.sections if section.heading] == [
        ("Abstract", None),
        ("Motivation", "context"),
    ]
    assert not list(problems)
    status = next(field for field in record.fields if field.name == "status")
    assert record.source.text.split("\n")[status.line - 1].strip() == "Status: Final"


def test_a_heading_that_repeats_the_title_is_no_section_of_the_decision(read):
    (record,), _ = read({"1-a.md": "Title: Poll\nStatus: Draft\n\n# Poll\n\nDate: 2024-03-09\n\n## Decision\n\nWe do."})
    assert (record.title, record.date, record.text_of("decision")) == ("Poll", "2024-03-09", "We do.")


def test_a_header_in_an_example_further_down_is_not_the_records(read):
    (record,), _ = read({"1-a.md": f"# Poll\n\n```\n{HEADER}```\n"})
    assert (record.title, record.status, record.people) == ("Poll", None, ())


def test_a_field_confirms_an_unusual_prefix_in_the_files_name(read):
    (record,), _ = read({"eip-7.md": "---\neip: 7\ntitle: Use queues\nstatus: Final\n---\n"})
    assert (record.id, record.register, record.number) == ("eip-7", "EIP", 7)


def test_a_section_named_author_adds_nobody_to_the_headers(read):
    (record,), _ = read({"pep-0007.rst": f"{HEADER}\nAuthor\n======\n\nA string, with line breaks\n"})
    assert record.names_of("author") == ("Ada Lovelace", "Grace Hopper")


def test_a_sphinx_label_is_a_place_in_the_record_whose_id_it_starts_with(read):
    (record,), _ = read({"pep-0007.rst": f"{HEADER}\nSee :ref:`pep-8-naming` and :ref:`2-phase`.\n"})
    assert [(link.target, link.is_to_file) for link in record.links if link.kind == "reference"] == [("pep-8", False)]
