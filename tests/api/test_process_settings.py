"""A call leaves the settings of the process as it found them, even on deep schemas and from several threads."""

import gc
import logging
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib

import odrgen
from projects import TEXT, obj, project, record
from support import run

OPERATIONS = {
    "emit": lambda loaded, folder: loaded.emit(output=folder / "out").as_json()["directory"],
    "check": lambda loaded, folder: loaded.check(only=["definitions", "decision-integrity"]).gates,
    "validate": lambda loaded, folder: loaded.validate(folder / "data.json").files[0].conforms,
    "lift": lambda loaded, folder: len(loaded.lift(folder / "data.json")),
    "graph": lambda loaded, folder: len(loaded.graph("shapes")),
    "query": lambda loaded, folder: loaded.query("ASK { ?shape a sh:NodeShape }").boolean,
    "explain": lambda loaded, folder: loaded.explain("a").kind,
    "site": lambda loaded, folder: loaded.site().directory,
}


def settings():
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    logger = logging.getLogger("rdflib.term")
    libraries = rdflib.NORMALIZE_LITERALS, list(logger.filters), logger.level, list(warnings.filters)
    return sys.getrecursionlimit(), threading.stack_size(), collector, libraries


def deep_project(folder, depth):
    schema = TEXT
    for _ in range(depth):
        schema = {"not": schema}
    return project(
        folder,
        schema=obj(a=schema),
        records=[record('[class.A]\ndefinition = "One."')],
        files={"data.json": {"a": "text"}},
    )


@pytest.fixture(autouse=True)
def restored(tmp_path_factory):
    """Every test here must end with the settings that it started with, once the libraries have been imported."""
    folder = deep_project(tmp_path_factory.mktemp("first"), 0)
    odrgen.validate(folder / "data.json", project=folder)
    assert sys.getrecursionlimit() < 2000
    before = settings()
    yield
    assert settings() == before


@pytest.mark.long
@pytest.mark.parametrize("name", OPERATIONS)
def test_each_method_works_on_the_deepest_schema(tmp_path, name):
    assert OPERATIONS[name](odrgen.load(deep_project(tmp_path, 250)), tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("command", ["adr blast-radius 1", "adr export turtle", "adr briefing ODR-0001"])
def test_record_commands_compile_the_deepest_schema(tmp_path, command):
    assert "t:A" in run(*command.split(), cwd=deep_project(tmp_path, 250)).stdout


@pytest.mark.long
def test_init_takes_the_deepest_schema(tmp_path):
    assert odrgen.init(tmp_path / "new", schema=deep_project(tmp_path, 250) / "schema.json").emitted.written


def test_a_failed_call_restores_a_collector_that_was_off(tmp_path):
    gc.disable()
    try:
        with pytest.raises(odrgen.OdrgenError):
            odrgen.emit(project=project(tmp_path, schema={"$ref": "#/absent"}))
        assert not gc.isenabled()
    finally:
        gc.enable()


@pytest.mark.long
@pytest.mark.parametrize("is_shared", [True, False], ids=["one project", "a project each"])
def test_calls_from_several_threads_give_what_they_give_alone(tmp_path, is_shared):
    shared = odrgen.load(deep_project(tmp_path, 250))

    def call(operation):
        return operation(shared if is_shared else odrgen.load(tmp_path), tmp_path)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(call, OPERATIONS.values()))
    assert together == [operation(shared, tmp_path) for operation in OPERATIONS.values()]
