"""The four rules of the profile contract. Each yields the findings for one profile."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal, InvalidOperation

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.ontology.gates.profile_view import ProfileView, Usage, inner_shapes, reach
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.ontology_terms import OntologyTerm, TermKind
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place, Role, listed_values
from odrgen.ontology.model.subschemas import SchemaNode, pointer_text
from odrgen.rdf.diff.graph_version import closure
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, JSON, ODR, RDF, SH, XSD
from odrgen.rdf.terms import Term, boolean, integer, is_literal, literal, literal_parts

_Value = str | Decimal

_NUMERIC = (XSD.integer, XSD.decimal, XSD.double)
_TO_ITEMS = (None, JSON.item, JSON.element, JSON.value)
_RANKS = {SH.Violation: 2, SH.Warning: 1}
_BOUNDS = (SH.minLength, SH.maxLength, SH.minInclusive, SH.maxInclusive, SH.minExclusive, SH.maxExclusive)
_CONSTRAINING = frozenset({SH.datatype, SH.class_, SH.nodeKind, SH.pattern, SH.in_, SH.or_, SH.node, *_BOUNDS})


def values_outside_schemes(view: ProfileView) -> Iterator[Diagnostic]:
    """Report values that a profile admits and the place's scheme lacks, and warn of lists that it widens."""
    outside: dict[Usage, set[_Value]] = defaultdict(set)
    widened: dict[Usage, set[_Value]] = defaultdict(set)
    for shape in view.profile_graph.by_subject:
        usage = view.usage_of(shape)
        if usage and _has_scheme(view, usage) and (admitted := _admitted(view.graph, shape)):
            # A base shape may itself admit more than a declared scheme, which is no fault of the profile.
            before = _admitted(view.base, view.replaced.get(shape, ""))
            outside[usage] |= admitted - before - _in_schemes(view, usage)
            widened[usage] |= admitted - before if before else set()
    for usage, values in outside.items():
        for path, spelt, location in _listed_in_overlays(view, usage, values):
            message = f"the property's own scheme lacks {spelt}"
            remedy = "Add the values to the base, or take them out of the overlay."
            yield view.finding(CheckCode.OUTSIDE_SCHEME, path, message, location, remedy)
        for path, spelt, location in _listed_in_overlays(view, usage, widened[usage] - values):
            message = f"a list is widened by {spelt}, which the base admits only in other cases"
            remedy = "The base may refuse what this profile accepts. Widen the base's list too, if that is not meant."
            yield replace(view.finding(CheckCode.WIDENED, path, message, location, remedy), severity="warning")


def _listed_in_overlays(view: ProfileView, usage: Usage, values: set[_Value]) -> list[tuple[str, str, Location]]:
    """Return the path, values and location of each list in which the overlays add these values to a property."""
    places = view.ontology.places
    listings, unwritten = [], set(values)
    for start in usage.places if values else ():
        for node in (node for place in places.together(start) for node in view.nodes.get(place, ())):
            use = places.use_of[node]
            in_base = [other for other in places.of[node].uses if other.node.pointer == node.pointer and other != use]
            listed = values & {_value(value) for value in listed_values([use]).keys() - listed_values(in_base).keys()}
            unwritten -= listed
            if listed and use.role is not Role.TEST:
                listings.append((path_of(start), listed, view.profile.locate((*node.pointer, "enum"))))
    if unwritten:
        listings.append((view.describe(usage), unwritten, view.locate(usage.places)))
    return [(path, ", ".join(sorted(map(canonical_json, listed))), location) for path, listed, location in listings]


def _has_scheme(view: ProfileView, usage: Usage) -> bool:
    return any(place in view.ontology.scheme_at for place in usage.places) if usage.places else bool(usage.term.schemes)


def _in_schemes(view: ProfileView, usage: Usage) -> set[_Value | None]:
    ontology = view.ontology
    schemes = [*map(ontology.scheme_at.get, usage.places)] or [*map(ontology.schemes.get, usage.term.schemes)]
    return {_value(notation) for scheme in filter(None, schemes) for notation in scheme.concepts}


def _admitted(graph: Graph, shape: Term) -> set[_Value]:
    """Return the values that a shape's `sh:in` lists admit, including those on the items of an array."""

    def is_on_the_value(inner: Term) -> bool:
        return graph.value(inner, SH.path) in _TO_ITEMS and not inner.startswith(JSON.item.removesuffix("item>"))

    lists = (head for reached in reach(graph, [shape], is_on_the_value) for head in graph.objects(reached, SH.in_))
    return {value for head in lists for term in graph.members(head) if (value := _value(term)) is not None}


def _value(term: Term) -> _Value | None:
    """Return a literal's text or number, the same for all spellings. Return None for a boolean or a node."""
    if not is_literal(term):
        return None
    text, datatype, _ = literal_parts(term)
    try:
        return Decimal(text) if datatype in _NUMERIC else None if datatype == XSD.boolean else text
    except InvalidOperation:
        return text


def lowered_severities(view: ProfileView) -> Iterator[Diagnostic]:
    """Report shapes that a profile deactivates, or gives a lower severity than the base does."""
    for shape, original in view.replaced.items():
        was = view.base.value(original, SH.severity) or SH.Violation
        now = min(view.graph.objects(shape, SH.severity), key=_rank, default=SH.Violation)
        is_off = (shape, SH.deactivated, boolean(True)) in view.profile_graph
        if is_off or _rank(now) < _rank(was):
            usage, spelt = view.usage_of(shape), view.emitted.spelt
            message = f"the severity is lowered from {spelt(was)} to {'sh:deactivated' if is_off else spelt(now)}"
            path = view.describe(usage) if usage else spelt(original)
            location = view.locate(usage.places if usage else [])
            remedy = "Declare the severity in a record, where it holds for every profile."
            yield view.finding(CheckCode.SEVERITY_LOWERED, path, message, location, remedy)


