"""What every step of term sourcing works with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.declarations import Declared, NamedDeclaration, PropertyDeclaration
from odrgen.ontology.model.adopted import Adoption
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import Names
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.term_sourcing.in_force import DeclarationsInForce
from odrgen.ontology.term_sourcing.term_changes import TermChange
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.namespaces import SKOS
from odrgen.rdf.terms import Term


@dataclass(frozen=True, slots=True)
class Context:
    """The project's names and records, and the means to resolve what a declaration refers to."""

    names: Names
    prefixes: Mapping[str, str]
    language: str
    references: References
    in_force: DeclarationsInForce
    problems: Problems
    adoption: Adoption

    @property
    def changes(self) -> Mapping[Term, TermChange]:
        return self.in_force.changes

    def iri(self, declared: Declared[Any]) -> Term:
        return self.in_force.iris[declared]

    def latest(self, term: Term) -> Term:
        """Return a term's latest name."""
        return self.references.new_names.get(term) or term

    def is_outside(self, term: Term) -> bool:
        return self.references.own_name(term) is None

    def declaration(self, declared: Declared[Any]) -> Declaration:
        return self.in_force.provenance[declared]

    def terms(
        self,
        declared: Declared[Any],
        key: str,
        texts: Iterable[str | None],
        usual_prefix: str | None = None,
        *,
        check: bool = True,
    ) -> list[Term]:
        """Return the terms that a declaration names under a key. What a retired one names may have gone since."""
        check = check and not self.in_force.is_retired(declared)
        terms = (
            self.references.term(
                text, declared.locate([key]), check=check, meant=usual_prefix and f"{usual_prefix}:{text}"
            )
            for text in texts
            if text
        )
        return list(filter(None, terms))

    def range_of(self, declared: Declared[PropertyDeclaration]) -> Term | None:
        check = not self.in_force.is_retired(declared)
        return self.references.range(declared.body.range, declared.locate(["range"]), check=check)

    def sources(self, declared: Declared[NamedDeclaration]) -> tuple[Term, ...]:
        """Return the section that declares a term, and whatever that cites."""
        cited = [self.references.iri_or_text(declared.body.source)] if declared.body.source else []
        return (self.declaration(declared).citation, *cited)

    def matches(
        self, matches: Mapping[Any, Iterable[str]], location: Location, equivalent: Term
    ) -> list[tuple[Term, Term]]:
        """Return the links that a `matches` table states. `equivalent` is the predicate for that kind of match."""
        return [
            (equivalent if kind == "equivalent" else SKOS[f"{kind}Match"], target)
            for kind, texts in matches.items()
            for text in texts
            if (target := self.references.term(text, location))
        ]

    def by_language(self, texts: Mapping[str | None, str]) -> Mapping[str, str]:
        """Return texts by lower-case language tag, with the project's language for those that name none."""
        return frozen({(language or self.language).lower(): text for language, text in texts.items() if text})
