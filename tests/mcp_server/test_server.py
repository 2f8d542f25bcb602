"""Every test talks to a real `odrgen mcp` process, through the SDK's client."""

import subprocess
import sys
import threading
from functools import partial

import pytest
from mcp import MCPError

from mcp_sessions import serving
from support import run, snapshot, write_project, write_tree

EDITS = {"link", "update_index"}
EDITS |= {"supersede", "reconcile_related", "set_status", "rename", "propose_adr", "migrate_okf", "install_hook"}
MINING = {"mine_candidates", "candidate_evidence"}
EDITS |= {"write_mined_record", "verify_record"}
SECRET = "unlisted-word"
GOVERNING = """\
---
status: accepted
date: 2024-01-05
tags: [storage]
code_paths: ["src/*.py"]
---
# Keep one store

## Decision

One store holds every order.

<!-- adr:requirements -->
requirements:
  - id: has-store
    description: The store is there
    verification: {type: grep, pattern: "class Store", paths: ["src/*.py"], expect: present}
<!-- /adr:requirements -->
"""


def record(title, keys="", body="It is so."):
    return f"---\nstatus: accepted\n{keys}---\n# {title}\n\n## Decision\n\n{body}\n"


def lay_out(folder):
    files = {
        "repo/docs/adr/ADR-0001-store.md": GOVERNING,
        "repo/docs/adr/ADR-0002-cache.md": record("Cache reads", "depends-on: [ADR-0001]\nrelated: [ADR-0009]\n"),
        "repo/docs/adr/ADR-0003-queue.md": record("Queue writes", body="After [the store](ADR-0001-store.md)."),
        "repo/docs/adr/policy.md": "---\ntype: policy\nsibling_roots: [../../../sibling, ../../vendor]\n---\n",
        "repo/docs/more/ADR-0020-logs.md": record("Keep logs"),
        "repo/vendor/ADR-0040-theirs.md": record("Theirs too"),
        "repo/src/store.py": "class Store:\n    pass\n",
        "repo/bad.json": {"count": "many"},
        "sibling/ADR-0030-theirs.md": record("Theirs"),
        "outside/ADR-0050-private.md": record(SECRET),
        "outside/data.json": {"count": SECRET},
        "outside/code.py": "class Unlisted:\n    pass\n",
    }
    repo = write_tree(folder, files) / "repo"
    schema = {"type": "object", "properties": {"count": {"type": "integer"}}}
    write_project(repo, schema, 'records = ["docs/adr"]')
    subprocess.run(["git", "init", "-q", "--template=", repo], check=True)
    return repo


@pytest.fixture
def repo(tmp_path):
    return lay_out(tmp_path)


@pytest.fixture
def session(repo):
    with serving(repo) as session:
        yield session


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user may not make symbolic links")


@pytest.mark.long
def test_the_tools_use_the_baseline(repo, session):
    assert not session.answer("find_dead_links")["ok"]
    run("adr", "validate", "--update-baseline", cwd=repo)
    for answer in (session.answer("validate"), session.answer("find_dead_links", root="docs/adr")):
        assert answer["ok"]
        assert "ADR-0009" in [defect["target"] for defect in answer["baselined"]]


@pytest.mark.long
def test_an_agent_reads_previews_and_edits(repo, session):
    tools = session.tools()
    assert {tool.name for tool in tools} == {name for name, _, _ in SAME_AS_COMMAND} | EDITS | MINING
    for tool in tools:
        parameters = tool.input_schema["properties"]
        assert tool.description and all(each["description"] for each in parameters.values())
        assert tool.annotations.read_only_hint == (tool.name not in EDITS) == ("apply" not in parameters)

    before = snapshot(repo)
    assert "+status: deprecated" in session.answer("set_status", id=2, status="deprecated")["diff"]
    assert snapshot(repo) == before
    session.answer("set_status", id=2, status="deprecated", apply=True)
    assert session.answer("read", id="ADR-0002")["status"] == "deprecated"

    write_tree(repo, {"docs/adr/ADR-0004-new.md": record("Written meanwhile")})
    assert session.resource("adr://ADR-0004") == record("Written meanwhile")
    with pytest.raises(MCPError, match="there is no record 'ADR-0077'"):
        session.resource("adr://ADR-0077")
    assert "mcp-outside" in session.refusal("list", root="../outside")


