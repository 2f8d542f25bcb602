import subprocess
import sys

import pytest

from projects import record
from support import ONTOLOGY, run, write_tree

RECORDS = {
    "ADR-0001-queue.md": record(title="Use a queue", tags="[infra]", status="superseded", superseded_by="2"),
    "ADR-0002-bus.md": record(title="Use a bus", tags="[infra, async]", supersedes="ADR-1") + "The queue was slow.\n",
    "ADR-0003-cafe.md": record(title="Meet at the café", status="On hold"),
    "README.md": "# Decisions\n",
}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.delenv("ADR_GRAPH_ROOT", raising=False)
    write_tree(tmp_path / "docs/adr", RECORDS)
    return tmp_path


def ids(*args, cwd):
    return [entry["id"] for entry in run("adr", *args, "--json", cwd=cwd).json]


@pytest.mark.parametrize(
    ("args", "numbers"),
    [
        (["list"], [1, 2, 3]),
        (["list", "--status", "Approved", "--status", "on hold"], [2, 3]),
        (["list", "--tag", "infra", "--tag", "ASYNC"], [2]),
        (["list", "--offset", "1", "--limit", "1"], [2]),
        (["search", "QUEUE"], [1, 2]),
        (["search", "queue slow"], [2]),
        (["search", "meet cafe"], [3]),
    ],
)
def test_records_are_selected(repository, args, numbers):
    assert ids(*args, cwd=repository / "docs") == [f"ADR-{number:04}" for number in numbers]


def test_read_resolves_a_number_and_gives_links_as_ids(repository):
    found = run("adr", "read", "2", "--json", cwd=repository).json
    assert (found["supersedes"], found["decision"]) == (["ADR-0001"], "The queue was slow.")
    assert "adr-unknown" in run("adr", "read", "9", cwd=repository).stderr
    assert "skipped docs/adr/README.md" in run("adr", "list", "--verbose", cwd=repository).stderr


def test_the_root_is_the_flag_then_the_environment_then_the_project(repository, monkeypatch):
    write_tree(repository, {f"{name}/{name}-1.md": record() for name in ("FLAG", "ENV", "PROJECT")})
    write_tree(repository, {"odrgen.toml": ONTOLOGY + '[inputs]\nrecords = "PROJECT"'})
    assert ids("list", cwd=repository) == ["PROJECT-1"]
    monkeypatch.setenv("ADR_GRAPH_ROOT", "ENV")
    assert (ids("list", cwd=repository), ids("list", "--root", "FLAG", cwd=repository)) == (["ENV-1"], ["FLAG-1"])


def test_listing_loads_no_rdf_library(repository):
    program = "import sys, odrgen.cli as c; c.execute(['adr', 'list']); print({'rdflib', 'pyshacl'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", program], cwd=repository, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("Meet at the café\nset()\n")
