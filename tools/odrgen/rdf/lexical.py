"""Regular expressions for scanning Turtle and SPARQL text without parsing it.

A scan for keywords or punctuation must step over strings, comments, IRIs and escaped characters in local names. Each
expression here has no capturing group and needs no flag, so it can be one alternative of a larger one.
"""

import re

ESCAPE = r"\\(?s:.)"
COMMENT = r"#[^\r\n]*+"
STRING = "|".join(
    [
        rf'"""(?:[^"\\]++|{ESCAPE}|"(?!""))*+"""',
        rf"'''(?:[^'\\]++|{ESCAPE}|'(?!''))*+'''",
        rf'"(?:[^"\\\r\n]++|{ESCAPE})*+"',
        rf"'(?:[^'\\\r\n]++|{ESCAPE})*+'",
    ]
)
TURTLE_IRI = r"<[^<>\r\n]*+>"
"""Also matches the invalid IRIs, such as those with spaces, that lenient parsing keeps."""
SPARQL_IRI = r'<[^<>"{}|^`\x00-\x20]*+>'
"""Only what the grammar allows, since `<` is also an operator in SPARQL."""

NAME_CHARACTER = r"[^\x00-/:-@\[-^`{-\x7f]"
"""An ASCII letter or digit, `_`, or anything beyond ASCII. Unlike the word class, it is the same on every Python."""

TURTLE_OPAQUE = f"{STRING}|{COMMENT}|{TURTLE_IRI}|{ESCAPE}"
"""Any token of Turtle whose content is not syntax."""
_SPARQL_OPAQUE = f"{STRING}|{COMMENT}|{SPARQL_IRI}|{ESCAPE}"


def sparql_without_text(query: str, string: str = " ") -> str:
    """Return the query with a space for each comment, and `string` for each string. IRIs and names stay as they are."""
    stand_ins = {"#": " ", '"': string, "'": string}
    return re.sub(_SPARQL_OPAQUE, lambda token: stand_ins.get(token[0][0], token[0]), query)


def sparql_syntax(query: str) -> str:
    """Return the query with a space for each string, comment and IRI, and `_` for each escaped character."""
    return re.sub(_SPARQL_OPAQUE, lambda token: "_" if token[0][0] == "\\" else " ", query)


def sparql_masked(query: str) -> str:
    """Return the query with each comment turned to spaces, and each string, IRI and escape to as many `_`."""
    return re.sub(_SPARQL_OPAQUE, lambda token: (" " if token[0][0] == "#" else "_") * len(token[0]), query)
