import pytest

from governed_code import adr, block, record, rule
from odrgen.ontology.explain import impact
from support import ONTOLOGY, run, write_tree


def test_briefing(tree):
    others = {
        "docs/adr/0002-cache.md": record(front='depends-on: ["0001"]', title="Caches expire"),
        "docs/adr/0003-logs.md": record(front="", title="Rotate the logs"),
    }
    folder = write_tree(tree(block(rule())), others)
    governing, worded = adr(folder, "briefing", "Shrink the cache", "src/store.py").json["records"]
    assert (governing["governs"], worded["id"], worded["reason"]) == (["src/store.py"], "0002", "task")
    assert [each["id"] for each in governing["invariants"]] == ["rule"]
    assert governing["neighbors"][0]["id"] == governing["blast_radius"]["records"][0]["id"] == "0002"
    assert "blast radius: 0002" in run("adr", "briefing", "Tidy `src/store.py`.", cwd=folder).stdout


@pytest.mark.long
@pytest.mark.parametrize("declaration", ["", "```toml odr\n[class\n```\n"])
def test_a_briefing_compiles_the_project_once(tree, monkeypatch, declaration):
    project = f'{ONTOLOGY}\n[inputs]\nrecords = ["docs/adr"]\n'
    folder = write_tree(tree(""), {"odrgen.toml": project, "docs/adr/0002-b.md": record(declaration)})
    compiled, compile_project = [], impact.compile_project
    monkeypatch.setattr(impact, "compile_project", lambda each: compiled.append(each) or compile_project(each))
    radii = [each["blast_radius"] for each in adr(folder, "briefing", "Tidy", "src/store.py").json["records"]]
    assert (len(compiled), bool(radii[1]["project_errors"])) == (1, bool(declaration))
    assert radii == [adr(folder, "blast-radius", number).json for number in "12"]