def _rank(severity: Term) -> int:
    return _RANKS.get(severity, 0)


def removed_keys(view: ProfileView) -> Iterator[Diagnostic]:
    """Report identity keys that a profile forbids, or no longer requires or constrains."""
    owners: dict[Term, list[OntologyTerm]] = defaultdict(list)
    for term in view.ontology.terms.values():
        for key in () if term.is_retired else term.keys:
            owners[key].append(term)
    for usage, loss in _losses(view) if owners else ():
        of_key = owners.get(usage.term.iri, []) if usage else []
        if usage and (owner := next((c for c in reversed(of_key) if _identifies(view, usage, c)), None)):
            message = f"the identity key {usage.term.name} of {owner.name} is {loss}"
            remedy = "Leave the key as the base has it: without it, no member of the class can be told from another."
            yield view.finding(CheckCode.KEY_REMOVED, view.describe(usage), message, view.locate(usage.places), remedy)


def _identifies(view: ProfileView, usage: Usage, owner: OntologyTerm) -> bool:
    """Return whether a key is used on members of its class here. A shared property is also used on other classes."""
    if not (usage.term.is_shared and usage.places):
        return True
    classes = [term for term in view.ontology.terms.values() if term.kind is TermKind.CLASS]
    kinds = closure([owner], lambda parent: (term for term in classes if parent.iri in term.parents))
    members: set[Place | None] = {p for kind in kinds for at in kind.places for p in view.ontology.places.together(at)}
    return any(place.parent in members for place in usage.places)


def _losses(view: ProfileView) -> Iterator[tuple[Usage | None, str]]:
    """Yield each property that the profile forbids or constrains less than the base, with the loss in words."""
    base, graph = view.base, view.graph

    def usage_of(shape: Term) -> Usage | None:
        return None if graph.value(shape, SH.path) not in view.ontology.terms else view.usage_of(shape)

    for shape, original in view.replaced.items():
        if loss := _loss(view, shape, original):
            yield usage_of(original), loss
        kept = {view.replaced.get(inner, inner) for inner in inner_shapes(graph, shape)}
        dropped = set(inner_shapes(base, original)) - kept
        # A profile that forbids a whole object has no members that could lack their key.
        if dropped and not _forbids(graph, shape):
            lost = set(map(usage_of, reach(base, dropped))) - set(map(usage_of, reach(graph, [shape])))
            yield from ((usage, "no longer constrained") for usage in lost)
    for _, original in view.profile_graph.pairs(ODR.replacesTargetsOf):
        if original not in view.replaced.values() and base.value(original, SH.minCount):
            yield usage_of(original), "no longer required"


def _loss(view: ProfileView, shape: Term, original: Term) -> str | None:
    base, graph = view.base, view.graph
    if _forbids(graph, shape):
        return None if _forbids(base, original) else "forbidden"
    if _is_required(base, original) and not _is_required(graph, shape):
        return "no longer required"
    was, now = ({p for p, _ in g.by_subject.get(s, ())} & _CONSTRAINING for g, s in ((base, original), (graph, shape)))
    # A new list of values, or one type out of several, implies the constraints that it replaces.
    narrowed = SH.in_ in now - was or (was - now == {SH.or_} and bool(now - was))
    return "no longer constrained" if was - now and not narrowed else None


def _forbids(graph: Graph, shape: Term) -> bool:
    return (shape, SH.in_, RDF.nil) in graph or (shape, SH.maxCount, integer(0)) in graph


def _is_required(graph: Graph, shape: Term) -> bool:
    return graph.value(shape, SH.minCount) not in (None, integer(0))


def unbound_questions(view: ProfileView) -> Iterator[Diagnostic]:
    """Report questions that no shape carries, and those on a key that has no type and is not in the base."""
    carried = {
        value for shape, value in view.profile_graph.pairs(DCT.identifier) if view.profile_graph.value(shape, RDF.type)
    }
    for question in view.profile.questions:
        if literal(question.reference) not in carried and not question.is_renumbered:
            remedy = "Put its reference on the property that holds the answer."
            message, path = f"no shape carries question {question.reference}", f"#{pointer_text(question.pointer)}"
            yield view.finding(CheckCode.UNBOUND_QUESTION, path, message, question.locate(), remedy)
    key = view.profile.question_key or ""
    for place, nodes in view.nodes.items():
        if place.is_slot and place.profiles and not any(map(_has_type, nodes)) and not _is_referred_to(view, nodes[0]):
            for node in (node for node in nodes if key in node.annotations):
                message = f"question {node.annotations[key]} is on a key that the base lacks, and that has no type"
                remedy = "Correct the key's name or its place, or give it a type in the overlay."
                location = view.profile.locate((*node.pointer, key))
                yield view.finding(CheckCode.UNBOUND_QUESTION, path_of(place), message, location, remedy)


def _is_referred_to(view: ProfileView, node: SchemaNode) -> bool:
    """Return whether the base has the key in a definition that the key's object refers to."""
    places = view.ontology.places
    slot = places.of[node]
    return bool(slot.parent and places.slots_named(slot.parent, slot.key))


def _has_type(node: SchemaNode) -> bool:
    return node.types is not None or node.enum is not None or bool(node.ref or node.properties or node.items)
