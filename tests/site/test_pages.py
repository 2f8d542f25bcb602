import os
import re
import subprocess
import sys

import pytest

from projects import NAMESPACE, TEXT, array, obj, project, record
from site_logs import records_alone
from support import ONTOLOGY, REPOSITORY, snapshot, write_tree

HOMES = "https://example.org/homes/"
MARKUP = '<script>alert("x")</script><img src=x onerror=y>'
YES_NO = {"type": "string", "enum": ["Yes", "No"]}


@pytest.mark.long
def test_the_worked_project_has_no_broken_link(worked):
    assert worked.faults() == []


@pytest.mark.long
def test_a_term_and_its_record_lead_to_each_other(worked):
    term, decision = worked.address(f"{HOMES}Person"), worked.address(f"{HOMES}record/ODR-0002")
    assert {f"../{decision}#s-decision", f"../{decision}#s-people-and-organisations"} <= set(worked.page(term).links)
    assert f"../{term}" in worked.page(decision).links
    assert "Identity criterion Stays the same person through a change of name." in worked.page(term).text
    assert "homes:Person a owl:Class ;" in worked.page(term).text


@pytest.mark.long
def test_a_form_asks_in_order_and_its_demands_are_on_the_class(worked):
    form = worked.of("listing").text
    assert form.index("Asking price") < form.index("What kind of home") < form.index("How many bedrooms")
    assert "at most 30" in form
    assert "at most 30" in worked.of(f"{HOMES}Home").text


@pytest.mark.long
def test_constraints_are_told_in_plain_words(tmp_path, build):
    said = {"type": "string", "minLength": 1}
    branches = [obj(yesNo={"enum": ["No"]}), obj(["details"], yesNo={"enum": ["Yes"]}, details=said)]
    schema = obj(
        ["answer"],
        answer={**obj(["yesNo"], yesNo=YES_NO), "oneOf": branches},
        size={"type": ["integer", "null"], "minimum": 0, "exclusiveMaximum": 9},
        days=array({"$ref": "#/$defs/Day"}, minItems=1, maxItems=3, uniqueItems=True),
        code={"anyOf": [{"type": "string", "pattern": "^a"}, {"type": "boolean"}]},
        note=TEXT,
    )
    schema |= {"$defs": {"Day": {"type": "string", "format": "date"}}, "dependentRequired": {"days": ["code"]}}
    schema |= {"if": obj(size={"const": 0}), "then": {"required": ["note"]}, "else": obj(note={"maxLength": 2})}
    site = build(project(tmp_path, schema=schema))
    expected = {
        "answer.yesNo": "required; one of Yes, No",
        "answer.details": "when answer.yesNo is Yes: required; text of at least 1 character",
        "size": "a whole number or null; at least 0; less than 9",
        "days": "a list of 1 to 3 items; no item twice; each item is a date",
        "code": "either text, matches ^a, or true or false when days is given: required",
        "note": "text when size is not given or size is 0: required "
        "when size is given and size is not 0: at most 2 characters",
    }
    told = {
        name: site.of(NAMESPACE + name).text.partition("Constraints ")[2].partition(" Sources")[0] for name in expected
    }
    assert told == expected


@pytest.mark.long
def test_addresses_are_short_distinct_and_outlast_other_edits(tmp_path, build):
    keys = dict.fromkeys(["Name", "name", "con", "名前", "long" * 80], TEXT)
    before = build(project(tmp_path, schema=obj(**keys)))
    after = build(project(tmp_path, schema=obj(added=TEXT, **keys)))
    assert after.faults() == []
    assert all(before.address(NAMESPACE + key) == after.address(NAMESPACE + key) for key in keys)
    assert before.files[before.address(f"{NAMESPACE}name")] == after.files[after.address(f"{NAMESPACE}name")]


@pytest.mark.long
def test_users_text_stays_text(tmp_path, build):
    body = f"{MARKUP}\n\nSee {MARKUP} [a](javascript:alert(1)) <a href=' JavaScript:b'>b</a> [c](//example.org/c)\n\n"
    body += "[d](data:text/html,d) ![chart](https://example.org/chart.png) [mail](mailto:a@example.org)\n"
    schema = {**obj(**{MARKUP: {"enum": [MARKUP], "title": MARKUP}}), "title": MARKUP, "description": MARKUP}
    site = build(project(tmp_path, schema=schema, records=[record(title=f"`{MARKUP}`") + body]))
    assert site.faults() == []
    for page in (site.page(name) for name in site.files if name.endswith(".html")):
        assert page.tags.count("script") == 1
        assert "img" not in page.tags
        assert not [name for name in page.attributes if name.startswith("on") or name == "style"]
    live = [link for link in site.of(f"{NAMESPACE}record/ODR-0001").links if not link.startswith(("../", "#"))]
    assert live == ["https://example.org/chart.png", "mailto:a@example.org"]
    assert MARKUP in site.page("browse/classes.html").text


