import copy
import json
import tarfile

import pytest

import odrgen
from odrgen.ontology.inputs.schema.overlays import merge
from profile_projects import COLOURS, asks, line_of, with_profile
from projects import TEXT, obj
from support import write_tree


def branch(*tags, **more):
    return asks(kind={"enum": list(tags)}) | more


def one_of(*branches):
    return {"oneOf": list(branches)}


RULES = {
    "deep": (asks(a=TEXT, b=TEXT), asks(a={"title": "A"}), asks(a=TEXT | {"title": "A"}, b=TEXT)),
    "required": ({"required": ["a", "b"]}, {"required": ["c", "a"]}, {"required": ["a", "b", "c"]}),
    "enum": ({"enum": [1, 2]}, {"enum": [3]}, {"enum": [3]}),
    "const": ({"const": {"a": 1}}, {"const": {"b": 2}}, {"const": {"b": 2}}),
    "key named like a keyword": (asks(enum=TEXT), asks(enum={"title": "E"}), asks(enum=TEXT | {"title": "E"})),
    "by tag": (one_of(branch(1), branch(2, 3)), one_of(branch(3, title="T")), one_of(branch(1), branch(3, title="T"))),
    "by position": (one_of(TEXT, {}), one_of({"title": "T"}), one_of(TEXT | {"title": "T"}, {})),
    "placeholder": (one_of(TEXT, {}), one_of(None, {"title": "T"}), one_of(TEXT, {"title": "T"})),
    "new branch": (one_of(branch(1)), one_of(None, branch(2)), one_of(branch(1), branch(2))),
    "false": (asks(a=TEXT), asks(a=False), asks(a=False)),
}


@pytest.mark.parametrize(("base", "overlay", "merged"), RULES.values(), ids=RULES)
def test_each_rule_of_merging(base, overlay, merged):
    before = copy.deepcopy((base, overlay))
    assert merge(base, overlay) == merged
    assert (base, overlay) == before


def differences(ours, theirs, keys=()):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        inner = [(key, ours.get(key), theirs.get(key)) for key in ours.keys() | theirs.keys()]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        if keys[-1] == "required":
            ours, theirs = sorted(ours), sorted(theirs)
        inner = zip(range(len(ours)), ours, theirs, strict=True)
    else:
        return [] if ours == theirs else [keys]
    return [found for key, mine, other in inner for found in differences(mine, other, (*keys, key))]


@pytest.mark.long
def test_real_overlays_merge_as_their_own_framework_merges_them(real_data):
    folder = real_data / "pdtf"
    base = json.loads((folder / "pdtf-transaction.json").read_bytes())
    with tarfile.open(folder / "merged.tar.xz") as archive:
        answers = {member.name: json.load(archive.extractfile(member)) for member in archive}
    assert len(answers) == 18
    found = [
        (name, keys[-1], "legalBoundaries" in keys)
        for name, answer in answers.items()
        for keys in differences(merge(base, json.loads((folder / "overlays" / name).read_bytes())), answer)
    ]
    # The framework's own merge loses these.
    assert found == [("piq.json", "piqRef", True)] * 4


def conforming(folder, *documents):
    files = {f"document-{number}.json": document for number, document in enumerate(documents)}
    write_tree(folder, files)
    result = odrgen.validate(*(folder / name for name in files), project=folder, profile="short")
    return [verdict.conforms for verdict in result.files]


def test_overlays_apply_in_order(tmp_path):
    with_profile(
        tmp_path, asks(a={"enum": ["red"]}) | {"required": ["a"]}, asks(a={"enum": ["green"]}), schema=obj(a=COLOURS)
    )
    assert conforming(tmp_path, {"a": "green"}, {"a": "red"}, {}) == [True, False, False]


def test_an_overlay_changes_adds_and_refers_to_definitions(tmp_path):
    schema = obj(a={"$ref": "#/$defs/A"}) | {"$defs": {"A": TEXT}}
    overlay = asks(b={"$ref": "#/$defs/B"}, c={"$ref": "common.json#/$defs/C"})
    overlay["$defs"] = {"A": {"maxLength": 1}, "B": {"type": "integer"}}
    with_profile(tmp_path, overlay, schema=schema, files={"forms/common.json": {"$defs": {"C": COLOURS}}})
    documents = {"a": "x", "b": 1, "c": "red"}, {"a": "xx"}, {"b": "x"}, {"c": "x"}
    assert conforming(tmp_path, *documents) == [True, False, False, False]


@pytest.mark.parametrize(
    ("overlay", "line"),
    [
        (asks(a={"minLength": "x"}), '"minLength": "x"'),
        (asks(a={"type": "strnig"}), '"type": "strnig"'),
        (asks(b={"$ref": "#/$defs/Gone"}), '"$ref": "#/$defs/Gone"'),
        (one_of(branch(2, minProperties="x")), '"minProperties": "x"'),
        (one_of(None, None, None, branch(3, minProperties="x")), '"minProperties": "x"'),
    ],
)
def test_a_fault_is_reported_at_the_overlays_own_line(tmp_path, overlay, line):
    with_profile(tmp_path, overlay, asks(a={"title": "A"}), schema=obj(a=TEXT) | one_of(branch(1), branch(2)))
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.emit(project=tmp_path)
    [found] = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert (found.location.path.name, line_of(found)) == ("1.json", line)
