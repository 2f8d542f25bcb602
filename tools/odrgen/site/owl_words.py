"""Describes hand-written values in words: OWL's expressions and axioms, lists, and any other blank node."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from odrgen.ontology.model.adopted import NAMES
from odrgen.ontology.model.constraint_words import extent, relation_words
from odrgen.ontology.model.constraints import Count, Counted, Relation
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SCHEMA, XSD, Namespace
from odrgen.rdf.terms import Term, iri, is_blank, is_literal, literal_parts
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.linked_words import LINE_BREAK, in_brackets, joined, phrase, series

_DEEPEST, _MOST_NODES, _MOST_DIGITS = 24, 5000, 18
_CARDINALITIES = {
    **dict.fromkeys((OWL.cardinality, OWL.qualifiedCardinality), (True, True)),
    **dict.fromkeys((OWL.minCardinality, OWL.minQualifiedCardinality), (True, False)),
    **dict.fromkeys((OWL.maxCardinality, OWL.maxQualifiedCardinality), (False, True)),
}
"""Whether each states the least number, and whether the most."""
_FACETS = {
    XSD["minInclusive"]: relation_words(Relation.AT_LEAST),
    XSD["minExclusive"]: relation_words(Relation.MORE_THAN),
    XSD["maxInclusive"]: relation_words(Relation.AT_MOST),
    XSD["maxExclusive"]: relation_words(Relation.LESS_THAN),
    XSD["length"]: "of length",
    XSD["minLength"]: "of length at least",
    XSD["maxLength"]: "of length at most",
    XSD["pattern"]: "matching",
}
_GROUP_AXIOMS = {
    OWL["AllDisjointClasses"]: "nothing is more than one of ",
    OWL["AllDisjointProperties"]: "no two things are linked by more than one of ",
    OWL["AllDifferent"]: "these are all different: ",
}
_CLASS_AXIOMS = {
    RDFS.subClassOf: " is always ",
    OWL.equivalentClass: " is the same as ",
    OWL.disjointWith: " is never ",
}
_IMPLIED_TYPES = frozenset({OWL.Class, OWL.Restriction, RDFS.Class, RDFS.Datatype, OWL["DataRange"]})
_NAMES = (*NAMES, iri("http://xmlns.com/foaf/0.1/name"), SCHEMA["name"])
_SWRL = Namespace("http://www.w3.org/2003/11/swrl#")
_SWRL_TYPES = frozenset(
    _SWRL[name] for name in ("Imp", "ClassAtom", "IndividualPropertyAtom", "DatavaluedPropertyAtom")
)
_ON_DATA_RANGE = OWL["onDataRange"]


class Unworded:
    """The statements about one node that have not been put into words yet."""

    def __init__(self, graph: Graph, node: Term) -> None:
        self.values: dict[Term, list[Term]] = defaultdict(list)
        for predicate, value in graph.by_subject.get(node, ()):
            self.values[predicate].append(value)

    def all(self, *predicates: Term) -> list[Term]:
        """Remove and return the values of some predicates."""
        return [value for predicate in predicates for value in self.values.pop(predicate, ())]

    def one(self, predicate: Term, test: Callable[[Term], object] = bool) -> Term | None:
        """Remove and return a predicate's value, if it has just one and that passes the test."""
        values = self.values.get(predicate, [])
        return self.all(predicate)[0] if len(values) == 1 and test(values[0]) else None

    def number(self, predicate: Term) -> int | None:
        value = self.one(predicate, _is_count)
        return int(literal_parts(value).text) if value else None

    def is_true(self, predicate: Term) -> bool:
        """Remove a predicate whose value is true or false, and return which."""
        value = self.one(predicate, lambda v: is_literal(v) and literal_parts(v).text in ("true", "false"))
        return value is not None and literal_parts(value).text == "true"

    def drop_types(self, types: frozenset[Term]) -> None:
        self.values[RDF.type] = [type_ for type_ in self.all(RDF.type) if type_ not in types]


def _is_count(value: Term) -> bool:
    text = literal_parts(value).text if is_literal(value) else ""
    return text.isascii() and text.isdecimal() and len(text) <= _MOST_DIGITS


