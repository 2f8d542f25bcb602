"""Reads what the IRIs that odrgen generates say of their subjects."""

import re

from odrgen.rdf.terms import Term

_SHAPE = re.compile(r".*[/#](?:(?P<definition>def-shape/|profile/[^/]+/:def:)|shape/|profile/[^/]+/)(?P<name>[^/]+)>")
# A single colon opens the name of a branch or another part; two separate the names of nested definitions.
_PART = re.compile(r"(?<!:):(?!:)[^.]*")
_NAMED_FROM_VALUES = re.compile(r"[/#:]scheme/[^/]*[0-9a-f]{10}>$")
_FROM_ROOT = re.compile(r"\ADocument\.")


def place_of_shape(shape: Term) -> str | None:
    """Return a key that all the shapes of one place share, in any branch or profile. None for another kind of IRI."""
    match = _SHAPE.fullmatch(shape)
    if not match:
        return None
    name = _PART.sub("", match["name"])
    return f"$defs.{name}" if match["definition"] else _FROM_ROOT.sub("", name)


def is_named_from_values(scheme: Term) -> bool:
    """Return whether a scheme's name is made from its values, and so changes with them."""
    return bool(_NAMED_FROM_VALUES.search(scheme))
