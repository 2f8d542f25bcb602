import pytest

from governed_code import CODE, RECORD, block, record, rule
from repositories import new_repository
from support import write_tree


@pytest.fixture
def tree(tmp_path):
    return lambda body="", **more: write_tree(tmp_path / "tree", {**CODE, RECORD: record(body, **more)})


@pytest.fixture
def repository(tmp_path):
    rules = block(rule(), rule("class Store", "present", name="store"))
    return new_repository(tmp_path / "it's $here", {**CODE, RECORD: record(rules)})
