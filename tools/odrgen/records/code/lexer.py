"""Finds the comments and literals in a source file, so that they can be told from its code."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

COMMENT, LITERAL = "\x01", "\x02"

_SUFFIXES = {
    "python": ".py .pyi",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .tsx .mts .cts",
    "go": ".go",
    "java": ".java",
    "kotlin": ".kt .kts",
    "rust": ".rs",
    "ruby": ".rb",
    "shell": ".sh .bash .zsh",
}
_LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_SHEBANG = re.compile(
    r"#![^\n]*?\b(?:(?P<python>python)|(?P<javascript>node)|(?P<ruby>ruby)|(?P<shell>(?:ba|da|z)?sh\b))"
)

_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_QUOTED = r"""(?<!\\)(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_LONG = r'(?<!\\)"(?:\\.|[^"\\])*+"'
_TRIPLE = r'"""(?:\\.|[^\\])*?(?:"""|\Z)'
_REGEX = r"(?:(?<=[(,=:\[!&|?~])|(?<=return))[ \t]*/(?![/*>])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}+\]|[^/\\\n\[])++/"
_SCRIPT = rf"(?P<comment>{_SLASHES})|{_QUOTED}|{_REGEX}|(?P<template>`)"
_TOKENS = {
    "python": rf"(?P<comment>#[^\n]*)|{_TRIPLE}|'''(?:\\.|[^\\])*?(?:'''|\Z)|{_QUOTED}",
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "go": rf"(?P<comment>{_SLASHES})|{_QUOTED}|`[^`]*`",
    "java": rf"(?P<comment>{_SLASHES})|{_TRIPLE}|{_QUOTED}",
    "kotlin": rf'(?P<comment>//[^\n]*|(?P<nested>/\*))|""".*?(?:"{{3,}}|\Z)|{_QUOTED}|`[^`\n]*`',
    "rust": rf"""(?P<comment>//[^\n]*|(?P<nested>/\*))|\b[bc]?r(?P<fence>#*)".*?"(?P=fence)|{_LONG}|'(?:\\.|[^\\])'""",
    "ruby": r"(?P<comment>#[^\n]*|^=begin\b.*?(?:^=end[^\n]*|\Z))|^__END__$.*|\$['\"`]"
    r"|<<[~-]?(?:(?P<quote>['\"`])(?P<quoted>[^\n]+?)(?P=quote)|(?P<heredoc>(?<=[~-])\w+|[A-Z_]\w*))"
    r"|(?:%[qQwWiIrx]|(?<![\w)\]])%)(?:(?P<nested>[(\[{<])|(?P<fence>[|!/]).*?(?<!\\)(?P=fence))"
    rf"""|"(?:\\.|#\{{[^{{}}\n]*\}}|[^"\\])*+"|'(?:\\.|[^'\\])*+'|`[^`]*`|{_REGEX}""",
    "shell": r"(?P<comment>(?<![^\s;(])#[^\n]*)|\\[^\n]|<<<|\(\([^\n]{0,200}?\)\)|\$'(?:\\.|[^'\\])*+'|'[^']*'"
    r"|<<-?[ \t]*(?:(?P<quote>['\"])(?P<quoted>[^\n]+?)(?P=quote)|\\?(?P<heredoc>[\w.-]+))"
    r'|"(?:\\.|\$\([^()\n]*\)|[^"\\])*+"',
}
_CLOSERS = {"/*": "*/", "(": ")", "[": "]", "{": "}", "<": ">"}
_IN_TEMPLATE = re.compile(r"\\.|`|\$\{", re.DOTALL)
_IN_PLACEHOLDER = re.compile(rf"{_SLASHES}|{_QUOTED}|{_REGEX}|[`{{}}]", re.DOTALL)
_VISIBLE = re.compile(r"[^\n]")


class Lexed(NamedTuple):
    """A source file with its comments and literals masked. Lines count from 0."""

    code: str
    """The text, with each character of a comment or literal replaced by COMMENT or LITERAL. Line ends stay."""
    continued: frozenset[int]
    """The lines that start inside a comment or a literal, or after a backslash."""


def suffix_of(file: str) -> str:
    return posixpath.splitext(file)[1].lower()


def language_of(file: str, text: str) -> str | None:
    """Return a file's language from its suffix, or from its shebang line if it has no suffix."""
    if suffix := suffix_of(file):
        return _LANGUAGES.get(suffix)
    shebang = _SHEBANG.match(text)
    return shebang.lastgroup if shebang else None


def lex(text: str, language: str | None) -> Lexed:
    """Mask the comments and literals of a text. With no language, all of it counts as code."""
    parts: list[str] = []
    continued: set[int] = set()
    done = line = 0
    for start, end, filler in _spans(text, language) if language else ():
        first = line + text.count("\n", done, start)
        line = first + text.count("\n", start, end)
        continued.update(range(first + 1, line + 1))
        parts += [text[done:start], _VISIBLE.sub(filler, text[start:end])]
        done = end
    code = "".join(parts) + text[done:]
    continued.update(number for number, code_line in enumerate(code.split("\n"), 1) if code_line.endswith("\\"))
    return Lexed(code, frozenset(continued))


def _spans(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and mask character of each comment and literal."""
    tokens = re.compile(_TOKENS[language], re.DOTALL | re.MULTILINE)
    position = 0
    heredocs: list[str] = []
    while True:
        token = tokens.search(text, position)
        if heredocs and (start := text.find("\n", position, token.start() + 1 if token else None)) >= 0:
            position = _heredocs_end(text, start, heredocs)
            heredocs = []
            yield start, position, LITERAL
            continue
        if not token:
            return
        groups, position = token.groupdict(), token.end()
        if word := groups.get("heredoc") or groups.get("quoted"):
            heredocs.append(word)
        elif opener := groups.get("nested"):
            position = _nested_end(text, position, opener)
        elif groups.get("template"):
            position = _template_end(text, position)
        yield token.start(), position, COMMENT if groups["comment"] else LITERAL


def _heredocs_end(text: str, position: int, words: list[str]) -> int:
    for word in words:
        closing = re.compile(rf"\n[ \t]*{re.escape(word)}$", re.MULTILINE).search(text, position)
        position = closing.end() if closing else len(text)
    return position


def _nested_end(text: str, position: int, opener: str) -> int:
    depth, closer = 1, _CLOSERS[opener]
    escapes = "" if opener == "/*" else r"\\.|"
    for token in re.compile(f"{escapes}{re.escape(opener)}|{re.escape(closer)}").finditer(text, position):
        depth += (token[0] == opener) - (token[0] == closer)
        if not depth:
            return token.end()
    return len(text)


def _template_end(text: str, position: int) -> int:
    """Return the end of a JavaScript template literal, whose placeholders may hold more of them."""
    opened = ["`"]
    while opened:
        token = (_IN_TEMPLATE if opened[-1] == "`" else _IN_PLACEHOLDER).search(text, position)
        if not token:
            return len(text)
        position = token.end()
        if token[0] == "}" or token[0] == opened[-1] == "`":
            opened.pop()
        elif token[0] in ("`", "{", "${"):
            opened.append(token[0])
    return position
