"""Turns the ways that users write a term into its IRI."""

from collections.abc import Collection, Mapping
from functools import cached_property

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean
from odrgen.base.unicode import lower
from odrgen.ontology.inputs.value_types import named_type
from odrgen.ontology.model.adopted import Adoption, local_name
from odrgen.ontology.model.names import Names, expand
from odrgen.ontology.model.own_namespaces import namespace_part, own_starts
from odrgen.rdf.namespaces import WELL_KNOWN_PREFIXES, XSD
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

    def __init__(
        self,
        names: Names,
        prefixes: Mapping[str, str],
        problems: Problems,
        adoption: Adoption,
        of_imports: Mapping[str, str],
    ) -> None:
        """`of_imports` are more prefixes that may be used, like the well-known ones."""
        self._adoption = adoption
        self._names, self._prefixes, self.problems = names, prefixes, problems
        self.readable_prefixes = {**WELL_KNOWN_PREFIXES, **of_imports, **prefixes}
        self.new_names: Mapping[Term, Term | None] = {}
        """The terms that records retire one by one, each with the term that references to it now mean, if any."""
        self.replacements: Mapping[Term, tuple[str, ...]] = {}
        """The names that the records offer instead of each of those terms."""
        self.met: dict[Term, Location] = {}
        """Each term that has been referred to, and where it first was."""
        self._own: list[tuple[Term, str, Location, str | None]] = []
        self._prefixes_met: set[str] = set()

    def written_prefixes(self, *also: str) -> dict[str, str]:
        """Return the prefixes to write the output with: the project's, and the well-known ones that it has used."""
        used = {name: self.readable_prefixes.get(name) for name in sorted({*self._prefixes_met, *also})}
        taken = set(self._prefixes.values())
        return {**{name: iri for name, iri in used.items() if iri and iri not in taken}, **self._prefixes}

    def own_name(self, term: Term) -> str | None:
        """Return the name of one of the project's own terms, or None for any other term.

        Its own are those in its namespace, those that it adopts, and new ones in a hand-written file's namespace.
        """
        name = self._names.local_name(term)
        if self.is_adopted(term) or (name is None and self._is_in_adopted_namespace(term)):
            return local_name(term) or name
        return name

    def is_adopted(self, term: Term) -> bool:
        return term in self._adoption.terms

    def is_minted(self, term: Term) -> bool:
        """Return whether a term is the project's own, and no hand-written file describes it."""
        return self.own_name(term) is not None and not self.is_adopted(term)

    def unchecked(self) -> "References":
        """Return a resolver for the same names, which reports nothing."""
        return References(self._names, self._prefixes, Problems(), self._adoption, self.readable_prefixes)

    def iri_or_text(self, text: str) -> Term:
        return expand(text, self._prefixes) or literal(text)

    def named(self, text: str, location: Location) -> Term | None:
        """Return the IRI that a name stands for, whether or not there is such a term. A bare one is the project's."""
        prefix = text.partition(":")[0] if ":" in text else self._names.prefix
        term = expand(text if ":" in text else f"{prefix}:{text}", self.readable_prefixes)
        self._prefixes_met.add(prefix)
        if not term:
            remedy = "Write a term's name, a whole IRI, or a prefix that is under [prefixes] in the project file."
            outside = self.readable_prefixes.keys() - self._names.prefixes
            hint = "" if prefix in self.readable_prefixes else did_you_mean(prefix, [self._names.prefix, *outside])
            self.problems.error(TermCode.UNKNOWN, f"{text!r} is no name or IRI", location, hint + remedy)
        elif term in XSD and (name := term[len(XSD.iri) + 1 : -1]) not in _XSD_TYPES.split():
            remedy = f"{did_you_mean(name, _XSD_TYPES.split())}No value would have this datatype, so correct it."
            self.problems.error(TermCode.UNKNOWN, f"XSD has no datatype {name!r}", location, remedy)
        return term

    def term(
        self, text: str, location: Location, *, check: bool = True, meant: str | None = None, as_written: bool = False
    ) -> Term | None:
        """Return the term that a name means: its latest name if it has been renamed, unless `as_written`.

        With `check`, one of the project's own must exist; if it does not, the error suggests `meant`.
        """
        if term := self.named(text, location):
            self.met.setdefault(term, location)
        if term and check and text.partition(":")[0] in (text, *self._names.prefixes):
            self._own.append((term, text, location, meant))
        if not term or as_written or term not in self.new_names:
            return term
        if check and not self.new_names[term]:
            replacements = " or ".join(self.replacements[term])
            change = f"replaced by {replacements}" if replacements else "retired"
            remedy = f"Write {replacements or 'another term'} instead, or retire what refers to it too."
            self.problems.warn(
                TermCode.RETIRED, f"this refers to {text}, which a record has {change}", location, remedy
            )
        return self.new_names[term] or term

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
                self.problems.error(TermCode.UNKNOWN, f"no term is called {text!r}", location, remedy)

    def _is_in_adopted_namespace(self, term: Term) -> bool:
        space = f"<{namespace_part(term)}"
        is_directly_in = any(term.startswith(start) and start.startswith(space) for start in self._own_starts)
        return is_directly_in and term not in self._adoption.imported

    @cached_property
    def _own_starts(self) -> tuple[str, ...]:
        return own_starts(self._adoption, self._names.namespace)


def _datatype_meant(text: str) -> str | None:
    """Return the datatype to suggest for an unknown range. It is never assumed, since `Money` may well be a class."""
    value_type = named_type(lower(text))
    names = (value_type.format, value_type.json_type) if value_type else ()
    return next((name for name in names if name in _DATATYPE_NAMES), None)
