"""Limits on how much of a document is parsed. What lies past a limit is kept as `unknown`, with a warning."""

from pathlib import Path

from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location

NESTING_LIMIT = 64
"""Blocks in blocks, or spans in spans. A list and its item are two."""
INLINE_LIMIT = 50_000
"""Characters in one paragraph, heading or cell."""


def too_deep(path: Path, line: int) -> Diagnostic:
    message = f"blocks are nested more than {NESTING_LIMIT} deep, and their structure is not read"
    return Diagnostic(MarkupCode.LIMIT, message, Location(path, line), "Flatten them.", "warning")


def too_long(path: Path, line: int, limit: str = f"{INLINE_LIMIT:,} characters") -> Diagnostic:
    message = f"this text is longer than {limit}, and its markup is not read"
    return Diagnostic(MarkupCode.LIMIT, message, Location(path, line), "Split it.", "warning")


def malformed(path: Path, line: int, message: str, remedy: str) -> Diagnostic:
    """Return a warning that part of a document breaks the rules of its markup."""
    return Diagnostic(MarkupCode.SYNTAX, message, Location(path, line), remedy, "warning")
