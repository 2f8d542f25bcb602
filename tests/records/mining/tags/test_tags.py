import pytest

from odrgen.records.code.parsed_source import LARGEST_SOURCE
from odrgen.records.mining.tags.tag_positions import FileLayout
from repositories import commit, git, new_repository
from support import run, snapshot, write_tree

RECORD = "docs/decisions/0001-use-a-queue.md"
TAG = f"@ADR-0001-use-a-queue: Use a queue \u2014 see {RECORD}"
CODE = "def send():\n    pass\n"


def record(front='code_paths: ["*"]', title="Use a queue", status="accepted"):
    return f"---\nstatus: {status}\n{front}\n---\n# {title}\n\n## Decision\n\nWe queue.\n"


def tagged(folder, files, **about):
    write_tree(folder, {RECORD: record(**about), **files})
    outcome = run("adr", "tag", "1", "--apply", cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return outcome


def untagged(code):
    return "".join(line for line in code.replace("TAG\n\n", "TAG\n").splitlines(True) if "TAG" not in line)


PLACES = {
    "a.py": (
        '#!/usr/bin/env python\n# coding: utf-8\n# TAG\n# Sends.\n@retry(\n    ")",\n)\n\n@other\ndef send(): ...\n'
    ),
    "b.py": 'TEXT = """\ndef fake(): ...\n"""\ndef _hidden(): ...\n# TAG\nclass Queue: ...\n',
    "a.js": (
        "const t = `${`\nexport class A {}\n`}`, r = /`/;\nfunction b() {}\n// TAG\n/**\n\n */\nexport class Q {}\n"
    ),
    "a.ts": "// @ts-nocheck\n// TAG\n/** Doc. */\n@Part({\n  a: 1,\n})\nexport class Queue {}\n",
    "a.go": (
        "//go:build unix\n\npackage q\n\nvar s = `\nfunc Fake() {}\n`\n\n// TAG\n\n// Send sends.\nfunc Send() {}\n"
    ),
    "A.java": (
        '/*\npublic class B {}\n*/\n\n// TAG\n/** Doc. */\n@A(b = {"c"})\npublic class A {\n  private class C {}\n}\n'
    ),
    "a.kt": '@file:JvmName("Q")\n/* /* */\nclass Fake\n*/\nprivate class B\n// TAG\n@Throws\nfun send() {}\n',
    "a.rs": (
        '//! Crate.\nconst S: &str = r#""\npub fn a() {}\n"#;\n// TAG\n/// Doc.\n#[derive(\n  Debug)]\npub struct Q;\n'
    ),
    "a.rb": "# frozen_string_literal: true\n# TAG\n# Doc.\nclass Queue\n  A = <<~TEXT\n  class Fake\n  TEXT\nend\n",
    "b.rb": "=begin\nclass Fake\n=end\nA = %q(\n(a)\nclass Fake\n)\n  # TAG\n  class Queue; end\n",
    "a.sh": '#!/bin/sh\ncat <<"END" # it\'s\nfake() {\nEND\necho $# $((1 << 2))\n# TAG\nsend() {\n  :\n}\n',
    "tool": "#!/usr/bin/env bash\n# TAG\nfunction send {\n  :\n}\n",
    "b.kt": '// TAG\n@Suppress(\n  "A"\n)\nfun Array<String>.send(a: String): Array<String> {\n  return this\n}\n',
    "c.rb": "# TAG\nsig do\n  void\nend\ndef send; end\n",
    "A.cs": (
        '// Copyright A.\n\nnamespace N;\n\nclass B { string b = @"\npublic class Fake {}\n"; }\n\n// TAG\n/// Doc.\n'
        '#pragma warning disable A\n[A("]")]\n#if B\n[B]\n#endif\npublic sealed partial class Queue {}\n'
    ),
    "B.cs": "namespace N\n{\n    // TAG\n    [A] public readonly record struct Queue(int A);\n}\n",
    "C.cs": "// TAG\n/// <summary>\n/// Doc.\n/// </summary>\npublic class Queue {}\n",
    "b.ts": '/// <reference types="a" />\n// TAG\nexport class Queue {}\n',
    "b.go": "package q\n\n// TAG\n\n// +genclient\n//+kubebuilder:object:root=true\n\n// Q queues.\ntype Q struct{}\n",
    "c.go": "package q\n\n// Sending.\n\n// TAG\n\n// Send sends.\nfunc Send() {}\n",
    "B.java": "/** Copyright A. */\n\n// TAG\n/**\n * Doc.\n */\n\n@A\npublic class B {}\n",
    "C.java": "/**\n * Copyright A.\n */\n\n// TAG\npublic class C {}\n",
    "b.rs": "use a;\n\n// TAG\n/// Doc.\n\npub fn send() {}\n",
    "a.cjs": "function hidden() {}\n// TAG\nfunction send() {}\nwrap(module.exports = { send });\n",
}


@pytest.mark.long
@pytest.mark.parametrize("name", PLACES)
def test_a_tag_goes_above_all_that_is_attached_and_only_once(tmp_path, name):
    tagged(tmp_path, {name: untagged(PLACES[name])})
    assert (tmp_path / name).read_text("utf-8") == PLACES[name].replace("TAG", TAG)
    assert not run("adr", "tag", "1", "--json", cwd=tmp_path).json["changed"]
    assert [tag["state"] for tag in run("adr", "check-tags", "--json", cwd=tmp_path).json["tags"]] == ["ok"]


@pytest.mark.long
def test_the_mark_the_endings_the_encoding_and_the_mode_stay(tmp_path):
    files = {"a.py": b"\xef\xbb\xbfdef send():\r\n    pass", "b.py": b"# coding: latin-1\ndef caf\xe9(): ...\n"}
    (write_tree(tmp_path, files) / "a.py").chmod(0o755)
    mode = (tmp_path / "a.py").stat().st_mode
    tagged(tmp_path, {})
    assert (tmp_path / "a.py").read_bytes() == f"\ufeff# {TAG}\r\ndef send():\r\n    pass".encode()
    plain = TAG.replace("\u2014", "--")
    assert (tmp_path / "b.py").read_bytes() == f"# coding: latin-1\n# {plain}\ndef caf\xe9(): ...\n".encode("latin-1")
    assert (tmp_path / "a.py").stat().st_mode == mode


@pytest.mark.long
def test_a_title_stays_in_its_comment(tmp_path):
    title = 'title: "A \\\\u000a b\\u2028c\\nd */ encoding: nothing"\ncode_paths: ["*"]'
    write_tree(
        tmp_path, {RECORD: f"---\n{title}\n---\n## Decision\n\nSo.\n", "a.py": CODE, "A.java": "public class A {}"}
    )
    run("adr", "tag", "1", "--apply", cwd=tmp_path)
    comment, code = (tmp_path / "A.java").read_text("utf-8").splitlines()
    assert ("nothing" in comment, "\\" in comment, code) == (True, False, "public class A {}")
    content = (tmp_path / "a.py").read_bytes()
    assert b"nothing" in content
    compile(content, "a.py", "exec")


@pytest.mark.long
def test_some_files_are_never_tagged(tmp_path):
    names = ["tests/a.py", "migrations/b.py", "settings.py", "setup.py", "data/c.py", "d_pb2.py", "vendor/e.py"]
    files = dict.fromkeys(names, CODE) | {"f.py": f"# Generated by a tool.\n{CODE}", "g.config.js": "export default {}"}
    files |= dict.fromkeys(["A.UnitTests/B.cs", "A/obj/B.cs", "A/B.Designer.cs", "A/B.g.cs"], "public class B {}")
    files["C.cs"] = "// <auto-generated/>\npublic class C {}"
    assert "tag-no-site" in tagged(tmp_path, files).stderr
    assert not any(b"@ADR" in content for content in snapshot(tmp_path).values())


def test_a_record_with_nothing_to_go_on_says_so(tmp_path):
    assert "nothing to go on" in tagged(tmp_path, {"a.py": CODE}, front="").stderr


@pytest.mark.long
def test_three_entry_points_of_the_cited_commit_are_tagged_even_after_a_move(tmp_path):
    folder = new_repository(tmp_path / "code", {"a.py": "def old(): ...\n"})
    added = {"a.py": "def old(): ...\ndef new(): ...\n", "b.py": "".join(f"def f{n}(): ...\n" for n in range(4))}
    sha = commit(folder, added)
    git(folder, "mv", "b.py", "c.py")
    before = snapshot(write_tree(folder, {RECORD: record(f"commits: [{sha}]")}))
    assert run("adr", "tag", "1", "--repo", "code", cwd=tmp_path).stdout.count(f"+# {TAG}") == 3
    assert snapshot(folder) == before
    tagged(folder, {}, front=f"commits: [{sha}]")
    assert (folder / "a.py").read_text("utf-8") == f"def old(): ...\n# {TAG}\ndef new(): ...\n"
    assert (folder / "c.py").read_text("utf-8").count(TAG) == 2


def test_an_insertion_that_would_break_a_file_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(FileLayout, "place", lambda *_: 1)
    files = {"a.py": f"A = 1 + \\\n2\n{CODE}", "b.py": f'"""\n"""\n{CODE}'}
    assert tagged(tmp_path, files).stderr.count("tag-would-break") == 2
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.long
@pytest.mark.parametrize(
    ("files", "state", "status"),
    [
        ({}, "missing", 1),
        ({"other/docs/decisions/0001-other.md": record()}, "missing", 1),
        ({RECORD: record(status="superseded")}, "superseded", 1),
        ({RECORD: record(), "docs/decisions/0002-b.md": record("supersedes: ['0001']")}, "superseded", 1),
        ({RECORD: record(status="deprecated")}, "retired", 0),
        ({f"module/{RECORD}": record()}, "moved", 0),
    ],
)
def test_the_state_of_a_tag(tmp_path, files, state, status):
    write_tree(tmp_path, {"a.py": f'# {TAG}\nA = "# @ADR-0009-in-a-string"\n', **files})
    outcome = run("adr", "check-tags", "--json", cwd=tmp_path)
    assert (outcome.status, [tag["state"] for tag in outcome.json["tags"]]) == (status, [state])
    assert f"a.py:1: {state} @ADR-0001" in run("adr", "check-tags", cwd=tmp_path).stdout


@pytest.mark.long
def test_a_failed_parse_fails_the_check_and_a_skipped_one_does_not(tmp_path):
    write_tree(tmp_path, {RECORD: record(), "a.sql": f"-- {TAG}\nselect (", "a.ts": f"// {TAG}\nconst a = 1 +;"})
    outcome = run("adr", "check-tags", cwd=tmp_path)
    assert (outcome.status, "a.ts: parse skipped: line 2: " in outcome.stdout) == (0, True)
    outcome = run("adr", "check-tags", "--json", cwd=write_tree(tmp_path, {"b.py": f"# {TAG}\ndef ("}))
    assert (outcome.status, [file["parse"] for file in outcome.json["files"]]) == (1, ["skipped", "skipped", "fail"])


def test_a_fault_that_can_hide_no_text_does_not_stop_a_tag(tmp_path):
    above = "class A {\n  void a(String @NonNull... b) {}\n"
    assert not tagged(tmp_path, {"A.java": f"{above}  public class B {{}}\n}}\n"}).stderr
    assert (tmp_path / "A.java").read_text("utf-8") == f"{above}  // {TAG}\n  public class B {{}}\n}}\n"


# The grammar does not know that one command can have two heredocs.
TWO_HEREDOCS = "cat <<A <<B\na\nA\nfake() {\n  :\n}\nB\n"


@pytest.mark.long
def test_no_tag_goes_below_a_fault_that_may_hide_text(tmp_path):
    code = f"send() {{\n  :\n}}\n{TWO_HEREDOCS}"
    warnings = tagged(tmp_path, {"a.sh": code}).stderr
    assert (warnings.count("tag-unparsed"), "a.sh:4:" in warnings) == (1, True)
    assert (tmp_path / "a.sh").read_text("utf-8") == f"# {TAG}\n{code}"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.sh", TWO_HEREDOCS.replace(":", "# HACK: wait")),
        ("a.sh", "cat <<A &\n# HACK: wait\nA\n"),
        ("a.sh", "cat <<END\nENDING\n# HACK: wait\nEND\n"),
        ("a.sh", "cat <<A\n\tA\n# HACK: wait\nA\n"),
        ("a.sh", "cat <<-A\n  A\n# HACK: wait\n\tA\n"),
        ("a.sh", "cat <<A\nb \\\nA\n# HACK: wait\nA\n"),
        ("a.sh", 'cat <<"A"B\nA\n# HACK: wait\nAB\n'),
        ("a.sh", "echo \\ #'\n# HACK: wait\n' #'\n"),
        ("a.rb", "=begin\n=endx\n# HACK: wait\n=end\n"),
        ("a.rb", "=begin\nup to =end\n# HACK: wait\n=end\n"),
        ("a.rb", "a = <<~A\n#{b}A\n# HACK: wait\nA\n"),
        ("a.kt", 'val a = $$"""\n// HACK: wait\n"""\n'),
    ],
)
def test_a_marker_in_text_that_the_grammar_misreads_gets_no_tag(tmp_path, name, code):
    outcome = tagged(tmp_path, {name: code}, front='type: workaround\nmarkers: ["HACK: wait"]')
    assert ("tag-unparsed" in outcome.stderr, (tmp_path / name).read_text("utf-8")) == (True, code)


