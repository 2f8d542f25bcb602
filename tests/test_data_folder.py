"""The variable that names the data folder, as the tests and the benchmarks each meet it."""

import os
import subprocess
import sys

import pytest

from data_folder import DEFAULT, VARIABLE, data_folder
from support import REPOSITORY


def test_the_variable_names_the_folder_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "data/pdtf").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(VARIABLE, "data")
    assert data_folder() == tmp_path.resolve() / "data"
    monkeypatch.delenv(VARIABLE)
    assert data_folder() == DEFAULT


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "name"),
    [(["-m", "pytest", "-n0", "--collect-only", __file__], "absent"), (["benchmarks/run.py", "--help"], ".")],
    ids=["tests-with-no-folder", "benchmarks-with-an-empty-folder"],
)
def test_a_variable_that_names_no_data_stops_the_run(tmp_path, command, name):
    environment = os.environ | {VARIABLE: str(tmp_path / name)}
    process = subprocess.run([sys.executable, *command], cwd=REPOSITORY, env=environment, capture_output=True)
    assert process.returncode != 0
    assert f"{VARIABLE} names ".encode() in process.stderr