def test_without_the_sdk_the_command_says_how_to_get_it(repo, monkeypatch):
    monkeypatch.delitem(sys.modules, "odrgen.mcp_server.server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    outcome = run("mcp", cwd=repo)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert "odrgen[mcp]" in outcome.stderr


@pytest.mark.long
def test_a_missing_root_stops_the_start(repo):
    outcome = run("mcp", "--root", "absent", cwd=repo)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert "absent does not exist" in outcome.stderr


CLASSES = "SELECT ?class { ?class a owl:Class }"
SAME_AS_COMMAND = [
    ("list", {}, "adr list"),
    ("list", {"status": "accepted", "tags": ["storage"]}, "adr list --status accepted --tag storage"),
    ("list", {"root": "docs/more"}, "adr list --root docs/more"),
    ("search", {"query": "store", "limit": 1, "offset": 1}, "adr search store --limit 1 --offset 1"),
    ("read", {"id": "1"}, "adr read 1"),
    ("validate", {}, "adr validate"),
    ("find_singletons", {"root": "docs/more"}, "adr singletons docs/more"),
    ("find_dead_links", {}, "adr dead-links"),
    ("check_reciprocity", {}, "adr reciprocity"),
    ("drift", {}, "adr drift"),
    ("okf_conformance", {}, "adr okf-conformance"),
    ("neighbors", {"id": "2", "depth": 2}, "adr neighbors 2 2"),
    ("path", {"from_id": "2", "to_id": "3"}, "adr path 2 3"),
    ("blast_radius", {"id": "1"}, "adr blast-radius 1"),
    ("export", {}, "adr export json"),
    ("export", {"format": "mermaid"}, "adr export mermaid"),
    ("export", {"format": "turtle"}, "adr export turtle"),
    ("hover_context", {"file": "src/store.py"}, "adr governs src/store.py"),
    ("audit_diff", {"files": ["src/store.py"]}, "adr audit src/store.py"),
    ("audit_diff", {"staged": True}, "adr audit --staged"),
    ("task_briefing", {"task": "cache", "files": ["src/store.py"]}, "adr briefing cache src/store.py"),
    ("coverage", {}, "adr coverage"),
    ("scaffold_invariants", {"id": "1"}, "adr scaffold-invariants 1"),
    ("explain_term", {"term": "count"}, "explain count"),
    ("query", {"sparql": CLASSES}, ["query", CLASSES]),
    ("validate_data", {"path": "bad.json"}, "validate bad.json"),
]


@pytest.mark.long
def test_each_tool_that_reads_gives_the_json_of_its_command(repo, session):
    subprocess.run(["git", "add", "."], cwd=repo, check=True)
    write_tree(repo, {"docs/adr/ADR-0001-store.md": f"{GOVERNING}\nThis line is not staged.\n"})
    before = snapshot(repo)
    for tool, arguments, command in SAME_AS_COMMAND:
        expected = run(*(command.split() if isinstance(command, str) else command), "--json", cwd=repo).json
        assert session.answer(tool, **arguments) == ({"result": expected} if isinstance(expected, list) else expected)
    assert snapshot(repo) == before


@pytest.mark.long
def test_each_edit_waits_for_apply_and_writes_what_its_command_writes(repo, session, tmp_path_factory):
    twin = lay_out(tmp_path_factory.mktemp("twin"))
    for tool, arguments, command in [
        ("reconcile_related", {}, "reconcile --apply"),
        ("set_status", {"id": "2", "status": "rejected"}, "set-status 2 rejected --apply"),
        ("supersede", {"new_id": "3", "old_id": "1"}, "supersede 3 1 --apply"),
        ("link", {"from_id": "3", "type": "amends", "to_id": "2"}, "link 3 amends 2 --apply"),
        ("rename", {"old_id": "1", "new_id": "ADR-0011"}, "rename 1 ADR-0011 --apply"),
        ("propose_adr", {"title": "Retry", "context": "Faults.", "tags": ["net"]}, "propose Retry Faults. --tags net"),
        ("update_index", {}, "index --apply"),
        ("migrate_okf", {}, "migrate-okf --apply"),
        ("install_hook", {}, "install-hook"),
    ]:
        before = snapshot(repo)
        assert session.answer(tool, **arguments)["applied"] is False
        assert snapshot(repo) == before
        assert session.answer(tool, **arguments, apply=True) == run("adr", *command.split(), "--json", cwd=twin).json
        assert before != snapshot(repo) == snapshot(twin)


@pytest.mark.long
def test_writers_take_turns(session):
    calls = [partial(session.answer, "propose_adr", title=f"Idea {number}", apply=True) for number in range(6)]
    threads = [threading.Thread(target=call) for call in calls]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [each["number"] for each in session.answer("list")["result"]] == list(range(1, 10))


@pytest.mark.long
def test_nothing_outside_is_read(repo, session):
    outside = repo.parent / "outside"
    link(repo / "door", outside)
    link(repo / "docs/adr/ADR-0050-private.md", outside / "ADR-0050-private.md")
    link(repo / "src/linked.py", outside / "code.py")
    for folder in ("../outside", str(outside), "door", "docs/../../outside"):
        assert "mcp-outside" in session.refusal("list", root=folder)
        assert "mcp-outside" in session.refusal("validate_data", path=f"{folder}/data.json")
        assert "mcp-outside" in session.refusal("audit_diff", files=[f"{folder}/code.py"])
    listed = session.call("list")
    assert SECRET not in str(listed)
    assert "ADR-0050-private.md: it leads outside" in listed.content[1].text
    with pytest.raises(MCPError):
        session.resource("adr://ADR-0050")
    assert "Unlisted" not in str(session.call("scaffold_invariants", id=1))

    (repo / "docs/adr/ADR-0050-private.md").unlink()
    write_tree(outside, {"schema.json": {"type": "object", "description": SECRET}})
    write_tree(repo, {"schema.json": {"properties": {"count": {"$ref": "../outside/schema.json"}}}})
    assert "it leads outside" in session.refusal("explain_term", term="count")
    assert "it leads outside" in session.refusal("query", sparql=CLASSES)


@pytest.mark.long
def test_siblings_are_read_and_never_written(repo, session):
    link(repo / "docs/more/ADR-0030-theirs.md", repo.parent / "sibling/ADR-0030-theirs.md")
    before = snapshot(repo.parent)
    for root, number in (("../sibling", 30), ("vendor", 40), ("docs/more", 30)):
        assert session.answer("read", id=number, root=root)["title"].startswith("Theirs")
        assert "mcp-read-only" in session.refusal("set_status", id=number, status="rejected", root=root, apply=True)
    assert "mcp-read-only" in session.refusal("propose_adr", title="Ours", root="../sibling", apply=True)
    assert snapshot(repo.parent) == before
    assert session.answer("set_status", id=20, status="rejected", root="docs/more", apply=True)["applied"]


@pytest.mark.long
def test_the_first_record_starts_its_folder(tmp_path):
    with serving(tmp_path) as session:
        assert "no folder of decision records" in session.refusal("list")
        session.answer("propose_adr", title="Begin", root="docs/adr", apply=True)
        assert [each["title"] for each in session.answer("list")["result"]] == ["Begin"]


@pytest.mark.long
def test_inline_documents(session):
    assert "definition-unknown" in session.refusal("validate_data", document={}, definition="Van")
    assert "not one document" in session.refusal("validate_data", path="-")
    assert session.answer("validate_data", document={"count": 2})["files"][0]["conforms"]
    (verdict,) = session.answer("validate_data", text="count: many", format="yaml")["files"]
    assert (verdict["file"], verdict["results"][0]["pointer"]) == ("document.yaml", "/count")
    assert ": document.json:2:" in session.refusal("validate_data", text='{\n"count": }')
    assert "mcp-arguments" in session.refusal("validate_data", path="bad.json", document={})


@pytest.mark.long
def test_queries_are_cut_short(repo, session):
    answer = session.answer("query", sparql="SELECT * { ?s ?p ?o }", limit=2)
    assert (len(answer["results"]["bindings"]), answer["truncated"]) == (2, True)
    endless = "SELECT (COUNT(*) AS ?n) { " + "".join(f"?s{n} ?p{n} ?o{n} . " for n in range(9)) + "}"
    assert "limit of 2 seconds" in session.refusal("query", sparql=endless, timeout_seconds=2)
    write_tree(repo, {"classes.rq": CLASSES})
    assert "sparql" in session.refusal("query", sparql="classes.rq")


@pytest.mark.long
def test_a_server_started_elsewhere_serves_only_the_repository_of_its_root(repo):
    with serving(repo.parent, "--root", "repo/docs/adr") as session:
        assert session.answer("hover_context", file="src/store.py")["provenance"] == "matched"
        assert "mcp-outside" in session.refusal("list", root=str(repo.parent / "outside"))


@pytest.mark.long
def test_a_deep_schema_is_served_despite_a_broken_unused_overlay(repo, session):
    schema = {"type": "string"}
    for _ in range(250):
        schema = {"not": schema}
    write_project(repo, {"properties": {"a": schema}}, '[profiles.short]\noverlays = ["short.json"]')
    write_tree(repo, {"short.json": {}})
    assert session.answer("explain_term", term="a")["term"] == "t:a"
    write_tree(repo, {"short.json": "{"})
    assert session.answer("validate_data", document={"a": "text"})["files"][0]["conforms"]
    assert "short.json" in session.refusal("validate_data", document={}, profile="short")


@pytest.mark.long
def test_records_are_queried_with_no_project(tmp_path):
    write_tree(tmp_path, {"docs/adr/1-a.md": "# A\n\nDeciders: Ada, Grace\n"})
    with serving(tmp_path) as session:
        answer = session.answer("query", sparql="SELECT ?who { [ prov:wasAttributedTo/rdfs:label ?who ] }", limit=1)
    assert (answer["results"]["bindings"][0]["who"]["value"], answer["total_rows"]) == ("Ada", 2)
