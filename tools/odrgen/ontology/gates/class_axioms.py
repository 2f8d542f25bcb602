"""Reads the OWL axioms that can leave a class without members, and indexes them for `satisfiability`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from odrgen.base.memory import Memo
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import OWL, RDF, RDFS, XSD
from odrgen.rdf.shacl.parameter_values import list_members
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts

Reasons: TypeAlias = tuple[Triple, ...]
"""The statements from which something follows. The parts of a blank node are left out, since they are shown with it."""
Role: TypeAlias = tuple[Term, bool]
"""A property, and whether it is read backwards."""

THING, NOTHING = OWL["Thing"], OWL["Nothing"]

_Node = TypeVar("_Node", Term, Role)
_COUNT = re.compile(r"\+?[0-9]{1,18}")
# Whether each gives a minimum, gives a maximum, and counts only the values of a class.
_CARDINALITIES = {
    OWL.cardinality: (True, True, False),
    OWL.minCardinality: (True, False, False),
    OWL.maxCardinality: (False, True, False),
    OWL.qualifiedCardinality: (True, True, True),
    OWL.minQualifiedCardinality: (True, False, True),
    OWL.maxQualifiedCardinality: (False, True, True),
}
# Datatypes with no value in common, each with some that are derived from it.
_PRIMITIVES = {
    XSD.string: "normalizedString token language Name NCName",
    XSD.decimal: "integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger",
    XSD.dateTime: "dateTimeStamp",
    **dict.fromkeys((XSD.boolean, XSD.double, XSD["float"], XSD.anyURI), ""),
}


class Bound(NamedTuple):
    """A least or greatest number of values of a property that are in a class."""

    role: Role
    number: int
    filler: Term


class ClassAxioms:
    """What is stated of classes and class expressions. An expression that is not well formed says nothing."""

    def __init__(self, graph: Graph, statements: Callable[..., list[Triple]]) -> None:
        self._graph, self._statements = graph, statements
        self.parents: dict[Term, dict[Term, Reasons]] = defaultdict(dict)
        self.disjoint: dict[Term, dict[Term, Reasons]] = defaultdict(dict)
        self.disjoint_groups: dict[Term, list[Reasons]] = defaultdict(list)
        self.unions: dict[Term, list[tuple[list[Term], Reasons]]] = defaultdict(list)
        self.intersections: dict[Term, list[tuple[Term, list[Term], Reasons]]] = defaultdict(list)
        """Each intersection with its operands, under the operand that is in fewest others."""
        self.minima: dict[Term, list[Bound]] = defaultdict(list)
        self.maxima: dict[Term, list[Bound]] = defaultdict(list)
        self.universals: dict[Term, list[tuple[Role, Term]]] = defaultdict(list)
        self.functional: dict[Role, Reasons] = {}
        self.roles_above = Memo[Role, dict[Role, Reasons]](self._roles_above)
        """A role and all that it is under."""
        self.domains = Memo[Role, dict[Term, Reasons]](self._domains)
        """A role's domains, inherited ones too. Its ranges are the domains of its inverse."""
        self.told_ancestors = Memo[Term, dict[Term, Reasons]](lambda node: _above(self.parents, node))
        self._role_parents: dict[Role, dict[Role, Reasons]] = defaultdict(dict)
        self._stated_domains: dict[Role, dict[Term, Reasons]] = defaultdict(dict)
        self._read_properties()
        self._read_hierarchy()
        self._read_disjointness()
        self._read_restrictions()

    def _stated(self, *predicates: Term) -> list[Triple]:
        """Return statements in an order that does not depend on the labels of blank nodes."""
        triples = (triple for triple in self._statements(*predicates) if not is_literal(triple[2]))
        return sorted(triples, key=lambda t: ("" if is_blank(t[0]) else t[0], "" if is_blank(t[2]) else t[2]))

    def _lists(self, *predicates: Term) -> Iterator[tuple[Triple, list[Term]]]:
        for triple in self._stated(*predicates):
            if (members := list_members(self._graph, triple[2])) is not None:
                yield triple, list(dict.fromkeys(members))

    def _read_properties(self) -> None:
        for triple in self._stated(RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf):
            for backwards in (False, True):
                one, other = (triple[0], backwards), (triple[2], backwards != (triple[1] == OWL.inverseOf))
                self._role_parents[one][other] = _shown(triple)
                if triple[1] != RDFS.subPropertyOf:
                    self._role_parents[other][one] = _shown(triple)
        for triple in self._statements(RDF.type):
            if triple[2] in (OWL.FunctionalProperty, OWL.InverseFunctionalProperty):
                self.functional[triple[0], triple[2] != OWL.FunctionalProperty] = (triple,)
            elif triple[2] == OWL.SymmetricProperty:
                for backwards in (False, True):
                    self._role_parents[triple[0], backwards][triple[0], not backwards] = (triple,)
        for triple in self._stated(RDFS.domain, RDFS.range):
            self._stated_domains[triple[0], triple[1] == RDFS.range][triple[2]] = (triple,)

    def _read_hierarchy(self) -> None:
        for triple in self._stated(RDFS.subClassOf, OWL.equivalentClass):
            self.parents[triple[0]][triple[2]] = (triple,)
            if triple[1] == OWL.equivalentClass:
                self.parents[triple[2]].setdefault(triple[0], (triple,))
        for triple, members in self._lists(OWL.unionOf, OWL["disjointUnionOf"]):
            self.unions[triple[0]].append((members, _shown(triple)))
            for member in members:
                self.parents[member].setdefault(triple[0], _shown(triple))
        intersections = [(triple, members) for triple, members in self._lists(OWL["intersectionOf"]) if members]
        counts = Counter(member for _, members in intersections for member in members)
        for triple, members in intersections:
            self.parents[triple[0]].update(dict.fromkeys(members, _shown(triple)))
            self.intersections[min(members, key=counts.__getitem__)].append((triple[0], members, _shown(triple)))

    def _read_disjointness(self) -> None:
        for triple in self._stated(OWL.disjointWith, OWL["complementOf"]):
            reasons = (triple,) if triple[1] == OWL.disjointWith else _shown(triple)
            self.disjoint[triple[0]][triple[2]] = self.disjoint[triple[2]][triple[0]] = reasons
        for triple, members in self._lists(OWL["members"], OWL["disjointUnionOf"]):
            if triple[1] != OWL["members"] or (triple[0], RDF.type, OWL["AllDisjointClasses"]) in self._graph:
                for member in members:
                    self.disjoint_groups[member].append((triple,))
        for primitive, derived in _PRIMITIVES.items():
            self.disjoint[primitive].update({other: () for other in _PRIMITIVES if other != primitive})
            for name in derived.split():
                self.parents[XSD[name]][primitive] = ()

    def _read_restrictions(self) -> None:
        only_inherited = {triple[2] for triple in self._statements(RDFS.subClassOf) if is_blank(triple[2])}
        sufficient: dict[Role, dict[Term, list[Term]]] = defaultdict(lambda: defaultdict(list))
        for node, _, on_property in self._stated(OWL.onProperty):
            if len(self._graph.objects(node, OWL.onProperty)) == 1:
                self._read_restriction(node, (on_property, False))
                for filler in () if node in only_inherited else self._graph.objects(node, OWL.someValuesFrom):
                    sufficient[on_property, False][filler].append(node)
        implied = [
            (node, other, reasons)
            for node, bounds in self.minima.items()
            for bound in bounds
            for other, reasons in self._implied_by(bound, sufficient)
        ]
        for node, other, reasons in implied:
            self.parents[node].setdefault(other, (*self.naming(node), *reasons))

    def _read_restriction(self, node: Term, role: Role) -> None:
        for predicate, value in self._graph.by_subject[node]:
            if predicate in (OWL.someValuesFrom, OWL.hasValue):
                self.minima[node].append(Bound(role, 1, value if predicate == OWL.someValuesFrom else THING))
            elif predicate == OWL.allValuesFrom:
                self.universals[node].append((role, value))
            elif predicate in _CARDINALITIES and is_literal(value) and _COUNT.fullmatch(literal_parts(value).text):
                is_least, is_most, is_qualified = _CARDINALITIES[predicate]
                fillers = self._graph.objects(node, OWL["onClass"]) + self._graph.objects(node, OWL["onDataRange"])
                # A class beside an unqualified cardinality is how drafts of OWL 2 wrote a qualified one.
                if len(fillers) == 1 or not (fillers or is_qualified):
                    bound = Bound(role, int(literal_parts(value).text), next(iter(fillers), THING))
                    if is_least and bound.number:
                        self.minima[node].append(bound)
                    if is_most:
                        self.maxima[node].append(bound)

    def naming(self, restriction: Term) -> Reasons:
        """Return the statements that make a named class a restriction."""
        pairs = () if is_blank(restriction) else self._graph.by_subject.get(restriction, ())
        return tuple((restriction, *pair) for pair in pairs if pair[0] in OWL)

    def _implied_by(
        self, bound: Bound, sufficient: dict[Role, dict[Term, list[Term]]]
    ) -> Iterator[tuple[Term, Reasons]]:
        """Yield the classes of whatever has such a value: domains, and more general existential restrictions."""
        yield from self.domains[bound.role].items()
        for role, role_reasons in self.roles_above[bound.role].items():
            if role in sufficient:
                for filler, reasons in {THING: (), **self.told_ancestors[bound.filler]}.items():
                    yield from ((other, role_reasons + reasons) for other in sufficient[role].get(filler, ()))

    def _roles_above(self, role: Role) -> dict[Role, Reasons]:
        return _above(self._role_parents, role)

    def _domains(self, role: Role) -> dict[Term, Reasons]:
        return {
            domain: inherited + reasons
            for above, inherited in reversed(self.roles_above[role].items())
            for domain, reasons in self._stated_domains.get(above, {}).items()
        }


def _shown(triple: Triple) -> Reasons:
    return () if is_blank(triple[0]) else (triple,)


def _above(parents: dict[_Node, dict[_Node, Reasons]], start: _Node) -> dict[_Node, Reasons]:
    """Return a node and its ancestors, each with the shortest chain of statements that leads to it."""
    reached: dict[_Node, Reasons] = {start: ()}
    pending = [start]
    for node in pending:
        for parent, reasons in parents.get(node, {}).items():
            if parent not in reached:
                reached[parent] = reached[node] + reasons
                pending.append(parent)
    return reached
