"""Emits shapes for what records demand of their classes and properties. They target the classes directly."""

from collections.abc import Iterator

from odrgen.ontology.emitters.constraint_shapes import as_shacl
from odrgen.ontology.emitters.schema_shapes.common_shapes import AT_LEAST_ONE, NOTHING, either, inline, one_of_values
from odrgen.ontology.emitters.schema_shapes.compiler import Shapes
from odrgen.ontology.model.adopted import local_name, term_kind
from odrgen.ontology.model.names import escape
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import OntologyTerm, PropertyRule, TermKind
from odrgen.rdf.graph import Anonymous, Items, Statement
from odrgen.rdf.namespaces import DCT, JSON, RDF, RDFS, SH
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, integer, literal


def term_shapes(ontology: Ontology, module: str | None) -> Shapes:
    shapes: Shapes = {}
    for term in ontology.terms.values():
        if term.declared and term.module == module and not term.is_retired:
            named = _property_shapes(ontology, term, term.rule) if term.rule else _key_shapes(ontology, term)
            source = (DCT.source, term.declared.citation)
            shapes |= {ontology.names.within("constraint", name): (*body, source) for name, body in named}
    for iri, name, kind in _retired_terms(ontology, module):
        # Modules with namespaces of their own may each have a term of this name.
        is_in_namespace = ontology.names.local_name(iri) is not None
        unique_name = name if is_in_namespace else Speller(ontology.prefixes).spell(iri)[0]
        shape = ontology.names.within("constraint", f"{escape(unique_name)}:retired")
        shapes[shape] = _retirement_shape(ontology, iri, name, kind)
    return shapes


def _retired_terms(ontology: Ontology, module: str | None) -> Iterator[tuple[Term, str, TermKind]]:
    """Return the classes and properties of a module that records retire singly, those of Turtle blocks too."""
    for iri in ontology.retirements:
        if (term := ontology.terms.get(iri)) and term.module == module:
            yield iri, term.name, term.kind
        for addition in ontology.additions:
            types = [value for predicate, value in addition.statements.get(iri, ()) if predicate == RDF.type]
            if iri in addition.terms and addition.declared.record.module == module and (kind := term_kind(types)):
                yield iri, local_name(iri), kind


def targets_in_profile(ontology: Ontology, profile: str) -> Shapes:
    """Return the targets that a profile adds to these shapes: its own classes that have a declared property."""
    shapes: Shapes = {}
    for term in ontology.terms.values():
        if term.rule and (added := [c for c in term.rule.targets if profile in ontology.profiles_adding(c)]):
            for name, _ in _property_shapes(ontology, term, term.rule):
                shapes[ontology.names.within("constraint", name)] = tuple((SH.targetClass, c) for c in added)
    return shapes


def _property_shapes(
    ontology: Ontology, term: OntologyTerm, rule: PropertyRule
) -> Iterator[tuple[str, list[Statement]]]:
    demands = as_shacl(rule.count)
    if of_values := as_shacl(rule.values):
        demands += [either(JSON.Null, inline(*of_values))] if rule.admits_null else of_values
    if not demands:
        return
    if rule.message:
        demands.append((SH.message, literal(rule.message, language=ontology.language)))
    in_base = [(SH.targetClass, target) for target in rule.targets if not ontology.profiles_adding(target)]
    targets = in_base if rule.targets else [(SH.targetSubjectsOf, term.iri)]
    common = [(RDF.type, SH.PropertyShape), (SH.path, term.iri), *targets]
    yield escape(term.name), [*common, (SH.severity, SH[rule.severity]), *demands]
    if rule.deprecated_values:
        # Old data stays valid, but is told to move on.
        message = (SH.message, literal(f"This value of {term.name} is deprecated.", language="en"))
        avoided = (SH.not_, inline(one_of_values(rule.deprecated_values)))
        yield f"{escape(term.name)}:deprecated", [*common, avoided, (SH.severity, SH.Warning), message]


def _retirement_shape(ontology: Ontology, iri: Term, name: str, kind: TermKind) -> tuple[Statement, ...]:
    """Return a shape that warns of each use of a retired term, and names what replaces it."""
    retirement = ontology.retirements[iri]
    advice = " or ".join(_local_name(ontology, new) for new in retirement.replacements)
    message = f"{name} is deprecated{f'; use {advice}' if advice else ''}. {retirement.reason or ''}".strip()
    is_class = kind is TermKind.CLASS
    of_class = [(RDF.type, SH.NodeShape), (SH.targetClass, iri), NOTHING]
    of_property = [(RDF.type, SH.PropertyShape), (SH.targetSubjectsOf, iri), (SH.path, iri), NOTHING]
    reporting = ((SH.severity, SH.Warning), (SH.message, literal(message, language="en")))
    return (*(of_class if is_class else of_property), *reporting, (DCT.source, retirement.by.citation))


def _key_shapes(ontology: Ontology, term: OntologyTerm) -> Iterator[tuple[str, list[Statement]]]:
    common: list[Statement] = [(SH.targetClass, term.iri), (SH.severity, SH.Violation)]
    labels = [_local_name(ontology, key) for key in term.keys]
    for index, (key, label) in enumerate(zip(term.keys, labels, strict=True), 1):
        message = (SH.message, literal(f"Every {term.name} needs {label}, which is part of its key.", language="en"))
        yield (
            f"{escape(term.name)}:key-{index}",
            [(RDF.type, SH.PropertyShape), (SH.path, key), AT_LEAST_ONE, message, *common],
        )
    if term.keys:
        message = (SH.message, literal(f"Another {term.name} has the same {' and '.join(labels)}.", language="en"))
        yield f"{escape(term.name)}:unique", [*_unique(term), message, *common]


def _local_name(ontology: Ontology, term: Term) -> str:
    return ontology.terms[term].name if term in ontology.terms else term


def _unique(term: OntologyTerm) -> list[Statement]:
    """Return a shape that fails where two members of a class have the same key."""
    if len(term.keys) == 1:
        sharers = Items((term.keys[0], inline((SH.inversePath, term.keys[0]))))
        of_class = (SH.qualifiedValueShape, inline((SH.class_, term.iri)))
        return [(RDF.type, SH.PropertyShape), (SH.path, sharers), of_class, (SH.qualifiedMaxCount, integer(1))]
    same = " ".join(f"$this {key} ?key{n} . ?value {key} ?key{n} ." for n, key in enumerate(term.keys, 1))
    member = f"?value {RDF.type}/{RDFS.subClassOf}* {term.iri} ."
    query = f"SELECT DISTINCT $this ?value WHERE {{ {same} {member} FILTER (?value != $this) }}"
    return [(RDF.type, SH.NodeShape), (SH.sparql, Anonymous(((SH.select, literal(query)),)))]
