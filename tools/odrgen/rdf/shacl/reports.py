"""SHACL results as typed values: read from a report graph, written as one, and compared."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from odrgen.rdf.graph import Anonymous, Graph, Items, Statement, Value, fresh_blank
from odrgen.rdf.namespaces import RDF, SH
from odrgen.rdf.terms import Term, boolean, is_blank, is_literal

PATH_DEPTH_LIMIT = 32
_PATH_OPERATORS = (SH.alternativePath, SH.inversePath, SH.oneOrMorePath, SH.zeroOrMorePath, SH.zeroOrOnePath)
_BEYOND_CORE = (SH["SPARQLConstraintComponent"], SH["ExpressionConstraintComponent"])
_SOME_NODE = Anonymous(())


@dataclass(frozen=True, slots=True)
class ShaclResult:
    """One validation result, with the results that explain it."""

    focus: Term | None
    path: Value | None
    severity: Term | None
    component: Term | None
    value: Term | None
    shape: Term | None
    messages: tuple[Term, ...] = ()
    """Only those that the shapes give."""
    details: tuple["ShaclResult", ...] = field(default=(), repr=False)
    branches: tuple[tuple[Term, tuple["ShaclResult", ...]], ...] = field(default=(), repr=False, compare=False)
    """For `sh:or` and `sh:xone`, where asked for: each alternative, and its own results."""

    def outcome(self) -> tuple[Statement, ...]:
        """Return the statements that results are compared by. Blank nodes have no stable name, so all are equal."""
        return _statements(
            {
                SH.focusNode: self.focus,
                SH.resultPath: self.path,
                SH.resultSeverity: self.severity,
                SH.sourceConstraintComponent: self.component,
                SH.value: self.value,
            }
        )

    def statements(self) -> tuple[Statement, ...]:
        """Return the statements that describe the result in a report."""
        messages = ((SH.resultMessage, message) for message in self.messages)
        return (*self.outcome(), *_statements({SH.sourceShape: self.shape}), *messages)


def is_core(component: Term | None) -> bool:
    """Return whether a constraint component is one of SHACL Core."""
    return (component or "") in SH and component not in _BEYOND_CORE


def read_results(report: Graph) -> tuple[ShaclResult, ...]:
    """Return the outermost results of a report graph, sorted, each with its details."""
    built: dict[Term, ShaclResult] = {}
    outermost = [node for _, node in report.pairs(SH.result)]
    pending, entered = list(outermost), set()
    while pending:
        node = pending[-1]
        details = report.objects(node, SH.detail)
        if node in entered:
            built[pending.pop()] = _result(report, node, [built[detail] for detail in details if detail in built])
        else:
            entered.add(node)
            pending += [detail for detail in details if detail not in entered]
    return in_order(built[node] for node in outermost)


def innermost(results: Iterable[ShaclResult]) -> tuple[ShaclResult, ...]:
    """Return the results that have no details, at any depth, sorted and without repeats."""
    pending, leaves = list(results), set()
    while pending:
        result = pending.pop()
        pending += [_within(result, detail) for detail in result.details]
        if not result.details:
            leaves.add(result)
    return in_order(leaves)


def _within(outer: ShaclResult, detail: ShaclResult) -> ShaclResult:
    """Return a detail as it is reported within an outer result.

    It takes the outer severity if that is below a violation. A detail about a literal is reported on the node and path
    that hold the literal.
    """
    if outer.severity != SH.Violation:
        detail = replace(detail, severity=outer.severity)
    if detail.focus and is_literal(detail.focus) and outer.path:
        detail = replace(detail, focus=outer.focus, path=outer.path, value=detail.focus)
        return replace(detail, messages=outer.messages or detail.messages)
    return detail


def report_graph(*results_of_graphs: Iterable[ShaclResult], may_conform: bool = True) -> Graph:
    """Return one validation report of the innermost results of any number of data graphs.

    Without `may_conform` it denies conformance even if there are no results, as where a graph could not be read.
    """
    leaves = (result for results in results_of_graphs for result in innermost(results))
    described = [Anonymous(((RDF.type, SH.ValidationResult), *result.statements())) for result in leaves]
    graph = Graph()
    heading = ((RDF.type, SH.ValidationReport), (SH.conforms, boolean(may_conform and not described)))
    graph.describe(fresh_blank(), (*heading, *((SH.result, result) for result in described)))
    return graph


def differences(
    expected: Iterable[ShaclResult], actual: Iterable[ShaclResult], prefixes: Mapping[str, str]
) -> list[str]:
    """Return a line for each innermost result that is only expected (`-`) or only found (`+`)."""
    expected_counts, actual_counts = _outcomes(expected), _outcomes(actual)
    return [
        f"{sign} {spelt(Anonymous(outcome), prefixes)}"
        for sign, outcomes in (("-", expected_counts - actual_counts), ("+", actual_counts - expected_counts))
        for outcome in outcomes.elements()
    ]


def _outcomes(results: Iterable[ShaclResult]) -> Counter[tuple[Statement, ...]]:
    # Results that look alike are one, unless they are about different blank nodes.
    distinct = dict.fromkeys(replace(result, shape=None, messages=()) for result in innermost(results))
    return Counter(result.outcome() for result in distinct)


def _result(report: Graph, node: Term, details: Iterable[ShaclResult]) -> ShaclResult:
    path = report.value(node, SH.resultPath)
    return ShaclResult(
        focus=report.value(node, SH.focusNode),
        path=path and read_path(report, path, ()),
        severity=report.value(node, SH.resultSeverity),
        component=report.value(node, SH.sourceConstraintComponent),
        value=report.value(node, SH.value),
        shape=report.value(node, SH.sourceShape),
        messages=tuple(sorted(report.objects(node, SH.resultMessage))),
        details=in_order(details),
    )


def read_path(graph: Graph, node: Term, within: tuple[Term, ...] = ()) -> Value:
    """Return a SHACL property path as a value. A cyclic or too deep part becomes an empty blank node."""
    if not is_blank(node):
        return node
    if node in within or len(within) > PATH_DEPTH_LIMIT:
        return _SOME_NODE
    within = (*within, node)
    if members := graph.members(node):
        return Items(tuple(read_path(graph, member, within) for member in members))
    steps = ((operator, step) for operator in _PATH_OPERATORS for step in graph.objects(node, operator))
    return Anonymous(tuple((operator, read_path(graph, step, within)) for operator, step in steps))


def _statements(values: Mapping[Term, Value | None]) -> tuple[Statement, ...]:
    return tuple(
        (predicate, _SOME_NODE if isinstance(value, str) and is_blank(value) else value)
        for predicate, value in values.items()
        if value is not None
    )


def in_order(results: Iterable[ShaclResult]) -> tuple[ShaclResult, ...]:
    """Return the results in an order that is the same on every run."""
    return tuple(sorted(results, key=lambda result: repr(result.statements())))


def spelt(value: Value, prefixes: Mapping[str, str]) -> str:
    """Return a value as one line of Turtle for a message, with its IRIs abbreviated."""
    if isinstance(value, Items):
        return f"( {' '.join(spelt(member, prefixes) for member in value.members)} )"
    if isinstance(value, Anonymous):
        pairs = " ; ".join(f"{spelt(p, prefixes)} {spelt(o, prefixes)}" for p, o in value.statements)
        return f"[ {pairs} ]" if pairs else "[]"
    return min(_spellings(value, prefixes), key=len)


def _spellings(term: Term, prefixes: Mapping[str, str]) -> Iterator[str]:
    yield term
    for prefix, namespace in sorted(prefixes.items()):
        if term.startswith(f"<{namespace}"):
            yield f"{prefix}:{term[len(namespace) + 1 : -1]}"
