"""What `diff` says when the schema, the term map or a record changes a shared term."""

import pytest

from projects import TEXT, array, obj, project, record
from repositories import commit, new_repository
from shared_projects import DEPOT, HOME, SCHEMA, WORK, rows
from support import run


@pytest.fixture
def changes(tmp_path):
    """Compare two projects' output. Return each changed subject's messages, and the rules that each breaks."""

    def compare(old, new):
        for name, inputs in (("old", old), ("new", new)):
            folder = project(tmp_path / name, **{"schema": SCHEMA, "terms": rows(), **inputs})
            assert (outcome := run("emit", cwd=folder)).status == 0, outcome.stderr
        subjects = run("diff", "old/ontology", "new/ontology", "--json", cwd=tmp_path).json["subjects"]
        messages = {subject["name"]: [change["message"] for change in subject["changes"]] for subject in subjects}
        return messages, {
            (s["name"], part["breaking"]) for s in subjects for part in (s, *s["changes"]) if part["breaking"]
        }

    return compare


def with_key(parent, **properties):
    return parent | {"properties": parent["properties"] | properties}


@pytest.mark.long
def test_a_change_at_one_place_names_that_place_alone(changes):
    shorter = with_key(WORK, postcode=WORK["properties"]["postcode"] | {"maxLength": 4})
    messages, broken = changes({}, {"schema": with_key(SCHEMA, work=shorter)})
    assert messages == {"t-shape:work.postcode": ["maximum length 4 added"]}
    assert broken == {("t-shape:work.postcode", "constraint-tightened")}


@pytest.mark.long
@pytest.mark.parametrize("value", [TEXT, array(TEXT)])
@pytest.mark.parametrize("required", [[], ["note"]])
def test_a_property_at_a_further_place_breaks_only_if_it_is_required(changes, value, required):
    before = with_key(SCHEMA, home=with_key(HOME, note=value))
    after = with_key(before, depot=with_key(DEPOT, note=value) | {"required": required})
    terms = rows({"home.note": "note,,", "depot.note": "note,,"})
    messages, broken = changes({"schema": before, "terms": terms}, {"schema": after, "terms": terms})
    assert {"domain t:Address removed", "domain includes t:Depot added"} <= set(messages["t:note"])
    assert broken == ({("t-shape:depot:node", "constraint-tightened")} if required else set())


@pytest.mark.long
def test_a_property_that_leaves_a_class_breaks(changes):
    _, broken = changes({}, {"schema": with_key(SCHEMA, depot=obj(known=DEPOT["properties"]["known"]))})
    assert broken == {("t:postcode", "domain-changed")}


@pytest.mark.long
@pytest.mark.parametrize(
    ("closing", "shape", "way"),
    [
        ({"additionalProperties": False}, "closed", ""),
        ({"additionalProperties": False, "patternProperties": {"^x-": {}}}, "closed", " by name"),
        ({"unevaluatedProperties": False}, "unevaluated-keys", " by name"),
    ],
)
def test_a_closed_object_says_which_keys_it_allows(changes, closing, shape, way):
    old, new = ({"schema": with_key(SCHEMA, desk=obj(**{key: TEXT}) | closing)} for key in ("fax", "phone"))
    messages, broken = changes(old, new)
    name = f"t-shape:desk:{shape}"
    assert messages[name] == [f'key "fax" is no longer allowed{way}', f'key "phone" is now allowed{way}']
    assert (name, "value-withdrawn") in broken


@pytest.mark.long
def test_the_values_of_a_map_are_not_called_keys(changes):
    maps = ({"type": "object", "additionalProperties": {"enum": values}} for values in ([1, 2], [1]))
    messages, _ = changes(*({"schema": with_key(SCHEMA, desk=desk)} for desk in maps))
    assert messages["t-shape:desk:value"] == ["2 removed from allowed values"]


@pytest.mark.long
def test_a_scheme_that_gains_a_value_keeps_its_name(changes):
    wider = with_key(DEPOT, known={"enum": ["Maybe", "Never", "Soon"]})
    messages, broken = changes({}, {"schema": with_key(SCHEMA, depot=wider)})
    assert (set(messages), broken) == ({"t-shape:depot.known", "t:Doubt:Soon"}, set())


ONE_PROPERTY = {"home": "address,Address,", "work.box": "address,Address,", "work": "work,Work,"}
NESTED = with_key(SCHEMA, work=obj(box=obj(other=TEXT)))


@pytest.mark.long
@pytest.mark.parametrize(
    ("schema", "before", "after", "expected"),
    [
        (SCHEMA, {}, {"work.postcode": "zip,,"}, ("t-shape:work.postcode", "property-changed")),
        (SCHEMA, {}, {"depot": "depot,Store,"}, ("t:Depot", "term-removed")),
        (SCHEMA, {}, {"work": "work,Office,"}, ("t:work", "range-changed")),
        (SCHEMA, {}, {"work.known": "known,,Answer"}, ("t:known", "term-split")),
        (NESTED, ONE_PROPERTY, ONE_PROPERTY | {"work.box": "address,Box,"}, ("t:address", "term-split")),
    ],
)
def test_splitting_or_renaming_in_the_map_breaks(changes, schema, before, after, expected):
    assert expected in changes({"schema": schema, "terms": rows(before)}, {"schema": schema, "terms": rows(after)})[1]


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "old", "new", "follower", "message"),
    [
        ("property", "known", "certain", "t-shape:work.known", "path t:known renamed to t:certain"),
        ("class", "Depot", "Store", "t:postcode", "domain includes t:Depot renamed to t:Store"),
        ("scheme", "Doubt", "Chance", "t:known", "odr:valueScheme t:Doubt renamed to t:Chance"),
    ],
)
def test_a_records_rename_reads_as_one(changes, kind, old, new, follower, message):
    renaming = record(f'[{kind}.{new}]\nreplaces = "{old}"\ndefinition = "New."')
    messages, broken = changes({"records": [record()]}, {"records": [renaming]})
    assert (messages[f"t:{old}"][0], messages[f"t:{new}"][0]) == (f"renamed to t:{new}", f"renamed from t:{old}")
    assert (messages[follower], broken) == ([message], set())


@pytest.mark.long
def test_a_rename_breaks_where_the_property_is_required(changes):
    renaming = record('[property.zip]\nreplaces = "postcode"\ndefinition = "New."')
    assert ("t-shape:home.postcode", "constraint-tightened") in changes({}, {"records": [renaming]})[1]


@pytest.mark.long
def test_retiring_a_term_only_warns(changes):
    messages, broken = changes({}, {"records": [record('[deprecate.known]\nreason = "Unused."')]})
    assert ("severity sh:Warning" in messages["t-constraint:known:retired"], broken) == (True, set())


@pytest.mark.long
def test_since_a_revision(tmp_path):
    folder = project(new_repository(tmp_path), schema=SCHEMA, terms=rows())
    run("emit", cwd=folder)
    commit(folder)
    project(folder, schema=SCHEMA, terms=rows({"work.postcode": "zip,,"}))
    outcome = run("diff", "--since", "HEAD", "--fail-on", "breaking", cwd=folder)
    assert outcome.status == 1
    assert "changed t-shape:work.postcode (Where do you work?)\n" in outcome.stdout
    assert "path changed from t:postcode to t:zip  [BREAKING: property changed]" in outcome.stdout
