"""The rules that the pages state in words, against the verdicts of `validate`."""

import json
from collections import Counter
from random import Random

import pytest

import odrgen
from page_rules import broken, main_of, rules_of_form, rules_of_paragraphs
from profile_projects import with_profile
from projects import NAMESPACE, TEXT, array, obj, project
from questionnaires import Questionnaire, after_yes
from support import run, write_tree


def under(main, heading):
    """Return the elements between a heading and the next."""
    elements, is_within = [], False
    for element in main.children():
        is_within = element.text() == heading if element.tag == "h2" else is_within
        elements += [element] * is_within
    return elements


def rules_of_terms(site):
    """Return the base's rules and the form's, as the pages of the properties state them."""
    base, form = [], []
    for main in (main_of(html) for name, html in site.files.items() if name.startswith("terms/")):
        facts = {fact.children()[0].text(): fact.children()[1].text().strip() for fact in main.all("fact")}
        if main.all("kind")[0].text() == "property":
            path = facts["In documents at"]
            own = rules_of_paragraphs(path, [p for p in under(main, "Constraints") if "rule" in p.classes])
            changed = rules_of_paragraphs(path, [p for row in under(main, "In forms") for p in row.all("rule")])
            base, form = base + own, form + (changed or own)
    return base, form


def verdicts(folder, documents, **options):
    files = {f"data/{number:03}.json": json.dumps(document) for number, document in enumerate(documents)}
    write_tree(folder, files)
    paths = [folder / name for name in files]
    return [verdict.conforms for verdict in odrgen.validate(*paths, project=folder, **options).files]


def mended(document, rules, questionnaire):
    """Return a document after a few tries to break fewer rules, since few random ones come near to being valid."""
    for _ in range(6):
        if broken(rules, document):
            other = questionnaire.document()
            keys = questionnaire.some(sorted({*document, *other}))
            mixed = {k: v for k, v in document.items() if k not in keys} | {k: other[k] for k in keys if k in other}
            document = min(document, mixed, key=lambda candidate: len(broken(rules, candidate)))
    return document


def compare(folder, build, seed, *, loose=False, mapped=False, documents=40):
    """Assert that the words and `validate` agree, and return how many documents had each verdict."""
    questionnaire = Questionnaire(Random(seed), loose=loose)
    with_profile(folder, questionnaire.overlay, schema=questionnaire.schema)
    if mapped:
        assert run("terms", "--apply", cwd=folder).status == 0
    site = build(folder)
    assert site.faults() == []
    of_form = rules_of_form(main_of(site.files[site.address("short")]))
    readings = [("short", of_form), *(() if mapped else zip((None, "short"), rules_of_terms(site), strict=True))]
    samples = [mended(questionnaire.document(), of_form, questionnaire) for _ in range(documents)]
    conforms = {profile: verdicts(folder, samples, profile=profile) for profile in dict(readings)}
    for profile, rules in readings:
        for document, is_valid in zip(samples, conforms[profile], strict=True):
            breaches = broken(rules, document)
            assert not (is_valid and breaches), (seed, profile, document, breaches)
            assert is_valid or breaches or loose, (seed, profile, document)
    return Counter(conforms["short"])


@pytest.mark.long
def test_a_document_breaks_a_stated_rule_just_when_validate_refuses_it(tmp_path, build):
    assert set(compare(tmp_path / "project", build, 4, documents=12)) == {True, False}


@pytest.mark.long
@pytest.mark.parametrize("variant", ["exact", "loose", "mapped"])
def test_many_generated_questionnaires(tmp_path, build, variant):
    options = {"loose": variant == "loose", "mapped": variant == "mapped"}
    totals = sum((compare(tmp_path / str(seed), build, seed, **options) for seed in range(30)), Counter())
    assert min(totals[True], totals[False]) > 100


def constraints(site, name):
    main = main_of(site.files[site.address(NAMESPACE + name)])
    return [element.text() for element in under(main, "Constraints") if "rule" in element.classes]


@pytest.mark.long
def test_an_outer_condition_does_not_cancel_an_inner_one_with_the_same_words(tmp_path, build):
    site = build(project(tmp_path, schema=obj(works=after_yes(approval=after_yes(copy=TEXT, works=after_yes(x=TEXT))))))
    assert constraints(site, "works.approval.copy") == [
        "when approval.yesNo is Yes: required; text",
        "all this only when works.yesNo is Yes",
    ]
    assert constraints(site, "works.approval.works.x") == [
        "when $.works.approval.works.yesNo is Yes: required; text",
        "all this only when $.works.yesNo is Yes and approval.yesNo is Yes",
    ]


def needs_note(test):
    return {"if": test, "then": {"required": ["note"]}}


def kind(*values, **more):
    return {"properties": {"kind": {"enum": list(values)}}, **more}


@pytest.mark.long
@pytest.mark.parametrize(
    ("keywords", "condition"),
    [
        (needs_note(kind("a")), "kind is not given or kind is a"),
        (needs_note(kind("a")) | {"required": ["kind"]}, "kind is a"),
        (needs_note(kind("this or that", required=["kind"])), "kind is “this or that”"),
        (needs_note({"not": kind("a", "b", required=["kind"])}), "kind is neither a nor b"),
        (
            needs_note(obj(["size"], size={"minimum": 2})),
            "size is given and (size is not a number or size is at least 2)",
        ),
        (needs_note(obj(["tags"], tags={"contains": {"const": "x"}})), "tags includes x"),
        (needs_note(obj(["tags"], tags={"items": {"const": "x"}})), "tags meets the schema at #/if/properties/tags"),
        ({"anyOf": [{"required": ["note"]}, {"required": ["size"]}]}, "size is not given"),
        ({"anyOf": [{"required": keys} for keys in (["note"], ["size"], ["note", "size"])]}, "size is not given"),
        ({"oneOf": [{"$ref": "#/$defs/A", "required": ["note"]}, kind("b")], "$defs": {"A": kind("a")}}, "kind is a"),
        (
            {"oneOf": [kind("a", required=["note"]), kind("b"), kind("c", "d", required=["note"])]},
            "kind is a or c or d",
        ),
        ({"anyOf": [kind("a", "b", required=["note"]), kind("b")]}, "$ takes alternative 1 of 2"),
    ],
)
def test_a_condition_says_no_more_and_no_less_than_the_schema(tmp_path, build, keywords, condition):
    schema = obj(note=True, kind=TEXT, size={"type": ["number", "null"]}, tags=array(TEXT)) | keywords
    assert constraints(build(project(tmp_path, schema=schema)), "note") == [f"when {condition}: required"]


def test_a_value_that_no_alternative_takes_is_not_offered(tmp_path, build):
    schema = obj(kind={"enum": ["a", "b", "c"]}) | {"oneOf": [kind("a"), kind("c", "d")]}
    assert constraints(build(project(tmp_path, schema=schema)), "kind") == ["one of a, c"]
