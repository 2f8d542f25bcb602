"""Detects SERVICE and FROM, the two keywords with which a SPARQL query can reach the network.

Scanning for them is not enough, because parsers differ on where a token ends and on which escapes they expand. So
every occurrence of the two words is misspelt, and the copy goes to the parser that will run the query. That copy
parses only if neither word was a keyword, and it cannot connect to anything.
"""

import re
from collections.abc import Callable, Mapping

from odrgen.rdf.lexical import NAME_CHARACTER, sparql_syntax

# rdflib compares keywords in upper case, in which a long s is S and a dotless i is I.
_ALSO_UPPER_CASE_OF = {"S": "\u017f", "I": "\u0131"}
_IN_WORD = f"(?:{NAME_CHARACTER}|[.-])"
_NAME_OR_WORD = re.compile(f"[?$@](?:{NAME_CHARACTER}|-)++|{_IN_WORD}*+:(?:{_IN_WORD}|[:%])*+|({_IN_WORD}++)")
_KEYWORD_IN_WORD = re.compile(r"(?<![A-Z_-])(SERVICE|FROM)(?:SILENT|NAMED)?$")


def _any_spelling(word: str) -> str:
    """Return a regular expression for a word whose letters are in either case, and written plainly or as escapes."""
    expression = ""
    for letter in word:
        characters = letter + letter.lower() + _ALSO_UPPER_CASE_OF.get(letter, "")
        code_points = "|".join(f"{ord(character):04x}" for character in characters)
        expression += rf"(?:[{characters}]|(?i:\\u(?:0000)?(?:{code_points})))"
    return expression


# Each group is named for its keyword, and holds all of it but the last letter.
_MENTION = re.compile(
    "|".join(f"(?P<{word}>{_any_spelling(word[:-1])}){_any_spelling(word[-1])}" for word in ("SERVICE", "FROM"))
)


def remote_keyword(
    query: str, prefixes: Mapping[str, str], parse: Callable[[str, dict[str, str]], object]
) -> str | None:
    """Return "SERVICE" or "FROM" if the query uses that keyword, or None if the query is safe to run.

    `parse` takes a query and its prefixes, and raises on a syntax error. If the query fails to parse and no keyword
    is seen to be the cause, that error is raised.
    """
    if not _MENTION.search(query):
        return None
    try:
        parse(_misspelt(query), {_misspelt(name): namespace for name, namespace in prefixes.items()})
    except Exception:
        if keyword := _first_keyword(query):
            return keyword
        raise
    return None


def _misspelt(text: str) -> str:
    """Return the text with `z` as the last letter of each mention, which leaves any name or string valid."""
    return _MENTION.sub(lambda mention: (mention["SERVICE"] or mention["FROM"]) + "z", text)


def _first_keyword(query: str) -> str | None:
    """Return the first of the keywords that is outside strings, comments, IRIs, variables and prefixed names."""
    plainly_spelt = _MENTION.sub(lambda mention: str(mention.lastgroup), query)
    words = _NAME_OR_WORD.findall(sparql_syntax(plainly_spelt))
    return next((keyword[1] for word in words if (keyword := _KEYWORD_IN_WORD.search(word.upper()))), None)
