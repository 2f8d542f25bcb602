"""Which faults of records must stop a build: those that could lose a declaration, or keep one that was withdrawn."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from odrgen.diagnostics import Diagnostic, OdrgenError
from odrgen.files.reading import MEGABYTE, read_bytes

_MOST_SEARCHED = 256 * MEGABYTE
_DECLARING = re.compile(rb"(?:toml|turtle)\W{1,9}odr\b|(?:```|~~~)[^`~\n]{0,40}\bodr\b", re.IGNORECASE)
_SUPERSEDING = re.compile(rb"super[sc]e+d|replace|obsolete", re.IGNORECASE)


def weighed(faults: Iterable[Diagnostic], *, has_declarations: bool) -> Iterator[Diagnostic]:
    """The faults, with each error that puts nothing at stake as a warning."""
    signs = (_DECLARING, _SUPERSEDING) if has_declarations else (_DECLARING,)
    for fault in faults:
        is_harmless = fault.severity == "error" and fault.location and _holds_none(fault.location.path, signs)
        yield replace(fault, severity="warning") if is_harmless else fault


def _holds_none(path: Path, signs: Iterable[re.Pattern[bytes]]) -> bool:
    try:
        content = read_bytes(path, None, _MOST_SEARCHED).replace(b"\0", b"")  # It may be UTF-16.
    except OdrgenError:
        return path.is_symlink() and not path.exists()
    return not any(sign.search(content) for sign in signs)
