"""An edit that takes a record out of force says what that does to terms."""

import json
import subprocess
import sys

import pytest

from odrgen.mcp_server.edit_tools import set_status_tool, supersede_tool
from odrgen.mcp_server.workspace import Visit, Workspace
from odrgen.records.graph.roots import RootChoice
from projects import Emitted, adopting, project, record
from support import run

SAMPLE = '[class.Sample]\ndefinition = "A sample."\n'
FIRST = record(
    SAMPLE + '[property.fax]\ndefinition = "A number."\n[property.at]\ndefinition = "When."\n'
    '[scheme.Grade]\ndefinition = "How good."\nconcepts = ["good"]\n[class."foaf:Person"]'
)
CHANGES = '[property.sampledAt]\nreplaces = "at"\n[deprecate.fax]\n'


def edited(folder, *arguments):
    outcome = run("adr", *arguments, "--json", cwd=folder)
    assert outcome.status == 0
    return json.loads(outcome.stdout)


def effects(folder, *arguments):
    return {key: names for key, names in edited(folder, *arguments)["terms"].items() if names}


@pytest.mark.long
def test_superseding_lists_the_terms_that_are_not_declared_again(tmp_path):
    project(tmp_path, records=[FIRST, record(SAMPLE)])
    preview = run("adr", "supersede", "2", "1", cwd=tmp_path).stderr
    assert "this deprecates 3 terms: Grade, at, fax\n" in preview
    assert "`replaces`" in preview
    assert "[deprecate.NAME]" in preview
    assert effects(tmp_path, "supersede", "2", "1", "--apply") == {"deprecated": ["Grade", "at", "fax"]}
    deprecated = {triple[0] for triple in Emitted(tmp_path).triples if triple[1] == "owl:deprecated"}
    assert deprecated == {"t:Grade", "t:Grade:good", "t:at", "t:fax"}
    assert "terms" not in edited(tmp_path, "supersede", "2", "1")


def test_a_successor_that_is_not_accepted_takes_nothing_over_yet(tmp_path):
    project(tmp_path, records=[FIRST, record(SAMPLE, status="proposed")])
    assert effects(tmp_path, "supersede", "2", "1")["deprecated_until_accepted"] == ["Sample"]
    assert "1 term until ODR-0002 is accepted: Sample" in run("adr", "supersede", "2", "1", cwd=tmp_path).stderr


@pytest.mark.parametrize("status", ["superseded", "Deprecated"])
def test_a_status_out_of_force_leaves_out_what_was_retired_before(tmp_path, status):
    project(tmp_path, records=[FIRST, record("[deprecate.fax]")])
    assert effects(tmp_path, "set-status", "1", status) == {"deprecated": ["Grade", "Sample", "at"]}


def test_changes_lapse_unless_the_successor_states_them_again(tmp_path):
    project(tmp_path, records=[FIRST, record(CHANGES), record("[deprecate.fax]", status="proposed")])
    assert effects(tmp_path, "supersede", "3", "2") == {
        "deprecated": ["sampledAt"],
        "restored": ["at"],
        "restored_until_accepted": ["fax"],
    }
    assert (
        "undoes the rename or retirement of 2 terms" in run("adr", "set-status", "2", "deprecated", cwd=tmp_path).stderr
    )


def test_the_retirement_of_a_hand_written_term_lapses_too(tmp_path):
    adopting(tmp_path, "t:Fax a owl:Class .", records=[record("[deprecate.Fax]")])
    assert effects(tmp_path, "set-status", "1", "deprecated") == {"restored": ["Fax"]}


def test_an_edit_that_breaks_the_project_says_so_and_is_made(tmp_path):
    tables = {"glossary": "label,definition\nfax,One.", "dictionary": "path,type,definition\nfax,string,Two."}
    project(tmp_path, records=[record('[resolve.fax]\nuse = "glossary"'), record()], **tables)
    result = edited(tmp_path, "supersede", "2", "1", "--apply")
    assert (result["applied"], [warning["code"] for warning in result["diagnostics"]]) == (
        True,
        ["edit-breaks-project"],
    )


@pytest.mark.parametrize("fault", [{"odrgen.toml": None}, {"schema.json": "{"}])
def test_without_a_project_that_compiles_the_edit_is_plain(tmp_path, fault):
    project(tmp_path, schema={}, records=[FIRST, record()])
    for name, text in fault.items():
        (tmp_path / name).write_text(text) if text else (tmp_path / name).unlink()
    result = edited(tmp_path, "supersede", "2", "1", "--root", "decisions", "--apply")
    assert (result["changed"], result["diagnostics"], "terms" in result) == (True, [], False)


@pytest.mark.long
def test_a_record_without_declarations_is_edited_without_the_compiler(tmp_path):
    project(tmp_path, records=[record(), FIRST])
    command = [sys.executable, "-X", "importtime", "-m", "odrgen", "adr", "supersede", "2", "1"]
    imported = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "lapsing_terms" in imported
    assert "ontology.model" not in imported


def test_the_mcp_tools_give_the_same_terms(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path, records=[FIRST, record()]))
    visit = Visit(Workspace.enter(RootChoice(), None))
    with visit.fenced():
        results = [supersede_tool(visit, "2", "1"), set_status_tool(visit, "1", "deprecated")]
    assert [result["terms"]["deprecated"] for result in results] == [["Grade", "Sample", "at", "fax"]] * 2
