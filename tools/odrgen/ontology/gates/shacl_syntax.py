"""Checks that the shapes are well-formed SHACL. The syntax rules are coded here, since shapes for shapes are slow."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.codes.rdf_codes import SparqlCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, counted, did_you_mean
from odrgen.ontology.gates.emitted import CLASS_TYPES, SHAPE_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.known_terms import known_names
from odrgen.ontology.gates.query_roles import QueryRoles
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Triple
from odrgen.rdf.hierarchy import links, reachable
from odrgen.rdf.namespaces import OWL, RDF, SH
from odrgen.rdf.shacl.parameter_values import REPEATABLE, SINGLE, is_string
from odrgen.rdf.sparql.query_checks import QueryForm, check_query
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts

NAME = "shacl-syntax"

_NEED_A_PATH = (SH.minCount, SH.maxCount, SH.lessThan, SH.lessThanOrEquals, SH.qualifiedValueShape, SH.uniqueLang)
_QUERY_FORMS: dict[Term, QueryForm] = {SH.select: "SELECT", SH.ask: "ASK", SH.construct: "CONSTRUCT"}
_MEND_QUERY = "Correct the query. Declare each prefix in it, or through sh:prefixes."

_Breach = tuple[Triple, str]


def check(emitted: EmittedGraphs) -> GateResult:
    findings = [*_queries(emitted), *_unknown_properties(emitted)]
    for rule in (_values, _shape_kinds, _required_parts):
        for triple, fault in rule(emitted):
            message = f"in {emitted.spelt(emitted.owner(triple[0]))}, {fault}"
            about = _about(emitted, triple)
            findings.append(emitted.finding(CheckCode.ILL_FORMED, message, [triple], "Correct the shape.", about))
    return concluded(NAME, findings, counted(len(emitted.typed(SHAPE_TYPES)), "shape"))


def _about(emitted: EmittedGraphs, triple: Triple) -> list[Term]:
    """Return what tells a finding apart: the shape, its path if it has one, and the parameter."""
    return [triple[0], *sorted(filter(is_iri, emitted.graph.objects(triple[0], SH.path))), triple[1]]


def _values(emitted: EmittedGraphs) -> Iterator[_Breach]:
    for parameter, demand in (SINGLE | REPEATABLE).items():
        triples, name = emitted.triples(parameter), emitted.spelt(parameter)
        counts = Counter(triple[0] for triple in triples if parameter in SINGLE)
        for triple in triples:
            if not demand.is_met(emitted.with_imports, triple[2]):
                actual = "" if is_blank(triple[2]) else f", not {emitted.spelt(triple[2])}"
                yield triple, f"{name} must be {demand.wording}{actual}"
            if (count := counts.pop(triple[0], 0)) > 1 and not _differs_by_profile(emitted, triple):
                yield triple, f"{name} has {count} values, and may have one"


def _differs_by_profile(emitted: EmittedGraphs, triple: Triple) -> bool:
    """Return whether a parameter has several values only in different profiles, which are never used together."""
    corpus = emitted.corpus
    values = [
        (entry.part, set(corpus.graph(entry.name).objects(*triple[:2])))
        for entry in corpus.entries
        if entry.part is not Part.derived and corpus.ontology.profiles
    ]
    base = {value for part, in_file in values if part is not Part.profile for value in in_file}
    return bool(values) and all(len(base | in_file) < 2 for _, in_file in values)


def _shape_kinds(emitted: EmittedGraphs) -> Iterator[_Breach]:
    with_path = {triple[0] for triple in emitted.known(SH.path)}
    for triple in emitted.triples(*_NEED_A_PATH):
        if triple[0] not in with_path:
            yield triple, f"{emitted.spelt(triple[1])} needs a sh:path beside it"
    for shape, triple in _shapes(emitted, SH.PropertyShape, SH.property):
        if shape not in with_path:
            yield triple, f"the property shape {emitted.spelt(shape)} has no sh:path"
    for shape, triple in _shapes(emitted, SH.NodeShape, SH.node):
        if shape in with_path:
            yield triple, f"{emitted.spelt(shape)} has a sh:path, so it cannot serve as a node shape"
    classes = emitted.typed(CLASS_TYPES)
    for shape, triple in emitted.typed(SHAPE_TYPES).items():
        if is_blank(shape) and shape in classes:
            yield triple, "a shape that is also a class needs an IRI"


def _shapes(emitted: EmittedGraphs, kind: Term, parameter: Term) -> list[tuple[Term, Triple]]:
    return [*emitted.typed([kind]).items(), *((triple[2], triple) for triple in emitted.triples(parameter))]


def _required_parts(emitted: EmittedGraphs) -> Iterator[_Breach]:
    needs = [(triple[2], triple, SH.select) for triple in emitted.triples(SH.sparql)]
    needs += [(rule, triple, SH.construct) for rule, triple in emitted.typed([SH.SPARQLRule]).items()]
    needs += [(t[2], t, part) for t in emitted.triples(SH.declare) for part in (SH.prefix, SH.namespace)]
    needs += [(t[2], t, SH.path) for t in emitted.triples(SH.parameter)]
    for node, triple, part in needs:
        if not emitted.with_imports.objects(node, part):
            yield triple, f"{emitted.spelt(*triple[1:])} lacks {emitted.spelt(part)}"


def _queries(emitted: EmittedGraphs) -> Iterator[Diagnostic]:
    declaring = links(emitted.known(SH.prefixes, OWL.imports))
    roles = QueryRoles(emitted)
    functions = [
        iri_value(node) for node, _, kind in emitted.known(RDF.type) if kind == SH["SPARQLFunction"] and is_iri(node)
    ]
    for triple in emitted.triples(*_QUERY_FORMS):
        if is_string(triple[2]):
            subject = emitted.subject(*_about(emitted, triple))
            try:
                query = literal_parts(triple[2]).text
                prefixes = _prefixes(emitted, reachable(declaring, triple[0]))
                check_query(query, prefixes, None, [_QUERY_FORMS[triple[1]]], functions)
            except OdrgenError as error:
                for diagnostic in error.diagnostics:
                    remedy = _MEND_QUERY if diagnostic.code is SparqlCode.SYNTAX else diagnostic.remedy
                    yield replace(diagnostic, location=emitted.locate(triple), remedy=remedy, subject=subject)
            else:
                yield from roles.findings(triple, subject)


def _prefixes(emitted: EmittedGraphs, holders: set[Term]) -> dict[str, str]:
    """Return the prefixes that some nodes declare: the values of a query's `sh:prefixes`, and all that they import."""
    graph = emitted.with_imports
    declarations = [declaration for holder in sorted(holders) for declaration in graph.objects(holder, SH.declare)]
    pairs = [
        (graph.value(declaration, SH.prefix), graph.value(declaration, SH.namespace)) for declaration in declarations
    ]
    names = emitted.ontology.names
    # The ontology's header declares this one.
    prefixes = {names.prefix: names.namespace} if names.ontology in holders else {}
    for prefix, namespace in pairs:
        if prefix and namespace and is_literal(prefix) and is_literal(namespace):
            prefixes[literal_parts(prefix).text] = literal_parts(namespace).text
    return prefixes


def _unknown_properties(emitted: EmittedGraphs) -> Iterator[Diagnostic]:
    """Warn of properties in the SHACL namespace that SHACL does not define, which engines silently ignore."""
    written = {predicate for predicate in emitted.by_predicate if predicate in SH}
    if unusual := written - SINGLE.keys() - REPEATABLE.keys():
        known = {SH[name] for name in known_names(SH.iri)}
        for predicate in unusual - known:
            name = emitted.spelt(predicate)
            remedy = f"{did_you_mean(name, map(emitted.spelt, known))}As it stands, it constrains nothing."
            for triple in emitted.triples(predicate):
                about = _about(emitted, triple)
                yield emitted.finding(
                    CheckCode.UNKNOWN_SHACL, f"SHACL has no {name}", [triple], remedy, about, "warning"
                )
