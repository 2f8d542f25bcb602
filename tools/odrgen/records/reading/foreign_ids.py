"""Finds the ids that a text gives as another repository's, such as `acme/shop ADR-15` or `upstream's ADR-15`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from odrgen.records.reading.field_names import known_name
from odrgen.records.reading.identity import EVERYDAY_REGISTERS, REGISTERS, leading_id
from odrgen.records.reading.record import Field, RecordLink, end_of_field
from odrgen.records.reading.status import status_of

_ID = rf"(?i:{REGISTERS})s?(?:[-_ ]|\s?#)?[0-9]{{1,9}}[a-z]?(?![A-Za-z0-9])"
_SPACE = r"(?: +| *\r?\n[ >]*)"
_REMARK = r"(?: \([^()]{1,120}\))?"
_RUN_OF_IDS = re.compile(
    rf"(?<![A-Za-z0-9-]){_ID}(?:[*_`]*{_REMARK}(?:/|,?{_SPACE}(?:and|or|&){_SPACE}|,{_SPACE})[*_`]*(?:{_ID}|[0-9]+\b))*"
)
_ONLY_IDS = re.compile(r"[^:0-9]*+:(?:[^A-Za-z]*+[A-Z]++-[0-9])*+[^A-Za-z]*+")
_NUMBER = re.compile(r"\([^()]*\)|([0-9]+)")
_PLACES = r"(?i:repo|repository|project|fork)"
_NAME = r"[A-Za-z][A-Za-z0-9_]*"
_SLUG = r"[A-Za-z0-9][A-Za-z0-9_.-]*/[A-Za-z0-9_.-]*[A-Za-z0-9]"
_OWNER_BEFORE = re.compile(
    rf"(?<![A-Za-z0-9./'\u2019-])(?:(?:[a-z]+ ((?:[A-Z][A-Za-z]+ )*[A-Z][A-Za-z]+)|("
    rf"(?:[A-Za-z0-9`/-]+{_SPACE})?{_PLACES}(?:['\u2019]s)?"
    rf"|`[A-Za-z0-9_./-]+`(?:['\u2019]s)?"
    rf"|[A-Za-z][A-Za-z0-9./-]*[*_]*['\u2019]s"
    rf"|{_SLUG}"
    rf"|{_NAME}(?:-[A-Za-z0-9]+)+"
    rf"|(?i:upstream|their|its)"
    rf"|(?<=[:,*-] )(?:[A-Z][a-z]+ [A-Z]{{3,}}|[A-Z][a-z]+[A-Z][A-Za-z]*)"
    rf"))[*_]*(?: own)?{_SPACE}[*_`\[\"]*"
    rf"|({_SLUG})[#:@])\Z"
)
_OWNER_AFTER = re.compile(
    rf"[*_`\]]*{_SPACE}(?:\(?(?:in|of|from){_SPACE}(?:the{_SPACE})?[*`]*("
    rf"[A-Za-z0-9/-]+[*`]*{_SPACE}{_PLACES}\b|{_SLUG}(?![A-Za-z0-9/-])|upstream\b)|\((upstream)\))"
)
# What has the form of an owner, and is only a word of the sentence, a local path or this repository.
_NO_OWNER = re.compile(
    rf"(?:(?:the|this|our|a|an|same|current|own|local|main|whole|existing|in|to|of|for|and|all|see)\s+)?{_PLACES}(?:'s)?"
    r"|(?:it|that|there|here|what|let|today|yesterday|week|month|year|team|log|decision|record|adr|pr)'s"
    rf"|and/or|.*\b(?:{REGISTERS})[-_ #]*[0-9].*|.*\.(?:md|rst|adoc)|(?:\.+|docs?|src)/.*|.*/(?:adrs?|decisions)"
    r"|(?:in|non|pre|post|re|now|not|anti|so|well|still|long|half|follow|cross|self)-[a-z-]+"
    r"|[a-z-]+-(?:by|on|to|of|in|up|off|out|for|from|with|also|[a-z]+ed|bound|level|wide|specific|only|first|era|style)"
    r"|(?:.* )?(?:the|an?|and|or|not|by|on|to|of|in|for|from|with|per|see|after|before|under|vs|why|how|both|new|old)",
    re.IGNORECASE,
)
_LONGEST_OWNER = 80


class ForeignIds(NamedTuple):
    """One id, or a list of them, and whose they are said to be."""

    start: int
    end: int
    owner: str


def foreign_ids(text: str) -> Iterator[ForeignIds]:
    """Yield each id of a source text that has an owner's name beside it. An owner holds for a whole list of ids."""
    for run in _RUN_OF_IDS.finditer(text):
        if owner := _owner(text, run):
            yield ForeignIds(*run.span(), owner)


def local_ids(text: str) -> Iterator[str]:
    """Yield each id of a source text that has a register's initials and no owner, with a hyphen before its number."""
    for run in _RUN_OF_IDS.finditer(text):
        register = re.split(r"s?[^A-Za-z]", run[0])[0].upper()
        if register not in EVERYDAY_REGISTERS and not _owner(text, run):
            yield from (f"{register}-{number}" for number in _NUMBER.findall(run[0]) if number)


def _owner(text: str, run: re.Match[str]) -> str | None:
    before = _OWNER_BEFORE.search(text, max(run.start() - _LONGEST_OWNER, 0), run.start())
    for match in filter(None, (before, _OWNER_AFTER.match(text, run.end()))):
        written = next(filter(None, match.groups()))
        owner = " ".join(re.sub(r"[*`>]", "", written).replace("\u2019", "'").split())
        if not (_NO_OWNER.fullmatch(owner) or known_name(owner) or (owner.isalpha() and status_of(owner))):
            return owner
    return None


def with_foreign_links(
    lines: Sequence[str], fields: Sequence[Field], links: Iterable[RecordLink]
) -> Iterator[RecordLink]:
    """Yield the links, with each id that its field gives only as another repository's marked as foreign."""
    owners: dict[int, dict[int | None, str]] = {}
    for link in links:
        if link.path or link.origin == "body":
            yield link
            continue
        if (line := link.location.line) not in owners:
            owners[line] = _owners_by_number("\n".join(lines[line - 1 : end_of_field(fields, line)]))
        owner = owners[line] and (identity := leading_id(link.target)) and owners[line].get(identity.number)
        yield link._replace(target=f"{owner} {link.target}", name=None, is_foreign=True) if owner else link


def _owners_by_number(text: str) -> dict[int | None, str]:
    """Return the owner of each number that a text gives as a foreign id, and never as a local one."""
    if _ONLY_IDS.fullmatch(text):
        return {}
    runs = [(run[0], _owner(text, run)) for run in _RUN_OF_IDS.finditer(text)]
    numbers = [(int(number), owner) for run, owner in runs for number in _NUMBER.findall(run) if number]
    local = {number for number, owner in numbers if not owner}
    return {number: owner for number, owner in numbers if owner and number not in local}
