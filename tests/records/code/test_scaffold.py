from governed_code import adr, statuses
from support import run, write_tree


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
