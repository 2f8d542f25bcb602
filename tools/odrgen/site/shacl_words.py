"""Describes hand-written SHACL shapes in words, with the wording that generated constraints have."""

from collections.abc import Iterator
from typing import NamedTuple

from odrgen.ontology.model.constraint_words import demand, extent, relation_words
from odrgen.ontology.model.constraints import Count, Counted, Relation
from odrgen.rdf.namespaces import SH
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.demand_words import SEVERITY_WORDS
from odrgen.site.linked_words import in_brackets, joined, phrase, series
from odrgen.site.owl_words import OwlWords, Unworded

_TARGETS = {
    SH.targetClass: "every ",
    SH.targetNode: "",
    SH.targetSubjectsOf: "whatever has ",
    SH.targetObjectsOf: "every value of ",
}
_PATHS = {
    SH.inversePath: ("the inverse of ", ""),
    SH.zeroOrMorePath: ("", " any number of times"),
    SH.oneOrMorePath: ("", " once or more"),
    SH.zeroOrOnePath: ("", " once or not at all"),
}
_NODE_KINDS = {
    SH["IRI"]: "an IRI",
    SH["BlankNode"]: "a blank node",
    SH.Literal: "a literal",
    SH.BlankNodeOrIRI: "an IRI or a blank node",
    SH["BlankNodeOrLiteral"]: "a literal or a blank node",
    SH["IRIOrLiteral"]: "an IRI or a literal",
}
_LOGIC = {SH.and_: ("all of ", "and"), SH.or_: ("either ", "or"), SH.xone: ("exactly one of ", "and")}
_QUERIES = {
    SH.sparql: "each row is a breach",
    SH.rule: "adds statements before validation",
    SH.target: "selects what it applies to",
    SH["validator"]: "tests each value",
    SH["nodeValidator"]: "each row is a breach",
    SH["propertyValidator"]: "each row is a breach",
}
_TEXTS = {SH.name: "called ", SH.description: "", SH.message: "a breach is reported as "}
_IMPLIED_TYPES = frozenset(
    {SH.NodeShape, SH.PropertyShape, SH.SPARQLConstraint, SH.SPARQLRule, SH["SPARQLTarget"], SH["Shape"]}
)


class ShapeRow(NamedTuple):
    """What a property shape demands of the values at its path."""

    path: Ref
    demands: list[Ref]
    shape: Ref
    """Its own page. The label is empty if it has none."""


class ShapeView(NamedTuple):
    """A shape in words."""

    targets: Ref | None
    demands: list[Ref]
    """Those on each target itself."""
    rows: list[ShapeRow]


