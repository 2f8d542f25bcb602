"""A class or property while term sourcing gathers what is known of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from odrgen.base.unicode import casefold
from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.ontology.model.freezing import frozen, no_entries
from odrgen.ontology.model.meanings import Meaning, SourceClaim
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.ontology_terms import OntologyTerm, PropertyRule, Retirement, TermKind
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow
from odrgen.rdf.terms import Term

_NO_MEANING = Meaning()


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
    meaning: Meaning = _NO_MEANING
    parents: list[Term] = field(default_factory=list)
    domains: list[Term] = field(default_factory=list)
    ranges: list[Term] = field(default_factory=list)
    schemes: list[Term] = field(default_factory=list)
    keys: list[Term] = field(default_factory=list)
    links: list[tuple[Term, Term]] = field(default_factory=list)
    is_retired: bool = False
    is_shared: bool = False
    is_outside: bool = False
    is_adopted: bool = False
    former_names: list[str] = field(default_factory=list)
    inherited_definitions: Mapping[str, str] = no_entries()
    """Those of the hand-written term that it replaces."""
    is_named: bool = False
    """Whether a record or the term map chose its name."""
    entry: SourceClaim | None = None
    """What the glossary says under that name."""
    titles: list[str] = field(default_factory=list)
    """The titles of its places that it carries."""
    rows: list[DictionaryRow] = field(default_factory=list)
    """The rows of the dictionary that speak for it."""
    schema_range: Term | None = None
    """The datatype that the schema itself states, as against the dictionary."""

    @property
    def is_described_elsewhere(self) -> bool:
        return self.is_outside or self.is_adopted

    def finished(self, context: Context, rule: PropertyRule | None, retirement: Retirement | None) -> OntologyTerm:
        body, winner, language = self.declared.body if self.declared else None, self.meaning.winner, context.language
        labels = {**(winner.labels if winner else {}), language.lower(): self.label}
        labels |= self._glossary_labels()
        adopted = context.adoption.terms.get(self.iri)
        declared_labels = context.by_language(body.label) if body else frozen({})
        labels |= declared_labels
        own = labels[language.lower()]
        other_labels = [label for label in self.other_labels if label != own]
        other_labels += [
            title for title in self.titles if title not in other_labels and casefold(title) != casefold(own)
        ]
        return OntologyTerm(
            iri=self.iri,
            kind=self.kind,
            name=self.name,
            labels=declared_labels if adopted else frozen(labels),
            other_labels=tuple(other_labels),
            comments=tuple(self.comments),
            meaning=self.meaning,
            sources=tuple(self.sources),
            places=tuple(self.places),
            nodes=tuple(self.nodes),
            parents=tuple(self.parents),
            domains=tuple(self.domains),
            ranges=tuple(self.ranges),
            has_open_domain=self.is_shared and not (isinstance(body, PropertyDeclaration) and body.domain),
            has_open_range=self.is_shared,
            schemes=tuple(self.schemes),
            keys=tuple(self.keys),
            links=tuple(self.links),
            declared=context.declaration(self.declared) if self.declared else None,
            rule=rule,
            ufo=body.ufo if isinstance(body, ClassDeclaration) else None,
            identity=body.identity if isinstance(body, ClassDeclaration) else None,
            is_retired=self.is_retired,
            retirement=retirement,
            is_shared=self.is_shared,
            is_outside=self.is_outside,
            is_adopted=self.is_adopted,
            module=self.declared.record.module if self.declared else adopted.file.module if adopted else None,
        )

    def _glossary_labels(self) -> dict[str, str]:
        """Return the glossary's labels, by language. One that only repeats a name such as `dueDate` is no label."""
        if not self.entry:
            return {}
        words = spaced(self.name).split()
        is_identifier = len(words) > 1 and all(len(word) > 1 for word in words)
        return {tag: label for tag, label in self.entry.labels.items() if not (is_identifier and label == self.name)}


def take_as_adopted(context: Context, term: TermDraft) -> None:
    """Give a draft the kind that a hand-written or imported file states, if one does."""
    term.is_adopted = term.iri in context.adoption.terms
    term.is_shared |= term.is_adopted
    term.kind = context.adoption.kind(term.iri) or term.kind


def label_for(name: str, kind: TermKind) -> str:
    """Return the label that a name makes: `Due date` for a class and `due date` for a property."""
    words = spaced(re.split("[:/#]", name.removesuffix(">"))[-1] or name)
    return capitalised(words) if kind is TermKind.CLASS else words
