"""What a file's name says: whether it is a record, and which."""

import re
from typing import NamedTuple

_ID = re.compile(r"(?:(?P<prefix>[A-Z]+(?:-[A-Z][A-Za-z]*)+|[A-Za-z]+)[-_ ]?)?(?P<number>[0-9]{1,18})[a-z]?(?![^\W_])")
_DATED = re.compile(r"(?:[A-Za-z]+[-_ ]?)?(?:19|20)[0-9]{2}([-_.]?)(?:0[1-9]|1[0-2])\1[0-3][0-9](?![0-9])")
_FURNITURE = {"readme", "index", "toc", "summary", "contents", "template", "templates"}
_QUALIFIERS = {"adr", "odr", "madr", "decision", "decisions", "record", "records", "nnnn", "xxxx"}


class Identity(NamedTuple):
    id: str
    prefix: str = ""
    number: int | None = None


def leading_id(text: str) -> Identity | None:
    """The id that a file's name, or a title, starts with. A date is not one."""
    found = None if _DATED.match(text) else _ID.match(text)
    return Identity(found[0], (found["prefix"] or "").upper(), int(found["number"])) if found else None


def is_dated(stem: str) -> bool:
    return bool(_DATED.match(stem))


def is_furniture(stem: str) -> bool:
    """Whether a name is a README's, an index's or a template's. `0007-use-a-template-engine` is not."""
    identity = leading_id(stem)
    words = set(re.findall(r"[^\W_]+", stem[len(identity.id) if identity else 0 :].lower()))
    if identity is None and (stem.lower().startswith("readme") or stem.lower().endswith("template")):
        return True
    rest = words - _QUALIFIERS
    return not (identity and identity.number) and len(rest) == 1 and rest <= _FURNITURE
