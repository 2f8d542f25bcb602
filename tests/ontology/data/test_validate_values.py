"""`Project.validate_value`."""

import enum
from collections import OrderedDict
from decimal import Decimal

import pytest

import odrgen
from projects import array, obj, project

Colour = enum.Enum("Colour", {"RED": "red"}, type=str)
CYCLE = {"a": []}
CYCLE["a"].append(CYCLE)
DEEP = []
for _ in range(5000):
    DEEP = [DEEP]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    schema = obj(prices=array({"type": "number", "multipleOf": 0.1}), colour={"enum": ["red"]}, n={"type": "integer"})
    return odrgen.load(project(tmp_path_factory.mktemp("project"), schema=schema))


def test_a_value_is_judged_as_its_json_would_be(loaded):
    shared = (0.3, Decimal("0.7"), 1e22, 2)
    assert loaded.validate_value(OrderedDict(prices=shared, again=shared, colour=Colour.RED, n=1.0)).ok
    (verdict,) = loaded.validate_value({"prices": [0.35], "n": True}).files
    assert [(fault.pointer, fault.line) for fault in verdict.results] == [("/n", None), ("/prices/0", None)]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"a": [float("nan")]}, r"value\['a'\]\[0\] cannot be read as JSON: nan is not a finite number"),
        ([Decimal("Infinity")], "Infinity is not a finite number"),
        ({"a": {1}}, r"value\['a'\] .* of type set"),
        (b"{}", "of type bytes"),
        ({"a": {1: 2}}, r"value\['a'\] .* a key of type int"),
        (CYCLE, r"value\['a'\]\[0\] .* contains itself"),
        (DEEP, "nested more than 256 levels"),
        ([10**5000], "more than 1,000 digits"),
        ({"\ud800": 1}, "half of a surrogate pair"),
    ],
    ids=range(9),
)
def test_what_is_not_json_is_refused_at_its_place(loaded, value, message):
    with pytest.raises(odrgen.OdrgenError, match=f"value-not-json: .*{message}"):
        loaded.validate_value(value)
