"""Puts what records declare about classes and properties onto their terms."""

from typing import Any

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.unicode import casefold
from odrgen.ontology.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.ontology.inputs.declarations.term_tables import CHARACTERISTICS
from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.model.constraints import is_datatype
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import array_depth
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.term_drafts import TermDraft, label_for, take_as_adopted
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SKOS, XSD
from odrgen.rdf.terms import Term, is_iri


def declare_terms(context: Context, terms: dict[Term, TermDraft]) -> None:
    for declared_class in context.in_force.of(ClassDeclaration, retired_too=True):
        _declare_class(context, _term(context, terms, declared_class, TermKind.CLASS), declared_class)
    for declared_property in context.in_force.of(PropertyDeclaration, retired_too=True):
        _declare_property(context, _term(context, terms, declared_property, TermKind.PROPERTY), declared_property)
    for inverse in [terms.get(t) for term in terms.values() for p, t in term.links if p == OWL.inverseOf]:
        if inverse and inverse.kind is TermKind.PROPERTY and not inverse.places:
            inverse.kind = TermKind.OBJECT_PROPERTY
    for term in terms.values():
        if term.declared and not term.is_retired:
            _check_kinds(context, terms, term, term.declared)


def _term(context: Context, terms: dict[Term, TermDraft], declared: Declared[Any], kind: TermKind) -> TermDraft:
    iri, label = context.iri(declared), label_for(declared.name, kind)
    term = terms.setdefault(iri, TermDraft(iri, kind, declared.name, label))
    # Titles written for one path seldom suit a term that may have many.
    term.other_labels = [title for title in term.titles if casefold(title) != casefold(label)]
    term.name, term.label, term.declared = declared.name, label, declared
    term.is_named, term.is_outside = True, context.is_outside(iri)
    if not term.places:
        take_as_adopted(context, term)
    term.is_retired = context.in_force.is_retired(declared)
    term.sources += context.sources(declared)
    term.parents += context.terms(declared, "parents", declared.body.parents)
    equivalent = OWL.equivalentClass if kind is TermKind.CLASS else OWL.equivalentProperty
    term.links += context.matches(declared.body.matches, declared.locate(["matches"]), equivalent)
    return term


def _declare_class(context: Context, term: TermDraft, declared: Declared[ClassDeclaration]) -> None:
    term.keys += context.terms(declared, "key", declared.body.key)
    others = context.terms(declared, "disjoint-with", declared.body.disjoint_with)
    term.links += [(OWL.disjointWith, other) for other in others]


def _declare_property(context: Context, term: TermDraft, declared: Declared[PropertyDeclaration]) -> None:
    body = declared.body
    stated = context.adoption.objects(term.iri, RDFS.domain) if term.is_adopted else []
    term.domains = context.terms(declared, "domain", body.domain) or term.domains or list(filter(is_iri, stated))
    if range_ := context.range_of(declared):
        _narrow(context, term, declared, range_)
    elif not term.places and (body.scheme or body.inverse):
        term.kind = TermKind.OBJECT_PROPERTY if body.inverse else TermKind.DATATYPE_PROPERTY
    term.links += [(OWL.inverseOf, other) for other in context.terms(declared, "inverse", [body.inverse])]
    for key, characteristic in CHARACTERISTICS.items():
        if getattr(body, key):
            if key != "functional" and term.kind is TermKind.PROPERTY and not term.places:
                term.kind = TermKind.OBJECT_PROPERTY
            term.links.append((RDF.type, characteristic))
            if not term.is_retired and (fault := _characteristic_fault(term, body, key)):
                written = key.replace("_", "-")
                message = f"{term.name} cannot be {written}: {fault}"
                context.problems.error(TermCode.KIND, message, declared.locate([written]), "Remove this key.")


def _characteristic_fault(term: TermDraft, body: PropertyDeclaration, key: str) -> str | None:
    """Return why OWL 2 DL, or the property's own data, rules a characteristic out."""
    if key != "functional" and term.kind is not TermKind.OBJECT_PROPERTY:
        return "it can hold plain values, and only a property of objects can be"
    if key == "transitive" and (body.functional or body.inverse_functional):
        return "reasoners refuse one that is also functional or inverse-functional"
    if key == "functional" and (lists := [place for place in term.places if array_depth(place)]):
        return f"{path_of(lists[0])} is a list"
    if key == "functional" and body.cardinality and body.cardinality.max not in (0, 1):
        return "its cardinality allows several values"
    return None


def _narrow(context: Context, term: TermDraft, declared: Declared[PropertyDeclaration], stated: Term) -> None:
    """Give a property its declared range, unless its paths hold something else."""
    kind = TermKind.DATATYPE_PROPERTY if is_datatype(stated) else TermKind.OBJECT_PROPERTY
    if not term.places and term.is_described_elsewhere and term.kind is kind:
        term.ranges = [stated]
    fits = {*term.ranges, stated} <= {XSD.integer, XSD.decimal} or stated in (*term.ranges, RDFS.Literal)
    clashes = term.kind not in (kind, TermKind.PROPERTY) or (term.kind is TermKind.DATATYPE_PROPERTY and not fits)
    if clashes and term.is_retired:
        return
    if clashes:
        datatype = local_name(term.ranges[0]) if term.ranges else "plain values"
        held = "objects" if term.kind is TermKind.OBJECT_PROPERTY else datatype
        holder, source = ("its paths hold", "the schema") if term.places else ("it holds", "its own file")
        message = f"the range of {term.name} is {declared.body.range}, but {holder} {held}"
        remedy = f"Leave the range to {source}, or change {source}."
        context.problems.error(TermCode.KIND, message, declared.locate(["range"]), remedy)
    elif declared.body.scheme and kind is TermKind.OBJECT_PROPERTY and stated != SKOS.Concept:
        message = f"{term.name} takes its values from a scheme, so its range cannot be {declared.body.range}"
        remedy = "Leave the range out for plain values, or make it skos:Concept for the concepts themselves."
        context.problems.error(TermCode.KIND, message, declared.locate(["range"]), remedy)
    term.kind, term.ranges = kind, [stated]


def _check_kinds(context: Context, terms: dict[Term, TermDraft], term: TermDraft, declared: Declared[Any]) -> None:
    """Report each reference that names a class where a property belongs, or the reverse."""
    stated = [(t, "parents", term.kind is TermKind.CLASS) for t in term.parents] + [
        (t, "key", False) for t in term.keys
    ]
    stated += [(t, "domain", True) for t in term.domains] + [(t, "range", True) for t in term.ranges]
    stated += [(t, "disjoint-with", True) for p, t in term.links if p == OWL.disjointWith]
    stated += [(t, "inverse", False) for p, t in term.links if p == OWL.inverseOf]
    for iri, key, must_be_class in stated:
        other = terms.get(iri)
        kind = other.kind if other else context.adoption.kind(iri)
        if kind and (kind is TermKind.CLASS) != must_be_class:
            wanted = "class" if must_be_class else "property"
            message = f"{key} of {term.name} names {other.name if other else local_name(iri)}, which is no {wanted}"
            context.problems.error(TermCode.KIND, message, declared.locate([key]), f"Name a {wanted}.")
