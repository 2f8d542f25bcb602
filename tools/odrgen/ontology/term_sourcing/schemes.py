"""Concept schemes for the values that a schema or a dictionary lists."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from odrgen.ontology.inputs.declarations import Declared, SchemeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import ConceptDeclaration
from odrgen.ontology.model.json_values import NUMBERS, kind_of, number_text, scalar_literal
from odrgen.ontology.term_sourcing.names import Names, escape
from odrgen.ontology.term_sourcing.places import Place, Places, Use
from odrgen.rdf.terms import Term

_VALUES_IN_NAME = 3
_LONGEST_WORD = 16


@dataclass(slots=True)
class Concept:
    iri: Term
    notation: Term
    text: str
    title: str | None = None
    description: str | None = None
    declared: ConceptDeclaration | None = None
    links: list[tuple[Term, Term]] = field(default_factory=list)

    @property
    def deprecated(self) -> bool:
        return bool(self.declared and (self.declared.deprecated or self.declared.replaced_by))


@dataclass(slots=True, eq=False)
class Scheme:
    iri: Term
    label: str
    concepts: dict[Term, Concept]
    """By notation."""
    definitions: list[Place] = field(default_factory=list)
    """The schema's definitions that list just these values."""
    declared: Declared[SchemeDeclaration] | None = None


def listed_values(uses: list[Use]) -> dict[Term, Any]:
    """Booleans, null and structures are no concepts; the shapes still hold them."""
    values = (value for use in uses for value in use.node.enum or ())
    return {scalar_literal(value): value for value in values if kind_of(value) in NUMBERS | {"string"}}


def concept_iri(scheme: Term, value: Any) -> Term:
    name = escape(value) if isinstance(value, str) else f":{escape(number_text(value))}"
    return f"{scheme[:-1]}:{name}>"


def find_schemes(places: Places, names: Names) -> dict[Place, Scheme]:
    """Places with equal values share one scheme."""
    sharing: dict[frozenset[Term], list[tuple[Place, list[Use]]]] = {}
    for place in places:
        uses = places.reach(place.uses)
        if values := listed_values(uses):
            sharing.setdefault(frozenset(values), []).append((place, uses))
    found = {}
    for group in sharing.values():
        in_base = [(place, uses) for place, uses in group if not place.profiles] or group
        scheme = _scheme(places, names, in_base)
        found.update({place: scheme for place, _ in group})
    return found


def _scheme(places: Places, names: Names, group: list[tuple[Place, list[Use]]]) -> Scheme:
    values = dict(sorted(listed_values(group[0][1]).items()))
    texts = {notation: value if isinstance(value, str) else number_text(value) for notation, value in values.items()}
    definitions = sorted((p for p, _ in group if p.name in places.definitions), key=lambda p: (_is_alias(p), p.name))
    if definitions:
        name, label = definitions[0].name.text, definitions[0].uses[0].node.title or definitions[0].key
    else:
        name, label = _name_from_values(texts), _label_from_values(list(texts.values()))
    iri = names.within("scheme", name)
    concepts = {n: Concept(concept_iri(iri, value), n, texts[n]) for n, value in values.items()}
    for _, uses in sorted(group, key=lambda member: member[0].name):
        for branch in (branch for use in uses for branch in use.node.branches()):
            single = listed_values([Use(branch, 0, uses[0].role)])
            if len(single) == 1:
                concept = concepts[next(iter(single))]
                concept.title = concept.title or branch.title
                concept.description = concept.description or branch.description
    return Scheme(iri, label, concepts, definitions)


def _is_alias(place: Place) -> bool:
    return not any(use.node.enum for use in place.uses)


def _name_from_values(texts: dict[Term, str]) -> str:
    words = ["".join(c for c in text if c.isascii() and c.isalnum())[:_LONGEST_WORD] for text in texts.values()]
    digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:10]
    return "-".join([*filter(None, words[:_VALUES_IN_NAME]), digest])


def _label_from_values(texts: list[str]) -> str:
    more = len(texts) - _VALUES_IN_NAME
    return " / ".join(text or '""' for text in texts[:_VALUES_IN_NAME]) + (f" and {more} more" if more > 0 else "")
