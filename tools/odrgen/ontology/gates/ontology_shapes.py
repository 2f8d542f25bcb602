"""Validates the ontology itself against the project's own shapes that target the terms of RDFS, OWL, SKOS or SHACL."""

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, Severity, counted
from odrgen.ontology.gates.emitted import CLASS_TYPES, EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph, Triple, union
from odrgen.rdf.namespaces import ADVICE, JSON, JSON_VALUE, ODR, OWL, RDF, RDFS, SH, SKOS, TARGETS
from odrgen.rdf.shacl.engine import Engine
from odrgen.rdf.shacl.reports import ShaclResult, innermost, spelt
from odrgen.rdf.terms import Term, is_blank, is_iri, is_literal, literal_parts

NAME = "ontology-shapes"

_LANGUAGES = tuple(f"<{namespace.iri}" for namespace in (RDF, RDFS, OWL, SKOS, SH))
_MACHINERY = tuple(f"<{namespace.iri}" for namespace in (ADVICE, JSON, JSON_VALUE, ODR))


def check(emitted: EmittedGraphs) -> GateResult:
    targets = _targets(emitted)
    if not targets:
        return GateResult(NAME, (), "no shape of the project's targets its ontology", skipped=True)
    judged = _judged(emitted)
    data = union([emitted.imported, judged])
    try:
        verdict = Engine(_shapes(emitted, targets)).validate(data)
    except OdrgenError as error:
        raise error.located_at(emitted.locate(targets[0])) from None
    mentions = {triple[2]: triple for triple in judged} if verdict.results else {}
    findings = [
        _finding(emitted, result, focus, triple)
        for result in verdict.results
        if (focus := result.focus) and (triple := _statement(emitted, judged, result, focus) or mentions.get(focus))
        if _is_the_projects(emitted, judged, focus)
    ]
    return concluded(NAME, findings, counted(len({triple[0] for triple in targets}), "shape"))


def _targets(emitted: EmittedGraphs) -> list[Triple]:
    """Return the targets that people wrote for the ontology languages' own terms. A profile's are only for data."""
    stated = emitted.triples(SH.targetClass, SH.targetSubjectsOf, SH.targetObjectsOf)
    targets = [triple for triple in stated if triple[2].startswith(_LANGUAGES) and emitted.is_written(triple)]
    targets += [triple for shape, triple in emitted.typed([SH.NodeShape]).items() if shape.startswith(_LANGUAGES)]
    base = emitted.corpus.graphs(Part.shapes) if targets else Graph()
    return sorted(triple for triple in targets if triple in base and not emitted.is_deprecated(triple[0]))


def _shapes(emitted: EmittedGraphs, targets: list[Triple]) -> Graph:
    """Return all the shapes, with no other targets than these. A shape that is a class would target itself."""
    whole = union([emitted.imported, emitted.corpus.graphs(Part.foundation, Part.shapes)])
    shapes = Graph(t for t in whole if t[1] not in TARGETS and not (t[1] == RDF.type and t[2] in CLASS_TYPES))
    for shape, predicate, value in targets:
        shapes.add(shape, *((SH.targetClass, shape) if predicate == RDF.type else (predicate, value)))
    return shapes


def _judged(emitted: EmittedGraphs) -> Graph:
    """Return the ontology without the shapes that odrgen generates."""
    graph = emitted.corpus.graphs(Part.foundation, Part.classes, Part.vocabularies, Part.annotations)
    written = Graph(filter(emitted.is_written, emitted.corpus.graphs(Part.shapes, Part.profile)))
    return union([graph, written])


def _is_the_projects(emitted: EmittedGraphs, judged: Graph, focus: Term) -> bool:
    """Return whether the project can mend a node. An anonymous class is no term, so rules for classes pass it by."""
    if is_blank(focus):
        types = judged.objects(focus, RDF.type)
        is_expression = OWL.Restriction not in types and not CLASS_TYPES.isdisjoint(types)
        return not is_expression and any(emitted.is_written((focus, *p)) for p in judged.by_subject.get(focus, ()))
    if focus in judged.by_subject:
        return not focus.startswith(_MACHINERY)
    # Advice may be about a generated shape, and so may a hand-written reference.
    return not (focus.startswith(_MACHINERY) or focus in emitted.with_imports.by_subject)


def _statement(emitted: EmittedGraphs, judged: Graph, result: ShaclResult, focus: Term) -> Triple | None:
    """Return the statement with the value at fault, or else one that introduces the node."""
    pairs = judged.by_subject.get(focus, {})
    if isinstance(result.path, str) and result.value and (result.path, result.value) in pairs:
        return focus, result.path, result.value
    triples = ((focus, *pair) for pair in pairs)
    return min(triples, key=lambda t: (not emitted.is_written(t), t[1] not in (SH.path, RDF.type), t), default=None)


def _finding(emitted: EmittedGraphs, result: ShaclResult, focus: Term, triple: Triple) -> Diagnostic:
    detail = result if result.messages else innermost([result])[0]
    shape = emitted.owner(result.shape or focus)
    path = spelt(detail.path, emitted.ontology.prefixes) if detail.path else ""
    constraint = local_name(detail.component or SH.NodeConstraintComponent).removesuffix("ConstraintComponent")
    fault = _in_language(emitted, [*detail.messages] or emitted.graph.objects(shape, SH.message))
    fault = fault or f"{path or 'it'} breaks sh:{constraint[:1].lower()}{constraint[1:]}"
    node = f"a node in {emitted.spelt(emitted.owner(focus))}" if is_blank(focus) else emitted.spelt(focus)
    value = (
        f" (the value is {emitted.spelt(result.value)})" if result.value not in (None, focus) and result.value else ""
    )
    remedy = f"Correct it, or change {'the shape' if is_blank(shape) else emitted.spelt(shape)}."
    severity: Severity = "error" if result.severity == SH.Violation else "warning"
    own_paths = sorted(filter(is_iri, emitted.graph.objects(focus, SH.path))) if is_blank(focus) else []
    about = [focus, *own_paths, shape, *([spelt(detail.path, {})] if detail.path else []), constraint]
    return emitted.finding(CheckCode.SHAPE_RESULT, f"{node}: {fault}{value}", [triple], remedy, about, severity)


def _in_language(emitted: EmittedGraphs, messages: list[Term]) -> str:
    """Return the message in the project's language, or else one in no language, or else any."""
    texts = {parts.language: parts.text for parts in map(literal_parts, sorted(filter(is_literal, messages)))}
    return texts.get(emitted.ontology.language.lower()) or texts.get(None) or next(iter(texts.values()), "")