def test_a_tag_below_such_a_fault_is_still_checked(tmp_path):
    write_tree(tmp_path, {RECORD: record(), "a.js": f"const a = `open;\n\n// {TAG}\nfunction send() {{}}\n"})
    assert [tag["line"] for tag in run("adr", "check-tags", "--json", cwd=tmp_path).json["tags"]] == [3]


@pytest.mark.long
def test_a_file_too_large_to_parse_is_reported_and_its_tags_are_checked(tmp_path):
    code = f"{CODE}# {'a' * LARGEST_SOURCE}\n"
    assert "larger than 2 MB" in tagged(tmp_path, {"a.py": code}).stderr
    assert (tmp_path / "a.py").read_text("utf-8") == code
    report = run("adr", "check-tags", "--json", cwd=write_tree(tmp_path, {"a.py": f"# {TAG}\n{code}"})).json
    assert (len(report["tags"]), report["files"][0]["parse"]) == (1, "skipped")


MARKED = {
    "a.py": 'é = "é"\n# TAG\nb = f"""{é}\n# HACK: wait\n"""\n',
    "a.jsx": "const a = (\n  // TAG\n  <p>\n    it's\n    {/* HACK: wait */}\n  </p>\n);\n",
    "a.tsx": "const a = (\n  // TAG\n  <>\ntext\n{/* HACK: wait */}</>\n);\n",
    "a.ts": "const a = <T>b;\n// TAG\ntype C = `\n// HACK: wait\n`;\n",
    "a.go": 'package a\n\nimport (\n\t// TAG\n\n\t// #include <a.h> // HACK: wait\n\t"C"\n)\n',
    "A.java": 'class A {\n  // TAG\n  String a = """\n    // HACK: wait\n    """;\n}\n',
    "a.kt": '// TAG\nval a = """${"""\n"""}\n// HACK: wait\n"""\n',
    "A.cs": 'class A {\n  // TAG\n  string a = $$""""\n    """\n    // HACK: wait\n    """";\n}\n',
    "a.rs": 'const Q: char = \'"\';\n// TAG\nconst A: &str = "\n// HACK: wait\n";\n',
    "a.rb": 'q = ?"\n# TAG\na = [<<A, <<B]\nA\n# HACK: wait\nB\n',
    "b.rb": "a = 1\n# TAG\n__END__\n# HACK: wait\n",
    "c.rb": "a = 1\n# TAG\n=begin\n=end of it\n# HACK: wait\n",
    "a.sh": "a=1\n# TAG\ncat <<-'A' |\n\t# HACK: wait\n\tA\nsort\n",
    "b.sh": "a=1\n# TAG\n(( a +\n  1 )) # HACK: wait\n",
    "c.sh": "a=1\n# TAG\necho a \\\n  b # HACK: wait\n",
}


