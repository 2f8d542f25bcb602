"""A file name that is not UTF-8 gives output or a clear error."""

import os

import pytest

from projects import TURTLE_PREFIXES, obj, project, record
from support import run, write_tree

NAME = os.fsdecode(b"caf\xe9") if os.name == "posix" else ""


@pytest.fixture
def folder(tmp_path):
    try:
        (tmp_path / NAME).mkdir()
    except OSError:
        pytest.skip("this file system takes only names that are Unicode")
    files = {
        f"decisions/ODR-0002-{NAME}.md": record('[class.A]\ndefinition = "An a."'),
        f"decisions/{NAME}.md": "Status: accepted\n\n## Decision\n\nNo title.\n",
        f"own/{NAME}.ttl": f"{TURTLE_PREFIXES} t:K a owl:Class .",
        f"other/{NAME}.ttl": f"{TURTLE_PREFIXES} <urn:other> a owl:Ontology .",
        f"{NAME}.json": {"$id": "urn:b", **obj(c={})},
    }
    linking = record() + "See [it](ODR-0002-caf%E9.md).\n"
    settings = 'ontologies = "own"\nimports = "other"'
    return project(tmp_path, schema=obj(b={"$ref": "urn:b"}), records=[linking], settings=settings, files=files)


@pytest.mark.parametrize(
    "command",
    ["emit", f"validate {NAME}.json", f"lift {NAME}.json", "fmt --diff own", "adr supersede 1 2", "adr migrate-okf"],
    ids=ascii,
)
def test_commands_give_their_output(folder, command, monkeypatch):
    # A patch names the file by its own bytes, which `run` could not decode.
    monkeypatch.setattr("odrgen.cli.console.say_bytes", len)
    assert run(*command.split(), cwd=folder).status in (0, 1)


def test_links_to_the_file_survive_a_rename(folder):
    assert run("adr", "rename", "2", "ODR-0009", "--apply", cwd=folder).status == 0
    assert "(ODR-0009-caf%E9.md)" in (folder / "decisions/ODR-0001-x.md").read_text()
    assert (folder / f"decisions/ODR-0009-{NAME}.md").exists()


def test_init_refuses_a_path_that_toml_cannot_hold(folder):
    outcome = run("init", "--schema", f"{NAME}.json", cwd=write_tree(folder / NAME, {f"{NAME}.json": {}}))
    assert (outcome.status, "file-encoding" in outcome.stderr, (folder / NAME / "odrgen.toml").exists()) == (
        2,
        True,
        False,
    )
