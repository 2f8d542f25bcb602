"""Every file of tests is collected. pytest passes over some folders and file names without a word."""

import re
import shutil
import subprocess
import sys

import pytest

from support import REPOSITORY, write_tree

CODE_FOLDERS = ("tests", "tools", "benchmarks")
TEST_DEFINITION = re.compile(r"^(?:(?:async )?def test_|class Test[A-Z_])", re.MULTILINE)


def uncollected(repository):
    """Return the files that define a test, or are named as if they did, and from which pytest collects nothing."""
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-n0", "-m", "", "-p", "no:cacheprovider"]
    # Rewriting the assertions would take most of the time, and none of them runs.
    process = subprocess.run([*command, "--assert=plain"], cwd=repository, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stdout + process.stderr
    collected = {line.partition("::")[0] for line in process.stdout.splitlines()}
    test_files = {
        path.relative_to(repository).as_posix()
        for folder in CODE_FOLDERS
        for path in (repository / folder).rglob("*.py")
        if path.name.startswith("test_") or (folder == "tests" and TEST_DEFINITION.search(path.read_text("utf-8")))
    }
    return test_files - collected


@pytest.mark.long
def test_every_test_file_is_collected():
    assert uncollected(REPOSITORY) == set()


@pytest.mark.long
def test_the_files_that_pytest_passes_over_are_named(tmp_path):
    shutil.copy(REPOSITORY / "pyproject.toml", tmp_path)
    test = "def test_it(): ...\n"
    in_order = {
        "tests/test_quick.py": test,
        "tests/deep/test_long.py": f"import pytest\n@pytest.mark.long\n{test}",
        "tests/helpers.py": "def helper(): ...\n",
    }
    passed_over = {
        "tests/build/test_in_an_ignored_folder.py": test,
        "tests/deep/wrongly_named.py": test,
        "tests/deep/wrongly_named_class.py": f"class TestIt:\n    {test}",
        "tests/deep/test_with_a_misspelt_function.py": "def tset_it(): ...\n",
        "benchmarks/test_outside_the_test_paths.py": test,
    }
    assert uncollected(write_tree(tmp_path, in_order | passed_over)) == set(passed_over)
