"""Deciding whether data that met a shape in one version must meet a constraint in the other. In doubt, it says no."""

from collections.abc import Callable, Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeAlias

from odrgen.rdf.diff.generated_iris import place_of_shape
from odrgen.rdf.diff.graph_version import GraphVersion, closure
from odrgen.rdf.namespaces import JSON, JSON_VALUE, OWL, RDF, SH, XSD
from odrgen.rdf.terms import Term, is_blank, is_iri, is_literal, literal_parts

_DEPTH_LIMIT = 40
# For each limit: 1 for a floor or -1 for a ceiling, and the limits that bound the same measure from the same side.
_LIMITS = {
    predicate: (sign, family)
    for sign, families in (
        (1, [(SH.minCount,), (SH.minLength,), (SH.qualifiedMinCount,), (SH.minInclusive, SH.minExclusive)]),
        (1, [(OWL.minCardinality,), (OWL.minQualifiedCardinality,)]),
        (-1, [(SH.maxCount,), (SH.maxLength,), (SH.qualifiedMaxCount,), (SH.maxInclusive, SH.maxExclusive)]),
        (-1, [(OWL.maxCardinality,), (OWL.maxQualifiedCardinality,)]),
    )
    for family in families
    for predicate in family
}
_EXCLUSIVE = (SH.minExclusive, SH.maxExclusive)
_KINDS = ("BlankNode", "IRI", "Literal")


def is_true(term: Term | None) -> bool:
    return term is not None and is_literal(term) and literal_parts(term).text in ("true", "1")


class Implication:
    """Tests whether shapes of `source` imply shapes and constraints of `target`.

    An argument named `given` is a shape of `source`, or None for the shape that demands nothing. All other nodes belong
    to `target`.
    """

    def __init__(self, source: GraphVersion, target: GraphVersion, converse: "Implication | None" = None) -> None:
        self.source, self.target = source, target
        self.converse: Implication = converse or Implication(target, source, self)
        self._known: dict[tuple[Term | None, Term], bool] = {}
        self._depth = 0

    def shape(self, given: Term | None, shape: Term) -> bool:
        """Return whether all data that meets `given` meets `shape`."""
        if (given, shape) not in self._known:
            if self._depth > _DEPTH_LIMIT:
                return False
            # Assumed meanwhile, which ends the descent into recursive shapes.
            self._known[given, shape] = True
            self._depth += 1
            self._known[given, shape] = self._shape(given, shape)
            self._depth -= 1
        return self._known[given, shape]

    def constraint(self, given: Term | None, predicate: Term, value: Term) -> bool:
        """Return whether all data that meets `given` meets this one constraint."""
        values = self.given_values(given, predicate)
        if predicate not in CONSTRAINTS or self.target.likeness(value) in map(self.source.likeness, values):
            return True
        if predicate in _LIMITS:
            return self._limit(given, predicate, value)
        test = _TESTS.get(predicate)
        return bool(test and test(self, given, value))

    def given_values(self, given: Term | None, predicate: Term) -> list[Term]:
        """Return a shape's values for a predicate, with those of the node shapes that it includes."""
        shapes = closure([given], self._included) if given else ()
        return [value for shape in shapes for p, value in self.source.pairs(shape) if p == predicate]

    def is_unknown(self, term: Term) -> bool:
        """Return whether a class or property is new in the target, so that data for the source cannot use it."""
        return is_iri(term) and term in self.target and not self.source.mentions(term)

    def members(self, head: Term) -> list[Term]:
        return self.target.graph.members(head)

    def is_at_new_place(self, shape: Term) -> bool:
        """Return whether a generated shape uses a shared property at a place where the source does not have it."""
        path, place = self._property_of(shape) or "", place_of_shape(shape)
        return place in self.target.places.get(path, ()) and place not in self.source.places.get(path, (place,))

    def _included(self, shape: Term) -> Iterable[Term]:
        source = self.source
        conjuncts = (item for head in source.values(shape, SH.and_) for item in source.graph.members(head))
        return [other for other in (*source.values(shape, SH.node), *conjuncts) if not source.value(other, SH.path)]

    def _shape(self, given: Term | None, shape: Term) -> bool:
        # A shape that is in both versions answers for its own changes.
        if given == shape or is_true(self.target.value(shape, SH.deactivated)):
            return True
        if self._has_no_values(shape):
            needs = (SH.minCount, SH.qualifiedMinCount, SH.hasValue)
            return all(self.constraint(None, p, value) for p, value in self.target.pairs(shape) if p in needs)
        if (path := self.target.value(shape, SH.path)) and given:
            given_path = self.source.value(given, SH.path)
            given = given if given_path and self.source.likeness(given_path) == self.target.likeness(path) else None
        pairs = sorted(self.target.pairs(shape), key=lambda pair: (pair[0], self.target.key(pair[1])))
        return all(self.constraint(given, predicate, value) for predicate, value in pairs)

    def _property_of(self, shape: Term) -> Term | None:
        path = self.target.value(shape, SH.path)
        if path and path in JSON_VALUE and shape.endswith(":whole>"):
            # A key's whole value has one property wherever the key occurs, so ask the shape that this one completes.
            return self.target.value(shape.removesuffix(":whole>") + ">", SH.path)
        return path

    def _has_no_values(self, shape: Term) -> bool:
        """Return whether a property shape's path is one that data for the source cannot have used."""
        path = self._property_of(shape)
        if not path or not is_iri(path):
            return False
        return path not in JSON and path not in JSON_VALUE and not self.source.mentions(path)

    def _limit(self, given: Term | None, predicate: Term, value: Term) -> bool:
        sign, family = _LIMITS[predicate]
        limit = _magnitude(value)
        if sign == 1 and len(family) == 1 and limit == 0:
            return True
        for other in family:
            for given_limit in map(_magnitude, self.given_values(given, other)):
                try:
                    stricter = given_limit > limit if sign == 1 else given_limit < limit
                except (TypeError, ArithmeticError):
                    continue
                if stricter or (given_limit == limit and (other in _EXCLUSIVE or predicate not in _EXCLUSIVE)):
                    return True
        return False


