"""Turns the ways that users write a term into its IRI."""

import re
from collections.abc import Collection, Mapping

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean
from odrgen.ontology.term_sourcing.names import Names
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.rdf.terms import Term, iri, literal

_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|(urn|tag|mailto|doi|info):")

_XSD_TYPES = """
    anyURI base64Binary boolean byte date dateTime dateTimeStamp dayTimeDuration decimal double duration float gDay
    gMonth gMonthDay gYear gYearMonth hexBinary int integer language long Name NCName negativeInteger NMTOKEN
    nonNegativeInteger nonPositiveInteger normalizedString positiveInteger short string time token unsignedByte
    unsignedInt unsignedLong unsignedShort yearMonthDuration QName ID IDREF ENTITY NOTATION anySimpleType anyAtomicType
"""


class References:
    def __init__(self, names: Names, prefixes: Mapping[str, str], problems: Problems) -> None:
        self._names, self._prefixes, self._problems = names, prefixes, problems
        self._own: list[tuple[Term, str, Location, str | None]] = []

    def expand(self, text: str) -> Term | None:
        """An IRI in full, in angle brackets or with a known prefix."""
        prefix, colon, local = text.partition(":")
        if text.startswith("<") and text.endswith(">"):
            value = text[1:-1]
        elif colon and prefix in self._prefixes:
            value = self._prefixes[prefix] + local
        elif _ABSOLUTE.match(text):
            value = text
        else:
            return None
        return iri(value) if is_valid_iri(value) else None

    def iri_or_text(self, text: str) -> Term:
        return self.expand(text) or literal(text)

    def term(self, text: str, location: Location, *, check: bool = True, meant: str | None = None) -> Term | None:
        """A bare name is one of the project's own terms, which `check` later holds it to, or suggests `meant`."""
        found = self.expand(text if ":" in text else f"{self._names.prefix}:{text}")
        if not found:
            prefix = text.partition(":")[0]
            remedy = "Write a term's name, a whole IRI, or a prefix that is under [prefixes] in the project file."
            is_unknown = ":" in text and prefix not in self._prefixes
            outside = self._prefixes.keys() - self._names.prefixes
            hint = did_you_mean(prefix, [self._names.prefix, *outside]) if is_unknown else ""
            self._problems.error(TermCode.UNKNOWN, f"{text!r} is no name or IRI", location, hint + remedy)
        elif found in XSD and (name := found[len(XSD.iri) + 1 : -1]) not in _XSD_TYPES.split():
            remedy = f"{did_you_mean(name, _XSD_TYPES.split())}No value would have this datatype, so correct it."
            self._problems.error(TermCode.UNKNOWN, f"XSD has no datatype {name!r}", location, remedy)
        elif check and text.partition(":")[0] in (text, *self._names.prefixes):
            self._own.append((found, text, location, meant))
        return found

    def check(self, known: Collection[Term]) -> None:
        for term, text, location, meant in self._own:
            if term not in known:
                start = len(self._names.namespace) + 1
                hint = did_you_mean(term[start:-1], (other[start:-1] for other in known))
                hint = hint or (f"Did you mean {meant!r}? " if meant else "")
                remedy = f"{hint}Declare it in an accepted record, or correct the name."
                self._problems.error(TermCode.UNKNOWN, f"no term is called {text!r}", location, remedy)
