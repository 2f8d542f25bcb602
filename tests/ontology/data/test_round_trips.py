"""Lifting and then lowering, on seeded random schemas and on the documents of the verdict suites."""

import json
from random import Random

import pytest

import odrgen
from ontology.data.random_schemas import DRAFTS, Generator
from ontology.data.round_trips import full_trip, plain_trip
from ontology.data.test_verdict_suites import PREPARATIONS, PROFILE, case_document, project_file, suite_names
from ontology.data.test_verdicts_random import TAKEOVERS
from ontology.data.verdicts import agreed_verdict, compiled
from support import run, write_tree


def check_trips(project, document, is_valid, profile=None):
    """Return whether the plain lift said anything."""
    assert full_trip(project, document, profile), document
    before, after, result = plain_trip(project, document, profile)
    if result and is_valid:
        assert result.ok, document
    if result and all(str(diagnostic.code) == "lower-arranged" for diagnostic in result.diagnostics):
        assert after == before, document
    return bool(before)


def random_trips(folder, seed):
    generator = Generator(Random(seed), list(DRAFTS)[seed % len(DRAFTS)])
    schema, declarations = generator.root(), None
    if seed % 3 == 0:
        inner = {"type": "object", "properties": {"a": generator.schema(1)}}
        schema["properties"] = {"a": inner, "b": generator.schema(2)}
        declarations = TAKEOVERS[seed // 3 % len(TAKEOVERS)]
    folder.mkdir()
    compiled(folder, schema, declarations)
    project, documents = odrgen.load(folder), [generator.document(schema, schema) for _ in range(10)]
    return sum(check_trips(project, document, agreed_verdict(schema, document)) for document in documents)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 400), marks=pytest.mark.long)])
def test_random_schemas(tmp_path, seeds):
    assert sum(random_trips(tmp_path / str(seed), seed) for seed in seeds) > len(seeds)


@pytest.mark.long
@pytest.mark.parametrize("preparation", PREPARATIONS)
@pytest.mark.parametrize("name", list(suite_names()))
def test_the_verdict_suites(real_data, tmp_path, name, preparation):
    path = real_data / "verdicts" / name
    suite = json.loads(path.read_bytes())
    write_tree(tmp_path, {"odrgen.toml": project_file(suite, path.parent)})
    for command in PREPARATIONS[preparation]:
        assert run(*command, cwd=tmp_path).status == 0
    project, profile = odrgen.load(tmp_path), PROFILE if suite.get("overlays") else None
    cases = suite["cases"]
    for case in Random(name).sample(cases, min(len(cases), 12)):
        check_trips(project, case_document(suite, case), case["valid"], profile)
