"""Every IRI in the project's own term spaces that is used is also described."""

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


def check(evidence: EmittedGraphs) -> GateResult:
    own = f"<{evidence.ontology.names.namespace}"
    # Advice on a term does not bring it into being.
    subjects = {*evidence.corpus.graphs(*_DESCRIBING).by_subject, *(t[0] for t in evidence.triples(RDF.type))}
    described = {term for term in subjects if term.startswith(own)}
    return concluded(NAME, _findings(evidence, described), counted(len(described), "IRI"))


def _findings(evidence: EmittedGraphs, described: set[Term]) -> Iterator[Diagnostic]:
    uses = _undescribed_uses(evidence, described)
    names = [evidence.spelt(term) for term in described] if 0 < len(uses) <= _MOST_SUGGESTIONS else []
    for term, triples in uses.items():
        name = evidence.spelt(term)
        remedy = f"{did_you_mean(name, names)}Declare it in an accepted record, or correct the name."
        yield evidence.finding(CheckCode.DANGLING, f"{name} is used, but never described", triples, remedy)


def _undescribed_uses(evidence: EmittedGraphs, described: set[Term]) -> dict[Term, list[Triple]]:
    own, others = f"<{evidence.ontology.names.namespace}", _other_spaces(evidence)
    uses = defaultdict(list)
    for triple in evidence.graph:
        for term in triple[:2] if triple[1] in _NOT_TO_TERMS else triple:
            undescribed = term.startswith(own) and term not in described and not term.startswith(others)
            if undescribed and not _is_history(evidence, triple):
                uses[term].append(triple)
    return uses


def _other_spaces(evidence: EmittedGraphs) -> tuple[str, ...]:
    """A prefix of the project file may set a part of the namespace aside, as for data."""
    names = evidence.ontology.names
    set_aside = (iri for iri in evidence.corpus.project.prefixes.values() if iri not in names.prefixes.values())
    inner = [f"<{iri}" for iri in set_aside if iri.startswith(names.namespace)]
    return (*inner, *(f"<{names.namespace}{space}" for space in _NOT_TERM_SPACES), f"<{names.namespace}>")


def _is_history(evidence: EmittedGraphs, triple: Triple) -> bool:
    """What a deprecated term names may have gone since, but its replacement must exist."""
    return triple[1] != DCT.isReplacedBy and evidence.is_deprecated(triple[0])
