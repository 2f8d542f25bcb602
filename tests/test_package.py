"""odrgen as users get it: built, and installed away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib import metadata

import pytest

from support import REPOSITORY, snapshot, write_tree

PACKAGE = REPOSITORY / "tools"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}


def call(*command, cwd, status=0, **env):
    process = subprocess.run(command, cwd=cwd, env=ENVIRONMENT | env, capture_output=True, encoding="utf-8")
    assert process.returncode == status, process.stdout + process.stderr
    return process


@pytest.fixture(scope="module")
def uv():
    return os.environ.get("UV") or shutil.which("uv") or pytest.skip("uv is not installed")


@pytest.fixture(scope="module")
def built(uv, tmp_path_factory):
    """The source archive, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(uv, "build", "--out-dir", folder, cwd=REPOSITORY)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


@pytest.mark.long
def test_the_wheel_holds_the_whole_package_and_the_archive_no_litter(built):
    with tarfile.open(built[0]) as archive, zipfile.ZipFile(built[1]) as wheel:
        assert not [name for name in archive.getnames() if re.search(r"/\.venv/|_cache/|\.pyc$", name)]
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert shipped == {name for name in snapshot(PACKAGE) if "__pycache__" not in name}


@pytest.mark.long
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_odrgen_takes_a_schema_to_a_site(uv, built, tmp_path, way):
    if way == "git" and not (REPOSITORY / ".git").exists():
        pytest.skip("this is not a clone")
    source = built[1] if way == "wheel" else f"git+{REPOSITORY.as_uri()}"
    tool_folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    call(uv, "tool", "install", "--python", sys.executable, source, cwd=tmp_path, **tool_folders)
    odrgen, project = tmp_path / "bin/odrgen", tmp_path / "project"
    call(odrgen, "init", project, cwd=tmp_path)
    write_tree(project, {"schema.json": {"type": "object", "properties": {"colour": {"type": "string"}}}})
    call(odrgen, "check", cwd=project, status=1)
    call(odrgen, "emit", cwd=project)
    call(odrgen, "check", cwd=project)
    call(odrgen, "--project", REPOSITORY / "source", "ci-byte-identity", cwd=project)
    assert "mcp-not-installed" in call(odrgen, "mcp", cwd=project, status=2).stderr
    call(odrgen, "site", "--output", "public", cwd=project)
    site = snapshot(project / "public")
    assert "index.html" in site
    assert any(b"colour" in content for name, content in site.items() if name.endswith(".html"))


@pytest.mark.long
@pytest.mark.parametrize("command", [["--help"], ["adr", "list"], ["emit", "--output"]], ids=" ".join)
def test_everyday_commands_load_neither_rdflib_nor_pyshacl(tmp_path, command):
    arguments = [*command, tmp_path] if "--output" in command else command
    log = call(sys.executable, "-X", "importtime", "-m", "odrgen", *arguments, cwd=REPOSITORY / "source").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"rdflib", "pyshacl"}


@pytest.mark.long
def test_every_dependency_is_imported():
    declared = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    code = "\n".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", code, re.MULTILINE))
    # Grammars are named as `module:function`, and loaded on first use.
    imported |= set(re.findall(r'"(\w+):\w+"', code))
    for name in (re.match(r"[\w-]+", requirement)[0] for requirement in declared):
        assert imported & {file.parts[0].partition(".")[0] for file in metadata.files(name)}, f"{name} is unused"
