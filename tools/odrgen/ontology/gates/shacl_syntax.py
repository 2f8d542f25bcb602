"""The shapes are well-formed SHACL. Its syntax rules are applied directly: validating shapes with shapes is slow."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.codes.rdf_codes import SparqlCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, counted, did_you_mean
from odrgen.ontology.gates.emitted import CLASS_TYPES, SHAPE_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.shacl_values import REPEATABLE, SINGLE, is_string
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import links, reachable
from odrgen.rdf.namespaces import OWL, SH
from odrgen.rdf.sparql.query_checks import QueryForm, check_query
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts

NAME = "shacl-syntax"

_NEED_A_PATH = (SH.minCount, SH.maxCount, SH.lessThan, SH.lessThanOrEquals, SH.qualifiedValueShape, SH.uniqueLang)
_QUERY_FORMS: dict[Term, QueryForm] = {SH.select: "SELECT", SH.ask: "ASK", SH.construct: "CONSTRUCT"}
_MEND_QUERY = "Correct the query. Declare each prefix in it, or through sh:prefixes."

_Breach = tuple[Triple, str]


def check(evidence: EmittedGraphs) -> GateResult:
    findings = [*_queries(evidence), *_unknown_properties(evidence)]
    for rule in (_values, _shape_kinds, _required_parts):
        for triple, fault in rule(evidence):
            message = f"in {evidence.spelt(evidence.owner(triple[0]))}, {fault}"
            findings.append(evidence.finding(CheckCode.ILL_FORMED, message, [triple], "Correct the shape."))
    return concluded(NAME, findings, counted(len(evidence.typed(SHAPE_TYPES)), "shape"))


def _values(evidence: EmittedGraphs) -> Iterator[_Breach]:
    for parameter, demand in (SINGLE | REPEATABLE).items():
        triples, name = evidence.triples(parameter), evidence.spelt(parameter)
        counts = Counter(triple[0] for triple in triples if parameter in SINGLE)
        for triple in triples:
            if not demand.is_met(evidence.graph, triple[2]):
                found = "" if is_blank(triple[2]) else f", not {evidence.spelt(triple[2])}"
                yield triple, f"{name} must be {demand.wording}{found}"
            if (count := counts.pop(triple[0], 0)) > 1:
                yield triple, f"{name} has {count} values, and may have one"


def _shape_kinds(evidence: EmittedGraphs) -> Iterator[_Breach]:
    with_path = {triple[0] for triple in evidence.triples(SH.path)}
    for triple in evidence.triples(*_NEED_A_PATH):
        if triple[0] not in with_path:
            yield triple, f"{evidence.spelt(triple[1])} needs a sh:path beside it"
    for shape, triple in _shapes(evidence, SH.PropertyShape, SH.property):
        if shape not in with_path:
            yield triple, f"the property shape {evidence.spelt(shape)} has no sh:path"
    for shape, triple in _shapes(evidence, SH.NodeShape, SH.node):
        if shape in with_path:
            yield triple, f"{evidence.spelt(shape)} has a sh:path, so it cannot serve as a node shape"
    classes = evidence.typed(CLASS_TYPES)
    for shape, triple in evidence.typed(SHAPE_TYPES).items():
        if is_blank(shape) and shape in classes:
            yield triple, "a shape that is also a class needs an IRI"


def _shapes(evidence: EmittedGraphs, kind: Term, parameter: Term) -> list[tuple[Term, Triple]]:
    return [*evidence.typed([kind]).items(), *((triple[2], triple) for triple in evidence.triples(parameter))]


def _required_parts(evidence: EmittedGraphs) -> Iterator[_Breach]:
    needs = [(triple[2], triple, SH.select) for triple in evidence.triples(SH.sparql)]
    needs += [(rule, triple, SH.construct) for rule, triple in evidence.typed([SH.SPARQLRule]).items()]
    needs += [(t[2], t, part) for t in evidence.triples(SH.declare) for part in (SH.prefix, SH.namespace)]
    needs += [(t[2], t, SH.path) for t in evidence.triples(SH.parameter)]
    for node, triple, part in needs:
        if not evidence.graph.objects(node, part):
            yield triple, f"{evidence.spelt(*triple[1:])} lacks {evidence.spelt(part)}"


def _queries(evidence: EmittedGraphs) -> Iterator[Diagnostic]:
    for triple in evidence.triples(*_QUERY_FORMS):
        if is_string(triple[2]):
            try:
                query = literal_parts(triple[2]).text
                check_query(query, _prefixes(evidence, triple[0]), None, [_QUERY_FORMS[triple[1]]])
            except OdrgenError as error:
                for found in error.diagnostics:
                    remedy = _MEND_QUERY if found.code is SparqlCode.SYNTAX else found.remedy
                    yield replace(found, location=evidence.locate(triple), remedy=remedy)


def _prefixes(evidence: EmittedGraphs, executable: Term) -> dict[str, str]:
    graph = evidence.graph
    holders = reachable(links(evidence.triples(SH.prefixes, OWL.imports)), executable)
    declarations = [each for holder in sorted(holders) for each in graph.objects(holder, SH.declare)]
    pairs = [(graph.value(each, SH.prefix), graph.value(each, SH.namespace)) for each in declarations]
    names = evidence.ontology.names
    # The ontology's header declares this one.
    found = {names.prefix: names.namespace} if names.ontology in holders else {}
    for prefix, namespace in pairs:
        if prefix and namespace and is_literal(prefix) and is_literal(namespace):
            found[literal_parts(prefix).text] = literal_parts(namespace).text
    return found


def _unknown_properties(evidence: EmittedGraphs) -> Iterator[Diagnostic]:
    """An engine passes over a misspelt parameter in silence."""
    written = {
        triple[1] for addition in evidence.ontology.additions for triple in addition.triples() if triple[1] in SH
    }
    if unusual := written - SINGLE.keys() - REPEATABLE.keys():
        import rdflib

        known = {f"<{term}>" for term in dir(rdflib.SH)}
        for triple in evidence.triples(*(unusual - known)):
            name = evidence.spelt(triple[1])
            remedy = f"{did_you_mean(name, map(evidence.spelt, known))}As it stands, it constrains nothing."
            yield Diagnostic(
                CheckCode.UNKNOWN_SHACL, f"SHACL has no {name}", evidence.locate(triple), remedy, "warning"
            )
