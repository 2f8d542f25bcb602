"""Finds the lines of a record that were meant to open a declaration block, and that its markup does not read as one."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from odrgen.base.codes.input_codes import DeclarationCode
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.records.reading.record import Record
from odrgen.text.markup.source import Block, Source

_Cause: TypeAlias = tuple[str, str]
"""Why a block is not read, and the remedy."""

_FENCE = re.compile(r"(?:[\s>]|[-*+] |[0-9]+[.)] |<[^<>]*>)*+(?P<marks>`{3,}|~{3,})(?P<info>[^`]*)")
_LANGUAGE = re.compile("toml|turtle|ttl", re.IGNORECASE)
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_WORD = re.compile("toml(?=odr)|turtle(?=odr)|[a-z]+")
_LANGUAGES = {"toml": "toml", "turtle": "turtle", "ttl": "turtle"}
# Any line that ends like an opening, if the first line after it with a word in it starts like a declaration.
_BEFORE_DECLARATION = re.compile(
    r"\b(?P<language>toml|turtle)[^\w\n]{0,3}_?(?:odr|ord|adr|odrgen)\b[^\n]{0,40}\n(?=(?:[^\w\n]*+\n){0,3}[\t >]*+"
    r"(?:\[{1,2}(?:class|property|scheme|shape|annotation|resolve|deprecate|question)\.|@prefix |\w+:\w+ a ))",
    re.IGNORECASE,
)
_MISTYPED_DIRECTIVE = re.compile(r"\s*\.\. +(?:code|code-block|sourcecode) ?:")
_OPENINGS = {"markdown": "```{} odr", "rst": ".. code-block:: {} odr", "asciidoc": "[source,{} odr]"}
_AS_EXAMPLE = " If it is only an example, put it inside a fence of four backticks."


def unread_blocks(record: Record) -> Iterator[Diagnostic]:
    """Yield a warning for each opening with `odr` and a language that gives no block.

    One that is commented out, or shown inside a longer fence, is left alone: its author does not mean it to count.
    """
    source = record.source
    if not _LANGUAGE.search(source.text):
        return
    first = max(record.location.line, source.front_matter_end + 1)
    lines, read = source.text.split("\n"), {block.location.line for block in record.blocks}
    numbers = [number for number in range(first, min(record.end_line, len(lines)) + 1) if number not in read]
    causes = dict(_other_openings(source, lines, numbers, read)) | dict(_fences(source, lines, numbers))
    for number, cause in sorted(causes.items()):
        if cause:
            problem, remedy = cause
            message, location = f"this block declares nothing: {problem}", Location(source.path, number)
            yield Diagnostic(DeclarationCode.UNREAD, message, location, remedy, "warning", subject=record.id)


def _fences(source: Source, lines: list[str], numbers: list[int]) -> Iterator[tuple[int, _Cause | None]]:
    """Yield each line that is spelt as a fence with `odr` and a language, and why it is not read."""
    for number in numbers:
        fence = _FENCE.fullmatch(lines[number - 1])
        words = _WORD.findall(_QUOTED.sub("", fence["info"]).lower()) if fence else []
        language = next((_LANGUAGES[word] for word in words if word in _LANGUAGES), None)
        if not fence or not language or "odr" not in words:
            continue
        cause = _cause(fence, number, language, _innermost(source.blocks, number), lines)
        if cause and source.markup == "rst":
            cause = "reStructuredText has no fences", _how_to_open(source, language)
        yield number, cause


def _other_openings(
    source: Source, lines: list[str], numbers: list[int], read: set[int]
) -> Iterator[tuple[int, _Cause]]:
    """Yield each line that comes near an opening and stands before a declaration, in any markup, with the remedy."""
    for number in numbers if source.markup in _OPENINGS else ():
        line = lines[number - 1]
        match = _LANGUAGE.search(line) and _BEFORE_DECLARATION.search("\n".join(lines[number - 1 : number + 4]))
        if not match or match.start() > len(line):
            continue
        holder = _innermost(source.blocks, number)
        is_example = holder and holder.kind == "code" and holder.line < number
        is_comment = holder and holder.kind == "comment" and not _MISTYPED_DIRECTIVE.match(line)
        is_caption = not read.isdisjoint(range(number, number + 5))
        if not (is_example or is_comment or is_caption):
            yield number, (f"it is opened with {line.strip()!r}", _how_to_open(source, match["language"].lower()))


def _how_to_open(source: Source, language: str) -> str:
    return f"Open it with {_OPENINGS[source.markup].format(language)}, on a line of its own."


def _innermost(blocks: Sequence[Block], line: int) -> Block | None:
    holder = next((block for block in blocks if block.line <= line <= block.end_line), None)
    return holder and (_innermost(holder.children, line) or holder)


def _cause(fence: re.Match[str], number: int, language: str, holder: Block | None, lines: list[str]) -> _Cause | None:
    """Return why a fence inside a block opens no declaration, with the remedy; or None if it is not meant to."""
    if holder and holder.kind == "comment":
        return None
    if holder and holder.kind != "code" and "html" in (holder.kind, holder.info):
        return "it is part of the HTML before it", "Put a blank line before the fence."
    if holder is None or holder.kind != "code":
        return "its fence is read as text", "Start the fence on a line of its own, after a blank line, unindented."
    if lines[holder.line - 1].lstrip().lower().startswith("<pre"):
        return "it is inside <pre>, so it is read as sample code", f"Remove those tags.{_AS_EXAMPLE}"
    outer = _FENCE.fullmatch(lines[holder.line - 1])
    if holder.text.split("\n", 1)[0].strip() == lines[holder.line - 1].lstrip("> \t").strip() or not outer:
        return "it is indented, so it is read as sample code", f"Remove the indentation.{_AS_EXAMPLE}"
    if holder.line == number:
        if "odr" in fence["info"].lower().split()[:2]:
            return None  # The record's reader has reported it.
        return f"it is opened with {fence['info'].strip()!r}", f"Open it with ```{language} odr."
    closing = _FENCE.fullmatch(lines[holder.end_line - 1])
    is_closed = closing and closing["marks"].startswith(outer["marks"]) and not closing["info"].strip()
    if is_closed and not fence["marks"].startswith(outer["marks"]):
        return None
    return f"the fence on line {holder.line} is still open", f"Close that fence first.{_AS_EXAMPLE}"
