"""Checks that a source file parses, and that tags leave its syntax as it was. The file's code is never run."""

import ast
import re
from typing import Literal, NamedTuple

from odrgen.base.memory import warnings_ignored
from odrgen.records.code.parsed_source import ParsedSource
from odrgen.records.code.source_languages import language_of
from odrgen.records.mining.tags.tag_comments import tags_in
from odrgen.records.mining.tags.tag_pattern import TAG

_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_BRACKETS = (("{", "}"), ("(", ")"), ("[", "]"))
_BLOCK_ENDS = {"ruby": ("end",), "shell": ("fi", "done", "esac")}
_NEED_SEMICOLONS = ("java", "csharp", "rust")


class Parse(NamedTuple):
    """The result of a syntax check, with the reason if it failed or was skipped."""

    result: Literal["ok", "fail", "skipped"]
    detail: str = ""


def check_parse(file: str, text: str) -> Parse:
    """Check a file's syntax.

    Grammars lag behind their languages, so a file fails only for a fault that no version of the language allows.
    Any other fault makes the check `skipped`, and its line is given.
    """
    if not (language := language_of(file, text)):
        return Parse("skipped", "there is no grammar for this language")
    source = ParsedSource(text, language)
    if source.exceeded_limit:
        return Parse("skipped", f"it is {source.exceeded_limit}")
    if language.name == "python":
        return _check_python(source)
    if source.first_fault is None:
        return Parse("ok")
    line = source.first_fault + 1
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        return Parse("fail", f"line {line}: a merge conflict is not resolved")
    if language.name in _NEED_SEMICOLONS and source.lacks_only_semicolons:
        return Parse("fail", f"line {line}: a `;` is missing")
    if imbalance := _imbalance(source):
        return Parse("fail", f"line {line}: {imbalance}")
    return Parse("skipped", f"line {line}: either a syntax error, or syntax that the grammar does not know")


def is_broken_by(file: str, before: ParsedSource, after: str) -> bool:
    """Return whether inserting tags changed a file's syntax tree, or put a tag anywhere but in a comment."""
    inserted = len(TAG.findall(after)) - len(TAG.findall(before.text))
    if len(list(tags_in(file, after))) != len(list(tags_in(file, before.text))) + inserted:
        return True
    if check_parse(file, after).result != check_parse(file, before.text).result:
        return True
    return list(before.structure()) != list(ParsedSource(after, before.language).structure())


def _imbalance(source: ParsedSource) -> str | None:
    """Describe a block, bracket or string that is left open, or closed too often, in a file that has a fault."""
    text, code = source.text, source.masked.code
    for word in _BLOCK_ENDS.get(source.language.name, ()):
        if ParsedSource(f"{text}\n{word}", source.language).first_fault is None:
            return f"`{word}` is missing"
    if source.language.name == "csharp" and re.search(r"^\s*#\s*el", code, re.MULTILINE):
        return None  # Each branch of an `#if` may open the same bracket.
    # A shell's `case` closes brackets that it never opened.
    for opening, closing in _BRACKETS[:1] if source.language.name == "shell" else _BRACKETS:
        # The text must agree with the code, since a fault may have led the grammar to mask the wrong parts.
        surplus = code.count(opening) - code.count(closing)
        if surplus * (text.count(opening) - text.count(closing)) > 0:
            unmatched, lacking = (opening, closing) if surplus > 0 else (closing, opening)
            return f"a `{unmatched}` has no `{lacking}`"
    if code.count('"') % 2 and text.count('"') % 2:
        return 'a `"` is not closed'
    return None


def _check_python(source: ParsedSource) -> Parse:
    """Check with Python's own parser, since the grammar overlooks wrong indentation."""
    try:
        with warnings_ignored():
            ast.parse(source.text)
    except SyntaxError as error:
        if source.first_fault is not None or isinstance(error, IndentationError):
            return Parse("fail", f"line {error.lineno}: {error.msg}")
        return Parse("skipped", f"line {error.lineno}: either a syntax error, or syntax of another version of Python")
    except ValueError as error:
        return Parse("fail", str(error))
    except (RecursionError, MemoryError):
        return Parse("skipped", "it is nested too deeply")
    return Parse("ok")
