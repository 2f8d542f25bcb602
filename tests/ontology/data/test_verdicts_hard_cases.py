"""The corners of each draft. A case is a schema, documents that it accepts, and documents that it refuses."""

import pytest

from odrgen.ontology.model.string_formats import FORMATS
from ontology.data.random_schemas import DRAFTS
from ontology.data.verdicts import compiled, validated, wrong_verdicts

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
CLOSED, ENDED = {"unevaluatedProperties": False}, {"unevaluatedItems": False}


def has(*keys, **more):
    return {"properties": dict.fromkeys(keys, True), "required": list(keys), **more}


def keyed(text):
    return [dict.fromkeys(word, 1) for word in text.split()]


def resource(name, **keywords):
    return {"$id": f"https://example.org/{name}", **keywords}


def item_list(anchor="$dynamicAnchor"):
    return {"$id": "list", "items": {"$dynamicRef": "#item"}, "$defs": {"item": {anchor: "item"}}}


def list_of(name, item):
    return {"$id": name, "$ref": "list", "$defs": {"item": {"$dynamicAnchor": "item", **item}}}


def tree(anchor, reference):
    return {"$id": "tree", **anchor, "properties": {"a": True, "k": {"items": reference}}}


SINCE_2019 = {
    "dependent schema": (
        {"properties": {"a": True}, "dependentSchemas": {"a": has("b")}, **CLOSED},
        keyed("ab"),
        keyed("b a abc"),
    ),
    "dependent on unnamed key": ({"dependentSchemas": {"a": has("a", "b")}, **CLOSED}, keyed("ab"), keyed("b abc")),
    "any branch": ({"anyOf": [has("a"), has("b"), has("c", "d")], **CLOSED}, keyed("a ab acd"), keyed("ac e")),
    "nested oneOf": (
        {"oneOf": [{"oneOf": [has("a"), has("b")]}, has("c")], **CLOSED},
        keyed("a b c"),
        keyed("ab ac abc"),
    ),
    "if alone": ({"if": has("a"), **CLOSED}, [{}, *keyed("a")], keyed("b ab")),
    "if and else": ({"if": has("a"), "then": has("b"), "else": has("c"), **CLOSED}, keyed("ab c"), keyed("abc bc")),
    "not": ({"not": {"not": has("a")}, **CLOSED}, [], keyed("a")),
    "inside not": ({"not": {"anyOf": [True, has("a")], **CLOSED}}, keyed("b"), keyed("a")),
    "cousins": ({"allOf": [has("a"), CLOSED]}, [1], keyed("a")),
    "inner true": ({"allOf": [{"unevaluatedProperties": True}], **CLOSED}, keyed("ab"), []),
    "inner additional": ({"allOf": [{"additionalProperties": NUMBER}], **CLOSED}, keyed("ab"), [{"a": ""}]),
    "names evaluate nothing": ({"propertyNames": {"maxLength": 1}, **CLOSED}, [{}], keyed("a")),
    "beside a reference": (
        resource("beside", **{"$ref": "#/$defs/a", "$defs": {"a": has("a")}}, **has("b"), **CLOSED),
        keyed("ab"),
        keyed("abc b"),
    ),
    "closed and cyclic": (
        resource("cyclic", properties={"x": {"$ref": "#"}}, **CLOSED),
        [{"x": {"x": {}}}],
        [{"x": {"x": {"y": 1}}}],
    ),
    "anchor": (
        resource("anchor", **{"$ref": "#n", "maximum": 3, "$defs": {"n": {"$anchor": "n", **NUMBER}}}),
        [3],
        [4, "a"],
    ),
    "urn": (
        {"$id": "urn:example:a?=q", "items": {"$ref": "#/$defs/n"}, "$defs": {"n": NUMBER}},
        [[1]],
        [["a"]],
    ),
    "no least": ({"contains": NUMBER, "minContains": 0, "maxContains": 1}, [[], ["a"], [1]], [[1, 1]]),
    "none at most": ({"contains": NUMBER, "minContains": 0, "maxContains": 0}, [[], ["a"]], [[1]]),
    "least above most": ({"contains": True, "minContains": 3, "maxContains": 1}, ["a"], [[], [1], [1, 1, 1]]),
    "odd keys": ({"dependentRequired": {"a\nb": ['c"'], "": ["\\"]}}, [{"a\nb": 1, 'c"': 1}, [""]], [{"": 1}]),
    "time": (
        {"format": "time"},
        ["23:59:60Z", "15:59:60-08:00", "01:29:60+01:30", "23:29:60+23:30", "00:29:60-23:30", "08:30:06z", 1],
        ["22:59:60Z", "23:59:60+01:00", "23:59:60-00:30", "12:00:00", "24:00:00Z"],
    ),
    "date-time": ({"format": "date-time"}, ["1998-12-31T15:59:60.123-08:00"], ["1998-12-31T23:58:60Z"]),
    "duration": ({"format": "duration"}, ["P4DT12H30M5S", "P2W"], ["PT", "P1Y2W", "P1D2H"]),
}
CASES = {
    2020: {
        **SINCE_2019,
        "tuples in branches": (
            {"prefixItems": [True], "anyOf": [True, {"prefixItems": [True, TEXT]}], **ENDED},
            [[1], [1, "a"]],
            [[1, 2], [1, "a", 3]],
        ),
        "contained": ({"prefixItems": [True], "contains": TEXT, **ENDED}, [[1, "a"]], [[1, 2, "a"], [1]]),
        "contained in if": (
            {"if": {"contains": {"const": 1}}, "then": {"if": {"contains": {"const": 2}}}, **ENDED},
            [[], [1, 1], [2, 1]],
            [[2], [1, 3]],
        ),
        "items look at no branch": ({"allOf": [{"prefixItems": [True]}], "items": TEXT}, [["a"]], [[1]]),
        "dynamic": (
            resource("d1/", **{"$ref": "texts", "$defs": {"l": item_list(), "t": list_of("texts", TEXT)}}),
            [["a"]],
            [[1]],
        ),
        "plain anchor is not dynamic": (
            resource("d2/", **{"$ref": "texts", "$defs": {"l": item_list("$anchor"), "t": list_of("texts", TEXT)}}),
            [["a"], [1]],
            [],
        ),
        "extended tree": (
            resource("d3/", **CLOSED, **{"$dynamicAnchor": "n", "$ref": "tree"})
            | {"$defs": {"t": tree({"$dynamicAnchor": "n"}, {"$dynamicRef": "#n"})}},
            [{"k": [{"a": 1}]}],
            [{"k": [{"b": 1}]}],
        ),
    },
    2019: {
        **SINCE_2019,
        "tuple": ({"allOf": [{"items": [True]}], **ENDED}, [[1]], [[1, 2]]),
        "additional items": ({"allOf": [{"items": [True], "additionalItems": True}], **ENDED}, [[1, 2]], []),
        "extended tree": (
            resource("r/", **CLOSED, **{"$recursiveAnchor": True, "$ref": "tree"})
            | {"$defs": {"t": tree({"$recursiveAnchor": True}, {"$recursiveRef": "#"})}},
            [{"k": [{"a": 1}]}],
            [{"k": [{"b": 1}]}],
        ),
    },
    4: {
        "integer": ({"type": "integer"}, [1, 10**40], [1.0, True]),
        "equal numbers": ({"enum": [1, [0], {"a": 2.0}]}, [1.0, [0.0], {"a": 2}], [True, [False]]),
        "unique": ({"uniqueItems": True}, [[1, True], [[0], [False]]], [[1, 1.0], [{"a": 1}, {"a": 1.0}]]),
        "exclusive": ({"maximum": 3, "exclusiveMaximum": True}, [2.9], [3, 3.0]),
        "small multiple": ({"multipleOf": 0.0001}, [0.0075, 1e308], [0.00751]),
        "odd multiple": ({"multipleOf": 1.5}, [0, -4.5, 3.0], [35]),
        "many zeros": ({"multipleOf": 0.123456789}, [123456789 * 10**90], [1e308]),
        "needed zeros": ({"multipleOf": 80}, [1e50, 400, -2000], [200, 40]),
        "huge multiple": ({"multipleOf": 0.5}, [1e308], [1e-308]),
        "id": (
            {"id": "https://example.org/a", "items": {"$ref": "#n"}, "definitions": {"n": {"id": "#n", **NUMBER}}},
            [[1]],
            [["a"]],
        ),
    },
}


