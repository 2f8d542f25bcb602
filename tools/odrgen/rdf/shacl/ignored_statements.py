"""The statements of a shapes graph that look like constraints and check nothing, such as a misspelt parameter."""

from collections.abc import Iterator

from odrgen.base.diagnostics import did_you_mean
from odrgen.rdf.graph import Graph, Triple
from odrgen.rdf.namespaces import OWL, SH, TARGETS
from odrgen.rdf.shacl.parameter_values import REPEATABLE, SINGLE
from odrgen.rdf.terms import Term, iri_value, is_iri

_OTHER_PROPERTIES = """
    name description order group defaultValue suggestedShapesGraph namespace
    alternativePath inversePath oneOrMorePath zeroOrMorePath zeroOrOnePath
    parameter optional labelTemplate validator nodeValidator propertyValidator returnType update
    condition subject predicate object expression nodes filterShape intersection union
    resultAnnotation annotationProperty annotationValue annotationVarName
    conforms result detail focusNode value resultMessage resultPath resultSeverity shapesGraphWellFormed
    sourceConstraint sourceConstraintComponent sourceShape
"""
_PARAMETERS = {*SINGLE, *REPEATABLE, *TARGETS, SH.hasValue}
_KNOWN = {*_PARAMETERS, *(SH[name] for name in _OTHER_PROPERTIES.split())}
_NEAR_MISSES = ("<https://www.w3.org/ns/shacl", "<http://www.w3.org/ns/shacl")
_COUNTS = (SH.qualifiedMinCount, SH.qualifiedMaxCount)


def ignored_statements(shapes: Graph) -> Iterator[tuple[Triple, str]]:
    """Yield each statement that has no effect though its author will expect one, with the reason."""
    versions = {version for _, version in shapes.pairs(OWL["versionIRI"])}
    for triple in shapes:
        subject, predicate, value = triple
        if predicate not in _KNOWN and predicate.startswith(_NEAR_MISSES):
            yield triple, _why_unknown(predicate)
        elif predicate == OWL.imports and not (value in shapes.by_subject or value in versions or value in SH):
            yield triple, f"{value} is not read: give its file with another --shapes"
        elif predicate in _COUNTS and not shapes.value(subject, SH.qualifiedValueShape):
            yield triple, "it needs a sh:qualifiedValueShape"
        elif predicate == SH.qualifiedValueShape and not any(shapes.value(subject, count) for count in _COUNTS):
            yield triple, "it needs a sh:qualifiedMinCount or a sh:qualifiedMaxCount"
        else:
            for shape in _shapes_named(shapes, predicate, value):
                if is_iri(shape) and shape not in shapes.by_subject:
                    yield triple, f"no file describes the shape {shape}, so every node fits it"


def _why_unknown(predicate: Term) -> str:
    if predicate not in SH:
        return f"the namespace of SHACL is <{SH.iri}>"
    if predicate.startswith(f"<{SH.iri}js"):
        return "JavaScript is not run"
    name, *names = (f"sh:{iri_value(term).removeprefix(SH.iri)}" for term in (predicate, *sorted(_PARAMETERS)))
    return f"it is not in SHACL 1.0 or its Advanced Features. {did_you_mean(name, names)}".rstrip(". ")


def _shapes_named(shapes: Graph, predicate: Term, value: Term) -> list[Term]:
    if predicate in (SH.and_, SH.or_, SH.xone):
        return shapes.members(value)
    return [value] if predicate in (SH.node, SH.not_, SH.qualifiedValueShape) else []
