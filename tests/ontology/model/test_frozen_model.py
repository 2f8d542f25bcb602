import dataclasses
from collections.abc import Mapping
from types import MappingProxyType

import pytest

from odrgen.base.diagnostics import Location
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project
from odrgen.records.reading.record import Record
from profile_projects import asks, with_profile
from projects import TEXT, array, obj
from support import REPOSITORY


def changeable_parts(root):
    """The trail to each list, dict, set or unfrozen object that can be reached. Records are another tool's values."""
    seen, pending = set(), [(root, "ontology")]
    for value, trail in pending:
        if id(value) in seen or isinstance(value, str | Record | Location):
            continue
        seen.add(id(value))
        if dataclasses.is_dataclass(value):
            if not value.__dataclass_params__.frozen:
                yield trail
            # These hold the user's own JSON values.
            skipped = ("annotations", "enum") if isinstance(value, SchemaNode) else ()
            fields = (field.name for field in dataclasses.fields(value) if field.name not in skipped)
            pending += [(getattr(value, name), f"{trail}.{name}") for name in fields]
        elif isinstance(value, MappingProxyType):
            pending += [(part, f"{trail}[]") for pair in value.items() for part in pair]
        elif isinstance(value, tuple | frozenset):
            pending += [(member, f"{trail}[]") for member in value]
        elif isinstance(value, Mapping | list | set) or type(value).__module__.startswith("odrgen.ontology.inputs"):
            yield trail


def model_of(folder):
    return compile_project(load_project(folder)).ontology


@pytest.mark.long
def test_nothing_in_the_worked_project_can_be_changed():
    ontology = model_of(REPOSITORY / "source")
    assert ontology.shapes and ontology.additions and ontology.glossary and ontology.profiles and ontology.rows
    assert list(changeable_parts(ontology)) == []


def test_nothing_in_a_recursive_schema_or_its_profile_can_be_changed(tmp_path):
    part = obj(["name"], name=TEXT, parts=array({"$ref": "#/$defs/Part"})) | {"additionalProperties": TEXT}
    schema = obj(part={"$ref": "#/$defs/Part"}) | {"$defs": {"Part": part}, "dependentRequired": {"part": ["new"]}}
    assert list(changeable_parts(model_of(with_profile(tmp_path, asks(new=TEXT), schema=schema)))) == []


@pytest.mark.parametrize("part", [[], {}, set(), dataclasses.make_dataclass("Open", [])()])
def test_a_changeable_part_is_found(part):
    assert list(changeable_parts((MappingProxyType({"a": part}),))) == ["ontology[][]"]