class OwlWords:
    """Words the values in one graph. A list is cut after `most_listed` members, and says so."""

    def __init__(self, catalogue: Catalogue, graph: Graph, most_listed: int = 1000) -> None:
        self._catalogue, self.graph, self._most_listed = catalogue, graph, most_listed
        self._within: list[Term] = []
        self._nodes = 0

    def value(self, value: Term) -> Ref:
        """Return a link to a term, a literal's text, or the phrase for a blank node."""
        return self.guarded(value, self._blank) if is_blank(value) else self._catalogue.ref(value)

    def inner(self, value: Term) -> Ref:
        """Return a value as it stands inside a phrase: text in quotes, and another phrase in brackets."""
        ref = self.value(value)
        if not is_literal(value):
            return in_brackets(ref)
        is_text = literal_parts(value).datatype is None
        return ref._replace(label=f"“{ref.label}”") if is_text else ref

    def guarded(self, node: Term, describe: Callable[[Term], Ref]) -> Ref:
        """Describe a node, unless it is inside itself or the phrase has passed its limits of depth and size."""
        self._nodes = self._nodes + 1 if self._within else 0
        if node in self._within:
            return Ref("itself")
        if len(self._within) >= _DEEPEST or self._nodes > _MOST_NODES:
            return Ref("… (see the Turtle)")
        self._within.append(node)
        try:
            return describe(node)
        finally:
            self._within.pop()

    def members(self, head: Term, describe: Callable[[Term], Ref] | None = None) -> list[Ref]:
        """Return the members of a list in words. A value that is no list stands for itself."""
        members = self.graph.members(head) or ([] if head == RDF.nil else [head])
        more = [Ref(f"{len(members) - self._most_listed} more")] if members[self._most_listed :] else []
        return [*map(describe or self.inner, members[: self._most_listed]), *more]

    def statement(self, predicate: Term, value: Term) -> Ref:
        """Return a value in the words that its predicate calls for, as the list of a union calls for `or`."""
        if predicate in (OWL.unionOf, OWL.disjointUnionOf, OWL.oneOf):
            return series(self.members(value), "or")
        if predicate == OWL.intersectionOf:
            is_outermost = len(self._within) <= 1
            return joined(self.members(value), phrase(LINE_BREAK, "and ") if is_outermost else " and ")
        if predicate == OWL.hasKey:
            return series(self.members(value), "and")
        if predicate == OWL.propertyChainAxiom:
            return joined(self.members(value), ", then ")
        if predicate == OWL["withRestrictions"]:
            return series(self.members(value, self.value), "and")
        return self.value(value)

    def remainder(self, unworded: Unworded) -> list[Ref]:
        """Return each remaining statement as its predicate and its values."""
        return [
            phrase(
                "a " if predicate == RDF.type else phrase(self._catalogue.ref(predicate), ": "),
                joined(sorted(map(self.inner, values)), ", "),
            )
            for predicate, values in sorted(unworded.values.items())
            if values
        ]

    def _blank(self, node: Term) -> Ref:
        if self.graph.members(node):
            return joined(self.members(node), ", ")
        unworded = Unworded(self.graph, node)
        if expressions := [*self._restrictions(unworded), *self._expressions(unworded)]:
            unworded.drop_types(_IMPLIED_TYPES)
            expression = joined(expressions, " and ")
            axioms = [
                phrase(in_brackets(expression), verb, other)
                for predicate, verb in _CLASS_AXIOMS.items()
                for other in sorted(map(self.inner, unworded.all(predicate)))
            ]
            expressions = axioms or [expression]
        parts = [*expressions, *self._axioms(unworded), *self._rules(unworded)]
        if not parts and (named := self._named(unworded)):
            return named
        parts += self.remainder(unworded)
        return joined(parts, "; ") if parts else Ref("something unnamed")

    def _named(self, unworded: Unworded) -> Ref | None:
        """Return a node that has a name, such as a person, as that name with the rest in brackets."""
        name = next(filter(None, (unworded.one(predicate, is_literal) for predicate in _NAMES)), None)
        if not name:
            return None
        details = self.remainder(unworded)
        return phrase(self.value(name), phrase(" (", joined(details, "; "), ")") if details else "")

    def _restrictions(self, unworded: Unworded) -> Iterator[Ref]:
        tests = {OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue, OWL["hasSelf"], *_CARDINALITIES}
        if tests.isdisjoint(unworded.values) or not (on_property := unworded.one(OWL.onProperty)):
            return
        link = self.inner(on_property)

        def counted(count: Count, kinds: Sequence[Term]) -> Ref:
            amount = "no value" if count.most == 0 else extent(count) or "any number of values"
            verb = " that is " if amount.endswith("value") else " that are "
            which = phrase(verb, series(sorted(map(self.inner, kinds)), "and")) if kinds else ""
            return phrase(f"anything with {amount} of ", link, which)

        yield from sorted(counted(Count(Counted.VALUES, 1), [kind]) for kind in unworded.all(OWL.someValuesFrom))
        for predicate, verb in ((OWL.allValuesFrom, " are all "), (OWL.hasValue, " include ")):
            for value in sorted(map(self.inner, unworded.all(predicate))):
                yield phrase("anything whose values of ", link, verb, value)
        if unworded.is_true(OWL["hasSelf"]):
            yield phrase("anything whose values of ", link, " include itself")
        counts = [
            Count(Counted.VALUES, number if is_least else None, number if is_most else None)
            for predicate, (is_least, is_most) in _CARDINALITIES.items()
            if (number := unworded.number(predicate)) is not None
        ]
        kinds = unworded.all(OWL.onClass, _ON_DATA_RANGE) if counts else []
        yield from (counted(count, kinds) for count in counts)
        if not tests.isdisjoint(unworded.values):
            unworded.values[OWL.onProperty] = [on_property]

    def _expressions(self, unworded: Unworded) -> Iterator[Ref]:
        for predicate, opening in ((OWL.unionOf, ""), (OWL.intersectionOf, ""), (OWL.oneOf, "one of ")):
            if head := unworded.one(predicate):
                yield phrase(opening, self.statement(predicate, head))
        openings = {OWL.complementOf: "anything but ", OWL["datatypeComplementOf"]: "any value but "}
        for predicate, opening in (openings | {OWL.inverseOf: "the inverse of "}).items():
            if value := unworded.one(predicate):
                yield phrase(opening, self.inner(value))
        if OWL["onDatatype"] in unworded.values and (facets := unworded.one(OWL["withRestrictions"])):
            datatypes = series(sorted(map(self.inner, unworded.all(OWL["onDatatype"]))), "and")
            yield phrase(datatypes, ", ", self.statement(OWL["withRestrictions"], facets))
        for facet, words in _FACETS.items():
            if value := unworded.one(facet):
                yield phrase(f"{words} ", self.inner(value))

    def _axioms(self, unworded: Unworded) -> Iterator[Ref]:
        if type_ := unworded.one(RDF.type, _GROUP_AXIOMS.__contains__):
            heads = unworded.all(OWL["members"], OWL["distinctMembers"])
            yield from sorted(phrase(_GROUP_AXIOMS[type_], series(self.members(head), "and")) for head in heads)
        parts = (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget)
        if all(len(unworded.values.get(part, ())) == 1 for part in parts):
            unworded.drop_types(frozenset({OWL["Axiom"]}))
            yield phrase("about the statement ", joined(map(self.inner, unworded.all(*parts)), " — "))

    def _rules(self, unworded: Unworded) -> Iterator[Ref]:
        """Yield the words for a SWRL rule, or for an atom of one that tests a class or a property."""

        def take(*names: str) -> list[Term]:
            if not all(len(unworded.values.get(_SWRL[name], ())) == 1 for name in names):
                return []
            unworded.drop_types(_SWRL_TYPES)
            return unworded.all(*(_SWRL[name] for name in names))

        if lists := take("body", "head"):
            body, head = (series(self.members(atoms, self.value), "and") for atoms in lists)
            yield phrase("if ", body, ", then ", head)
        for separator, names in ((" is ", ["classPredicate"]), (" ", ["propertyPredicate", "argument2"])):
            if parts := take("argument1", *names):
                yield joined(map(self.inner, parts), separator)