@pytest.mark.long
@pytest.mark.parametrize("name", MARKED)
def test_the_tag_of_a_marker_stays_out_of_the_text_around_it(tmp_path, name):
    tagged(tmp_path, {name: untagged(MARKED[name])}, front='type: workaround\nmarkers: ["HACK: wait"]')
    assert (tmp_path / name).read_text("utf-8") == MARKED[name].replace("TAG", TAG.replace("@ADR", "@WA"))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", 'é = "éééééééééééé # TEXT"\nb = "éééééééééééé"  # TAG\n'),
        ("a.jsx", "<p>\n// TEXT\n{/* TAG */}</p>\n"),
        ("a.ts", "`\n// TEXT\n${a // TAG\n}`\n"),
        ("a.rs", 'const A: &str = r"\n// TEXT\n";\n/// TAG\nfn a() {}\n'),
        ("A.cs", 'class A { string a = @"\n// TEXT\n";\n/// TAG\n}\n'),
        ("a.sh", "cat <<A\n# TEXT\nA\na=$(\n  # TAG\n  b\n)\n"),
    ],
)
def test_only_a_comment_is_a_tag(tmp_path, name, code):
    write_tree(tmp_path, {RECORD: record(), name: code.replace("TAG", TAG).replace("TEXT", "@ADR-0009-text")})
    assert [tag["state"] for tag in run("adr", "check-tags", "--json", cwd=tmp_path).json["tags"]] == ["ok"]


@pytest.mark.long
def test_the_tags_of_a_renumbered_record_are_found_and_mended(tmp_path):
    tagged(tmp_path, {"a.py": CODE.replace("\n", "\r\n").encode()})
    before = (tmp_path / "a.py").read_bytes()
    run("adr", "rename", "1", "40", "--apply", cwd=tmp_path)
    assert run("adr", "check-tags", "--json", cwd=tmp_path).json["tags"][0]["state"] == "moved"
    run("adr", "tag", "40", "--apply", cwd=tmp_path)
    assert (tmp_path / "a.py").read_bytes() == before.replace(b"0001", b"0040")
