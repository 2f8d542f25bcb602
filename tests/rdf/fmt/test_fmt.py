import hashlib

import pytest

from support import ONTOLOGY, REPOSITORY, run, snapshot, write_tree

PREFIX = "@prefix : <http://example.org/> .\n"
UNTIDY = PREFIX + "@prefix unused: <urn:x:> .\n:b :p 1 . :a :p [ :q 2 ] .\n"
NESTED = PREFIX + "\n:a\n    :p [\n        :q 2 ;\n    ] ;\n.\n\n:b\n    :p 1 ;\n.\n"


def formatted(text, *options):
    outcome = run("fmt", "--blank-nodes", "nest", *options, "-", stdin=text.encode())
    assert (outcome.status, outcome.stderr) == (0, "")
    assert run("fmt", "--blank-nodes", "nest", *options, "--check", "-", stdin=outcome.stdout.encode()).status == 0
    return outcome.stdout


def test_a_bad_file_is_left_alone_while_the_rest_are_done(tmp_path):
    write_tree(tmp_path, {"in/bad.ttl": PREFIX + ":a :p .", "in/deep/good.ttl": UNTIDY, "in/notes.txt": "mine"})
    before = snapshot(tmp_path)
    outcome = run("fmt", "--blank-nodes", "nest", "in", cwd=tmp_path)
    assert outcome.status == 2
    assert "in/bad.ttl:2:" in outcome.stderr
    assert snapshot(tmp_path) == {**before, "in/deep/good.ttl": NESTED.encode()}


@pytest.mark.parametrize(("flag", "shown"), [("--check", "would write a.ttl"), ("--diff", "-:b :p 1 .")])
def test_check_and_diff_write_nothing(tmp_path, flag, shown):
    outcome = run("fmt", flag, "a.ttl", cwd=write_tree(tmp_path, {"a.ttl": UNTIDY}))
    assert (outcome.status, snapshot(tmp_path)) == (1, {"a.ttl": UNTIDY.encode()})
    assert shown in outcome.stdout


def test_the_project_sets_the_style(tmp_path):
    write_tree(tmp_path, {"a.ttl": UNTIDY, "odrgen.toml": ONTOLOGY + '[output]\nblank-nodes = "nest"\n'})
    run("fmt", "a.ttl", cwd=tmp_path)
    assert (tmp_path / "a.ttl").read_text() == NESTED


@pytest.mark.long
def test_generated_files_are_already_canonical():
    assert run("fmt", "--check", "source/ontology", cwd=REPOSITORY).status == 0


def test_comments_stay_with_their_blocks():
    text = (
        "# Licence\r\n\r\n# More\r\n" + PREFIX + '# of z\n:z :p "# text", <http://example.org/x#y> . # after z\n'
        "PREFIX : <http://example.org/other/>\n:z :p [ # inside\n :q :a\\#b ] .\n# the end"
    )
    result = formatted(text)
    assert result.startswith("# Licence\n\n# More\n\n@prefix")
    assert "# of z\n# after z\n<http://example.org/z>\n" in result
    assert "# inside\n:z\n" in result
    assert result.endswith(".\n\n# the end\n")


def test_comments_stay_in_named_graphs_and_without_prefixes():
    assert "    # kept\n    :a\n" in formatted(PREFIX + "GRAPH :g {\n# kept\n:a :p 1 }")
    assert formatted("<urn:b> <urn:p> 1 .\n# of a\n<urn:a> <urn:p> 1 .").startswith("# of a\n\n<urn:a>")


def test_a_comment_with_no_place_stops_only_a_rewrite_in_place(tmp_path):
    text = PREFIX + "# loose\n[] :p 1 .\n"
    write_tree(tmp_path, {"a.ttl": text})
    refused, elsewhere = run("fmt", "a.ttl", cwd=tmp_path), run("fmt", "--output-dir", "o", "a.ttl", cwd=tmp_path)
    assert (refused.status, elsewhere.status, (tmp_path / "a.ttl").read_text()) == (2, 0, text)
    assert "a.ttl:2:1: error fmt-comment" in refused.stderr
    assert "a.ttl:2:1: warning fmt-comment" in elsewhere.stderr
    assert run("fmt", "--drop-comments", "a.ttl", cwd=tmp_path).status == 0
    assert "loose" not in (tmp_path / "a.ttl").read_text()


def test_rdf_xml_becomes_turtle_beside_it(tmp_path):
    xml = """<!-- Licence --><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="urn:e:">
    <!-- aside --><rdf:Description rdf:about="urn:e:a" e:p="1"/></rdf:RDF>"""
    write_tree(tmp_path, {"a.rdf": xml})
    assert "--to turtle" in run("fmt", "a.rdf", cwd=tmp_path).stderr
    assert "a.rdf:2:1: warning fmt-comment" in run("fmt", "--to", "turtle", "a.rdf", cwd=tmp_path).stderr
    assert (tmp_path / "a.ttl").read_text() == '# Licence\n\n@prefix e: <urn:e:> .\n\ne:a\n    e:p "1" ;\n.\n'


def test_no_result_overwrites_another_file(tmp_path):
    write_tree(tmp_path, {"x/a.ttl": UNTIDY, "y/a.ttl": PREFIX + ":c :p 3 .", "y/a.nt": "mine"})
    assert "fmt-target" in run("fmt", "--output-dir", "out", "x/a.ttl", "y/a.ttl", cwd=tmp_path).stderr
    assert "fmt-target" in run("fmt", "--to", "ntriples", "y/a.ttl", cwd=tmp_path).stderr
    assert ":b\n" in (tmp_path / "out/a.ttl").read_text()
    assert (tmp_path / "y/a.nt").read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "options", "kept"),
    [
        ("<a> <b> 1 .", ["--base", "http://example.org/"], "<http://example.org/a>"),
        ("<http://example.org/a[].b> <urn:p> 1 .", ["--lenient"], "<http://example.org/a[].b>"),
    ],
)
def test_an_error_names_the_flag_that_mends_it(text, options, kept):
    assert options[0] in run("fmt", "-", stdin=text.encode()).stderr
    assert kept in formatted(text, *options)


def test_a_comment_on_a_labelled_blank_node_goes_to_its_owner():
    assert "# deep\n:a\n" in formatted(PREFIX + ":a :p _:x .\n_:x :q _:y .\n# deep\n_:y :r 1 .")


def test_fmt_and_hash_take_the_syntax_of_standard_input():
    quads = b"<urn:a> <urn:p> <urn:b> <urn:g> .\n"
    trig = run("fmt", "--from", "nquads", "--to", "trig", "-", stdin=quads).stdout
    hashed = run("hash", "--from", "nquads", "-", stdin=quads).stdout
    assert hashed == run("hash", "-", stdin=trig.encode()).stdout == f"{hashlib.sha256(quads).hexdigest()}  -\n"
