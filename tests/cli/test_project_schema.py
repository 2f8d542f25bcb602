import json
import tomllib

import jsonschema
import pytest

from support import ONTOLOGY, REPOSITORY, run, write_tree

PUBLISHED = (REPOSITORY / "docs/odrgen.schema.json").read_text("utf-8")


def faults(text):
    """As an editor sees TOML: dates are text."""
    settings = json.loads(json.dumps(tomllib.loads(text), default=str))
    validator = jsonschema.Draft7Validator(json.loads(PUBLISHED), format_checker=jsonschema.FormatChecker())
    return [(error.json_path, error.validator) for error in validator.iter_errors(settings)]


def test_the_published_schema_is_current_and_valid():
    assert run("project-schema").stdout == PUBLISHED, "run `uv run odrgen project-schema > docs/odrgen.schema.json`"
    jsonschema.Draft7Validator.check_schema(json.loads(PUBLISHED))


def test_the_worked_projects_file_passes():
    assert faults((REPOSITORY / "source/odrgen.toml").read_text("utf-8")) == []


@pytest.mark.long
@pytest.mark.parametrize("options", [(), ("--ontology", "own.ttl")])
def test_a_new_projects_file_passes(tmp_path, options):
    run("init", *options, cwd=write_tree(tmp_path, {"own.ttl": "<urn:x:a> a <urn:x:B> ."}))
    assert faults((tmp_path / "odrgen.toml").read_text("utf-8")) == []


def test_one_path_may_stand_for_a_list():
    assert faults(ONTOLOGY + '[inputs]\nrecords = "adr"') == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", ("$", "required")),
        (ONTOLOGY.replace('"1.0.0"', "1.0"), ("$.ontology.version", "type")),
        (ONTOLOGY + 'licence = "MIT"', ("$.ontology", "additionalProperties")),
        (ONTOLOGY + 'issued = "last May"', ("$.ontology.issued", "format")),
        (ONTOLOGY + "[inputs]\nglossary = [1]", ("$.inputs.glossary", "anyOf")),
        (ONTOLOGY + '[output]\nblank_nodes = "nest"', ("$.output", "additionalProperties")),
        (ONTOLOGY + '[sourcing]\nconflicts = "ignore"', ("$.sourcing.conflicts", "enum")),
        (ONTOLOGY + '[[sources]]\nkind = "standard"', ("$.sources[0]", "required")),
        (ONTOLOGY + "[profiles.short]", ("$.profiles.short", "anyOf")),
    ],
)
def test_the_schema_and_odrgen_refuse_the_same_mistakes(tmp_path, text, fault):
    assert faults(text) == [fault]
    assert run("emit", cwd=write_tree(tmp_path, {"odrgen.toml": text})).status == 2
