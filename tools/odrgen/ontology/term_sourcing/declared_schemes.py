"""The schemes that records declare, and how they take the place of generated ones."""

from collections.abc import Mapping, Sequence
from functools import partial

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.declarations import Declared, PropertyDeclaration, SchemeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import ConceptDeclaration
from odrgen.ontology.model.json_values import scalar_literal
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.names import capitalised, spaced
from odrgen.ontology.term_sourcing.path_matches import path_of, take_over
from odrgen.ontology.term_sourcing.places import Place, Places
from odrgen.ontology.term_sourcing.schemes import Concept, Scheme, concept_iri, listed_values
from odrgen.rdf.namespaces import DCT, SKOS
from odrgen.rdf.terms import Term


def declare_schemes(context: Context, places: Places, by_place: dict[Place, Scheme]) -> dict[Term, Scheme]:
    """Also points `by_place` at them, wherever a record names the place or lists just its values."""
    declarations = context.governance.of(SchemeDeclaration, retired_too=True)
    schemes = {declared: _scheme(context, declared) for declared in declarations}
    taken = take_over(declarations, places, partial(_lists_values, places), "list of values", context)
    for place, declared in taken.items():
        _adopt(schemes[declared], by_place[place], listed_values(places.reach(place.uses)))
    live_first = sorted(schemes.items(), key=lambda item: (context.governance.is_retired(item[0]), item[0].name))
    equal = {frozenset(scheme.concepts): scheme for _, scheme in reversed(live_first)}
    for place, generated in by_place.items():
        if place in taken:
            by_place[place] = schemes[taken[place]]
        elif same := equal.get(frozenset(generated.concepts)):
            _adopt(same, generated, {})
            by_place[place] = same
    for declared, scheme in schemes.items():
        if not scheme.concepts and not context.governance.is_retired(declared):
            message = f"the scheme {declared.name} has no concepts"
            context.problems.error(TermCode.SCHEME, message, declared.location, "Give it concepts, or paths.")
    return {scheme.iri: scheme for scheme in schemes.values()}


def bind_scheme(
    context: Context,
    declared: Declared[PropertyDeclaration],
    slots: Sequence[Place],
    schemes: Mapping[Term, Scheme],
    by_place: dict[Place, Scheme],
    places: Places,
) -> Scheme | None:
    """The scheme that a property names, which must hold whatever its paths allow."""
    location = declared.locate(["scheme"])
    scheme = schemes.get(context.references.term(declared.body.scheme or "", location, check=False) or "")
    if not scheme:
        known = (each.declared.name for each in schemes.values() if each.declared)
        remedy = f"{did_you_mean(declared.body.scheme or '', known)}Declare it with [scheme.NAME]."
        context.problems.error(TermCode.UNKNOWN, f"no scheme is called {declared.body.scheme!r}", location, remedy)
        return None
    for slot in slots:
        listed = by_place[slot].concepts if slot in by_place else {}
        if strays := [concept.text for notation, concept in listed.items() if notation not in scheme.concepts]:
            message = f"{path_of(places, slot)} allows {', '.join(map(repr, strays))}, which the scheme lacks"
            context.problems.error(TermCode.SCHEME, message, location, "Add the concepts, or change the schema.")
        by_place[slot] = scheme
    return scheme


def _lists_values(places: Places, place: Place) -> bool:
    return bool(listed_values(places.reach(place.uses)))


def _adopt(scheme: Scheme, generated: Scheme, values: Mapping[Term, object]) -> None:
    """Keep what the schema says of the values, where the record is silent."""
    for notation, concept in generated.concepts.items():
        if notation not in scheme.concepts:
            scheme.concepts[notation] = Concept(concept_iri(scheme.iri, values[notation]), notation, concept.text)
        own = scheme.concepts[notation]
        own.title, own.description = own.title or concept.title, own.description or concept.description


def _scheme(context: Context, declared: Declared[SchemeDeclaration]) -> Scheme:
    iri = context.names.declared(declared.name)
    scheme = Scheme(iri, capitalised(spaced(declared.name)), {}, declared=declared)
    for name, body in declared.body.concepts.items():
        notation = scalar_literal(name if body.notation is None else body.notation)
        if notation in scheme.concepts:
            message = f"the concepts {scheme.concepts[notation].text} and {name} have the same notation"
            context.problems.error(TermCode.SCHEME, message, declared.locate(["concepts", name]), "Change one.")
        links = _links(context, declared, name, body)
        scheme.concepts[notation] = Concept(concept_iri(iri, name), notation, name, declared=body, links=links)
    return scheme


def _links(
    context: Context, declared: Declared[SchemeDeclaration], name: str, body: ConceptDeclaration
) -> list[tuple[Term, Term]]:
    links = context.matches(body.matches, declared.locate(["concepts", name, "matches"]), SKOS.exactMatch)
    named = [(SKOS.broader, "broader", other) for other in body.broader]
    named += [(DCT.isReplacedBy, "replaced-by", body.replaced_by)] if body.replaced_by else []
    for predicate, key, other in named:
        if other in declared.body.concepts and other != name:
            links.append((predicate, concept_iri(context.names.declared(declared.name), other)))
        else:
            _refuse_link(context.problems, declared, name, key, other)
    return links


def _refuse_link(problems: Problems, declared: Declared[SchemeDeclaration], name: str, key: str, other: str) -> None:
    remedy = f"{did_you_mean(other, declared.body.concepts.keys() - {name})}Name another concept of this scheme."
    location = declared.locate(["concepts", name, key])
    problems.error(TermCode.UNKNOWN, f"{key} of {name} cannot be {other!r}", location, remedy)
