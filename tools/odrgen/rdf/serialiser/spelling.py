"""Writing one IRI or literal in Turtle."""

import re
from collections.abc import Mapping

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import failure
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term

_MATCHES_NOTHING = "(?!)"
_LOCAL_NAME = re.compile(r"(?![-.])(?:[A-Za-z0-9_:.-]++|%[0-9A-Fa-f]{2})*+(?<!\.)")
# The OWL API's own Turtle parser refuses or misreads other names.
_LOCAL_NAME_FOR_OWL = re.compile(r"(?:[A-Za-z][\w.-]*(?<!\.):)?(?:\w[\w.-]*(?<!\.))?", re.ASCII)
# rdflib takes the start of a prefix such as `a.b` for a keyword.
_PREFIX = re.compile(r"(?!(?:a|true|false|this|bind|has|is|of)\.)(?:[A-Za-z][A-Za-z0-9_.-]*(?<!\.))?")
# Turtle's PN_CHARS_BASE past ASCII (less U+FEFF), and what PN_CHARS adds to it. Slow to compile, so done on demand.
_LETTERS = (
    "[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufefe\uff00-\ufffd\U00010000-\U000effff]"
)
_JOINERS = "[\u00b7\u0300-\u036f\u203f\u2040]"
_UNSAFE_IN_TEXT = re.compile("[\x80-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_UNSAFE_IN_IRI = re.compile('[\x00-\x20<>"{}|^`\\\\\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]')
# Turtle allows more, but some parsers pass a bare number through a numeric type, which respells `007` or `1e0`.
_BARE = {
    XSD.integer: re.compile(r"0|-?[1-9][0-9]{0,99}"),
    XSD.decimal: re.compile(r"-?(?!0\.0{6})(?:0|[1-9][0-9]*)\.[0-9]+"),
    XSD.boolean: re.compile(r"true|false"),
}


class Speller:
    """Writes terms in Turtle. Of several prefixes for one namespace, the first in the alphabet is used."""

    def __init__(self, prefixes: Mapping[str, str], *, bare_values: bool = True, for_owl: bool = False) -> None:
        self._is_local_name = _LOCAL_NAME_FOR_OWL.fullmatch if for_owl else _is_local_name
        self._bare = _BARE if bare_values else {}
        usable = sorted((name for name in prefixes if _PREFIX.fullmatch(_as_ascii(name))), reverse=True)
        self._prefix_of = {prefixes[name]: name for name in usable if prefixes[name]}
        longest_first = sorted(self._prefix_of, key=len, reverse=True)
        self._longest_namespace = re.compile("|".join(map(re.escape, longest_first)) or _MATCHES_NOTHING).match
        self.namespaces = {name: namespace for namespace, name in self._prefix_of.items()}

    def spell(self, term: Term) -> tuple[str, str | None]:
        """Return the Turtle for an IRI or a literal, and the prefix that it uses, if any."""
        if term[0] != "<":
            return self._literal(term)
        end = len(term) - 1
        while match := self._longest_namespace(term, 1, end):
            end = match.end()
            if self._is_local_name(name := term[end:-1]):
                prefix = self._prefix_of[match[0]]
                return f"{prefix}:{name}", prefix
            end -= 1
        return bracketed(term[1:-1]), None

    def _literal(self, term: Term) -> tuple[str, str | None]:
        end = term.rindex('"') + 1
        quoted, suffix = term[:end], term[end:]
        if not quoted.isascii():
            quoted = _UNSAFE_IN_TEXT.sub(_escape, quoted)
        if not suffix:
            return quoted, None
        if suffix[0] == "@":
            return f"{quoted}@{usual_case(suffix[1:])}", None
        if (bare := self._bare.get(suffix[2:])) and bare.fullmatch(quoted[1:-1]):
            return quoted[1:-1], None
        datatype, prefix = self.spell(suffix[2:])
        return f"{quoted}^^{datatype}", prefix


def bracketed(iri: str) -> str:
    """Return an IRI in angle brackets, with unsafe characters escaped."""
    return f"<{_UNSAFE_IN_IRI.sub(_escape, iri)}>"


def usual_case(language: str) -> str:
    """Return a language tag cased as BCP 47 recommends: `en-GB`, `zh-Hant`, and lower case from a singleton on."""
    subtags = language.lower().split("-")
    for index, subtag in enumerate(subtags):
        if len(subtag) == 1:
            break
        if index and len(subtag) in (2, 4):
            subtags[index] = subtag.upper() if len(subtag) == 2 else subtag.capitalize()
    return "-".join(subtags)


def _is_local_name(name: str) -> re.Match[str] | None:
    return _LOCAL_NAME.fullmatch(_as_ascii(name))


def _as_ascii(name: str) -> str:
    """Replace each non-ASCII name character with an ASCII one that Turtle allows in the same positions."""
    return name if name.isascii() else re.sub(_JOINERS, "-", re.sub(_LETTERS, "x", name))


def _escape(character: re.Match[str]) -> str:
    escaped = f"\\u{ord(character[0]):04X}"
    if "\ud800" <= character[0] <= "\udfff":
        message = f"{character.string[:60]!a} holds {escaped}, half of a surrogate pair, which RDF cannot carry"
        raise failure(RdfCode.INVALID_TERM, message, None, "Write the whole character, or remove it.")
    return escaped
