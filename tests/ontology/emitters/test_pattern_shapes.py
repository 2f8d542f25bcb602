import pytest

from projects import TEXT, Emitted, obj, project, record
from support import run, write_tree

SHAPE = """
[class.Part]
definition = "A part."
[property.code]
definition = "Its code."
[shape.Coded]
target = "Part"
property.code = {{ pattern = '{}' }}
"""


def patterns(emitted):
    return {value for _, predicate, value in emitted.triples if predicate == "sh:pattern"}


def test_a_pattern_without_a_portable_form_is_enforced_and_warned_of_at_its_pointer(tmp_path):
    schema = obj(a={**TEXT, "pattern": "^.+$"}, b={**TEXT, "pattern": "x(?!y)"})
    emitted = Emitted(project(tmp_path, schema=schema, files={"d.json": {"b": "xy"}}))
    assert {"^.+$", "x(?!y)"} <= patterns(emitted)
    assert emitted.outcome.stderr.count("other SHACL engines") == 1
    assert "#/properties/b/pattern is checked, but" in emitted.outcome.stderr
    assert run("validate", "d.json", cwd=tmp_path).status == 1


@pytest.mark.parametrize(("source", "written", "warns"), [(r"^\d+$", "^[0-9]+$", False), (r"^\w+$", r"^\w+$", True)])
def test_a_declared_pattern_is_made_portable_or_warned_of(tmp_path, source, written, warns):
    emitted = Emitted(project(tmp_path, records=[record(SHAPE.format(source))]))
    assert written in patterns(emitted)
    assert ("other SHACL engines" in emitted.outcome.stderr) == warns


def test_no_shape_repeats_sh_not(tmp_path):
    emitted = Emitted(project(tmp_path, schema=obj(a={**TEXT, "pattern": "^(?!b)[a-c]$", "not": {"const": "a"}})))
    negating = [subject for subject, predicate, _ in emitted.graph if predicate.endswith("shacl#not>")]
    assert len(negating) == len(set(negating)) == 2


@pytest.mark.parametrize("value", [r"a\n", r"b\n", r"a\r"])
def test_a_report_that_blames_the_pattern_holds_when_its_sh_not_refuses_the_value(tmp_path, value):
    data = "@prefix t: <https://example.org/t/> . <urn:x:a> a t:Part ; t:code "
    project(tmp_path, records=[record(SHAPE.format("^a$"))], files={"case.ttl": data + '"x" .'})
    assert run("validate-exemplar", "--update", "case.ttl", cwd=tmp_path).status == 0
    report = (tmp_path / "case-expected-report.ttl").read_text().replace('"x"', f'"{value}"')
    write_tree(tmp_path, {"case.ttl": f'{data}"{value}" .', "case-expected-report.ttl": report})
    assert run("validate-exemplar", "case.ttl", cwd=tmp_path).status == 0
