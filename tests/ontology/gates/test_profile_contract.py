import pytest

import odrgen
from profile_projects import BASE, COLOURS, asks, line_of, with_profile
from projects import TEXT, array, obj, record
from shared_projects import SCHEMA, rows
from support import run

KEYS = record(
    '[class.Box]\npaths = ["box"]\ndefinition = "A box."\nkey = ["boxLabel"]\n'
    '[property.boxLabel]\npaths = ["box.label"]\ndefinition = "Its label."'
)
WIDER = {"enum": ["red", "small"]}


def findings(folder):
    return odrgen.check_profile_contract(project=folder).findings


def test_a_form_that_narrows_and_adds_passes(tmp_path):
    box = asks(label={"enum": ["a"]})
    with_profile(
        tmp_path, asks(colour={"ref": "1", "enum": ["red"]}, new={"ref": "2", **COLOURS}, box=box), records=[KEYS]
    )
    outcome = run("ci-profile-contract", cwd=tmp_path)
    assert (outcome.status, outcome.stdout) == (0, "ci-profile-contract passed: 1 profile with 2 questions\n")


@pytest.mark.parametrize(
    ("schema", "overlay", "path"),
    [
        (BASE, asks(colour=WIDER), "colour"),
        (obj(colour=array(COLOURS)), asks(colour={"items": WIDER}), "colour[]"),
        (obj(colour=array(array(COLOURS))), asks(colour={"items": {"items": WIDER}}), "colour[][]"),
        (obj(colour={"$ref": "#/$defs/C"}) | {"$defs": {"C": COLOURS}}, {"$defs": {"C": WIDER}}, "colour"),
    ],
)
def test_a_value_outside_the_propertys_own_scheme_is_found(tmp_path, schema, overlay, path):
    [found] = findings(with_profile(tmp_path, overlay, schema=schema))
    assert found.message == f'profile short, {path}: the property\'s own scheme lacks "small"'
    assert (found.location.path.name, line_of(found)) == ("1.json", '"enum": [')
    assert run("check", "--only", "ci-profile-contract", cwd=tmp_path).status == 1


def test_a_value_that_is_only_refused_is_not_admitted(tmp_path):
    assert not findings(with_profile(tmp_path, {"not": asks(colour=WIDER)}))


@pytest.mark.parametrize(
    ("box", "loss"),
    [(asks(label=False), "forbidden"), (asks(label=True), "no longer constrained"), (True, "no longer constrained")],
)
def test_an_overlay_that_removes_an_identity_key_is_found(tmp_path, box, loss):
    [found] = findings(with_profile(tmp_path, asks(box=box), records=[KEYS]))
    assert found.message == f"profile short, box.label: the identity key boxLabel of Box is {loss}"
    assert line_of(found).endswith(("true", "false"))


def test_a_form_may_forbid_a_whole_object(tmp_path):
    assert not findings(with_profile(tmp_path, asks(box=False), records=[KEYS]))


@pytest.mark.long
@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("sh:minCount 1", "sh:minCount 1 ; sh:severity sh:Info", "severity-lowered", "sh:Violation to sh:Info"),
        ("sh:minCount 1", "sh:minCount 1 ; sh:deactivated true", "severity-lowered", "to sh:deactivated"),
        ("sh:minCount 1", "sh:minCount 0", "key-removed", "no longer required"),
        ('dct:identifier "7"', 'dct:identifier "8"', "unbound-question", "no shape carries question 7"),
    ],
)
def test_the_file_on_disk_is_judged_too(tmp_path, old, new, code, words):
    odrgen.emit(project=with_profile(tmp_path, asks(box=asks(label={"ref": "7"})), records=[KEYS]))
    assert not findings(tmp_path)
    file = tmp_path / "ontology/profiles/short.ttl"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    [found] = findings(tmp_path)
    assert (str(found.code), found.location.path.name) == (f"profile-{code}", "1.json")
    assert words in found.message
    assert "short.ttl" in found.message


@pytest.mark.parametrize(
    ("overlay", "words"),
    [
        (asks(color={"ref": "4"}), "color: question 4 is on a key that the base lacks"),
        (asks(box={"label": {"ref": "4"}}), "#/properties/box/label: no shape carries question 4"),
    ],
)
def test_an_unbound_question_is_found(tmp_path, overlay, words):
    [found] = findings(with_profile(tmp_path, overlay))
    assert words in found.message
    assert line_of(found) == '"ref": "4"'


@pytest.mark.long
def test_examples_keys_and_renumbered_questions_are_no_questions(tmp_path):
    first = asks(box={"ref": "1", "examples": [{"ref": "x"}]}, ref=TEXT)
    assert not findings(with_profile(tmp_path, first, asks(box={"ref": "2"})))


def test_a_list_widened_within_the_scheme_is_a_warning(tmp_path):
    schema = obj(colour=COLOURS) | {"oneOf": [asks(colour={"enum": ["red"]})]}
    [found] = findings(with_profile(tmp_path, {"oneOf": [asks(colour={"enum": ["red", "green"]})]}, schema=schema))
    assert (str(found.code), found.severity, line_of(found)) == ("profile-widened", "warning", '"enum": [')
    assert 'colour: a list is widened by "green"' in found.message


@pytest.mark.long
def test_the_faults_of_the_real_forms_are_reported_at_their_lines(real_data):
    unbound, widened = findings(real_data / "pdtf")
    assert (unbound.location.path.name, line_of(unbound)) == ("con29R.json", '"con29RRef": "3.13(c)",')
    assert (widened.location.path.name, line_of(widened)) == ("ta7.json", '"enum": [')
    assert 'buildingSafety.yesNo: a list is widened by "Not applicable"' in widened.message


def test_each_place_of_a_shared_property_is_judged_by_its_own_scheme(tmp_path):
    overlay = asks(work=asks(known={"enum": ["Yes", "Maybe"]}), depot=asks(known={"enum": ["Maybe"]}))
    [finding] = findings(with_profile(tmp_path, overlay, schema=SCHEMA, terms=rows()))
    assert finding.message == 'profile short, work.known: the property\'s own scheme lacks "Maybe"'


@pytest.mark.parametrize(
    ("overlay", "paths"),
    [
        (asks(depot=asks(postcode=False)), []),
        (asks(work=asks(postcode=False), depot=asks(postcode=False)), ["work.postcode"]),
        (asks(work=True), ["work.postcode"]),
    ],
)
def test_a_shared_key_is_guarded_only_on_its_class(tmp_path, overlay, paths):
    keyed = record('[class.Address]\ndefinition = "A place."\nkey = "postcode"')
    folder = with_profile(tmp_path, overlay, schema=SCHEMA, terms=rows(), records=[keyed])
    assert [finding.message.split(":")[0] for finding in findings(folder)] == [f"profile short, {p}" for p in paths]
