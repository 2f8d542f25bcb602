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


@pytest.mark.long
def test_listing_loads_no_rdf_library(repository):
    program = "import sys, odrgen.cli as c; c.execute(['adr', 'list']); print({'rdflib', 'pyshacl'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", program], cwd=repository, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("Meet at the café\nset()\n")


LOG = {
    "0001-logging.md": ("Use SLF4J for logging", "Every module logs through one facade."),
    "0002-libraries.md": ("Pin each library", "Versions are pinned, as 0004 says of C++. " + "Builds repeat. " * 9),
    "0003-notes.md": ("Keep notes", "Why do we pin? We log what libraries do, and which we use. " + "So it is. " * 80),
    "0004-language.md": ("Write in C", "The core is in C. 注文はキューを通る。"),
    "0005-store.md": ("Choose a store", "Orders are kept in PostgreSQL. See 0004, 0004 and 0004."),
}


@pytest.fixture
def log(tmp_path):
    files = {name: f"# {title}\n\n## Decision\n\n{decision}\n" for name, (title, decision) in LOG.items()}
    write_tree(tmp_path / "docs/adr", files)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Which logging framework do we use?", "0001"),
        ("why do we pin libraries", "0002"),
        ("Is an order stored in Postgres?", "0005"),
        ("pinned library checksums", "0002"),
        ("0004", "0004"),
        ("キュー", "0004"),
    ],
)
def test_the_record_that_answers_comes_first(log, text, first):
    assert ids("search", text, cwd=log)[0] == first


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("C++", {"0002"}),
        ("++", {"0002"}),
        ("gresq", {"0005"}),
        ("orders kafka", set()),
        ("What is the weather?", set()),
        ("", {name[:4] for name in LOG}),
    ],
)
def test_keywords_still_filter_and_filler_finds_nothing(log, text, found):
    assert set(ids("search", text, cwd=log)) == found


def test_a_match_in_part_says_what_it_lacks(log):
    assert run("adr", "search", "Where are old orders kept?", "--json", cwd=log).json[0]["match"]["missing"] == ["old"]
    assert "missing" not in run("adr", "search", "orders kept", "--json", cwd=log).json[0]["match"]
