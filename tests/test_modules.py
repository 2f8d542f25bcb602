"""The package's modules: each has a name of its own, as has each class, and each can be imported first."""

import ast
import os
import subprocess
import sys
from collections import defaultdict

import pytest

from support import REPOSITORY, write_tree

PACKAGE = REPOSITORY / "tools" / "odrgen"

# Forgets the package before each import. Other libraries stay loaded, which saves most of the time.
IMPORT_EACH_FIRST = """
import importlib, sys
package, *modules = sys.argv[1:]
for module in modules:
    for loaded in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[loaded]
    try:
        importlib.import_module(module)
    except Exception as error:
        print(module, repr(error))
"""


def module_names(package):
    """Yield (name, file) for each module. A folder's `__init__.py` has no name to choose."""
    return ((path.stem, path) for path in package.rglob("*.py") if path.stem != "__init__")


def class_names(package):
    """Yield (name, file) for each class, private and nested ones included."""
    for path in package.rglob("*.py"):
        yield from ((node.name, path) for node in ast.walk(ast.parse(path.read_bytes())) if type(node) is ast.ClassDef)


def repeated(names):
    """Return the files of each name that occurs more than once."""
    files = defaultdict(list)
    for name, path in names:
        files[name].append(path)
    assert files
    return {name: paths for name, paths in files.items() if len(paths) > 1}


def import_failures(package, scratch):
    """Return the error of each module that cannot be imported before any other of its package."""
    files = sorted(path for path in package.rglob("*.py") if path.stem != "__main__")
    modules = [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in files]
    command = [sys.executable, "-c", IMPORT_EACH_FIRST, package.name]
    command += [module.removesuffix(".__init__") for module in modules]
    # Without a bytecode cache, each module would be compiled hundreds of times.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    process = subprocess.run(command, cwd=package.parent, env=environment, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return dict(line.split(" ", 1) for line in process.stdout.splitlines())


@pytest.mark.parametrize("names", [module_names, pytest.param(class_names, marks=pytest.mark.long)])
def test_no_name_is_used_twice(names):
    assert repeated(names(PACKAGE)) == {}


def test_a_repeated_name_is_found(tmp_path):
    files = {"a/__init__.py": "", "a/checks.py": "class Verdict: ...", "b/__init__.py": "", "b/checks.py": ""}
    write_tree(tmp_path, files | {"other.py": "class Gate:\n    class Verdict: ..."})
    assert set(repeated(module_names(tmp_path))) == {"checks"}
    assert set(repeated(class_names(tmp_path))) == {"Verdict"}


@pytest.mark.long
def test_every_module_can_be_imported_first(tmp_path):
    assert import_failures(PACKAGE, tmp_path) == {}


@pytest.mark.long
def test_a_cycle_that_works_from_one_end_only_is_found(tmp_path):
    files = {"__init__.py": "", "a.py": "A = 1\nfrom ring.b import B", "b.py": "from ring.a import A\nB = 2"}
    assert set(import_failures(write_tree(tmp_path / "ring", files), tmp_path)) == {"ring.b"}
