"""The same project gives the same bytes on each Python, although each has its own version of Unicode."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

REPOSITORY = Path(__file__).parents[1]
VERSIONS = [f"3.{minor}" for minor in range(11, 16) if minor != sys.version_info.minor]
# From Unicode 15: an ideograph, a digit, a combining mark, an emoji, and a letter with a compatibility decomposition.
# From 15.1: an ideograph. From 16: both halves of a case pair, and a letter that composes with its accent.
RECENT = [*"\U00031350\U00011f50\U00010efd\U0001fa77\U0001e030\U0002ebf0\ua7dc\u019b", "\U000105d2\u0307"]
PROJECT = """
[ontology]
prefix = "p"
namespace = "https://example.org/p/"
title = "P"
version = "1.0.0"

[inputs]
schema = "schema.json"
glossary = ["glossary.md"]
dictionary = ["dictionary.csv"]
records = ["records"]
"""
RECORD = """---
status: accepted
kind: Kind?
tags: [?, a?]
---

# ADR-{number}: Title ? a*?*b

Date: ?2024-03-09
Supersedes?: ADR-1

**Context?.** Text.

## Decision ? ΑΣ?

## De\u0301cision\u00a0prise

## ?

```toml odr
[class.Thing{number}]
definition = "A thing ?."
```
"""


def find_python(version):
    """Return an installed Python of a version, from pyenv or from the PATH."""
    candidates = [f"python{version}"]
    if pyenv := shutil.which("pyenv"):
        prefix = subprocess.run([pyenv, "prefix", version], capture_output=True, text=True).stdout.strip()
        candidates += [f"{prefix}/bin/python{version}"] if prefix else []
    for python in filter(None, map(shutil.which, candidates)):
        if subprocess.run([python, "--version"], capture_output=True).returncode == 0:
            return python
    pytest.skip(f"Python {version} is not installed")


def write_project(folder):
    keys = ", ".join(f'"key{text}Name": {{"enum": ["{text}", "A{text}"]}}' for text in RECENT)
    files = {
        "odrgen.toml": PROJECT,
        "schema.json": f'{{"type": "object", "properties": {{{keys}}}}}',
        "glossary.md": "| Term | Definition |\n|-|-|\n"
        + "".join(f"| T{n} {t} | a*{t}*b |\n" for n, t in enumerate(RECENT)),
        "dictionary.csv": "path,description\n" + "".join(f"key{text}Name,About {text}\n" for text in RECENT),
    }
    for number, text in enumerate(RECENT, 1):
        files[f"records/{number:04}-{text}.md"] = RECORD.format(number=number).replace("?", text)
    files["records/decisions.md"] = "".join(f"## 2024-01-01 A{text}b\n\nStatus: accepted\n\n" for text in RECENT)
    (folder / "records").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def emit(python, project, output):
    command = [*python, "-m", "odrgen", "--project", project, "emit", "--output", output]
    process = subprocess.run(command, cwd=REPOSITORY, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return {path.relative_to(output): path.read_bytes() for path in output.rglob("*") if path.is_file()}


@pytest.mark.long
@pytest.mark.parametrize("version", VERSIONS)
def test_recent_characters_give_the_same_bytes_on_another_python(version, tmp_path):
    python, uv = find_python(version), shutil.which("uv") or pytest.skip("uv is not installed")
    write_project(tmp_path / "project")
    here = emit([sys.executable], tmp_path / "project", tmp_path / "here")
    other = [uv, "run", "--isolated", "--frozen", "--no-dev", "--python", python, "python"]
    assert emit(other, tmp_path / "project", tmp_path / "there") == here
    assert any(f"#decision-{quote(RECENT[0])}-".encode() in content for content in here.values())
