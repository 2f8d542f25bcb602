"""The programming languages that odrgen parses: how a file's language is known, and what its grammar calls things."""

import posixpath
import re
from typing import NamedTuple


class SourceLanguage(NamedTuple):
    """A language and its tree-sitter grammar. Literals, comments and decorators are in tree-sitter's query syntax."""

    name: str
    suffixes: str
    grammar: str
    """The function that gives the grammar, as `module:name`."""
    comment_sign: str
    literals: str
    """Strings, and all else in which a new line that looks like a comment may not be one."""
    comments: str = "(comment)"
    decorators: str = ""
    """Whatever is written above a definition and belongs to it."""
    has_heredocs: bool = False


_SCRIPT_LITERALS = "(string) (template_string) (regex)"
_JSX = "(jsx_element) (jsx_self_closing_element)"
_LINE_AND_BLOCK = "(line_comment) (block_comment)"
_LANGUAGES = (
    SourceLanguage("python", ".py .pyi", "tree_sitter_python:language", "#", "(string)", decorators="(decorator)"),
    SourceLanguage(
        "javascript",
        ".js .jsx .mjs .cjs",
        "tree_sitter_javascript:language",
        "//",
        f"{_SCRIPT_LITERALS} {_JSX}",
        decorators="(decorator)",
    ),
    SourceLanguage(
        "typescript",
        ".ts .mts .cts",
        "tree_sitter_typescript:language_typescript",
        "//",
        f"{_SCRIPT_LITERALS} (template_literal_type)",
        decorators="(decorator)",
    ),
    SourceLanguage(
        "typescript",
        ".tsx",
        "tree_sitter_typescript:language_tsx",
        "//",
        f"{_SCRIPT_LITERALS} (template_literal_type) {_JSX}",
        decorators="(decorator)",
    ),
    SourceLanguage(
        "go", ".go", "tree_sitter_go:language", "//", "(interpreted_string_literal) (raw_string_literal) (rune_literal)"
    ),
    SourceLanguage(
        "java",
        ".java",
        "tree_sitter_java:language",
        "//",
        "(string_literal) (character_literal)",
        _LINE_AND_BLOCK,
        "(annotation) (marker_annotation)",
    ),
    SourceLanguage(
        "kotlin",
        ".kt .kts",
        "tree_sitter_kotlin:language",
        "//",
        "(string_literal) (multiline_string_literal) (character_literal)",
        _LINE_AND_BLOCK,
        "(annotation)",
    ),
    SourceLanguage(
        "csharp",
        ".cs .csx",
        "tree_sitter_c_sharp:language",
        "//",
        "(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)"
        " (character_literal)",
        "(comment) (documentation_comment)",
        "(attribute_list)",
    ),
    SourceLanguage(
        "rust",
        ".rs",
        "tree_sitter_rust:language",
        "//",
        "(string_literal) (raw_string_literal) (char_literal)",
        _LINE_AND_BLOCK,
        "(attribute_item)",
    ),
    SourceLanguage(
        "ruby",
        ".rb",
        "tree_sitter_ruby:language",
        "#",
        "(string) (string_array) (symbol_array) (delimited_symbol) (character) (regex) (subshell) (heredoc_body)"
        " (uninterpreted)",
        decorators='(call . method: (identifier) @method block: (_) (#eq? @method "sig"))',
        has_heredocs=True,
    ),
    SourceLanguage(
        "shell",
        ".sh .bash .zsh",
        "tree_sitter_bash:language",
        "#",
        "(string) (raw_string) (ansi_c_string) (heredoc_redirect) (expansion) (command_substitution)"
        ' (arithmetic_expansion) (compound_statement "((") (test_command)',
        has_heredocs=True,
    ),
)
_BY_SUFFIX = {suffix: language for language in _LANGUAGES for suffix in language.suffixes.split()}
_SHEBANG = re.compile(r"#![^\n]*?\b(?:(?P<py>python)|(?P<js>node)|(?P<rb>ruby)|(?P<sh>(?:ba|da|z)?sh\b))")


def suffix_of(file: str) -> str:
    return posixpath.splitext(file)[1].lower()


def language_of(file: str, text: str) -> SourceLanguage | None:
    """Return a file's language from its suffix, or from its shebang line if it has no suffix."""
    if suffix := suffix_of(file):
        return _BY_SUFFIX.get(suffix)
    shebang = _SHEBANG.match(text)
    return _BY_SUFFIX[f".{shebang.lastgroup}"] if shebang else None
