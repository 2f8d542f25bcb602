"""Showing how a file would change."""

import difflib


def unified_diff(before: bytes, after: bytes, name: str, new_name: str | None = None) -> str:
    old, new = ([line.decode(errors="replace") for line in text.splitlines(keepends=True)] for text in (before, after))
    lines = difflib.unified_diff(old, new, name, new_name or name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
