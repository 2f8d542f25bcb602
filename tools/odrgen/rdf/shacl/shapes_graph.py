"""A shapes graph whose parameters have well-formed values, and the errors that validation can end in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, compress

from odrgen.base.codes.rdf_codes import EngineCode
from odrgen.base.diagnostics import Location, OdrgenError, failure
from odrgen.rdf.graph import Graph
from odrgen.rdf.hierarchy import links, reachable
from odrgen.rdf.namespaces import PREFIXES, RDF, RDFS, SH, XSD
from odrgen.rdf.shacl.parameter_values import REPEATABLE, SINGLE, Demand
from odrgen.rdf.shacl.reports import spelt
from odrgen.rdf.terms import Term, is_blank

DEPTH_LIMIT = 1000
"""How many shapes deep a check can always go."""
FRAME_LIMIT = 10 * DEPTH_LIMIT

Locator = Callable[[Term], Location | None]
"""Gives the place where a shape is written."""

_REGIMES = {SH["Rules"], "<http://www.w3.org/ns/entailment/Simple>"}
_CORRECT_IT = "Correct the shape, or the declaration that gives it."
_FLAG = Demand("true or false", lambda _, value: value.endswith(f'"^^{XSD.boolean}'))
_DEMANDS = {
    **SINGLE,
    **REPEATABLE,
    # A pattern is compiled when its shape is, with the shape's flags.
    SH.pattern: SINGLE[SH.flags],
    # Any boolean will do, though only `true` turns these on.
    **dict.fromkeys((SH.deactivated, SH.closed, SH.uniqueLang, SH.qualifiedValueShapesDisjoint), _FLAG),
}
del _DEMANDS[SH.targetNode]


class ShapesGraph:
    """A shapes graph, indexed by predicate. Raises OdrgenError if a parameter has a value of the wrong kind."""

    def __init__(self, graph: Graph, locate: Locator | None = None) -> None:
        self.graph, self._locate = graph, locate
        # A subject and an object in turn, for each predicate. A tuple for each would double the time of set-up.
        self._ends: dict[Term, list[Term]] = defaultdict(list)
        for subject, statements in graph.by_subject.items():
            for predicate, value in statements:
                self._ends[predicate] += subject, value
        for parameter, demand in _DEMANDS.items():
            for value in dict.fromkeys(self.objects(parameter)):
                if not demand.is_met(graph, value):
                    problem = f"its {short(parameter)} must be {demand.wording}, not {short(value)}"
                    raise self.ill_formed(graph.subjects(parameter, value)[0], problem)
        for holder, regime in self.pairs(SH.entailment):
            if regime not in _REGIMES:
                message = f"the shapes ask for the entailment regime {regime}, and odrgen infers only by SHACL rules"
                remedy = "Add what the regime infers to the data, and remove the sh:entailment."
                raise self.located(failure(EngineCode.FAILED, message, None, remedy), holder)
        self.hierarchy = Graph((child, RDFS.subClassOf, parent) for child, parent in self.pairs(RDFS.subClassOf))
        self._downward = links((), self.hierarchy)
        referring = (SH.node, SH.property, SH.not_, SH.qualifiedValueShape, RDF.first)
        self.references = Counter(chain.from_iterable(map(self.objects, referring)))
        """How many times each shape is a parameter's value, or a member of a list."""

    def pairs(self, predicate: Term) -> list[tuple[Term, Term]]:
        """Return every (subject, object) that the predicate links."""
        return list(zip(self.subjects(predicate), self.objects(predicate), strict=True))

    def subjects(self, predicate: Term) -> list[Term]:
        """Return the subject of each statement that has the predicate."""
        return self._ends.get(predicate, [])[::2]

    def objects(self, predicate: Term) -> list[Term]:
        """Return the object of each statement that has the predicate."""
        return self._ends.get(predicate, [])[1::2]

    def instances(self, *classes: Term) -> list[Term]:
        """Return the members of these classes and of their subclasses."""
        kinds = set(classes).union(*(reachable(self._downward, class_) for class_ in classes))
        is_member = map(kinds.__contains__, self.objects(RDF.type))
        return list(dict.fromkeys(compress(self.subjects(RDF.type), is_member)))

    def part_from(self, starts: Iterable[Term]) -> Graph:
        """Return the statements about these nodes, and about every node that they lead to."""
        part, pending = Graph(), list(starts)
        for node in pending:
            if node not in part.by_subject and (statements := self.graph.by_subject.get(node)):
                part.by_subject[node] = dict(statements)
                pending += [value for _, value in statements]
        return part

    def ill_formed(self, shape: Term, problem: str, remedy: str = _CORRECT_IT) -> OdrgenError:
        """Return the error for a shape that breaks a syntax rule of SHACL."""
        message = f"{self.name_of(shape)} is ill-formed: {problem}"
        return self.located(failure(EngineCode.FAILED, message, None, remedy), shape)

    def cannot_run(self, shape: Term, problem: str, remedy: str) -> OdrgenError:
        """Return the error for a well-formed shape that needs something which the checker lacks."""
        message = f"{self.name_of(shape)} cannot be checked: {problem}"
        return self.located(failure(EngineCode.FAILED, message, None, remedy), shape)

    def located(self, error: OdrgenError, shape: Term) -> OdrgenError:
        """Return an error at the place where a shape is written, if that is known."""
        location = self._locate and self._locate(shape)
        return error.located_at(location) if location else error

    def name_of(self, shape: Term) -> str:
        """Return words that identify a shape. A blank one is known by its path and the nearest IRI above it."""
        if not is_blank(shape):
            return f"the shape {shape}"
        holders = {value: subject for subject, _, value in sorted(self.graph, reverse=True)}
        holder: Term | None = shape
        while holder and is_blank(holder):
            holder = holders.pop(holder, None)
        path = self.graph.value(shape, SH.path)
        on_path = f" on {path}" if path and not is_blank(path) else ""
        return f"a shape{on_path} within {holder}" if holder else f"a shape{on_path} that has no IRI"


def short(term: Term) -> str:
    """Return a term as it is written in a message."""
    return "a blank node" if is_blank(term) else spelt(term, PREFIXES)


def too_deep(node: Term | None = None) -> OdrgenError:
    """Return the error for a check that leads back to a node, or else for one that goes past `DEPTH_LIMIT`."""
    reason = (
        f" at {short(node)}, to which the data leads back"
        if node
        else f", or nest more than {DEPTH_LIMIT} deep, for this data"
    )
    message = f"no verdict: the shapes refer to themselves{reason}"
    remedy = "Reach a recursive shape by a target of its own, not through sh:node."
    return failure(EngineCode.RECURSION, message, None, remedy)


def library_failure(error: Exception, subject: str = "the SHACL engine") -> OdrgenError:
    """Return the error for an exception that pySHACL or rdflib raised."""
    reason = str(getattr(error, "message", error)).strip().partition("\n")[0]
    message = f"{subject} failed: {reason or type(error).__name__}"
    return failure(EngineCode.FAILED, message, None, "Correct the pattern, query or constraint that gives the shape.")
