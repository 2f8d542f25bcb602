"""The names that a module of the ontology may have, since its files are named after it."""

import re

_PORTABLE = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
_TAKEN = re.compile(r"classes|vocabularies|decisions|(?:.*-)?(?:shapes|annotations)", re.IGNORECASE)


def is_portable_name(name: str) -> bool:
    """Return whether a name can be part of a file's name on every system."""
    return bool(_PORTABLE.fullmatch(name))


def is_module_name(name: str) -> bool:
    """Return whether a module's files can be named after it on every system, and apart from the other files."""
    return is_portable_name(name) and not _TAKEN.fullmatch(name)
