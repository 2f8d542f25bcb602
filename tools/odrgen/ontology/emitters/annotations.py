"""Emits advice about terms. Nothing here constrains or entails anything."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from odrgen.ontology.emitters.common_statements import add_additions, add_statements, other_columns
from odrgen.ontology.model.json_values import CONTAINERS, canonical_json, kind_of, scalar_literal
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place
from odrgen.rdf.graph import Anonymous, Graph, Statement
from odrgen.rdf.namespaces import ADVICE, RDF, SKOS
from odrgen.rdf.terms import Term, literal


def annotations(ontology: Ontology, module: str | None) -> Graph:
    graph = Graph()
    advice_at: dict[Term, dict[Place, list[Statement]]] = defaultdict(dict)
    for place in ontology.places:
        subject = _subject(ontology, place)
        if not place.profiles and _module_of(ontology, subject) == module:
            columns = (statement for row in ontology.rows.get(place, ()) for statement in other_columns(row.columns))
            advice_at[subject][place] = [*_in_base(place), *columns]
    for subject, by_place in advice_at.items():
        graph.describe(subject, _kept_apart(ontology, subject, by_place))
    for name in ontology.profiles:
        for subject, added in _added_by_profile(ontology, name).items():
            if _module_of(ontology, subject) == module:
                graph.describe(subject, [(ADVICE.inProfile, Anonymous(((ADVICE.name, literal(name)), *added)))])
        for file in ontology.profiles[name].shapes if module is None else ():
            add_statements(graph, file.graphs.get("annotations", {}))
    add_additions(graph, ontology, "annotations", module)
    return graph


def _kept_apart(ontology: Ontology, subject: Term, by_place: Mapping[Place, list[Statement]]) -> list[Statement]:
    """Return the advice at a term's places. Where they share the term and differ, each place's goes under its path."""
    term = ontology.terms.get(subject)
    if not term or not term.is_shared:
        return [statement for advice in by_place.values() for statement in advice]
    common = set() if term.is_outside or term.is_adopted else set.intersection(*map(set, by_place.values()))
    own = {place: [statement for statement in advice if statement not in common] for place, advice in by_place.items()}
    return [*common, *(_at_path(place, advice) for place, advice in own.items() if advice)]


def _at_path(place: Place, advice: Iterable[Statement]) -> Statement:
    return ADVICE.atPath, Anonymous(((ADVICE.name, literal(path_of(place))), *advice))


def _in_base(place: Place) -> list[Statement]:
    return (
        []
        if place.profiles
        else [statement for use in place.uses for statement in _from_keywords(use.node.annotations)]
    )


def _added_by_profile(ontology: Ontology, name: str) -> dict[Term, set[Statement]]:
    """Return what a profile's overlays say of each term and the base does not. Its questions are on its shapes."""
    structure, advice_on = ontology.profiles[name].structure, defaultdict[Term, set[Statement]](set)
    # An overlay repeats `discriminator` only to say what its branches' tags already do.
    no_advice = {"discriminator", *ontology.question_keys}
    nodes = [structure.schema.root, *structure.schema.definitions.values()] if structure else []
    for node in nodes:
        place = ontology.places.of[node]
        if not place.profiles and ontology.places.use_of[node] in place.uses:
            continue  # The base's own, with all that is inside it.
        nodes += node.written_inside()
        if node.annotations.keys() - no_advice:
            advice = {key: value for key, value in node.annotations.items() if key not in no_advice}
            if added := set(_from_keywords(advice)).difference(_in_base(place)):
                term = ontology.terms.get(subject := _subject(ontology, place))
                is_apart = term and term.is_shared and (term.is_outside or term.is_adopted or len(term.places) > 1)
                advice_on[subject] |= {_at_path(place, sorted(added))} if is_apart else added
    return advice_on


def _module_of(ontology: Ontology, subject: Term) -> str | None:
    owner = ontology.terms.get(subject)
    return owner.module if owner else None


def _subject(ontology: Ontology, place: Place) -> Term:
    """Return the term that advice at a place is about."""
    if place.is_slot:
        return ontology.bindings.slots[place].predicate
    if classes := ontology.bindings.classes[place]:
        return classes[min(classes)][0]
    return _subject(ontology, place.parent) if place.parent else ontology.names.shape(place.name)


def _from_keywords(keywords: Mapping[str, Any]) -> Iterator[Statement]:
    for keyword, value in keywords.items():
        if keyword == "examples" and kind_of(value) == "array":
            yield from ((SKOS.example, _json_literal(example)) for example in value)
        else:
            yield ADVICE[f"schema-{escape(keyword.removeprefix('$'))}"], _json_literal(value)


def _json_literal(value: Any) -> Term:
    return literal(canonical_json(value), RDF.JSON) if kind_of(value) in CONTAINERS else scalar_literal(value)
