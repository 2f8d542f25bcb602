"""SHACL property paths: following one through the data, and writing one in SPARQL."""

from collections.abc import Callable, Collection
from typing import TypeAlias

from odrgen.rdf.graph import Anonymous, Items, Value
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.terms import Term

Walk: TypeAlias = Callable[[DataGraph, Collection[Term]], Collection[Term]]
"""Gives the nodes that a path leads to from any of some nodes, each once."""

_REPEATS = {SH.zeroOrMorePath: "*", SH.oneOrMorePath: "+", SH.zeroOrOnePath: "?"}


def walk(path: Value, backward: bool = False) -> Walk:
    """Compile a well-formed path. Raises ValueError if `read_path` cut it short for its depth."""
    if isinstance(path, str):
        if backward:
            return lambda data, nodes: {s: None for n in nodes for s in data.subjects_by_value(path).get(n, ())}
        return lambda data, nodes: {value: None for node in nodes for value in data.values(node, path)}
    if isinstance(path, Items):
        return _sequence([walk(step, backward) for step in path.members[:: -1 if backward else 1]])
    ((operator, operand),) = path.statements
    if operator == SH.inversePath:
        return walk(operand, not backward)
    if operator == SH.alternativePath:
        return _alternatives([walk(choice, backward) for choice in _choices(operand)])
    step = walk(operand, backward)
    further = step if operator == SH.zeroOrOnePath else _one_or_more(step)
    return further if operator == SH.oneOrMorePath else _alternatives([lambda _, nodes: nodes, further])


def in_sparql(path: Value) -> str:
    """Return a path in the syntax of SPARQL."""
    if isinstance(path, str):
        return path
    if isinstance(path, Items):
        return f"({' / '.join(map(in_sparql, path.members))})"
    ((operator, operand),) = path.statements
    if operator == SH.alternativePath:
        return f"({' | '.join(map(in_sparql, _choices(operand)))})"
    return f"(^{in_sparql(operand)})" if operator == SH.inversePath else f"({in_sparql(operand)}{_REPEATS[operator]})"


def _choices(operand: Value) -> tuple[Value, ...]:
    if isinstance(operand, str | Anonymous):
        raise ValueError(operand)
    return operand.members


def _sequence(steps: list[Walk]) -> Walk:
    def follow(data: DataGraph, nodes: Collection[Term]) -> Collection[Term]:
        for step in steps:
            nodes = step(data, nodes)
        return nodes

    return follow


def _alternatives(choices: list[Walk]) -> Walk:
    return lambda data, nodes: {value: None for choice in choices for value in choice(data, nodes)}


def _one_or_more(step: Walk) -> Walk:
    def follow(data: DataGraph, nodes: Collection[Term]) -> Collection[Term]:
        reached: dict[Term, None] = {}
        while nodes := [node for node in step(data, nodes) if node not in reached]:
            reached.update(dict.fromkeys(nodes))
        return reached

    return follow
