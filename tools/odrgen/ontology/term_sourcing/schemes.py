"""Drafts a concept scheme for each set of values that a schema or a dictionary lists."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from odrgen.ontology.inputs.declarations import Declared, SchemeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import ConceptDeclaration
from odrgen.ontology.model.concepts import Concept, Scheme
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.json_values import number_text
from odrgen.ontology.model.meanings import SourceClaim
from odrgen.ontology.model.names import Names, escape
from odrgen.ontology.model.ontology_terms import Links
from odrgen.ontology.model.places import Place, Places, Use, describing, listed_values
from odrgen.ontology.model.subschemas import pointer_text
from odrgen.ontology.term_sourcing.context import Context
from odrgen.rdf.namespaces import ODR
from odrgen.rdf.terms import Term

_VALUES_IN_NAME = 3
_LONGEST_WORD = 16


@dataclass(slots=True)
class ConceptDraft:
    """A concept while the schema and the records are still adding to it."""

    iri: Term
    notation: Term
    text: str
    title: str | None = None
    description: str | None = None
    declared: ConceptDeclaration | None = None
    links: Links = ()

    def finished(self, context: Context) -> Concept:
        body = self.declared
        labels = context.by_language({None: self.title or self.text, **(body.label if body else {})})
        definitions = context.by_language({None: self.description or "", **(body.definition if body else {})})
        is_deprecated = bool(body and (body.deprecated or body.replaced_by))
        labels = labels or context.by_language({None: '""'})
        return Concept(self.iri, self.notation, self.text, labels, definitions, self.links, is_deprecated)


@dataclass(slots=True, eq=False)
class SchemeDraft:
    """A scheme while the schema and the records are still adding to it."""

    iri: Term
    label: str
    concepts: dict[Term, ConceptDraft]
    """By notation."""
    sources: tuple[Term, ...] = ()
    declared: Declared[SchemeDeclaration] | None = None
    entry: SourceClaim | None = None
    """What the glossary says of it, where the term map names it."""

    def finished(self, context: Context, places: Sequence[Place], replacements: Links) -> Scheme:
        """Return the frozen scheme. `places` are those that use it."""
        body = self.declared.body if self.declared else None
        steward = [(ODR.steward, context.references.iri_or_text(body.steward))] if body and body.steward else []
        is_changed = self.iri in context.changes
        entry = self.entry
        labels = {
            **context.by_language({None: self.label}),
            **(entry.labels if entry else {}),
            **context.by_language(body.label if body else {}),
        }
        in_base = body or is_changed or not all(place.profiles for place in places)
        return Scheme(
            iri=self.iri,
            labels=frozen(labels),
            definitions=context.by_language(body.definition if body else {})
            or (entry.definitions if entry else frozen({})),
            concepts=frozen({notation: concept.finished(context) for notation, concept in self.concepts.items()}),
            sources=(*self.sources, *(entry.citations if entry else ())),
            links=(*replacements, *steward),
            declared=context.declaration(self.declared) if self.declared else None,
            profiles=frozenset(() if in_base else (name for place in places for name in place.profiles)),
            is_retired=is_changed or bool(self.declared and context.in_force.is_retired(self.declared)),
            is_outside=not context.references.is_minted(self.iri),
        )


def concept_iri(scheme: Term, value: Any) -> Term:
    name = escape(value) if isinstance(value, str) else f":{escape(number_text(value))}"
    return f"{scheme[:-1]}:{name}>"


def find_schemes(
    places: Places, names: Names, labels_at: Mapping[Place, Mapping[Term, str]]
) -> dict[Place, SchemeDraft]:
    """Return the scheme of each place that lists values. Places with equal values share one, unless labels differ."""
    sharing: dict[frozenset[tuple[Term, str | None]], list[tuple[Place, list[Use]]]] = {}
    for place in places:
        uses = describing(place.uses)
        if values := listed_values(uses):
            labels = labels_at.get(place, {})
            sharing.setdefault(frozenset((value, labels.get(value)) for value in values), []).append((place, uses))
    scheme_at = {}
    for group in sharing.values():
        in_base = [(place, uses) for place, uses in group if not place.profiles] or group
        scheme = _scheme(places, names, in_base, labels_at.get(group[0][0], {}))
        scheme_at.update({place: scheme for place, _ in group})
    return scheme_at


def _scheme(
    places: Places, names: Names, group: list[tuple[Place, list[Use]]], labels: Mapping[Term, str]
) -> SchemeDraft:
    values = dict(sorted(listed_values(group[0][1]).items()))
    texts = {notation: value if isinstance(value, str) else number_text(value) for notation, value in values.items()}
    wording = {notation: labels.get(notation, text) for notation, text in texts.items()}
    definitions = sorted((p for p, _ in group if p.name in places.definitions), key=lambda p: (_is_alias(p), p.name))
    if definitions:
        name, label = definitions[0].name.text, definitions[0].uses[0].node.title or definitions[0].key
    else:
        name, label = _name_from_values(wording, labels), _label_from_values(list(wording.values()))
    iri = names.within("scheme", name)
    concepts = {n: ConceptDraft(concept_iri(iri, value), n, texts[n], labels.get(n)) for n, value in values.items()}
    for _, uses in sorted(group, key=lambda member: member[0].name):
        for branch in (branch for use in uses for branch in use.node.branches()):
            single = listed_values([Use(branch, 0, uses[0].role)])
            if len(single) == 1:
                concept = concepts[next(iter(single))]
                concept.title = concept.title or branch.title
                concept.description = concept.description or branch.description
    nodes = (place.uses[0].node for place in definitions)
    sources = tuple(names.source(node.file.name, pointer_text(node.pointer), node.file.id) for node in nodes)
    return SchemeDraft(iri, label, concepts, sources)


def _is_alias(place: Place) -> bool:
    return not any(use.node.enum for use in place.uses)


def _name_from_values(texts: dict[Term, str], labels: Mapping[Term, str]) -> str:
    words = ["".join(c for c in text if c.isascii() and c.isalnum())[:_LONGEST_WORD] for text in texts.values()]
    digest = hashlib.sha256("\n".join(notation + labels.get(notation, "") for notation in texts).encode()).hexdigest()[
        :10
    ]
    return "-".join([*filter(None, words[:_VALUES_IN_NAME]), digest])


def _label_from_values(texts: list[str]) -> str:
    more = len(texts) - _VALUES_IN_NAME
    return " / ".join(text or '""' for text in texts[:_VALUES_IN_NAME]) + (f" and {more} more" if more > 0 else "")
