import pytest

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.dependencies import dependency_lines


@pytest.mark.parametrize(
    ("manifest", "line", "name"),
    [
        ("package.json", '"serde": "workspace:*",', "serde"),
        ("Cargo.toml", "serde = { workspace = true }", "serde"),
        ("Directory.Packages.props", '<PackageVersion Include="Dapper" Version="2.1.0" />', "Dapper"),
        ("compose.yaml", "image: docker.io/library/redis:7", "redis"),
        ("main.tf", 'resource "aws_elasticache_cluster" "sessions" {', "aws_elasticache"),
        ("main.tf", 'resource "aws_iam_role" "reader" {', None),
        ("package.json", '"version": "1.2.0",', None),
    ],
)
def test_a_line_names_a_dependency(manifest, line, name):
    change = FileEdit("abc1234", "modified", manifest, None, f"@@ -1,0 +2 @@\n+{line}\n".encode())
    assert [found for found, _ in dependency_lines(change, "added")] == [name] * bool(name)
    assert list(dependency_lines(change, "removed")) == []
