"""Checks that every IRI that the output uses from the project's own term namespaces is also described."""

from collections import defaultdict
from collections.abc import Iterator

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.suggestions import NearNames
from odrgen.ontology.model.own_namespaces import imported_starts, is_document, namespace_part
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, WELL_KNOWN_PREFIXES, is_advisory
from odrgen.rdf.terms import Term, iri

NAME = "dangling-terms"

_NOT_TERM_SPACES = ("source/", "version/", "graph/")
# These point at documents or at data.
_NOT_TO_TERMS = frozenset({DCT.source, RDFS.seeAlso, SH.targetNode})
_DESCRIBING = (Part.foundation, Part.classes, Part.shapes, Part.vocabularies, Part.decisions, Part.profile)
_TO_VERSIONS = (OWL.versionIRI, OWL.priorVersion, OWL.imports, OWL["backwardCompatibleWith"], OWL["incompatibleWith"])
_TO_DOCUMENTS = frozenset(
    {RDFS.isDefinedBy, *_TO_VERSIONS}
    | {DCT[name] for name in ("license", "rights", "conformsTo", "references", "hasVersion", "isVersionOf")}
    | {iri(WELL_KNOWN_PREFIXES["foaf"] + name) for name in ("homepage", "page", "depiction", "isPrimaryTopicOf")}
)


def check(emitted: EmittedGraphs) -> GateResult:
    # An advisory annotation on a term does not count as a description of it.
    subjects = {*emitted.corpus.graphs(*_DESCRIBING).by_subject, *(t[0] for t in emitted.triples(RDF.type))}
    subjects |= {
        triple[0] for triple in emitted.hand_written if triple[0] not in subjects and not is_advisory(triple[1])
    }
    described = {term for term in subjects if term.startswith(emitted.own_starts)}
    return concluded(NAME, _findings(emitted, described), counted(len(described), "IRI"))


def _findings(emitted: EmittedGraphs, described: set[Term]) -> Iterator[Diagnostic]:
    names = NearNames(map(emitted.spelt, described))
    for term, triples in _undescribed_uses(emitted, described).items():
        name = emitted.spelt(term)
        where = "" if triples[0] in emitted.hand_written else " in an accepted record"
        remedy = f"{names.hint(name)}Declare it{where}, or correct the name."
        yield emitted.finding(CheckCode.DANGLING, f"{name} is used, but never described", triples, remedy, [term])


def _undescribed_uses(emitted: EmittedGraphs, described: set[Term]) -> dict[Term, list[Triple]]:
    own, others = emitted.own_starts, _other_spaces(emitted)
    # A longer namespace that is imported is for the `outside-terms` gate.
    others += tuple(
        start for start in imported_starts(emitted.ontology.adoption) if not any(o.startswith(start) for o in own)
    )
    known = {*described, *emitted.imported.by_subject, *(triple[2] for triple in emitted.triples(*_TO_VERSIONS[:2]))}
    known.add(emitted.ontology.names.graph(None, emitted.ontology.header.version))
    namespaces = {emitted.ontology.names.namespace, *map(namespace_part, described)}
    uses = defaultdict(list)
    for triple in emitted.graph:
        for term in triple[:2] if triple[1] in _NOT_TO_TERMS else triple:
            if term.startswith(own) and term not in known and not term.startswith(others):
                is_term = triple not in emitted.hand_written or _is_term(emitted, term, triple, namespaces)
                if is_term and not _is_history(emitted, triple):
                    uses[term].append(triple)
    return uses


def _is_term(emitted: EmittedGraphs, term: Term, triple: Triple, namespaces: set[str]) -> bool:
    """Return whether a hand-written statement means a term by an IRI, and not a document at a nearby address."""
    is_on_header = (triple[0], RDF.type, OWL.Ontology) in emitted.graph
    is_link = term == triple[2] and (is_on_header or triple[1] in _TO_DOCUMENTS)
    return not is_link and not is_document(term) and namespace_part(term) in namespaces


def _other_spaces(emitted: EmittedGraphs) -> tuple[str, ...]:
    """Return the starts of the IRIs in the namespace that are not terms, such as those of a prefix for data."""
    names = emitted.ontology.names
    set_aside = (space for space in emitted.corpus.project.prefixes.values() if space not in names.prefixes.values())
    inner = [
        f"<{space}"
        for space in set_aside
        if space.startswith(names.namespace) and f"<{space}" not in emitted.own_starts
    ]
    return (*inner, *(f"<{names.namespace}{space}" for space in _NOT_TERM_SPACES), f"<{names.namespace}>")


def _is_history(emitted: EmittedGraphs, triple: Triple) -> bool:
    """Return whether a statement may name a term that is gone: any by a deprecated term, except its replacement."""
    return triple[1] != DCT.isReplacedBy and emitted.is_deprecated(triple[0])
