import pytest

from support import run, write_tree


@pytest.mark.parametrize(
    ("files", "args", "told"),
    [
        ({".git/HEAD": ""}, [], False),
        ({".git/HEAD": ""}, ["below"], True),
        ({"mine.json": {"type": "object"}}, ["below", "--schema", "mine.json"], True),
    ],
)
def test_init_says_when_its_workflow_is_not_where_github_looks(tmp_path, files, args, told):
    outcome = run("init", *args, cwd=write_tree(tmp_path, files))
    assert outcome.status == 0
    assert ("--project DIR check" in outcome.stdout) == told
