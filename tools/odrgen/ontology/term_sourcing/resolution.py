"""From a project's inputs to its ontology."""

from collections.abc import Iterator, Mapping
from typing import Any

from odrgen.base.diagnostics import Problems, Severity
from odrgen.ontology.inputs.declarations import Declared, NamedDeclaration, PropertyDeclaration
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.subschemas import Schema
from odrgen.ontology.term_sourcing import recursion
from odrgen.ontology.term_sourcing.additions import Addition, turtle_additions
from odrgen.ontology.term_sourcing.advice import advice_additions
from odrgen.ontology.term_sourcing.bindings import Binder
from odrgen.ontology.term_sourcing.citations import Citations
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.declared_schemes import bind_scheme, declare_schemes
from odrgen.ontology.term_sourcing.declared_shapes import shape_additions
from odrgen.ontology.term_sourcing.declared_terms import declare_terms, replacements
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow, DictionarySchema
from odrgen.ontology.term_sourcing.generated_terms import GeneratedTerms
from odrgen.ontology.term_sourcing.glossary_concepts import gather_concepts
from odrgen.ontology.term_sourcing.in_force import govern
from odrgen.ontology.term_sourcing.names import Names
from odrgen.ontology.term_sourcing.ontology_terms import OntologyTerm, TermKind
from odrgen.ontology.term_sourcing.places import Place, Places
from odrgen.ontology.term_sourcing.precedence import source_terms
from odrgen.ontology.term_sourcing.schemes import Scheme, find_schemes
from odrgen.ontology.term_sourcing.source_claims import Sources
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.namespaces import PREFIXES, XSD
from odrgen.rdf.terms import Term, literal_parts


def resolve(
    inputs: Inputs, problems: Problems, *, include_proposed: bool = False, conflicts: Severity | None = None
) -> Ontology:
    context = _context(inputs, problems, include_proposed)
    names = context.names

    places = Places()
    if inputs.schema:
        places.add(inputs.schema.root, inputs.schema.definitions)
    dictionary = DictionarySchema((DictionaryRow(*row) for row in inputs.dictionary), places, problems)
    schema = inputs.schema or (Schema(dictionary.root, {}) if dictionary.root else None)
    structure = Structure(schema, recursion.analyse(schema)) if schema else None
    profiles = {name: Structure(form.schema, recursion.analyse(form.schema)) for name, form in inputs.forms.items()}
    for name, form in inputs.forms.items():
        places.add(form.schema.root, form.schema.definitions, name)
    softened = Binder(context, places).bind([structure, *profiles.values()] if structure else [])

    terms = GeneratedTerms(places, names, dictionary.rows, dictionary.nodes).terms
    declare_terms(context, terms)
    schemes = find_schemes(places, names)
    declared_schemes = declare_schemes(context, places, schemes)
    for term in terms.values():
        _link_schemes(context, term, places, schemes, declared_schemes)
    glossary = gather_concepts(inputs.glossary, names, context.references, problems)
    sources = Sources(context, inputs, glossary, dictionary.rows)
    source_terms(context, terms, sources, conflicts or inputs.project.conflicts)

    all_schemes = {*schemes.values(), *declared_schemes.values()}
    known = {*terms, *(concept.iri for concept in glossary), *(scheme.iri for scheme in all_schemes)}
    known |= {concept.iri for scheme in all_schemes for concept in scheme.concepts.values()}
    additions = [*shape_additions(context, terms), *advice_additions(context, terms, places)]
    additions += turtle_additions(context, known | {term for each in additions for term in each.terms})
    ontology = Ontology(
        inputs=inputs,
        names=names,
        prefixes=context.prefixes,
        references=context.references,
        citations=context.citations,
        governance=context.governance,
        declared=dict(_declared(context, declared_schemes, additions)),
        replacements=replacements(context),
        terms=terms,
        schemes=schemes,
        declared_schemes=declared_schemes,
        glossary=glossary,
        additions=additions,
        places=places,
        structure=structure,
        profiles=profiles,
        contexts=dict(_bounded_contexts(context, inputs, declared_schemes)),
        rows=dictionary.rows,
        dictionary_addition=dictionary.root if inputs.schema else None,
        carried=frozenset(
            (places.of[n], text) for t in terms.values() for n in t.nodes for text in (n.title, n.description)
        ),
        declared_properties={names.declared(d.name): d for d in context.governance.of(PropertyDeclaration)},
        softened=softened,
    )
    context.references.check(known | ontology.declared.keys())
    return ontology


def _context(inputs: Inputs, problems: Problems, include_proposed: bool) -> Context:
    settings = inputs.project.ontology
    names = Names(settings.prefix, settings.namespace, tuple(inputs.project.profiles))
    prefixes = {**PREFIXES, **inputs.project.prefixes, **names.prefixes}
    return Context(
        names,
        prefixes,
        settings.language,
        References(names, prefixes, problems),
        Citations(inputs.records, names),
        govern(inputs.records, inputs.declarations, include_proposed, problems),
        problems,
    )


def _link_schemes(
    context: Context, term: OntologyTerm, places: Places, by_place: dict[Place, Scheme], declared: Mapping[Term, Scheme]
) -> None:
    if term.kind is TermKind.CLASS:
        return
    term.schemes = [by_place[place].iri for place in term.places if place in by_place]
    if not term.declared or not term.declared.body.scheme or term.deprecated:
        return
    if scheme := bind_scheme(context, term.declared, term.places, declared, by_place, places):
        term.schemes = [scheme.iri]
        datatypes = {literal_parts(notation).datatype or XSD.string for notation in scheme.concepts}
        term.ranges = term.ranges or (list(datatypes) if len(datatypes) == 1 else [])


def _bounded_contexts(context: Context, inputs: Inputs, schemes: Mapping[Term, Scheme]) -> Iterator[tuple[str, Term]]:
    """A context is a declared concept where just one has that name; else it stays as it is written."""
    for name, profile in inputs.project.profiles.items():
        if profile.context:
            concepts = (concept for scheme in schemes.values() for concept in scheme.concepts.values())
            named = [concept.iri for concept in concepts if concept.text == profile.context]
            yield name, named[0] if len(named) == 1 else context.references.iri_or_text(profile.context)


def _declared(
    context: Context, schemes: Mapping[Term, Scheme], additions: list[Addition]
) -> Iterator[tuple[Term, Declared[Any]]]:
    for addition in reversed(additions):
        yield from ((term, addition.declared) for term in addition.terms)
    for scheme in schemes.values():
        yield from ((c.iri, scheme.declared) for c in scheme.concepts.values() if scheme.declared)
    for declared in context.governance.of(NamedDeclaration, retired_too=True):
        yield context.names.declared(declared.name), declared
