"""From a project's inputs to its ontology."""

from collections.abc import Iterable
from typing import Any

from odrgen.diagnostics import Problems
from odrgen.diagnostics.codes.terms import TermCode
from odrgen.inputs.declarations import ClassDeclaration, Declared, PropertyDeclaration
from odrgen.inputs.loading import Inputs
from odrgen.inputs.schema.model import Schema
from odrgen.model.vocabulary import PREFIXES
from odrgen.term_sourcing import recursion
from odrgen.term_sourcing.bindings import Binder
from odrgen.term_sourcing.citations import Citations
from odrgen.term_sourcing.declared import DeclaredTerms
from odrgen.term_sourcing.dictionary import DictionarySchema, Row
from odrgen.term_sourcing.generated import GeneratedTerms
from odrgen.term_sourcing.glossary import gather_concepts
from odrgen.term_sourcing.names import Names
from odrgen.term_sourcing.ontology import Ontology, Structure
from odrgen.term_sourcing.places import Places
from odrgen.term_sourcing.references import References
from odrgen.term_sourcing.schemes import find_schemes
from odrgen.term_sourcing.sourcing import source_terms
from odrgen.term_sourcing.terms import Kind


def resolve(inputs: Inputs, problems: Problems) -> Ontology:
    project = inputs.project
    names = Names(project.ontology.prefix, project.ontology.namespace)
    prefixes = {**PREFIXES, **project.prefixes, **names.prefixes}
    references = References(names, prefixes, problems)
    citations = Citations(inputs.records, names)

    places = Places()
    if inputs.schema:
        places.add(inputs.schema.root, inputs.schema.definitions)
    dictionary = DictionarySchema((Row(*row) for row in inputs.dictionary), places, problems)
    schema = inputs.schema or (Schema(dictionary.root, {}) if dictionary.root else None)
    structure = Structure(schema, recursion.analyse(schema)) if schema else None

    live = [each for each in inputs.declarations if each.record.status == "accepted"]
    classes: list[Declared[ClassDeclaration]] = [d for d in live if isinstance(d.body, ClassDeclaration)]
    properties: list[Declared[PropertyDeclaration]] = [d for d in live if isinstance(d.body, PropertyDeclaration)]
    _refuse_repeats([*classes, *properties], problems)
    binder = Binder(places, names, references, problems)
    binder.bind_properties(properties)
    softened = binder.bind_classes(classes, [structure] if structure else [])
    binder.refuse_taken_names([*classes, *properties])

    terms = GeneratedTerms(places, names, dictionary.rows, dictionary.nodes).terms
    declared_terms = DeclaredTerms(terms, names, references, citations, problems)
    for declared_class in classes:
        declared_terms.add_class(declared_class)
    for declared_property in properties:
        declared_terms.add_property(declared_property)
    declared_terms.check_kinds()

    schemes = find_schemes(places, names)
    for term in terms.values():
        if term.kind is not Kind.CLASS:
            term.schemes = [schemes[place].iri for place in term.places if place in schemes]
    ontology = Ontology(
        inputs=inputs,
        names=names,
        prefixes=prefixes,
        references=references,
        citations=citations,
        terms=terms,
        schemes=schemes,
        glossary=gather_concepts(inputs.glossary, names, references, problems),
        places=places,
        structure=structure,
        rows=dictionary.rows,
        dictionary_addition=dictionary.root if inputs.schema else None,
        carried=frozenset(node for term in terms.values() for node in term.nodes),
        declared_properties={names.declared(each.name): each for each in properties},
        softened=softened,
    )
    source_terms(ontology)
    references.check({*terms, *(concept.iri for concept in ontology.glossary), *(s.iri for s in schemes.values())})
    return ontology


def _refuse_repeats(declarations: Iterable[Declared[Any]], problems: Problems) -> None:
    first: dict[str, Declared[Any]] = {}
    for declared in declarations:
        if (earlier := first.setdefault(declared.name, declared)) is not declared:
            message = f"{declared.record.id} declares {declared.name}, and so does {earlier.record.id}"
            remedy = f"Remove it here or at {earlier.location}, or let one record supersede the other."
            problems.error(TermCode.DECLARED_TWICE, message, declared.location, remedy)