def _magnitude(term: Term) -> Any:
    """Return a literal as a number or a time that can be compared, or None."""
    if not is_literal(term):
        return None
    text, datatype, _ = literal_parts(term)
    # Decimal would accept any digit that this Python's Unicode tables know, and XSD allows only ASCII ones.
    if not text.isascii():
        return None
    try:
        return datetime.fromisoformat(text) if datatype in (XSD.date, XSD.dateTime) else Decimal(text)
    except (ValueError, ArithmeticError):
        return None


def _subset(predicate: Term) -> "Test":
    """Return a test that the given list of allowed values is a subset of the new one."""

    def test(implication: Implication, given: Term | None, head: Term) -> bool:
        allowed = set(implication.members(head))
        return any(
            allowed.issuperset(implication.source.graph.members(given_head))
            for given_head in implication.given_values(given, predicate)
        )

    return test


def _node_kind(implication: Implication, given: Term | None, kind: Term) -> bool:
    given_kinds = implication.given_values(given, SH.nodeKind) + [SH.Literal] * bool(
        implication.given_values(given, SH.datatype)
    )
    return any(all(name in kind for name in _KINDS if name in other) for other in given_kinds)


def _class(implication: Implication, given: Term | None, required: Term) -> bool:
    given_classes = implication.given_values(given, SH.class_)
    return any(required in implication.target.superclasses(given_class) for given_class in given_classes)


def _switched_off(_implication: Implication, _given: Term | None, flag: Term) -> bool:
    return not is_true(flag)


def _node_shape(implication: Implication, given: Term | None, shape: Term) -> bool:
    return any(implication.shape(node, shape) for node in (given, *implication.given_values(given, SH.node)))


def _every_branch(implication: Implication, given: Term | None, head: Term) -> bool:
    return all(implication.constraint(given, SH.node, shape) for shape in implication.members(head))


def _some_branch(implication: Implication, given: Term | None, head: Term) -> bool:
    branches = implication.members(head)
    if any(implication.shape(given, branch) for branch in branches):
        return True
    choices = [
        implication.source.graph.members(given_head)
        for p in (SH.or_, SH.xone)
        for given_head in implication.given_values(given, p)
    ]
    return any(all(any(implication.shape(old, new) for new in branches) for old in choice) for choice in choices)


def _property(implication: Implication, given: Term | None, shape: Term) -> bool:
    path = implication.target.likeness(implication.target.value(shape, SH.path) or RDF.nil)
    given_shapes = implication.given_values(given, SH.property)
    alike = [
        other
        for other in given_shapes
        if implication.source.likeness(implication.source.value(other, SH.path) or RDF.nil) == path
    ]
    if any(implication.shape(other, shape) for other in (None, *alike)):
        return True
    # A closed shape allowed no values of a property that it did not list.
    needs = [
        (p, value)
        for p, value in implication.target.pairs(shape)
        if p in (SH.minCount, SH.qualifiedMinCount, SH.hasValue)
    ]
    ignored = [
        item
        for head in implication.given_values(given, SH.ignoredProperties)
        for item in implication.source.graph.members(head)
    ]
    was_barred = is_true(implication.source.value(given, SH.closed)) and not (
        alike or is_blank(path) or path in ignored
    )
    had_no_values = was_barred or (not alike and implication.is_at_new_place(shape))
    return had_no_values and all(implication.constraint(None, *need) for need in needs)


def _negation(implication: Implication, given: Term | None, shape: Term) -> bool:
    return any(implication.converse.shape(shape, negated) for negated in implication.given_values(given, SH.not_))


Test: TypeAlias = Callable[[Implication, Term | None, Term], bool]
"""Whether data that meets the given shape meets a constraint with this value."""

_TESTS: dict[Term, Test] = {
    SH.in_: _subset(SH.in_),
    SH.languageIn: _subset(SH.languageIn),
    SH.nodeKind: _node_kind,
    SH.class_: _class,
    SH.closed: _switched_off,
    SH.uniqueLang: _switched_off,
    SH.qualifiedValueShapesDisjoint: _switched_off,
    SH.node: _node_shape,
    SH.and_: _every_branch,
    SH.or_: _some_branch,
    SH.xone: _some_branch,
    SH.not_: _negation,
    SH.property: _property,
}
_MET_ONLY_BY_THE_SAME = (
    *(SH.datatype, SH.pattern, SH.hasValue, SH.equals, SH.disjoint, SH.lessThan, SH.lessThanOrEquals),
    *(SH.qualifiedValueShape, SH.sparql, SH.select, SH.ask, OWL.cardinality, OWL.qualifiedCardinality),
    *(OWL.allValuesFrom, OWL.someValuesFrom, OWL.hasValue, OWL.disjointWith, OWL.hasKey),
)
CONSTRAINTS = frozenset({*_LIMITS, *_TESTS, *_MET_ONLY_BY_THE_SAME})
