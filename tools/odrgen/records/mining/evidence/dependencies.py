"""Finds the dependencies that changes to package manifests add and remove."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Literal

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.evidence_comments import Citation, is_distinctive
from odrgen.records.mining.file_kinds import FileKind, kind_of

_LONGEST_LINE = 500
_NAME = r"([A-Za-z][\w.-]*)"
_EXTRAS = r"(?:\[[\w, -]*\])?"
_KEYED = rf"""^"?{_NAME}"?(?:\.workspace)?\s*=\s*(?:["'][\^~<>=*\d]|\{{.*\b(?:version|git|path|workspace|module)\b)"""
_LISTED = (
    rf"""(?:^|(?<=[\[,]))\s*["']{_NAME}{_EXTRAS}\s*(?:[<>=!~]=?\s*\d[^"']*["']|[;@][^"]*"|["'])(?=\s*(?:[,\]#]|$))"""
)
_PATTERNS = {
    "*.json": r'"(@?[A-Za-z][\w./-]*)"\s*:\s*'
    r'"(?:[\^~<>=v ]*\d+(?:[.x" ]|$)|\*"|latest"|(?:workspace|npm|github):|git\+)',
    "go.mod": r"^(?:require\s+)?([\w-]+\.[\w./~-]+)\s+v\d(?!.*// indirect)",
    "cargo.toml": _KEYED,
    "*.toml": f"{_KEYED}|{_LISTED}",
    "pipfile": _KEYED,
    "setup.py": _LISTED,
    "setup.cfg": rf"^{_NAME}{_EXTRAS}\s*[<>=!~]=\s*\d",
    "pom.xml": r"<artifactId>([\w.-]+)</artifactId>",
    "build.gradle*": r"""["']([\w.-]+:[A-Za-z][\w.-]*)(?::[^"']*)?["']""",
    "build.sbt": r'%\s*"([A-Za-z][\w.-]*)"\s*%',
    "*proj": r'<PackageReference\s+Include="([\w.-]+)"',
    ".gitmodules": r'^\[submodule "([^"]+)"',
    "mix.exs": r"\{:(\w+),",
    "pubspec.yaml": r"""^(\w+):\s*["']?[\^>\d]""",
    "environment.y*": rf"^-\s+{_NAME}\s*[=<>]",
    "*.tf": r'^resource "([a-z0-9]+_[a-z0-9]+)(?<!_iam)(?<!_security)[_"]',
    "*compose*.y*": r"""^image: *["']?(?:[\w.-]+/)*([a-z][\w.-]*)""",
    "*.props": r'<Package(?:Version|Reference)\s+Include="([\w.-]+)"',
    "*.txt": rf"^{_NAME}{_EXTRAS}\s*(?:[<>=!~;@#]|$)",
    "*.in": rf"^{_NAME}{_EXTRAS}\s*(?:[<>=!~;@#]|$)",
    "*": r"""^(?:gem|pod|\w+\.add_\w*dependency)[\s(]+["']([\w./-]+)["']""",
}
_SETTING = re.compile(
    r"(?:.*[-_])?version|(?:requires-)?python|edition|resolver|node|npm|php|sdk|opt-level|description|name|license|authors?"
    r"|[A-Z]{1,4}\d*",
)
_AUXILIARY = re.compile(
    r"^@?types[/-]|-stubs$|(?<![a-z])(?:plugins?|loader|preset|config|polyfills?|bom)\b|lint|test|mock|junit|assert"
    r"|hamcrest|rspec|jest|cov(?:erage)?\b|^golang\.org/x/",
    re.IGNORECASE,
)
_OF_SERVICES = re.compile(r"\.tf$|compose[^/]*\.ya?ml$")
_LIST = re.compile(r"([\w.-]+)\s*=\s*\[")
_OF_DEPENDENCIES = re.compile(r"dependencies|requires?$|^(?:dev|tests?|docs|lint)$")
_BARE_ITEM = re.compile(r"""(?:["'][\w.-]+["'][\s,\]]*)+(?:#.*)?""")


def names_dependencies(path: str) -> bool:
    """Return whether a file is a manifest, or names the services and stores that a program is deployed with."""
    kind = kind_of(path)
    return FileKind.MANIFEST in kind or (FileKind.INFRASTRUCTURE in kind and bool(_OF_SERVICES.search(path)))


def dependency_lines(change: FileEdit, kind: Literal["added", "removed"]) -> Iterator[tuple[str, Citation]]:
    """Yield each dependency that the added or the removed lines of a manifest name, with its citation."""
    file = change.path.rpartition("/")[2].lower()
    pattern = re.compile(next(pattern for glob, pattern in _PATTERNS.items() if fnmatchcase(file, glob)))
    for line in _lines(change, "+" if kind == "added" else "-"):
        if len(line) <= _LONGEST_LINE and not line.startswith(("#", "//")):
            for match in pattern.finditer(line):
                name = match[match.lastindex or 0]
                if not _SETTING.fullmatch(name) and is_distinctive(name):
                    yield name, Citation(change.commit, kind, line)


def normalised_name(name: str) -> str:
    """Return a dependency's name without differences of case, punctuation or major version."""
    return re.sub(r"[-_.]+", "-", re.sub(r"/v\d+$", "", name.lower()))


def is_auxiliary(name: str) -> bool:
    """Return whether a dependency is, by its name, only type definitions, a plug-in or a helper for tests."""
    return bool(_AUXILIARY.search(name))


def _lines(change: FileEdit, sign: str) -> Iterator[str]:
    """Yield the added or removed lines of a patch that could name a dependency.

    A bare name could be an item of any list, so it counts only if the hunk or its heading shows a dependency list.
    """
    is_in_dependencies = False
    for patch_line in change.patch.decode("utf-8", "replace").split("\n"):
        is_heading = patch_line.startswith("@@")
        if not is_heading and not patch_line.startswith(sign):
            continue
        line = (patch_line.split("@@", 2)[-1] if is_heading else patch_line[1:]).strip()
        opening = _LIST.match(line)
        if opening or is_heading:
            is_in_dependencies = bool(opening and _OF_DEPENDENCIES.search(opening[1]))
        if not is_heading and (is_in_dependencies or not (opening or _BARE_ITEM.fullmatch(line))):
            yield line
