"""Turns the ways that users write a term into its IRI."""

from collections.abc import Collection, Mapping

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean
from odrgen.base.unicode import lower
from odrgen.ontology.inputs.value_types import named_type
from odrgen.ontology.model.names import Names, expand
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term, literal

_DATATYPE_NAMES = {
    **{name: XSD[name] for name in ("string", "boolean", "integer", "decimal", "date", "dateTime", "time", "anyURI")},
    "number": XSD.decimal,
    "date-time": XSD.dateTime,
    "uri": XSD.anyURI,
}
_XSD_TYPES = """
    anyURI base64Binary boolean byte date dateTime dateTimeStamp dayTimeDuration decimal double duration float gDay
    gMonth gMonthDay gYear gYearMonth hexBinary int integer language long Name NCName negativeInteger NMTOKEN
    nonNegativeInteger nonPositiveInteger normalizedString positiveInteger short string time token unsignedByte
    unsignedInt unsignedLong unsignedShort yearMonthDuration QName ID IDREF ENTITY NOTATION anySimpleType anyAtomicType
"""


class References:
    """Resolves names as they are met, and checks the project's own once all its terms are known."""

    def __init__(self, names: Names, prefixes: Mapping[str, str], problems: Problems) -> None:
        self._names, self._prefixes, self._problems = names, prefixes, problems
        self._own: list[tuple[Term, str, Location, str | None]] = []

    def iri_or_text(self, text: str) -> Term:
        return expand(text, self._prefixes) or literal(text)

    def term(self, text: str, location: Location, *, check: bool = True, meant: str | None = None) -> Term | None:
        """Return the IRI of a name. A bare one is the project's own; if there is none, the error suggests `meant`."""
        term = expand(text if ":" in text else f"{self._names.prefix}:{text}", self._prefixes)
        if not term:
            prefix = text.partition(":")[0]
            remedy = "Write a term's name, a whole IRI, or a prefix that is under [prefixes] in the project file."
            is_unknown = ":" in text and prefix not in self._prefixes
            outside = self._prefixes.keys() - self._names.prefixes
            hint = did_you_mean(prefix, [self._names.prefix, *outside]) if is_unknown else ""
            self._problems.error(TermCode.UNKNOWN, f"{text!r} is no name or IRI", location, hint + remedy)
        elif term in XSD and (name := term[len(XSD.iri) + 1 : -1]) not in _XSD_TYPES.split():
            remedy = f"{did_you_mean(name, _XSD_TYPES.split())}No value would have this datatype, so correct it."
            self._problems.error(TermCode.UNKNOWN, f"XSD has no datatype {name!r}", location, remedy)
        elif check and text.partition(":")[0] in (text, *self._names.prefixes):
            self._own.append((term, text, location, meant))
        return term

    def range(self, text: str | None, location: Location, *, check: bool = True) -> Term | None:
        """Return the datatype or the class that a `range` names."""
        if not text:
            return None
        return _DATATYPE_NAMES.get(text) or self.term(text, location, check=check, meant=_datatype_meant(text))

    def check(self, known: Collection[Term]) -> None:
        """Report each of the project's own names that was met and is no term."""
        for term, text, location, meant in self._own:
            if term not in known:
                start = len(self._names.namespace) + 1
                hint = did_you_mean(term[start:-1], (other[start:-1] for other in known))
                hint = hint or (f"Did you mean {meant!r}? " if meant else "")
                remedy = f"{hint}Declare it in an accepted record, or correct the name."
                self._problems.error(TermCode.UNKNOWN, f"no term is called {text!r}", location, remedy)


def _datatype_meant(text: str) -> str | None:
    """Return the datatype to suggest for an unknown range. It is never assumed, since `Money` may well be a class."""
    value_type = named_type(lower(text))
    names = (value_type.format, value_type.json_type) if value_type else ()
    return next((name for name in names if name in _DATATYPE_NAMES), None)
