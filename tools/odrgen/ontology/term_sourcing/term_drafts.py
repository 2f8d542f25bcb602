"""A class or property while term sourcing gathers what is known of it."""

from dataclasses import dataclass, field
from typing import Any

from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.meanings import Meaning
from odrgen.ontology.model.ontology_terms import OntologyTerm, PropertyRule, TermKind
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.terms import Term


@dataclass(slots=True, eq=False)
class TermDraft:
    """The fields mean what they do in `OntologyTerm`, into which `finished` freezes them."""

    iri: Term
    kind: TermKind
    name: str
    label: str
    places: list[Place] = field(default_factory=list)
    nodes: list[SchemaNode] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    other_labels: list[str] = field(default_factory=list)
    sources: list[Term] = field(default_factory=list)
    declared: Declared[Any] | None = None
    meaning: Meaning = field(default_factory=Meaning)
    parents: list[Term] = field(default_factory=list)
    domains: list[Term] = field(default_factory=list)
    ranges: list[Term] = field(default_factory=list)
    schemes: list[Term] = field(default_factory=list)
    keys: list[Term] = field(default_factory=list)
    links: list[tuple[Term, Term]] = field(default_factory=list)
    is_retired: bool = False
    schema_range: Term | None = None
    """The datatype that the schema itself states, as against the dictionary."""

    def finished(self, context: Context, rule: PropertyRule | None) -> OntologyTerm:
        body, winner, language = self.declared.body if self.declared else None, self.meaning.winner, context.language
        labels = {**(winner.labels if winner else {}), language.lower(): self.label}
        labels |= context.by_language(body.label if body else {})
        return OntologyTerm(
            iri=self.iri,
            kind=self.kind,
            name=self.name,
            labels=frozen(labels),
            other_labels=tuple(label for label in self.other_labels if label != labels[language.lower()]),
            comments=tuple(self.comments),
            meaning=self.meaning,
            sources=tuple(self.sources),
            places=tuple(self.places),
            nodes=tuple(self.nodes),
            parents=tuple(self.parents),
            domains=tuple(self.domains),
            ranges=tuple(self.ranges),
            schemes=tuple(self.schemes),
            keys=tuple(self.keys),
            links=tuple(self.links),
            declared=context.declaration(self.declared) if self.declared else None,
            rule=rule,
            ufo=body.ufo if isinstance(body, ClassDeclaration) else None,
            identity=body.identity if isinstance(body, ClassDeclaration) else None,
            is_retired=self.is_retired,
        )
