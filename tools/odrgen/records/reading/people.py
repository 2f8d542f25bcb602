"""Reads the people and teams that a record's fields name: who decided, was consulted, was informed, or wrote it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body
from odrgen.records.reading.field_names import is_nothing, person_role
from odrgen.records.reading.record import Field, Person

_MOST_WORDS, _MOST_PLAIN_WORDS = 7, 5
_ADDRESS = r"[\w.+-]+(?:@| at )[\w-]+(?:\.[\w-]+)+"
_BRACKETED_ADDRESS = PinnedPattern(rf"(?<=[^\s,;])\s*<(?:mailto:)?{_ADDRESS}\s?>")
_LINK = PinnedPattern(r"\[([^\[\]]+)\]\([^()]*\)")
_NOTE = PinnedPattern(r"[(\uff08][^()\uff08\uff09]*[)\uff09]")
_BREAK = re.compile(r"<br ?/?>")
_COMMA = re.compile(r"[,\uff0c\u3001](?!\s*(?:Jr|Sr|II|III|Inc|Ltd|LLC|PhD)\b)|\s[|\u00b7\u2022]\s")
_AND = re.compile(r"(?:^|\s)(?:and/or|and|und|et(?! al)|[&+/])\s")
_GROUP = re.compile(r"\b(?:team|group|committee|council|board|department|guild|squad|office|leads|wg|sig)$", re.I)
_AFTER_NAME = PinnedPattern(rf"\s[\u2013\u2014-]\s.*|\s{_ADDRESS}$|\set al\b.*")
_REMARK = re.compile(r"\s[\u2013\u2014-]\s")
_HANDLE = PinnedPattern(r"@[\w./-]+")
_NOT_A_NAME = PinnedPattern(
    r"(?i)(?:list|add|enter|insert|see|who|which|to be|not|pending)\s.*|.*(?:[:=?\u2026]|\.\.\.).*|[\W\d]*|tb[acd]\b.*"
    r"|(?:your |full |author |decider )?names?(?: ?\d| here| surname)?|(?:author|decider|person)s?(?: ?\d)?"
    r"|unknown|pending|others|various|et al|etc|yes|true|false|nobody|no one"
)


def read_people(body: Body, fields: Sequence[Field], front_matter: Mapping[str, Any]) -> tuple[Person, ...]:
    """Return the people that the fields name, each once in a role."""
    people: dict[tuple[str, str], Person] = {}
    labelled = {person_role(field.label) for field in fields if field.value and field.style != "section"}
    for field in fields:
        # Beside a field, a section of the same name is about something else, such as a format's `Author` key.
        if field.value and (role := person_role(field.label)) and not (field.style == "section" and role in labelled):
            value = front_matter.get(field.label, field.value) if field.style == "front-matter" else field.value
            for name in _names(body, value):
                people.setdefault((role, person_key(name)), Person(name, role))
    return tuple(people.values())


def person_key(name: str) -> str:
    """Return what two spellings of one name have in common: `@Ada` and `ada` are the same person."""
    return unicode.nfc(unicode.casefold(name.removeprefix("@")))


def _names(body: Body, value: Any) -> Iterator[str]:
    """Yield the names in a field's text, or in a list or mapping of the front matter."""
    if isinstance(value, str):
        yield from _names_in_text(body, value)
    elif isinstance(value, list):
        for item in value:
            yield from _names(body, item)
    elif isinstance(value, dict):
        # YAML reads a template's braces, left around what was filled in, as a mapping with no values.
        yield from _names(body, value.get("name") if any(value.values()) else f"{{{', '.join(value)}}}")


def _names_in_text(body: Body, value: str) -> Iterator[str]:
    # Where semicolons divide the names, a comma is part of one: `Lovelace, Ada; Hopper, Grace`.
    text = _BREAK.sub(" \u00b7 ", _BRACKETED_ADDRESS.sub(" \u00b7 ", _LINK.sub(r"\1", value)))
    text = _NOTE.sub(" ", _NOTE.sub(" ", body.plain(text))).strip()
    if text[:1] in ("{", "[") and _NOT_A_NAME.fullmatch(text.strip("{}[] ")):
        return
    groups = re.split(r"[;\uff1b]", text.strip("{}[] "))
    is_inverted = len(groups) > 1 and all(len(group.split()) == 2 and group.count(",") == 1 for group in groups)
    in_remark = False
    for entry in groups if is_inverted else (entry for group in groups for entry in _COMMA.split(f"{group} ")):
        entry_text = _AFTER_NAME.sub("", " ".join(entry.split()).strip("\u00b7 "))
        names = [_trimmed(name) for name in _divided(entry_text)]
        # A remark after a dash may run on past commas, so only what is written like a name ends it.
        is_remark = in_remark and not _REMARK.search(entry) and not all(map(_is_proper, names))
        in_remark = is_remark or bool(_REMARK.search(entry))
        # None of a sentence's pieces is a name.
        if not (is_remark or any(map(_is_sentence, names))):
            yield from (name for name in names if not (_NOT_A_NAME.fullmatch(name) or _is_blank(name)))


def _is_proper(name: str) -> bool:
    """Return whether a text is a handle, an address or a group, or begins and ends with a capitalised word."""
    words = name.split() or [""]
    is_address = len(words) == 1 and "@" in name
    return is_address or bool(_GROUP.search(name)) or all(word[:1].isupper() for word in (words[0], words[-1]))


def _is_sentence(name: str) -> bool:
    return len(name.split()) > (_MOST_WORDS if _is_proper(name) else _MOST_PLAIN_WORDS)


def _divided(entry: str) -> list[str]:
    """Split `Ada and Grace` or `@ada @grace`, but not `Research and Development team`."""
    if all(map(_HANDLE.fullmatch, entry.split())):
        return entry.split()
    names = [name for name in _AND.split(entry) if name]
    return [entry] if len(names) == 2 and _GROUP.search(names[1]) and " " not in names[0] else names


def _trimmed(name: str) -> str:
    """Return a name without the quotes around it, a handle after it, or a closing full stop."""
    words = name.strip("{}[]<>'\"* " if name.count('"') != 2 or name[0] == name[-1] else " ").split()
    if len(words) > 1 and _HANDLE.fullmatch(words[-1]):
        words.pop()
    return " ".join(words) if words[-1:] in (["Jr."], ["Sr."]) else " ".join(words).rstrip(".")


def _is_blank(name: str) -> bool:
    return is_nothing(name.removeprefix("@"))
