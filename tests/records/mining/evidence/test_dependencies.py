import pytest

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.dependencies import dependency_changes


@pytest.mark.parametrize(
    ("manifest", "line"),
    [
        ("package.json", '"serde": "workspace:*",'),
        ("Cargo.toml", "serde = { workspace = true }"),
    ],
)
def test_a_dependency_on_a_workspace_member_is_found(manifest, line):
    change = FileEdit("abc1234", "modified", manifest, None, f"@@ -1,0 +2 @@\n+{line}\n".encode())
    removed, added = dependency_changes([change])
    assert (list(removed), list(added)) == ([], ["serde"])
