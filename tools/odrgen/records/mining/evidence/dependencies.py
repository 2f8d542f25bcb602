"""Finds the dependencies that changes to package manifests add and remove."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.evidence_comments import Citation, EvidenceKind, is_distinctive
from odrgen.records.mining.file_kinds import FileKind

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
    "build.gradle*": r"""["']([\w.-]+:[\w.-]+)(?::[^"']*)?["']""",
    "build.sbt": r'%\s*"([A-Za-z][\w.-]*)"\s*%',
    "*proj": r'<PackageReference\s+Include="([\w.-]+)"',
    "mix.exs": r"\{:(\w+),",
    "pubspec.yaml": r"""^(\w+):\s*["']?[\^>\d]""",
    "environment.y*": rf"^-\s+{_NAME}\s*[=<>]",
    "*.txt": rf"^{_NAME}{_EXTRAS}\s*(?:[<>=!~;@#]|$)",
    "*.in": rf"^{_NAME}{_EXTRAS}\s*(?:[<>=!~;@#]|$)",
    "*": r"""^(?:gem|pod|\w+\.add_\w*dependency)[\s(]+["']([\w./-]+)["']""",
}
_SETTING = re.compile(
    r"(?:.*[-_])?(?:version|python)|edition|resolver|node|npm|php|sdk|opt-level|description|name|license|authors?"
    r"|[A-Z]{1,4}\d*",
)
_LIST = re.compile(r"([\w.-]+)\s*=\s*\[")
_OF_DEPENDENCIES = re.compile(r"dependencies|requires?$|^(?:dev|tests?|docs|lint)$")
_BARE_ITEM = re.compile(r"""(?:["'][\w.-]+["'][\s,\]]*)+(?:#.*)?""")


def dependency_changes(changes: Iterable[FileEdit]) -> tuple[dict[str, Citation], dict[str, Citation]]:
    """Return the removed and the added dependencies, each as citations by name.

    A name on both sides has only moved or changed version, and is left out.
    """
    removed: dict[str, Citation] = {}
    added: dict[str, Citation] = {}
    for change in changes:
        if FileKind.MANIFEST in change.kind:
            removed |= _dependencies_in(change, "removed", _lines(change, "-"))
            added |= _dependencies_in(change, "added", _lines(change, "+"))
    both = set(map(_normalised_name, removed)) & set(map(_normalised_name, added))
    return (
        {name: citation for name, citation in removed.items() if _normalised_name(name) not in both},
        {name: citation for name, citation in added.items() if _normalised_name(name) not in both},
    )


def _normalised_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.lower())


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


def _dependencies_in(change: FileEdit, kind: EvidenceKind, lines: Iterable[str]) -> Iterator[tuple[str, Citation]]:
    """Yield each dependency that some lines of a manifest name, with its citation."""
    file = change.path.rpartition("/")[2].lower()
    pattern = re.compile(next(pattern for glob, pattern in _PATTERNS.items() if fnmatchcase(file, glob)))
    for line in lines:
        if len(line) <= _LONGEST_LINE and not line.startswith(("#", "//")):
            for match in pattern.finditer(line):
                name = match[match.lastindex or 0]
                if not _SETTING.fullmatch(name) and is_distinctive(name):
                    yield name, Citation(change.commit, kind, line)
