"""Finds the lines of a record that were meant to open a declaration block, and that its markup does not read as one."""

import re
from collections.abc import Iterator, Sequence

from odrgen.base.codes.input_codes import DeclarationCode
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.records.reading.record import Record
from odrgen.text.markup.source import Block

_FENCE = re.compile(r"(?:[\s>]|[-*+] |[0-9]+[.)] |<[^<>]*>)*+(?P<marks>`{3,}|~{3,})(?P<info>[^`]*)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_WORD = re.compile("toml(?=odr)|turtle(?=odr)|[a-z]+")
_LANGUAGES = {"toml": "toml", "turtle": "turtle", "ttl": "turtle"}
_AS_EXAMPLE = " If it is only an example, put it inside a fence of four backticks."


def unread_blocks(record: Record) -> Iterator[Diagnostic]:
    """Yield a warning for each fence with `odr` and a language that gives no block.

    One that is commented out, or shown inside a longer fence, is left alone: its author does not mean it to count.
    """
    source = record.source
    if "odr" not in source.text.lower():
        return
    lines, read = source.text.split("\n"), {block.location.line for block in record.blocks}
    for number in range(max(record.location.line, source.front_matter_end + 1), record.end_line + 1):
        fence = _FENCE.fullmatch(lines[number - 1]) if number not in read and number <= len(lines) else None
        words = _WORD.findall(_QUOTED.sub("", fence["info"]).lower()) if fence else []
        language = next((_LANGUAGES[word] for word in words if word in _LANGUAGES), None)
        if not fence or not language or "odr" not in words:
            continue
        if cause := _cause(fence, number, language, _innermost(source.blocks, number), lines):
            problem, remedy = cause
            message, location = f"this block declares nothing: {problem}", Location(source.path, number)
            yield Diagnostic(DeclarationCode.UNREAD, message, location, remedy, "warning", subject=record.id)


def _innermost(blocks: Sequence[Block], line: int) -> Block | None:
    holder = next((block for block in blocks if block.line <= line <= block.end_line), None)
    return holder and (_innermost(holder.children, line) or holder)


def _cause(
    fence: re.Match[str], number: int, language: str, holder: Block | None, lines: list[str]
) -> tuple[str, str] | None:
    """Return why a fence inside a block opens no declaration, with the remedy; or None if it is not meant to."""
    if holder and holder.kind == "comment":
        return None
    if holder and holder.kind != "code" and "html" in (holder.kind, holder.info):
        return "it is part of the HTML before it", "Put a blank line before the fence."
    if holder is None or holder.kind != "code":
        return "its fence is read as text", "Start the fence on a line of its own, after a blank line, unindented."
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