@pytest.mark.long
def test_records_in_every_markup_are_rendered_and_linked(tmp_path, build):
    files = {
        "ADR-1-a.md": "# A\n\nStatus: accepted\n\n## Decision\n\nUse *one*. See [next](ADR-2-b.rst#decision).\n",
        "ADR-2-b.rst": "B\n=\n\nDecision\n--------\n\nUse *two*. See `next <ADR-3-c.adoc>`_.\n",
        "ADR-3-c.adoc": "= C\n\n== Decision\n\nUse _three_. See link:ADR-4-d.html[next].\n",
        "ADR-4-d.html": "<h1>D</h1><h2>Decision</h2><p>Use <em>four</em>. See <a href='ADR-1-a.md'>next</a>.</p>",
    }
    site = build(records_alone(tmp_path, files))
    names = [site.address(f"{NAMESPACE}record/ADR-{number}") for number in (1, 2, 3, 4, 1)]
    for name, following, word in zip(names, names[1:], ("one", "two", "three", "four"), strict=False):
        assert f'<em>{word}</em>. See <a href="../{following}' in site.files[name].decode()
    assert site.faults() == []
    assert "Classes" not in site.page("index.html").text


def test_a_record_in_a_log_shows_only_its_own_part(tmp_path, build):
    entries = "".join(f"## ADR-{n}: Use {w}\n\nStatus: accepted\n\nWe pick {w}.\n\n" for n, w in enumerate("xyz", 1))
    text = (
        build(records_alone(tmp_path, {"decisions.md": f"# Decisions\n\n{entries}"}))
        .of(f"{NAMESPACE}record/ADR-2")
        .text
    )
    assert [f"We pick {word}." in text for word in "xyz"] == [False, True, False]


@pytest.mark.long
def test_proposed_terms_appear_only_in_a_preview(tmp_path, build):
    folder = project(tmp_path, records=[record('[class.Idea]\ndefinition = "A thought."', status="proposed")])
    assert "Not in force Idea" in build(folder).of(f"{NAMESPACE}record/ODR-0001").text
    assert "This is a preview" in build(folder, "--include-proposed").of(f"{NAMESPACE}Idea").text


@pytest.mark.long
def test_the_graph_of_hundreds_of_records_is_cut_into_panels_that_keep_every_link(tmp_path, build):
    records = [record(), *(record(depends_on=f"[ODR-{n:04}]", implements="[ODR-0001]") for n in range(1, 300))]
    site = build(project(tmp_path, records=records))
    html = site.files["browse/decision-graph.html"].decode()
    html = re.sub(r'<svg class="narrow".*?</svg>', "", html, flags=re.DOTALL)
    assert max(panel.count("<circle") for panel in html.split("<figure")) <= 30
    assert (html.count("<circle"), html.count("data-ends") + html.count("<li>")) == (300, 2 * 299)
    assert site.faults() == []


@pytest.mark.long
def test_a_huge_record_continues_on_further_pages(tmp_path, build):
    listing = "".join(f"line <{number}>\n" for number in range(70_000))
    site = build(
        records_alone(tmp_path, {"ADR-1-a.md": f"# A\n\n## Decision\n\n[On](#end)\n\n```\n{listing}```\n\n## End\n"})
    )
    assert site.faults() == []
    assert sum(content.count(b"line &lt;") for content in site.files.values()) == 70_000


@pytest.mark.long
def test_another_hash_seed_gives_the_same_bytes(worked, tmp_path):
    command = [sys.executable, "-m", "odrgen", "--project", REPOSITORY / "source", "site", "--output", "out"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True)
    assert snapshot(tmp_path / "out") == worked.files


@pytest.mark.long
def test_a_large_schema_with_its_forms(real_data, build):
    site = build(real_data / "pdtf")
    assert site.faults() == []
    assert sum(name.startswith("terms/") for name in site.files) > 3000
    assert max(content.count(b'class="box') for content in site.files.values()) <= 2 * 15


@pytest.mark.long
def test_a_key_of_a_shared_definition_is_required_only_where_it_is_demanded(tmp_path, build):
    shared = {"$ref": "#/$defs/Pair"}
    schema = obj(["extra"], strict={**shared, "required": ["a"]}, loose=shared) | {"$defs": {"Pair": obj(a=TEXT)}}
    site = build(project(tmp_path, schema=schema))
    assert "Constraints a group of fields must have a " in site.of(f"{NAMESPACE}strict").text
    assert "must have" not in site.of(f"{NAMESPACE}loose").text
    assert "Constraints text " in site.of(f"{NAMESPACE}def/Pair.a").text
    assert "Constraints a group of fields must have extra " in site.of(f"{NAMESPACE}class/Document").text


@pytest.mark.long
@pytest.mark.parametrize(
    "inputs",
    [
        {"schema": TEXT},
        {"schema": array(obj(a=False, b=True, c={"enum": [None, 1.5, {}, ""]}))},
        {"schema": obj(a={"not": obj(b={"$ref": "#/properties/a"})}, c={"anyOf": [TEXT, array({"$ref": "#"})]})},
        {"glossary": "term,definition\nWord,A sound with a meaning.\n"},
    ],
    ids=["scalar", "odd values", "recursive", "glossary alone"],
)
def test_unusual_projects_get_a_whole_site(tmp_path, build, inputs):
    assert build(project(tmp_path, **inputs)).faults() == []


@pytest.mark.long
def test_public_collections_of_records(real_data, tmp_path, build):
    roots = sorted((real_data / "decision-records").glob("*/records"))
    assert roots
    for root in roots:
        write_tree(tmp_path, {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = ["{root.as_posix()}"]\n'})
        assert build(tmp_path).faults() == [], root
