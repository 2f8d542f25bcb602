"""Running the command line in process, and laying out files for it."""

import contextlib
import io
import json
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from odrgen.cli import execute

REPOSITORY = Path(__file__).resolve().parents[1]
ONTOLOGY = '[ontology]\nprefix = "t"\nnamespace = "https://example.org/t/"\ntitle = "Trial"\nversion = "1.0.0"\n'


class Outcome(NamedTuple):
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run(*args, cwd=".", stdin=b""):
    """Run `odrgen ARGS...` in the folder `cwd`."""
    source, out, err = (
        io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="\n", write_through=True)
        for content in (stdin, b"", b"")
    )
    with contextlib.chdir(cwd), mock.patch.multiple("sys", stdin=source, stdout=out, stderr=err):
        status = execute([str(arg) for arg in args])
    return Outcome(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def write_tree(folder, files):
    """Write `{name: text, bytes or JSON data}` under a folder, and return the folder."""
    for name, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def write_project(folder, schema, inputs=""):
    """A project with the prefix `t` and one schema; `inputs` holds further lines of the project file."""
    project = f'{ONTOLOGY}[inputs]\nschema = "schema.json"\n{inputs}\n'
    return write_tree(folder, {"odrgen.toml": project, "schema.json": schema})


def snapshot(folder):
    """Every file under a folder, by its relative name."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
