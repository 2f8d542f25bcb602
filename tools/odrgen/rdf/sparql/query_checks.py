"""Checking a SPARQL query's size, syntax and form, and finding the prefixes that it uses."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

from odrgen.base.codes.rdf_codes import SparqlCode
from odrgen.base.diagnostics import Location, did_you_mean, failure
from odrgen.base.unicode import is_alnum
from odrgen.rdf.lexical import NAME_CHARACTER, sparql_syntax
from odrgen.rdf.sparql.query_parser import after_prologue, parse_query, reason_for, unknown_function
from odrgen.rdf.sparql.remote import remote_keyword

QueryForm = Literal["SELECT", "ASK", "CONSTRUCT"]

LENGTH_LIMIT = 100_000
_NESTING_LIMIT = 64
_PREFIX = re.compile(rf"(?<!{NAME_CHARACTER})(?<![.:/-])([A-Za-z](?:{NAME_CHARACTER}|[.-])*+):")


def _prefix_names(query: str) -> set[str]:
    # The pinned tables decide what a letter is, since these names reach the output as `sh:declare`.
    text = re.sub(r"[^\x00-\x7f]", lambda character: character[0] if is_alnum(character[0]) else " ", query)
    return set(_PREFIX.findall(text.replace("/", " ")))


def prefixes_used(query: str, prefixes: Mapping[str, str]) -> dict[str, str]:
    """Return those of the prefixes that the query mentions."""
    return {name: prefixes[name] for name in sorted(_prefix_names(query)) if name in prefixes}


def check_query(
    query: str,
    prefixes: Mapping[str, str],
    location: Location | None,
    forms: Collection[QueryForm],
    functions: Collection[str] = (),
) -> QueryForm:
    """Return a query's form. Raises OdrgenError unless it parses, is one of `forms`, and needs no network.

    `functions` are the IRIs that it may call, beyond those of SPARQL itself.
    """
    _refuse_outsized(query, location)
    try:
        if keyword := remote_keyword(query, prefixes, parse_query):
            message = f"the query uses {keyword}, and odrgen never uses the network"
            raise failure(SparqlCode.REMOTE, message, location, "Ask only of the project's own data.")
        parse_query(query, prefixes)
    except (SyntaxError, ValueError) as error:
        declared = {*prefixes, *re.findall(r"(?i)prefix\s+([^\s:]*):", query)}
        if "Prefix not found" in str(error) and (unknown := _prefix_names(sparql_syntax(query)) - declared):
            remedy = f"{did_you_mean(min(unknown), declared)}Declare it with PREFIX, or under [prefixes]."
            raise failure(SparqlCode.SYNTAX, f"the prefix {min(unknown)!r} is unknown", location, remedy) from None
        message = f"the query cannot be read: {reason_for(error, query, prefixes)}"
        remedy = "Correct it, and check that each prefix is declared in it or known to the project."
        raise failure(SparqlCode.SYNTAX, message, location, remedy) from None
    if name := unknown_function(query, prefixes, functions):
        remedy = "Use only the functions of SPARQL 1.1."
        raise failure(SparqlCode.SYNTAX, f"the query calls {name}, which is not a known function", location, remedy)
    opening = query[after_prologue(query) :].upper()
    form: QueryForm = "SELECT" if opening.startswith("SELECT") else "ASK" if opening.startswith("ASK") else "CONSTRUCT"
    if form not in forms:
        wanted = " or ".join(forms)
        raise failure(SparqlCode.SYNTAX, f"this must be a {wanted} query, not {form}", location, f"Write a {wanted}.")
    return form


def _refuse_outsized(query: str, location: Location | None) -> None:
    depth = deepest = 0
    for bracket in re.findall(r"[][(){}]", query):
        depth = depth + 1 if bracket in "[({" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    if len(query) > LENGTH_LIMIT or deepest > _NESTING_LIMIT:
        message = f"the query is past the limit of {LENGTH_LIMIT:,} characters or {_NESTING_LIMIT} nested brackets"
        raise failure(SparqlCode.SYNTAX, message, location, "Split it into simpler queries.")
