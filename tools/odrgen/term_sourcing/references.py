"""Turns the ways that users write a term into its IRI."""

import re
from collections.abc import Collection, Mapping

from odrgen.diagnostics import Location, Problems, did_you_mean
from odrgen.diagnostics.codes.terms import TermCode
from odrgen.model.terms import Term, iri, literal
from odrgen.serialiser.parsing import is_valid_iri
from odrgen.term_sourcing.names import Names

_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|(urn|tag|mailto|doi|info):")


class References:
    def __init__(self, names: Names, prefixes: Mapping[str, str], problems: Problems) -> None:
        self._names, self._prefixes, self._problems = names, prefixes, problems
        self._own: list[tuple[Term, str, Location]] = []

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

    def term(self, text: str, location: Location, *, check: bool = True) -> Term | None:
        """A bare name is one of the project's own terms, which `check` later holds it to."""
        found = self.expand(text if ":" in text else f"{self._names.prefix}:{text}")
        if not found:
            prefix = text.partition(":")[0]
            remedy = "Write a term's name, a whole IRI, or a prefix that is under [prefixes] in the project file."
            hint = did_you_mean(prefix, self._prefixes) if ":" in text and prefix not in self._prefixes else ""
            self._problems.error(TermCode.UNKNOWN, f"{text!r} is no name or IRI", location, hint + remedy)
        elif check and text.partition(":")[0] in (text, *self._names.prefixes):
            self._own.append((found, text, location))
        return found

    def check(self, known: Collection[Term]) -> None:
        for term, text, location in self._own:
            if term not in known:
                start = len(self._names.namespace) + 1
                hint = did_you_mean(term[start:-1], (other[start:-1] for other in known))
                remedy = f"{hint}Declare it in an accepted record, or correct the name."
                self._problems.error(TermCode.UNKNOWN, f"no term is called {text!r}", location, remedy)
