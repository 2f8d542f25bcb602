import pytest

from governed_code import adr, statuses
from support import run, write_tree


@pytest.mark.long
def test_a_pasted_scaffold_passes_until_a_name_goes(tree):
    more = {
        "src/[id]/it's: a.ts": "export  default async function load() {}\nexport class Store {}\n",
        "src/a.go": "func Open() {}\nfunc hidden() {}\n",
        "src/a.rs": "pub const fn size() {}\n",
        "src/A.java": "public final class Shelf {}\n",
    }
    pasted = run("adr", "scaffold-invariants", "1", cwd=write_tree(tree(), more)).stdout
    names = ["Shelf", "load", "Store", "Open", "size", "Store-2"]
    assert statuses(folder := tree(pasted)) == {f"keeps-{name}": "passed" for name in names}
    assert adr(folder, "scaffold-invariants", "1").json["requirements"] == []
    assert statuses(write_tree(folder, {"src/store.py": "class Stores: ..."}))["keeps-Store-2"] == "violated"


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "body", "added"),
    [
        ("0002-b.md", "# B\n\n## Decision\n\nD.", "\n\n## Invariants\n\n<!-- adr:requirements -->\n"),
        ("0002-b.rst", "B\n====\n\nDecision\n--------\n\nD.\n", "\nInvariants\n----------\n\n..\n   <!-- adr:req"),
        ("0002-b.adoc", "= B\n\n== Decision\n\nD.\n", "\n== Invariants\n\n////\n<!-- adr:requirements -->\n"),
    ],
)
def test_an_applied_scaffold_is_audited_and_grows_with_the_code(tree, name, body, added):
    before = f"---\ncode_paths: [src/store.py]\n---\n{body}"
    folder = write_tree(tree(), {f"docs/adr/{name}": before})
    assert adr(folder, "scaffold-invariants", "2", "--apply").json["changed"]
    assert not adr(folder, "scaffold-invariants", "2", "--apply").json["changed"]
    write_tree(folder, {"src/store.py": "class Shelf: ...\n"})
    assert run("adr", "scaffold-invariants", "2", "--apply", cwd=folder).stdout == f"changed docs/adr/{name}\n"
    text = (folder / "docs/adr" / name).read_text()
    assert (text.startswith(before + added), text.count("Invariants")) == (True, 1)
    assert statuses(folder) == {"keeps-Store": "violated", "keeps-Shelf": "passed"}


def test_a_recovered_record_is_scaffolded_from_its_files(tmp_path):
    text = "---\nstatus: accepted\nreconstructed: true\nfiles: [src/a.py]\n---\n# A\n"
    write_tree(tmp_path, {"docs/adr/0001-a.md": text, "src/a.py": "class Store: ...\n"})
    assert [each["id"] for each in adr(tmp_path, "scaffold-invariants", "1").json["requirements"]] == ["keeps-Store"]


@pytest.mark.long
def test_a_scaffold_goes_in_its_own_record_of_a_log(tmp_path):
    entry = "## ADR-{}: A\n\n- Status: accepted\n- Reconstructed: true\n- Files: `src/a.py`\n\n### Decision\n\nD.\n\n"
    write_tree(tmp_path, {"DECISIONS.md": entry.format(1) + entry.format(2), "src/a.py": "class Store: ...\n"})
    assert adr(tmp_path, "scaffold-invariants", "1", "--apply").status == 0
    first, second = (tmp_path / "DECISIONS.md").read_text().split("## ADR-2")
    assert ("### Invariants" in first, "keeps-Store" in first, "keeps" in second) == (True, True, False)
