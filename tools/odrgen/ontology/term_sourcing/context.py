"""What every step of term sourcing works with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.declarations import Declared, NamedDeclaration, PropertyDeclaration
from odrgen.ontology.term_sourcing.citations import Citations
from odrgen.ontology.term_sourcing.declared_values import range_term
from odrgen.ontology.term_sourcing.in_force import DeclarationsInForce
from odrgen.ontology.term_sourcing.names import Names
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.namespaces import SKOS
from odrgen.rdf.terms import Term


@dataclass(frozen=True, slots=True)
class Context:
    names: Names
    prefixes: Mapping[str, str]
    language: str
    references: References
    citations: Citations
    governance: DeclarationsInForce
    problems: Problems

    def terms(
        self, declared: Declared[Any], key: str, texts: Iterable[str | None], usual_prefix: str | None = None
    ) -> list[Term]:
        """The terms that a declaration names under a key. What a retired one names may have gone since."""
        check = not self.governance.is_retired(declared)
        found = (
            self.references.term(
                text, declared.locate([key]), check=check, meant=usual_prefix and f"{usual_prefix}:{text}"
            )
            for text in texts
            if text
        )
        return list(filter(None, found))

    def range_of(self, declared: Declared[PropertyDeclaration]) -> Term | None:
        check = not self.governance.is_retired(declared)
        return range_term(declared.body.range, declared.locate(["range"]), self.references, check=check)

    def sources(self, declared: Declared[NamedDeclaration]) -> list[Term]:
        return self.citations.sources(declared, self.references)

    def matches(
        self, matches: Mapping[Any, Iterable[str]], location: Location, equivalent: Term
    ) -> list[tuple[Term, Term]]:
        return [
            (equivalent if kind == "equivalent" else SKOS[f"{kind}Match"], target)
            for kind, texts in matches.items()
            for text in texts
            if (target := self.references.term(text, location))
        ]
