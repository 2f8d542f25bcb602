"""Canonical JSON-LD: the same graphs and prefixes always give the same text."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from odrgen.base.memory import Memo
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, XSD
from odrgen.rdf.quads import Graphs, iris_in
from odrgen.rdf.serialiser.node_outlines import NodeOutline, OutlineValue, outline
from odrgen.rdf.serialiser.spelling import Speller, usual_case
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts

# JSON-LD 1.1 takes a term for a prefix only if its IRI ends in one of these.
_NAMESPACE_ENDS = tuple(":/?#[]@")
_one_line = json.JSONEncoder(ensure_ascii=False).encode


def to_jsonld(graph: Graph, prefixes: Mapping[str, str], named_graphs: Graphs | None = None) -> str:
    """Return a graph, and any named graphs beside it, as canonical JSON-LD. Its context holds only prefixes."""
    graphs: Graphs = {**(named_graphs or {}), None: graph}
    objects = _NodeObjects(_usable({**prefixes, "xsd": XSD.iri}, graphs))
    nodes: list[object] = []
    for name, outlines in outline(graphs, literals_in_lists=True).items():
        members = [objects.node(node) for node in outlines]
        nodes += [{"@id": objects.names[name], "@graph": members}] if name else members
    return _laid_out({"@context": dict(sorted(objects.context.items())), "@graph": nodes}, "") + "\n"


def _usable(prefixes: Mapping[str, str], graphs: Graphs) -> dict[str, str]:
    """Return the prefixes that JSON-LD can have. One named like an IRI's scheme would change what that IRI means."""
    schemes = {iri.partition(":")[0] for iri in (*map(iri_value, iris_in(graphs)), *prefixes.values())}
    return {
        name: namespace
        for name, namespace in prefixes.items()
        if name and name not in schemes and namespace.endswith(_NAMESPACE_ENDS)
    }


class _NodeObjects:
    """Turns outlines into JSON-LD's node objects, and collects in `context` the prefixes that they use."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._speller = Speller(prefixes)
        self.context: dict[str, str] = {}
        self.names = Memo(self._name)

    def node(self, node: NodeOutline) -> dict[str, Any]:
        members: dict[str, list[Any]] = defaultdict(list, {"@id": [self.names[node.name]]} if node.name else {})
        for predicate, value in node.statements:
            if predicate == RDF.type and isinstance(value, str) and is_iri(value):
                members["@type"].append(self.names[value])
            else:
                members[self.names[predicate]].append(self._value(value))
        return {key: values if len(values) > 1 else values[0] for key, values in members.items()}

    def _value(self, value: OutlineValue) -> Any:
        if isinstance(value, NodeOutline):
            return self.node(value)
        if isinstance(value, list):
            return {"@list": [self._value(member) for member in value]}
        if not is_literal(value):
            return {"@id": self.names[value]}
        # A number stays a string, since a JSON number has no exact lexical form.
        text, datatype, language = literal_parts(value)
        if language:
            return {"@value": text, "@language": usual_case(language)}
        return {"@value": text, "@type": self.names[datatype]} if datatype else text

    def _name(self, term: Term) -> str:
        if is_blank(term):
            return term
        text, prefix = self._speller.spell(term)
        if prefix is None:
            return iri_value(term)
        self.context[prefix] = self._speller.namespaces[prefix]
        return text


def _laid_out(value: Any, indent: str) -> str:
    """Return indented JSON in which a literal or a reference takes one line."""
    inner = indent + "  "
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + _laid_out(member, inner) for member in value) + f"\n{indent}]"
    if isinstance(value, dict) and "@value" not in value and value.keys() - {"@id"}:
        lines = (f"{inner}{_one_line(key)}: {_laid_out(member, inner)}" for key, member in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return _one_line(value)
