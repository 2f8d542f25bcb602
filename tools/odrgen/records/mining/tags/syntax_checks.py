"""Checks that a source file parses, using the language's own tools. The file's code is never run."""

import ast
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from odrgen.base.memory import warnings_ignored
from odrgen.records.code.lexer import language_of, lex
from odrgen.records.mining.tags.tag_positions import has_jsx

TIME_LIMIT = 20

_JAVA_FILE = "Checked.java"
_PARSE_ONLY = "-proc:none -XDshould-stop.ifError=PARSE -XDshould-stop.ifNoError=PARSE"
# A program, and its arguments for each dialect. A file need parse in only one.
_CHECKERS = {
    "javascript": ("node", "--check --input-type=module", "--check --input-type=commonjs"),
    "go": ("gofmt", "-e"),
    "java": ("javac", f"{_PARSE_ONLY} {_JAVA_FILE}"),
    "ruby": ("ruby", "--disable-gems -c"),
    "rust": ("rustfmt", "--edition 2021", "--edition 2024", "--edition 2015"),
    "shell": ("bash", "-O extglob -n"),
    "zsh": ("zsh", "-f -n"),
}
_LOAD_CODE = frozenset({"NODE_OPTIONS", "RUBYOPT", "BASH_ENV", "ENV", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS"})
_LONGEST_DETAIL = 200


class Parse(NamedTuple):
    """The result of a syntax check, with the reason if it failed or was skipped."""

    result: Literal["ok", "fail", "skipped"]
    detail: str = ""


def check_parse(file: str, text: str) -> Parse:
    """Check a file's syntax. The check is skipped where no working checker for its language is installed."""
    language = language_of(file, text)
    if language == "python":
        return _python(text)
    if language == "javascript" and (has_jsx(lex(text, language).code) or "@flow" in text):
        return Parse("skipped", "there is no checker for JSX or Flow")
    if language == "shell" and (file.endswith(".zsh") or "zsh" in text.partition("\n")[0]):
        language = "zsh"
    if language not in _CHECKERS:
        return Parse("skipped", f"there is no checker for {language or 'this language'}")
    name, *dialects = _CHECKERS[language]
    program = shutil.which(name)
    # Windows looks in the working folder first, where the program would be the repository's own.
    if not program or not Path(program).is_absolute():
        return Parse("skipped", f"{name} is not on the PATH")
    try:
        messages = []
        for arguments in dialects:
            if not (message := _syntax_error(program, arguments, text)):
                return Parse("ok")
            messages.append(message)
        if _syntax_error(program, dialects[0], "package p\n" if language == "go" else "\n"):
            return Parse("skipped", f"{name} does not work here")
    except subprocess.TimeoutExpired:
        return Parse("skipped", f"{name} took over {TIME_LIMIT} seconds")
    except OSError as error:
        return Parse("skipped", f"{name} could not be run: {error.strerror}")
    return Parse("fail", f"{name}: {messages[0]}")


def is_broken_by(file: str, before: str, after: str) -> bool:
    """Return whether inserting comments stops a file from parsing, or changes its Python syntax tree."""
    if check_parse(file, after).result == "fail":
        return check_parse(file, before).result == "ok"
    if language_of(file, before) == "python" and _python(before).result == "ok":
        return ast.dump(_tree(before)) != ast.dump(_tree(after))
    return False


def _tree(text: str) -> ast.Module:
    with warnings_ignored():
        return ast.parse(text)


def _python(text: str) -> Parse:
    try:
        _tree(text)
    except SyntaxError as error:
        return Parse("fail", f"line {error.lineno}: {error.msg}")
    except ValueError as error:
        return Parse("fail", str(error))
    except (RecursionError, MemoryError):
        return Parse("skipped", "it is nested too deeply")
    return Parse("ok")


def _syntax_error(program: str, arguments: str, text: str) -> str | None:
    """Run a checker, and return its error message or None if the text parses.

    It runs in an empty folder, so that the repository's settings cannot choose a toolchain or a plug-in.
    """
    environment = {name: value for name, value in os.environ.items() if name not in _LOAD_CODE}
    content = text.encode("utf-8", "replace")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if _JAVA_FILE in arguments:
            # Any letter will do for the grammar, and this one is the same in every encoding.
            Path(folder, _JAVA_FILE).write_text("".join(c if c.isascii() else "x" for c in text), "ascii")
        process = subprocess.run(
            [program, *arguments.split()],
            cwd=folder,
            env=environment | {"LANGUAGE": "C", "LC_MESSAGES": "C", "RUSTUP_AUTO_INSTALL": "0"},
            input=content,
            capture_output=True,
            timeout=TIME_LIMIT,
        )
    if not process.returncode:
        return None
    lines = process.stderr.decode("utf-8", "replace").replace(f"{program}: ", "").replace(f"{_JAVA_FILE}:", "line ")
    messages = [line.strip() for line in lines.splitlines() if line.strip()] or [f"exit status {process.returncode}"]
    return next((line for line in messages if "error" in line.lower()), messages[0])[:_LONGEST_DETAIL]
