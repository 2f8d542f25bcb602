"""`validate` on folders, JSON Lines and standard input, in each of its formats and with any number of jobs."""

import json
import os
import subprocess
import sys

import pytest

import odrgen
from odrgen.ontology.data import judges
from odrgen.ontology.data.validation import ValidationRun
from projects import TEXT, array, obj, project
from support import run, write_tree

SCHEMA = obj(n={"type": "integer"}, tags=array(TEXT))
FILES = {
    "in/a.json": '{\n  "tags": [\n    "x",\n    1\n  ]\n}',
    "in/b.yaml": "tags: []\nn: one\n",
    "in/c.jsonl": '{"n": 1}\n\n{"n": \n{"tags": [], "n": "2"}\r\n',
    "in/deep/d.ttl": "@prefix t: <https://example.org/t/> .\n\n"
    "<urn:a> a <https://example.org/t/class/Document> ; t:n 'x' .",
    "in/deep/e.json": "{}",
    "in/notes.txt": "not a document",
}


@pytest.fixture
def folder(tmp_path):
    return project(tmp_path, schema=SCHEMA, files=FILES)


def test_each_fault_has_its_file_and_line_and_a_bad_line_stops_nothing(folder):
    outcome = run("validate", "in", cwd=folder)
    assert outcome.stdout.splitlines() == [
        "in/a.json: does not conform",
        "  in/a.json:4:5: /tags/1: 1 is not a string",
        "in/b.yaml: does not conform",
        "  in/b.yaml:2:1: /n: 'one' is not an integer",
        "in/c.jsonl:4: does not conform",
        "  in/c.jsonl:4:14: /n: '2' is not an integer",
        "in/deep/d.ttl: does not conform",
        "  in/deep/d.ttl:3:1: <urn:a>: t:n 'x' is not an integer",
        "in/deep/e.json: conforms",
        "7 documents: 2 conforming, 4 not conforming, 1 with no verdict",
    ]
    assert (outcome.status, outcome.stderr[:13]) == (2, "in/c.jsonl:3:")


@pytest.mark.parametrize("path", ["in", "in/deep/e.json", "empty.jsonl"])
def test_streamed_json_is_the_result_of_the_python_api(folder, monkeypatch, path):
    monkeypatch.chdir(write_tree(folder, {"empty.jsonl": ""}))
    assert run("validate", "--json", path).stdout == json.dumps(odrgen.validate(path).as_json(), indent=2) + "\n"


@pytest.mark.long
def test_standard_input_is_json_lines_or_one_document_or_rdf(folder):
    def lines(stdin, *options):
        verdicts = run("validate", "--json", *options, "-", cwd=folder, stdin=stdin.encode()).json["files"]
        return [(verdict["line"], [fault["line"] for fault in verdict["results"]]) for verdict in verdicts]

    assert lines('{}\n{"n": []}\n') == [(1, []), (2, [2])]
    assert lines(FILES["in/a.json"]) == [(None, [4])]
    assert lines('\n{"n":\n[]}') == lines('{"tags": []\n, "n": []}') == [(None, [2])]
    assert lines('\n{"tags": ["{["]}\n{}') == [(2, []), (3, [])]
    assert lines(FILES["in/deep/d.ttl"], "--from", "turtle") == [(None, [3])]


def test_github_gets_an_annotation_for_each_fault_and_each_error(folder, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    lines = run("validate", "--format", "github", "in/c.jsonl", cwd=folder).stdout.splitlines()
    assert [line.split("::")[1] for line in lines if line.startswith("::")] == [
        "error file=in/c.jsonl,line=3,col=7,title=json-syntax",
        "error file=in/c.jsonl,line=4,col=14,title=document-fault",
    ]
    stopped = run("validate", "--format", "github", "--profile", "nope", "in", cwd=folder)
    assert stopped.stdout.startswith("::error title=profile-unknown::")


@pytest.mark.long
@pytest.mark.parametrize("method", ["spawn", *["fork"] * (sys.platform == "linux")])
def test_jobs_change_neither_the_output_nor_the_report(folder, method):
    stdin = "".join(json.dumps({"n": n if n % 50 else str(n)}) + "\n" for n in range(600)).encode()
    alone = run("validate", "--verbose", "in", "-", "--report", "alone.ttl", cwd=folder, stdin=stdin)
    program = f"import multiprocessing, odrgen.cli; multiprocessing.set_start_method({method!r}); odrgen.cli.main()"
    command = [sys.executable, "-c", program, "validate", "--verbose", "in", "-", "--report", "two.ttl", "--jobs", "2"]
    two = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, check=False)
    assert (two.returncode, two.stdout.decode(), two.stderr.decode()) == alone
    assert "607 documents: 590 conforming" in alone.stdout
    assert (folder / "two.ttl").read_bytes() == (folder / "alone.ttl").read_bytes()


