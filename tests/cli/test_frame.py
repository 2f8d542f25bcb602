import os
import re
import subprocess
import sys

import pytest

from odrgen.cli.command_table import COMMANDS
from support import run, write_project

ODRGEN = [sys.executable, "-m", "odrgen"]


@pytest.mark.parametrize("name", [row.name for row in COMMANDS])
def test_each_command_is_listed_and_has_an_example(name):
    assert f"\n  {name} " in run("--help").stdout
    assert re.search(rf"Example:\n +odrgen {name}\b", run(name, "--help").stdout)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["emitt"], "Did you mean 'emit'?"),
        (["emit", "--nonsense"], "No such option"),
        (["compose", "--stdout", "--json"], "--stdout"),
        (["--project", "absent", "emit"], "absent"),
    ],
)
def test_bad_usage_exits_2(tmp_path, args, message):
    outcome = run(*args, cwd=tmp_path)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert message in outcome.stderr


def test_version():
    assert re.fullmatch(r"odrgen \d+\.\d+\.\d+( \(git [0-9a-f]{12,}\))?\n", run("--version").stdout)


@pytest.mark.long
def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "odrgen", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"rdflib", "pyshacl", "pydantic", "pyoxigraph", "filelock"}


@pytest.mark.long
def test_output_is_utf8_in_any_locale(tmp_path):
    write_project(tmp_path, {"type": "object", "description": "Größe 大"})
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*ODRGEN, "compose", "--stdout"], cwd=tmp_path, env=env, capture_output=True)
    assert "Größe 大".encode() in done.stdout
    write_project(tmp_path, {"$ref": "#/$defs/大"})
    assert "大".encode() in subprocess.run([*ODRGEN, "emit"], cwd=tmp_path, env=env, capture_output=True).stderr


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="Windows has no broken-pipe error")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*ODRGEN, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
