"""Checks a SPARQL query without giving it the chance to reach anything."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

import pyoxigraph

from odrgen.base.codes.rdf_codes import SparqlCode
from odrgen.base.diagnostics import Location, did_you_mean, failure

QueryForm = Literal["SELECT", "ASK", "CONSTRUCT"]

LENGTH_LIMIT = 100_000
_NESTING_LIMIT = 64
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([4-7][0-9A-Fa-f])")
_REMOTE = re.compile(r"service|from", re.IGNORECASE)
_REMOTE_KEYWORD = re.compile(
    r"(?<![\w?$:/#-])(service|from)\s*(?:silent\s*|named\s*)?(?:[<?$]|[\w.-]*:)", re.IGNORECASE
)
_QUOTED = re.compile(r"""<[^<>\s]*>|"[^"\n]*"|'[^'\n]*'|#.*""")
_PREFIX = re.compile(r"(?<![\w.:/-])([A-Za-z][\w.-]*):")


def _prefix_names(query: str) -> set[str]:
    return set(_PREFIX.findall(query.replace("/", " ")))


def prefixes_used(query: str, prefixes: Mapping[str, str]) -> dict[str, str]:
    return {name: prefixes[name] for name in sorted(_prefix_names(query)) if name in prefixes}


def check_query(
    query: str, prefixes: Mapping[str, str], location: Location | None, forms: Collection[QueryForm]
) -> QueryForm:
    """Raises OdrgenError unless the query is one of `forms` and stays within the data that it is given."""
    _refuse_outsized(query, location)
    # With these two words misspelt, the query still parses just where neither of them is a keyword.
    harmless = _disarmed(_ESCAPED_LETTER.sub(_letter, query))
    try:
        answer = pyoxigraph.Store().query(harmless, prefixes={_disarmed(p): iri for p, iri in prefixes.items()})
    except (SyntaxError, ValueError, RuntimeError) as error:
        if keyword := _REMOTE_KEYWORD.search(query):
            message = f"the query uses {keyword[1].upper()}, and odrgen never uses the network"
            raise failure(SparqlCode.REMOTE, message, location, "Ask only of the project's own data.") from None
        declared = {*prefixes, *re.findall(r"(?i)prefix\s+([\w.-]*):", query)}
        if "Prefix not found" in str(error) and (unknown := _prefix_names(_QUOTED.sub(" ", query)) - declared):
            remedy = f"{did_you_mean(min(unknown), declared)}Declare it with PREFIX, or under [prefixes]."
            raise failure(SparqlCode.SYNTAX, f"the prefix {min(unknown)!r} is unknown", location, remedy) from None
        reason = re.sub(r"error at (\d+):(\d+)", r"at its line \1, column \2", str(error).partition("\n")[0])[:160]
        remedy = "Correct it, and check that each prefix is declared in it or known to the project."
        raise failure(SparqlCode.SYNTAX, f"the query cannot be read: {reason}", location, remedy) from None
    form: QueryForm = "SELECT" if isinstance(answer, pyoxigraph.QuerySolutions) else "CONSTRUCT"
    if isinstance(answer, pyoxigraph.QueryBoolean):
        form = "ASK"
    if form not in forms:
        wanted = " or ".join(forms)
        raise failure(SparqlCode.SYNTAX, f"this must be a {wanted} query, not {form}", location, f"Write a {wanted}.")
    return form


def _letter(escape: re.Match[str]) -> str:
    character = chr(int(escape[1], 16))
    return character if character.isalpha() else escape[0]


def _disarmed(text: str) -> str:
    return _REMOTE.sub(lambda word: word[0][:-1] + "_", text)


def _refuse_outsized(query: str, location: Location | None) -> None:
    depth = deepest = 0
    for bracket in re.findall(r"[][(){}]", query):
        depth = depth + 1 if bracket in "[({" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    if len(query) > LENGTH_LIMIT or deepest > _NESTING_LIMIT:
        message = f"the query is past the limit of {LENGTH_LIMIT:,} characters or {_NESTING_LIMIT} nested brackets"
        raise failure(SparqlCode.SYNTAX, message, location, "Split it into simpler queries.")