def test_a_report_in_a_folder_is_not_judged_and_a_late_error_leaves_valid_json(folder):
    first, second = (run("validate", "in/deep", "--report", "in/deep/report.ttl", cwd=folder) for _ in range(2))
    assert first == second
    outcome = run("validate", "--json", "in/deep", "--report", "in/a.json/report.ttl", cwd=folder)
    assert (outcome.status, outcome.json["files"][0]["file"]) == (2, "in/deep/d.ttl")
    assert [diagnostic["code"] for diagnostic in outcome.json["diagnostics"]] == ["file-unwritable"]


def test_a_report_does_not_say_that_an_unreadable_document_conforms(folder):
    assert run("validate", "-", "--report", "r.ttl", cwd=folder, stdin=b"{}\nnot JSON").status == 2
    assert "sh:conforms false" in (folder / "r.ttl").read_text()


def test_unchecked_keywords_take_one_line_unless_verbose(tmp_path):
    project(tmp_path, schema=obj(a={"minimun": 1}, b={"minimun": 2}, c={"maxx": 1}), files={"d.json": {}})
    assert run("validate", "d.json", cwd=tmp_path).stdout.splitlines()[1:] == [
        "3 keywords not checked (minimun, maxx): --verbose lists them"
    ]
    assert run("validate", "--verbose", "d.json", cwd=tmp_path).stdout.count("schema.json#/properties/") == 3


def test_a_document_with_too_many_values_is_refused_and_the_next_is_judged(folder, monkeypatch):
    monkeypatch.setattr(judges, "VALUE_LIMIT", 4)
    outcome = run("validate", "-", cwd=folder, stdin=b'{"tags": ["a", "b", "c"]}\n{"tags": ["a", "b"]}\n')
    assert ":1:1: error file-too-large: the document has more values than the limit" in outcome.stderr
    assert outcome.stdout == "2 documents: 1 conforming, 0 not conforming, 1 with no verdict\n"


@pytest.mark.long
def test_memory_does_not_grow_with_the_number_of_documents(folder):
    lines = (json.dumps({"n": f"n{n}", "tags": [f"t{n}", n], f"key{n}": n}) for n in range(20_000))
    write_tree(folder, {"many.jsonl": "\n".join(lines)})
    verdicts = ValidationRun(judges.load_judge(folder, None), [folder / "many.jsonl"]).verdicts()
    blocks = [sys.getallocatedblocks() for count, _ in enumerate(verdicts, 1) if count % 10_000 == 0]
    assert blocks[1] - blocks[0] < 10_000


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_is_shown_on_a_terminal_and_then_erased(folder):
    screen, terminal = os.openpty()
    command = [sys.executable, "-c", "import odrgen.cli; odrgen.cli.main()", "validate", "in/deep"]
    environment = {**os.environ, "TERM": "xterm"}
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=terminal, check=False)
    progress = os.read(screen, 10_000).decode()
    os.close(screen), os.close(terminal)
    assert "Validating... 2 done" in progress
    assert progress.endswith(" \r")
    assert done.stdout.decode() == run("validate", "in/deep", cwd=folder).stdout


@pytest.mark.parametrize(
    ("name", "content", "is_advised"),
    [("CITATION.cff", "n: 1", True), ("export.json", "{}\n{}", True), ("broken.json", '{"n": 1,}', False)],
)
def test_a_file_that_may_be_in_another_format_is_told_how_formats_are_named(folder, name, content, is_advised):
    outcome = run("validate", name, cwd=write_tree(folder, {name: content}))
    assert (outcome.status, "YAML needs a name that ends in .yaml" in outcome.stderr) == (2, is_advised)
