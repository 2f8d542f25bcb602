"""Phrases that messages and summaries share."""

from collections.abc import Sequence

_EXCERPT_LINES, _EXCERPT_WIDTH = 12, 400


def counted(number: int, noun: str) -> str:
    """`1 file`, `2 files`: for summaries."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def excerpt(lines: Sequence[str]) -> str:
    """The first few lines, cut short and indented, to end a finding's message."""
    kept = [line if len(line) <= _EXCERPT_WIDTH else f"{line[:_EXCERPT_WIDTH]}..." for line in lines[:_EXCERPT_LINES]]
    more = ["..."] if len(lines) > _EXCERPT_LINES else []
    return "".join(f"\n      {line}" for line in kept + more)
