"""What the server keeps in memory is used until a file changes, and never after."""

import os
import shutil

import pytest

from mcp_sessions import serving
from odrgen.mcp_server.kept_reads import KeptReads
from repositories import commit, new_repository
from support import ONTOLOGY, run, write_project, write_tree

FIRST = "# Keep one store\n\nStatus: live\n\nSee ![the plan](../plan.png) and ADR-0007.\n"


def rewrite_in_the_same_tick(path, old, new):
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_a_value_is_worked_out_once_for_each_state_of_its_files(tmp_path):
    file, kept, read = write_tree(tmp_path, {"a": "one"}) / "a", KeptReads(1), []

    def get(key):
        return kept.get(key, lambda tree: read.append(key) or tree.content(file))

    assert [get(1), get(1)] == [b"one"] * 2
    rewrite_in_the_same_tick(file, "one", "two")
    assert [get(1), get(1), get(2), get(1)] == [b"two"] * 4
    assert read == [1, 1, 2, 1]


@pytest.mark.long
def test_after_each_kind_of_change_the_answers_are_those_of_a_new_run(tmp_path):
    adr = write_tree(new_repository(tmp_path), {"docs/adr/ADR-0001-store.md": FIRST}) / "docs/adr"
    policy = "---\ntype: policy\nstatuses: {live: accepted}\nsibling_roots: [../theirs]\n---\n"
    project = f'{ONTOLOGY}\n[inputs]\nrecords = ["docs/adr"]\n'
    changes = [
        lambda: None,
        lambda: rewrite_in_the_same_tick(adr / "ADR-0001-store.md", "one", "two"),
        lambda: write_tree(adr, {"deep/er/ADR-0002-store.md": "# A store\n\nDepends on: ADR-0001, ADR-0007\n"}),
        lambda: (adr / "deep/er/ADR-0002-store.md").rename(adr / "deep/er/ADR-0003-store.md"),
        lambda: write_tree(adr, {"policy.md": policy}),
        lambda: rewrite_in_the_same_tick(adr / "policy.md", "accepted", "proposed"),
        lambda: write_tree(tmp_path, {"docs/moved/plan.png": "x"}),
        lambda: write_tree(tmp_path, {"docs/plan.png": "x"}),
        lambda: run("adr", "validate", "--update-baseline", cwd=tmp_path),
        lambda: write_tree(tmp_path, {"docs/theirs/ADR-0007-theirs.md": "# Theirs\n"}),
        lambda: write_tree(tmp_path, {"odrgen.toml": project}),
        lambda: write_tree(tmp_path, {"odrgen.toml": f'{project}exclude = ["deep"]\n'}),
        lambda: (tmp_path / "odrgen.toml").unlink(),
        lambda: shutil.rmtree(adr / "deep"),
    ]
    calls = [
        ("list", {}, "list"),
        ("search", {"query": "two"}, "search two"),
        ("validate", {}, "validate"),
        ("task_briefing", {"task": "store"}, "briefing store"),
    ]
    before = None
    with serving(tmp_path) as session:
        for number, change in enumerate(changes):
            change()
            expected = [run("adr", *command.split(), "--json", cwd=tmp_path).json for _, _, command in calls]
            answers = [session.answer(tool, **arguments) for tool, arguments, _ in calls]
            assert [answer.get("result", answer) for answer in answers] == expected != before, number
            before = expected


@pytest.mark.long
def test_a_kept_record_that_becomes_a_link_to_the_outside_is_left_out(tmp_path):
    write_tree(tmp_path, {"repo/docs/adr/ADR-0001-store.md": FIRST})
    file = new_repository(tmp_path / "repo") / "docs/adr/ADR-0001-store.md"
    with serving(tmp_path / "repo") as session:
        assert len(session.answer("list")["result"]) == 1
        file.symlink_to(file.rename(tmp_path / "outside.md"))
        assert session.answer("list")["result"] == []


@pytest.mark.long
def test_mining_follows_new_commits(tmp_path):
    commit(new_repository(tmp_path), {"requirements.txt": "requests\n"})
    with serving(tmp_path) as session:
        assert session.answer("mine_candidates")["scanned"] == 1
        commit(tmp_path, {"requirements.txt": "httpx\n"}, "Move to httpx")
        assert session.answer("mine_candidates")["scanned"] == 2


@pytest.mark.long
def test_a_compiled_project_follows_its_files(tmp_path):
    schema = {"type": "object", "properties": {"count": {"$ref": "parts/count.json"}}}
    record = '---\nstatus: accepted\n---\n# Count\n\n```toml odr\n[property.count]\npaths = ["count"]\n```\n'
    write_tree(new_repository(tmp_path), {"parts/count.json": {"maximum": 3}, "adr/ADR-0001-a.md": FIRST})
    write_project(tmp_path, schema, 'records = ["adr"]')
    with serving(tmp_path) as session:

        def conforms():
            return session.answer("validate_data", document={"count": 5})["files"][0]["conforms"]

        assert [conforms(), conforms()] == [False, False]
        rewrite_in_the_same_tick(tmp_path / "parts/count.json", "3", "7")
        assert conforms()
        before = session.answer("explain_term", term="count")
        write_tree(tmp_path, {"adr/new/ADR-0002-count.md": record})
        assert (
            before
            != session.answer("explain_term", term="count")
            == run("explain", "count", "--json", cwd=tmp_path).json
        )
        assert session.answer("blast_radius", id=2)["profiles"] == []
        write_project(tmp_path, schema, 'records = ["adr"]\n[profiles.few]\noverlays = ["few.json"]')
        write_tree(tmp_path, {"few.json": {"required": ["count"]}})
        assert session.answer("blast_radius", id=2) == run("adr", "blast-radius", "2", "--json", cwd=tmp_path).json
