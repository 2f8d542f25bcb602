"""Compares the rows that a record expects with those of an answer."""

import contextlib
import datetime
import json
import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from decimal import Decimal, InvalidOperation
from typing import TypeAlias

from odrgen.ontology.model.json_values import declared_literal
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.sparql.answers import Answer
from odrgen.rdf.terms import Term, iri, is_blank, is_literal, literal_parts

Readings: TypeAlias = set[tuple[str, Hashable]]
"""The interpretations of a value, such as text, number or IRI. Two values match if they share one."""

_NUMERIC = re.compile(r"(?i)#(decimal|float|double|\w*integer|(unsigned)?(long|int|short|byte))>")
_MOMENTS = {XSD.dateTime: datetime.datetime.fromisoformat, XSD.time: datetime.time.fromisoformat}


def differences(
    expected: Sequence[Sequence[object]], answer: Answer, prefixes: Collection[tuple[str, str]]
) -> tuple[list[str], list[str]]:
    """Return the missing rows and the surplus rows, as text. A prefix may stand for several namespaces."""
    wanted = [[_expected_readings(value, prefixes) for value in row] for row in expected]
    actual = [[_term_readings(term) for term in row] for row in answer.rows]
    fits = [[at for at, row in enumerate(actual) if not any(map(set.isdisjoint, want, row))] for want in wanted]
    partner_of: dict[int, int] = {}
    missing = [row for index, row in enumerate(expected) if not _pair(index, fits, partner_of, set())]
    surplus = [row for at, row in enumerate(answer.rows) if at not in partner_of]
    speller = Speller(answer.prefixes)
    return (
        [", ".join(map(_shown_value, row)) for row in missing],
        [", ".join(_shown_term(term, speller) for term in row) for row in surplus],
    )


def _pair(index: int, fits: Sequence[Sequence[int]], partner_of: dict[int, int], tried: set[int]) -> bool:
    """Match an expected row to an actual row, reassigning earlier matches if need be, and return whether it could.

    This is one augmenting-path step of bipartite matching.
    """
    for at in sorted(fits[index], key=partner_of.__contains__):
        if at not in tried:
            tried.add(at)
            if at not in partner_of or _pair(partner_of[at], fits, partner_of, tried):
                partner_of[at] = index
                return True
    return False


def _expected_readings(value: object, prefixes: Collection[tuple[str, str]]) -> Readings:
    if not isinstance(value, str):
        return _term_readings(declared_literal(value))
    name, colon, local = value.partition(":")
    iris = [value, iri(value), *(iri(space + local) for prefix, space in prefixes if colon and prefix == name)]
    values = (reading for datatype in (XSD.decimal, *_MOMENTS) for reading in _values(value, datatype))
    return {("text", value), *values, *(("node", term) for term in iris)}


def _term_readings(term: Term | None) -> Readings:
    if not term:
        return {("text", "")}
    if not is_literal(term):
        return {("node", "[]" if is_blank(term) else term)}
    text, datatype, _ = literal_parts(term)
    return {("text", text), *(_values(text, datatype) if datatype and datatype in XSD else ())}


def _values(text: str, datatype: Term) -> Iterator[tuple[str, Hashable]]:
    with contextlib.suppress(InvalidOperation, ValueError):
        if datatype == XSD.boolean:
            yield "text", {"1": "true", "0": "false"}.get(text, text)
        elif datatype in _MOMENTS:
            yield "moment", _MOMENTS[datatype](text)
        elif _NUMERIC.search(datatype) and (number := Decimal(text)).is_finite():
            yield "number", number


def _shown_value(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return literal_parts(declared_literal(value)).text


def _shown_term(term: Term | None, speller: Speller) -> str:
    return '""' if not term else "[]" if is_blank(term) else speller.spell(term)[0]
