"""How much of a SKOS file a glossary takes in: SKOS-XL labels are made plain, and the rest is owned up to."""

from collections.abc import Callable, Collection

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, counted
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import RDF, SKOS, Namespace
from odrgen.rdf.terms import Term, is_blank, is_iri, is_literal

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_PLAIN = {_XL[name]: SKOS[name] for name in ("prefLabel", "altLabel", "hiddenLabel")}
_KINDS = {
    SKOS["ConceptScheme"]: "concept scheme",
    SKOS["Collection"]: "collection",
    SKOS["OrderedCollection"]: "collection",
}


def with_plain_labels(graph: Graph) -> Graph:
    """The graph with each SKOS-XL label as the plain label that it implies."""
    plain = Graph()
    used = {label for _, predicate, label in graph if predicate in _PLAIN and _forms(graph, label)}
    for subject, predicate, value in graph:
        if predicate in _PLAIN and value in used:
            plain.describe(subject, ((_PLAIN[predicate], form) for form in _forms(graph, value)))
        elif not (subject in used and (predicate == _XL["literalForm"] or value == _XL["Label"])):
            plain.add(subject, predicate, value)
    return plain


def _forms(graph: Graph, label: Term) -> list[Term]:
    return list(filter(is_literal, graph.objects(label, _XL["literalForm"])))


def warn_of_the_rest(
    graph: Graph, concepts: Collection[Term], locate: Callable[[Term], Location], problems: Problems
) -> None:
    """One warning for each kind of thing that is left out, at its first example."""
    held = {value for _, _, value in graph if is_blank(value)}
    blank_values: dict[Term, list[Term]] = {}
    others: dict[str, list[Term]] = {}
    for subject, pairs in graph.by_subject.items():
        if subject in concepts:
            for predicate in (predicate for predicate, value in pairs if is_blank(value)):
                blank_values.setdefault(predicate, []).append(subject)
        elif subject not in held:
            kinds = (_KINDS[kind] for kind in graph.objects(subject, RDF.type) if kind in _KINDS)
            others.setdefault(min(kinds, default="other resource"), []).append(subject)
    for predicate, subjects in sorted(blank_values.items()):
        message = f"not read: {counted(len(subjects), 'blank node')} given as {predicate}"
        problems.warn(TableCode.SKIPPED, message, locate(min(subjects)), "Write each value as text or as an IRI.")
    for kind, subjects in sorted(others.items()):
        first = min(subjects)
        example = f", such as {first}" if is_iri(first) else ""
        message = f"not read: what is said of {counted(len(subjects), kind)}{example}"
        remedy = "A glossary holds concepts alone. Keep other statements in a file of their own."
        problems.warn(TableCode.SKIPPED, message, locate(first), remedy)