@pytest.mark.parametrize("draft", [2020, 4, pytest.param(2019, marks=pytest.mark.long)])
def test_hard_cases(tmp_path, draft):
    schema = {"$schema": DRAFTS[draft], "properties": {name: case[0] for name, case in CASES[draft].items()}}
    cases = [
        ({name: document}, valid)
        for name, (_, accepted, refused) in CASES[draft].items()
        for valid, documents in ((True, accepted), (False, refused))
        for document in documents
    ]
    assert wrong_verdicts(compiled(tmp_path, schema), tmp_path, cases) == []


def test_a_dynamic_reference_with_two_targets_is_owned_up_to(tmp_path):
    definitions = {"l": item_list(), "t": list_of("texts", TEXT), "n": list_of("numbers", NUMBER)}
    schema = resource("", properties={"t": {"$ref": "texts"}, "n": {"$ref": "numbers"}}, **{"$defs": definitions})
    result = validated(compiled(tmp_path, schema), tmp_path, [{"t": ["a"], "n": [1]}])
    assert result.ok
    assert [each.pointer for each in result.unchecked] == ["/$defs/l/items/$dynamicRef"]


def test_a_part_of_a_recursive_definition_is_not_the_whole(tmp_path):
    whole = {"allOf": [has("a")], "required": ["b"], "properties": {"next": {"$ref": "#/$defs/whole"}}}
    schema = {"properties": {"part": {"$ref": "#/$defs/whole/allOf/0"}}, "$defs": {"whole": whole}}
    cases = [({"part": {"a": 1}}, True), ({"part": {"b": 1}}, False)]
    assert wrong_verdicts(compiled(tmp_path, schema), tmp_path, cases) == []


