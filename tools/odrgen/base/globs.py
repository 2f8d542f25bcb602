"""Matches globs against relative paths. In these globs `*` also matches `/`."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache

from odrgen.base.unicode import nfc

_ANY_FOLDERS = re.compile(r"(?<![^/])(?:\*\*/)+")
_PLAIN_PATH = re.compile(r"\w[\w./-]*\w", re.ASCII)
_MOST_OPTIONAL_FOLDERS = 6


def matches(glob: str, file: str) -> bool:
    """Return whether a glob matches a file or a folder above it."""
    # Recovered records list thousands of plain paths, and compiling each would take seconds.
    if _PLAIN_PATH.fullmatch(glob):
        return f"{nfc(file)}/".startswith(f"{glob}/")
    return bool(_compiled(glob).match(nfc(file)))


def first_match(globs: Iterable[str], file: str) -> str | None:
    """Return the first of the globs that matches a file, if any."""
    return next((glob for glob in globs if matches(glob, file)), None)


@lru_cache(maxsize=16384)
def _compiled(glob: str) -> re.Pattern[str]:
    """Compile a glob to a regular expression, in which each `**/` may also match no folder."""
    plain = re.sub(r"^(?:\.?/)+", "", nfc(glob).replace("\\", "/")).rstrip("/")
    first, *later_parts = _ANY_FOLDERS.split("*" if plain in ("", ".") else plain, _MOST_OPTIONAL_FOLDERS)
    variants = [first]
    for part in later_parts:
        variants = [variant + folders + part for variant in variants for folders in ("", "*/")]
    # Brackets are common in the names of folders, so they also stand for themselves.
    variants += [variant.replace("[", "[[]") for variant in variants if "[" in variant]
    return re.compile("|".join(fnmatch.translate(variant + below) for variant in variants for below in ("", "/*")))
