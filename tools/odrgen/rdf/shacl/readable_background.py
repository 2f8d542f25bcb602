"""The part of a background graph that shapes could read for one document. Indexing all of it each time is slow."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from odrgen.rdf.graph import Graph, union_view
from odrgen.rdf.namespaces import RDF, SH
from odrgen.rdf.shacl.filter_query import FilterQuery
from odrgen.rdf.shacl.shape_queries import query_prefixes
from odrgen.rdf.shacl.shapes_graph import ShapesGraph
from odrgen.rdf.terms import Term, iri, is_blank, term_text

_PATH_PARTS = (SH.path, SH.inversePath, SH.zeroOrMorePath, SH.oneOrMorePath, SH.zeroOrOnePath, RDF.first)
_PAIRINGS = (SH.equals, SH.disjoint, SH.lessThan, SH.lessThanOrEquals)
# These can start from any node.
_UNBOUNDED = (SH.rule, SH.target, SH.expression)
_ANY = "?"


class ReadableBackground:
    """What the constraints of SHACL Core could read of a background, and what the shapes' queries could."""

    def __init__(self, background: Graph, shapes: ShapesGraph) -> None:
        self._queried = _queried(background, shapes)
        followed = set[Term]().union(*map(shapes.objects, _PATH_PARTS))
        read = followed.union(*map(shapes.objects, _PAIRINGS), [RDF.type] if shapes.objects(SH.class_) else [])
        self._graph = background if shapes.objects(SH.closed) else Graph(t for t in background if t[1] in read)
        self._nodes = nodes_of(self._graph)
        self._target_nodes = shapes.objects(SH.targetNode)
        self._judged = followed.union(shapes.objects(SH.targetObjectsOf))
        """The predicates whose values a shape may judge."""
        inverted = set(shapes.objects(SH.inversePath))
        # An inverse of a longer path goes back along all its steps.
        backwards = followed if any(map(is_blank, inverted)) else inverted
        self._steps: dict[Term, list[Term]] = defaultdict(list)
        """The nodes that one step of a path could lead to, from each node."""
        for subject, predicate, value in self._graph:
            if predicate in followed:
                self._steps[subject].append(value)
            if predicate in backwards:
                self._steps[value].append(subject)

    def seen_from(self, data: Graph) -> Graph:
        """Return the statements that could bear on a document's results."""
        return union_view(self._queried, self._within_reach(data)) if self._nodes else self._queried

    def _within_reach(self, data: Graph) -> Graph:
        """Return the part that targets and property paths can lead to from a document."""
        nodes, judged = self._nodes, self._judged
        pending = [o for pairs in data.by_subject.values() for p, o in pairs if o in nodes and p in judged]
        pending += *nodes.intersection(data.by_subject), *self._target_nodes
        reached, seen = Graph(), set()
        for node in pending:
            if node not in seen:
                seen.add(node)
                pending += self._steps.get(node, ())
                if pairs := self._graph.by_subject.get(node):
                    reached.by_subject[node] = pairs
        return reached


def nodes_of(graph: Graph) -> set[Term]:
    """Return a graph's subjects and objects."""
    return {value for pairs in graph.by_subject.values() for _, value in pairs}.union(graph.by_subject)


def _queried(background: Graph, shapes: ShapesGraph) -> Graph:
    """Return the statements that a query or a rule could read, wherever they are."""
    if any(map(shapes.subjects, _UNBOUNDED)):
        return background
    wanted: set[tuple[Term, Term]] = set()
    for owner, query in (*shapes.pairs(SH.select), *shapes.pairs(SH.ask)):
        wanted.update(_query_patterns(shapes, owner, term_text(query)))
        if (_ANY, _ANY) in wanted:
            return background
    return Graph((s, p, o) for s, p, o in background if (p, _ANY) in wanted or (p, o) in wanted) if wanted else Graph()


def _query_patterns(shapes: ShapesGraph, owner: Term, query: str) -> list[tuple[Term, Term]]:
    """Return the predicate and the object of each kind of statement that a query could read."""
    try:
        prefixes = query_prefixes(shapes, owner, query)
        if FilterQuery.of(query, prefixes):
            return []
        from rdflib.plugins.sparql import prepareQuery

        from odrgen.rdf.rdflib_bridge import lexical_forms_kept

        with lexical_forms_kept():
            algebra = prepareQuery(query, initNs=prefixes).algebra
    except Exception:
        return [(_ANY, _ANY)]  # The fault is reported if the query comes to be run.
    return [pattern for triple in _triples(algebra) for pattern in _triple_patterns(*triple)]


def _triples(algebra: Any) -> Iterator[tuple[Any, ...]]:
    """Yield all the triple patterns in rdflib's algebra, those in expressions included."""
    from rdflib.plugins.sparql.parserutils import CompValue

    pending = [algebra]
    for part in pending:
        if not isinstance(part, CompValue):
            pending += part if isinstance(part, list | tuple) else ()
        elif "triples" in part:
            terms = [term for group in part.triples for term in group]
            yield from zip(terms[::3], terms[1::3], terms[2::3], strict=True)
        else:
            # rdflib keeps the pattern of an EXISTS as an attribute.
            pending += [*part.values(), part.graph]


def _triple_patterns(subject: Any, path: Any, value: Any) -> Iterator[tuple[Term, Term]]:
    from rdflib import URIRef, Variable, paths

    if isinstance(path, URIRef):
        yield iri(path), iri(value) if isinstance(value, URIRef) else _ANY
        return
    # Between two free ends, a path of no steps matches every node of the graph.
    has_fixed_end = any(isinstance(end, URIRef) or end == Variable("this") for end in (subject, value))
    pending = [path]
    for step in pending:
        if isinstance(step, paths.SequencePath | paths.AlternativePath):
            pending += step.args
        elif isinstance(step, paths.InvPath):
            pending.append(step.arg)
        elif isinstance(step, paths.MulPath) and (has_fixed_end or not step.zero):
            pending.append(step.path)
        else:
            yield iri(step) if isinstance(step, URIRef) else _ANY, _ANY