class ShaclWords:
    """Words the shapes in one graph. What it has no words for is given as predicate and value."""

    def __init__(self, catalogue: Catalogue, values: OwlWords) -> None:
        self._catalogue, self._values, self.graph = catalogue, values, values.graph

    def view(self, shape: Term, *, only_shacl: bool) -> ShapeView:
        """Return a shape in words. `only_shacl` leaves out what a term's page shows in its own way."""
        unworded = Unworded(self.graph, shape)
        if only_shacl:
            unworded.all(SH.name, SH.description, *(p for p in unworded.values if p not in SH))
        targets = self._targets(unworded)
        if path := unworded.one(SH.path):
            return ShapeView(targets, [], [ShapeRow(self.path(path), self._demands(unworded), Ref(""))])
        inner = unworded.all(SH.property)
        rows = sorted((self._order(shape), self.row(shape)) for shape in inner if self._has_path(shape))
        unworded.values[SH.property] = [shape for shape in inner if not self._has_path(shape)]
        return ShapeView(targets, self._demands(unworded), [row for _, row in rows])

    def row(self, shape: Term) -> ShapeRow:
        """Return the row of a shape that has a path."""
        unworded, page = Unworded(self.graph, shape), self._catalogue.terms.get(shape)
        if page:
            unworded.all(*(predicate for predicate in unworded.values if predicate not in SH))
        return ShapeRow(joined(map(self.path, unworded.all(SH.path)), ", "), self._demands(unworded), page or Ref(""))

    def targets(self, shape: Term) -> Ref | None:
        return self._targets(Unworded(self.graph, shape))

    def path(self, path: Term) -> Ref:
        """Return a property path in words."""
        return self._values.guarded(path, self._compound_path) if is_blank(path) else self._values.value(path)

    def _has_path(self, shape: Term) -> bool:
        return len(self.graph.objects(shape, SH.path)) == 1

    def _order(self, shape: Term) -> tuple[bool, int]:
        order = Unworded(self.graph, shape).number(SH.order)
        return order is None, order or 0

    def _compound_path(self, path: Term) -> Ref:
        def step(inner: Term) -> Ref:
            return in_brackets(self.path(inner))

        if self.graph.members(path):
            return joined(self._values.members(path, step), ", then ")
        unworded = Unworded(self.graph, path)
        parts = [series(self._values.members(head, step), "or") for head in unworded.all(SH.alternativePath)]
        parts += [phrase(before, step(v), after) for p, (before, after) in _PATHS.items() for v in unworded.all(p)]
        return joined([*sorted(parts), *self._values.remainder(unworded)], "; ")

    def _targets(self, unworded: Unworded) -> Ref | None:
        targets = [
            phrase(opening, target)
            for predicate, opening in _TARGETS.items()
            for target in sorted(map(self._values.inner, unworded.all(predicate)))
        ]
        return series(targets, "and") if targets else None

    def _inner(self, shape: Term) -> Ref:
        """Return a link to a shape, or for one that has no page, its demands in brackets."""
        if shape in self._catalogue.terms or (shape not in self.graph.by_subject and not is_blank(shape)):
            return self._values.inner(shape)
        return in_brackets(self._values.guarded(shape, self._inline))

    def _inline(self, shape: Term) -> Ref:
        unworded = Unworded(self.graph, shape)
        path = unworded.one(SH.path)
        demands = joined(self._demands(unworded) or [Ref("anything")], "; ")
        return phrase(self.path(path), ": ", demands) if path else demands

    def _demands(self, unworded: Unworded) -> list[Ref]:
        unworded.drop_types(_IMPLIED_TYPES)
        unworded.one(SH.order)
        switched_off = [Ref("switched off")] if unworded.is_true(SH.deactivated) else []
        parts = (self._of_values, self._of_shapes, self._of_queries, self._notes)
        return [*switched_off, *(ref for part in parts for ref in part(unworded)), *self._values.remainder(unworded)]

    def _of_values(self, unworded: Unworded) -> Iterator[Ref]:
        inner = self._values.inner
        for counted in (Counted.VALUES, Counted.CHARACTERS):
            if words := (count := _count(unworded, counted)) and demand(count):
                yield Ref(words)
        if kind := unworded.one(SH.nodeKind, _NODE_KINDS.__contains__):
            yield Ref(_NODE_KINDS[kind])
        yield from sorted(phrase("of type ", inner(type_)) for type_ in unworded.all(SH.class_, SH.datatype))
        for relation in (relation for relation in Relation if relation is not Relation.HAS_SHAPE):
            yield from sorted(phrase(f"{relation_words(relation)} ", inner(v)) for v in unworded.all(relation.value))
        for pattern in sorted(map(self._values.value, unworded.all(SH.pattern))):
            flags = (phrase(", with the flags ", inner(flags)) for flags in unworded.all(SH.flags))
            yield phrase("matches ", Ref(pattern.label, kind="code"), *sorted(flags))
        for predicate, opening in ((SH.in_, "one of "), (SH.languageIn, "in the language ")):
            yield from sorted(phrase(opening, series(self._values.members(v), "or")) for v in unworded.all(predicate))
        if unworded.is_true(SH.uniqueLang):
            yield Ref("at most one value in each language")
        if unworded.is_true(SH.closed):
            ignored = [ref for head in unworded.all(SH.ignoredProperties) for ref in self._values.members(head)]
            yield phrase("no other properties", phrase(" but ", series(sorted(ignored), "and")) if ignored else "")

    def _of_shapes(self, unworded: Unworded) -> Iterator[Ref]:
        openings = {SH.node: f"{relation_words(Relation.HAS_SHAPE)} ", SH.property: "with ", SH.not_: "ruled out: "}
        for predicate, opening in openings.items():
            yield from sorted(phrase(opening, self._inner(shape)) for shape in unworded.all(predicate))
        for predicate, (opening, conjunction) in _LOGIC.items():
            lists = (self._values.members(head, self._inner) for head in unworded.all(predicate))
            yield from sorted(phrase(opening, series(shapes, conjunction)) for shapes in lists)
        if shape := unworded.one(SH.qualifiedValueShape):
            count = _count(unworded, Counted.CONTAINED)
            amount = extent(Count(Counted.VALUES, count.least, count.most)) or "any number of values"
            is_apart = unworded.is_true(SH.qualifiedValueShapesDisjoint)
            apart = ", and none of the shapes that are counted beside it" if is_apart else ""
            yield phrase(f"{amount} must have the shape ", self._inner(shape), apart)

    def _of_queries(self, unworded: Unworded) -> Iterator[Ref]:
        for predicate, caption in _QUERIES.items():
            for lines in sorted(self._query(node, caption) for node in unworded.all(predicate)):
                yield from lines
        yield from self._listings(unworded, "SPARQL")

    def _query(self, node: Term, caption: str) -> list[Ref]:
        unworded = Unworded(self.graph, node)
        unworded.drop_types(_IMPLIED_TYPES)
        if listings := self._listings(unworded, caption):
            return [*listings, *self._notes(unworded), *self._values.remainder(unworded)]
        return [phrase(f"{caption}: ", self._values.inner(node))]

    def _listings(self, unworded: Unworded, caption: str) -> list[Ref]:
        queries = [query for form in (SH.select, SH.ask, SH.construct) if (query := unworded.one(form, is_literal))]
        if queries:
            unworded.all(SH.prefixes)
        return [Ref(literal_parts(query).text.strip("\r\n"), kind="listing", name=caption) for query in queries]

    def _notes(self, unworded: Unworded) -> Iterator[Ref]:
        severities = {SH[name]: words for name, words in SEVERITY_WORDS.items()}
        if (severity := unworded.one(SH.severity, severities.__contains__)) and severities[severity]:
            yield Ref(severities[severity])
        for predicate, opening in _TEXTS.items():
            yield from (phrase(opening, text) for text in sorted(map(self._values.inner, unworded.all(predicate))))


def _count(unworded: Unworded, counted: Counted) -> Count:
    return Count(counted, unworded.number(counted.least), unworded.number(counted.most))
