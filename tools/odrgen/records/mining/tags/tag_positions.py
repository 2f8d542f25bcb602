"""Decides which files may be tagged, and where in a file a tag can go. Lines count from 0."""

import posixpath
import re

from odrgen.records.code.lexer import COMMENT, language_of, lex
from odrgen.records.mining.file_kinds import FileKind, kind_of

_NEVER = FileKind.TEST | FileKind.DOCS | FileKind.MANIFEST | FileKind.LOCK | FileKind.SCHEMA | FileKind.GENERATED
_CONFIGURATION_OR_DATA = re.compile(
    r"^data/|(?:^|/)(?:configs?|conf|settings|seeds?|datasets?)/"
    r"|(?:^|/)(?:\.[^/]*|(?:[^/]*[._-])?(?:config|conf|settings|seeds?)(?:\.[^/]*)?|[^/]*\.gradle\.kts)$",
    re.IGNORECASE,
)
_GENERATED = re.compile(
    r"@generated|\bdo not (?:edit|modify)\b|\bauto-?generated\b|\b(?:automatically|machine)[ -]generated\b"
    r"|(?:^\W*|\b(?:code|file(?: is| was)?) )generated (?:by|from|with|automatically|code|file)\b",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_LINES = 30
_STAYS_FIRST = re.compile(
    r"#!|//!|/\*!|//\s*(?:go:build|\+build)|///\s*<|@(?:ts-nocheck|ts-check|flow|jsx\w*)\b|-\*-|\bvim?:"
    r"|#\s*(?:frozen.string.literal|warn.indent|shareable.constant.value|typed|rbs_inline):|#\s*shellcheck\s"
    r"|#.*coding\s*[:=]|(?i:copyright|spdx-|\blicen[cs]e)"
)
_BRACKETED = re.compile(r"\([^()]*\)")
_ATTACHED = {
    "python": re.compile(r"@.*", re.DOTALL),
    "rust": re.compile(r"#\[.*\]", re.DOTALL),
    "ruby": re.compile(r"sig\s*\{.*\}", re.DOTALL),
}
_ANNOTATIONS = re.compile(r"(?:@(?!file:)[\w.:]+\s*)+")
_JSX = re.compile(r"</[\w.]*>|/>")
_STATEMENT = re.compile(r"\s*(?:return|const|let|var|function|export|class)\b")


def has_jsx(code: str) -> bool:
    return bool(_JSX.search(code))


def may_be_tagged(file: str, text: str) -> bool:
    """Return whether a file is hand-written code in a known language, and not a test, migration, setting or data."""
    language = language_of(file, text)
    kinds = kind_of(file) | kind_of(posixpath.dirname(file) + "/")
    if not language or kinds & _NEVER or _CONFIGURATION_OR_DATA.search(file):
        return False
    header = "\n".join(text.split("\n", _HEADER_LINES)[:_HEADER_LINES])
    code = re.search(r"^(?!package\b)[ \t]*[\w@]", lex(header, language).code, re.MULTILINE)
    return not _GENERATED.search(header[: code.start() if code else None])


class FileLayout:
    """The comments, literals, decorators and preamble of a source file, which limit where a tag can go."""

    def __init__(self, text: str, language: str) -> None:
        code, self._continued = lex(text, language)
        self._language = language
        self._lines, self._code = text.split("\n"), code.split("\n")
        self._has_jsx = language in ("javascript", "typescript") and has_jsx(code)
        self._first = self._after_preamble()

    def place(self, line: int) -> int:
        """Return the line before which to insert a line's tag: above its decorators and comments, outside literals."""
        while self._has_jsx and line and self._lines[line][:1] in " \t" and not _STATEMENT.match(self._code[line]):
            line -= 1  # Among JSX children, a comment would be shown as text.
        line = self._start(line)
        while (above := self._attached_above(line)) is not None:
            line = above
        while line > self._first and self._is_comment(line - 1):
            line = self._start(line - 1)
        return max(line, self._first)

    def indentation(self, line: int) -> str:
        text = self._lines[min(line, len(self._lines) - 1)]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def opens_go_documentation(self, line: int) -> bool:
        """Return whether a line starts a Go doc comment, which a tag directly above would become part of."""
        return self._language == "go" and line < len(self._code) and self._code[line].startswith(COMMENT)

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

    def _attached_above(self, line: int) -> int | None:
        """Return the first line of the decorator or annotation that ends just above a line, if there is one."""
        parts: list[str] = []
        depth = 0
        for above in range(line - 1, -1, -1):
            parts.append(bare := self._bare(above))
            depth += sum(map(bare.count, ")]}")) - sum(map(bare.count, "([{"))
            if bare and depth <= 0 and above not in self._continued:
                text, removed = "\n".join(reversed(parts)).strip(), 1
                while removed and self._language not in _ATTACHED:
                    text, removed = _BRACKETED.subn("", text)
                return above if _ATTACHED.get(self._language, _ANNOTATIONS).fullmatch(text) else None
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
