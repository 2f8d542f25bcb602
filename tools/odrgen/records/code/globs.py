"""Globs over paths from the repository's top, in which `*` crosses `/`."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ANY_FOLDERS = re.compile(r"(?<![^/])(?:\*\*/)+")
_MOST_OPTIONAL_FOLDERS = 6


def matches(glob: str, file: str) -> bool:
    return bool(_compiled(glob).match(unicodedata.normalize("NFC", file)))


def first_match(globs: Iterable[str], file: str) -> str | None:
    return next((glob for glob in globs if matches(glob, file)), None)


@lru_cache(maxsize=16384)
def _compiled(glob: str) -> re.Pattern[str]:
    plain = re.sub(r"^(?:\.?/)+", "", unicodedata.normalize("NFC", glob).replace("\\", "/")).rstrip("/")
    first, *rest = _ANY_FOLDERS.split("*" if plain in ("", ".") else plain, _MOST_OPTIONAL_FOLDERS)
    forms = [first]
    for part in rest:
        forms = [form + folders + part for form in forms for folders in ("", "*/")]
    # Brackets are common in the names of folders, so they also stand for themselves.
    forms += [form.replace("[", "[[]") for form in forms if "[" in form]
    return re.compile("|".join(fnmatch.translate(form + below) for form in forms for below in ("", "/*")))