def test_a_class_that_takes_a_recursive_definition_changes_no_verdict(tmp_path):
    whole = {"type": "object", "required": ["b"], "properties": {"next": {"$ref": "#/$defs/whole"}}}
    either = {"type": ["object", "array"], "items": {"$ref": "#/$defs/whole"}}
    schema = {"properties": {"a": either}, "$defs": {"whole": whole}}
    declared = '[class.Part]\npaths = ["a"]\ndefinition = "A part."\nufo = "Kind"\nidentity = "Its place."'
    cases = [({"a": {}}, True), ({"a": [{"b": 1}]}, True), ({"a": [{}]}, False)]
    assert wrong_verdicts(compiled(tmp_path, schema, declared), tmp_path, cases) == []


@pytest.mark.long
def test_a_leap_second_is_in_the_last_minute_of_the_utc_day():
    time = FORMATS["time"]
    for offset in range(-1439, 1440):
        zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
        for error in (0, 1, -1, 10, -10, 60, -60):
            hour, minute = divmod((1439 + offset + error) % 1440, 60)
            assert time.matches(f"{hour:02}:{minute:02}:60.5{zone}") == (error == 0)


def nested(depth, leaf):
    return {"a": nested(depth - 1, leaf)} if depth else leaf


@pytest.mark.long
def test_recursion_under_any_of(tmp_path):
    corpus = compiled(tmp_path, {"anyOf": [NUMBER, {"type": "object", "additionalProperties": {"$ref": "#"}}]})
    assert wrong_verdicts(corpus, tmp_path, [(nested(25, 1), True), (nested(25, "a"), False)]) == []
    assert [each.keyword for each in validated(corpus, tmp_path, [nested(40, 1)]).unchecked] == ["$ref"]
