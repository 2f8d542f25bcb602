"""Checks that every IRI that the output uses from the project's own term namespaces is also described."""

from collections import defaultdict
from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted, did_you_mean
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import DCT, RDF, RDFS, SH
from odrgen.rdf.terms import Term

NAME = "dangling-terms"

_NOT_TERM_SPACES = ("source/", "version/", "graph/")
# These point at documents or at data.
_NOT_TO_TERMS = frozenset({DCT.source, RDFS.seeAlso, SH.targetNode})
_DESCRIBING = (Part.foundation, Part.classes, Part.shapes, Part.vocabularies, Part.decisions, Part.profile)
# Each suggestion compares one name with all the others.
_MOST_SUGGESTIONS = 20


def check(emitted: EmittedGraphs) -> GateResult:
    namespace = f"<{emitted.ontology.names.namespace}"
    # An annotation on a term does not count as a description of it.
    subjects = {*emitted.corpus.graphs(*_DESCRIBING).by_subject, *(t[0] for t in emitted.triples(RDF.type))}
    described = {term for term in subjects if term.startswith(namespace)}
    return concluded(NAME, _findings(emitted, described), counted(len(described), "IRI"))


def _findings(emitted: EmittedGraphs, described: set[Term]) -> Iterator[Diagnostic]:
    uses = _undescribed_uses(emitted, described)
    names = [emitted.spelt(term) for term in described] if 0 < len(uses) <= _MOST_SUGGESTIONS else []
    for term, triples in uses.items():
        name = emitted.spelt(term)
        remedy = f"{did_you_mean(name, names)}Declare it in an accepted record, or correct the name."
        yield emitted.finding(CheckCode.DANGLING, f"{name} is used, but never described", triples, remedy)


def _undescribed_uses(emitted: EmittedGraphs, described: set[Term]) -> dict[Term, list[Triple]]:
    namespace, others = f"<{emitted.ontology.names.namespace}", _other_spaces(emitted)
    uses = defaultdict(list)
    for triple in emitted.graph:
        for term in triple[:2] if triple[1] in _NOT_TO_TERMS else triple:
            undescribed = term.startswith(namespace) and term not in described and not term.startswith(others)
            if undescribed and not _is_history(emitted, triple):
                uses[term].append(triple)
    return uses


def _other_spaces(emitted: EmittedGraphs) -> tuple[str, ...]:
    """Return the starts of the IRIs in the namespace that are not terms, such as those of a prefix for data."""
    names = emitted.ontology.names
    set_aside = (iri for iri in emitted.corpus.project.prefixes.values() if iri not in names.prefixes.values())
    inner = [f"<{iri}" for iri in set_aside if iri.startswith(names.namespace)]
    return (*inner, *(f"<{names.namespace}{space}" for space in _NOT_TERM_SPACES), f"<{names.namespace}>")


def _is_history(emitted: EmittedGraphs, triple: Triple) -> bool:
    """Return whether a statement may name a term that is gone: any by a deprecated term, except its replacement."""
    return triple[1] != DCT.isReplacedBy and emitted.is_deprecated(triple[0])
