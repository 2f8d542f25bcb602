"""Decides which files may be tagged, and where in a file a tag can go. Lines count from 0."""

import posixpath
import re

from odrgen.records.code.parsed_source import COMMENT, DECORATOR, ParsedSource
from odrgen.records.mining.file_kinds import FileKind, kind_of

_NEVER = FileKind.TEST | FileKind.DOCS | FileKind.MANIFEST | FileKind.LOCK | FileKind.SCHEMA | FileKind.GENERATED
_CONFIGURATION_OR_DATA = re.compile(
    r"^data/|(?:^|/)(?:configs?|conf|settings|seeds?|datasets?)/"
    r"|(?:^|/)(?:\.[^/]*|(?:[^/]*[._-])?(?:config|conf|settings|seeds?)(?:\.[^/]*)?|[^/]*\.gradle\.kts)$",
    re.IGNORECASE,
)
_DOTNET_TEST_OR_GENERATED = re.compile(r"(?:Tests?|Specs)/.*\.cs$|(?:^|/)obj/.*\.cs$|\.(?i:designer|g|g\.i)\.cs$")
_GENERATED = re.compile(
    r"@generated|\bdo not (?:edit|modify)\b|\bauto-?generated\b|\b(?:automatically|machine)[ -]generated\b"
    r"|(?:^\W*|\b(?:code|file(?: is| was)?) )generated (?:by|from|with|automatically|code|file)\b",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_LINES = 30
_STAYS_FIRST = re.compile(
    r"#!|//!|/\*!|//\s*(?:go:build|\+build)|///\s*<(?:reference|amd-)|@(?:ts-nocheck|ts-check|flow|jsx\w*)\b|-\*-|\bvim?:"
    r"|#\s*(?:frozen.string.literal|warn.indent|shareable.constant.value|typed|rbs_inline):|#\s*shellcheck\s"
    r"|#.*coding\s*[:=]|(?i:copyright|spdx-|\blicen[cs]e)"
)
# Kotlin's grammar may take an annotation's arguments for an expression, and near a fault it may miss the annotation.
_DECORATORS = re.compile(rf"(?:{DECORATOR}|@(?!file:)[\w.:]+(?=\()|\s)++(?:(?<=\S)\(.*\))?")
_CGO_IMPORT = re.compile(r'\s*(?:import\s*)?"C"')
# Comments that belong to the definition below them even across an empty line. Go's are read by code generators.
_REACHING_COMMENTS = {
    "go": re.compile(r"\s*//(?:\s*\+[a-z]|go:(?!generate))"),
    **dict.fromkeys(["java", "kotlin", "csharp", "rust"], re.compile(r"\s*(?:///(?!/)|/\*\*(?![*/]))")),
}


def is_taggable_path(file: str) -> bool:
    """Return whether a path is that of hand-written code, and not of a test, migration, setting or data."""
    kinds = kind_of(file) | kind_of(posixpath.dirname(file) + "/")
    return not (kinds & _NEVER or _CONFIGURATION_OR_DATA.search(file) or _DOTNET_TEST_OR_GENERATED.search(file))


def has_generated_header(source: ParsedSource) -> bool:
    """Return whether a file says, before its first line of code, that it is generated."""
    header = "\n".join(source.text.split("\n", _HEADER_LINES)[:_HEADER_LINES])
    code = re.search(rf"^(?!package\b)[ \t]*[\w@{DECORATOR}]", source.masked.code, re.MULTILINE)
    return bool(_GENERATED.search(header[: code.start() if code else None]))


class FileLayout:
    """The comments, literals, decorators and preamble of a source file, which limit where a tag can go."""

    def __init__(self, source: ParsedSource) -> None:
        code, self._continued = source.masked
        self._language = source.language.name
        self._lines, self._code = source.text.split("\n"), code.split("\n")
        self._first = self._after_preamble()

    def place(self, line: int) -> int:
        """Return the line before which to insert a line's tag: above its decorators and comments, outside literals."""
        line = self._start(line)
        while (above := self._decorator_above(line)) is not None:
            line = above
        return max(self._above_reaching_comments(self._above_comments(line)), self._first)

    def indentation(self, line: int) -> str:
        text = self._lines[min(line, len(self._lines) - 1)]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def opens_go_documentation(self, line: int) -> bool:
        """Return whether a line starts a Go doc comment or cgo's C code, which a tag directly above would join."""
        if self._language != "go" or line >= len(self._code):
            return False
        code_below = next((self._lines[below] for below in range(line, len(self._code)) if self._bare(below)), "")
        return self._code[line].startswith(COMMENT) or bool(_CGO_IMPORT.match(code_below))

    def _above_comments(self, line: int) -> int:
        """Return the first line of the comments that stand directly above a line, or else the line itself."""
        above = line
        while above > self._first and (self._is_comment(above - 1) or self._is_directive(above - 1)):
            above = self._start(above - 1)
            line = line if self._is_directive(above) else above
        return line

    def _above_reaching_comments(self, line: int) -> int:
        """Return the first line of the comments that belong to a line across empty ones, or else the line itself."""
        end = line
        while end > self._first and not self._lines[end - 1].strip():
            end -= 1
        start, reaching = self._above_comments(end), _REACHING_COMMENTS.get(self._language)
        return start if reaching and any(map(reaching.match, self._lines[start:end])) else line

    def _start(self, line: int) -> int:
        """Return the nearest line at or above this one that does not continue a comment, literal or earlier line."""
        while line in self._continued:
            line -= 1
        return line

    def _bare(self, line: int) -> str:
        """Return a line's code without comments or surrounding space."""
        return self._code[line].replace(COMMENT, "").strip()

    def _is_comment(self, line: int) -> bool:
        return COMMENT in self._code[line] and not any(map(self._bare, range(self._start(line), line + 1)))

    def _is_directive(self, line: int) -> bool:
        """Return whether a line is for C#'s preprocessor. Those can stand between a definition and its attributes."""
        return self._language == "csharp" and self._bare(line).startswith("#")

    def _decorator_above(self, line: int) -> int | None:
        """Return the first line of the decorator that ends just above a line, if there is one."""
        code = ""
        for above in range(line - 1, -1, -1):
            if not self._is_directive(above):
                code = self._bare(above) + code
            if code and code.count(")") <= code.count("(") and above not in self._continued:
                return above if _DECORATORS.fullmatch(code) else None
        return None

    def _after_preamble(self) -> int:
        """Return the first line after the shebang, magic comments, build constraints and licence."""
        first, in_licence = 0, False
        for number, line in enumerate(self._lines):
            if self._bare(number) and not line.startswith("#!"):
                break
            match = _STAYS_FIRST.search(line)
            in_licence = bool(line.strip()) and (in_licence or bool(match and match[0].lower() == "copyright"))
            if match or in_licence or (number == first and number in self._continued):
                first = number + 1
                in_licence = in_licence and "*/" not in line
        while first in self._continued:
            first += 1
        return first
