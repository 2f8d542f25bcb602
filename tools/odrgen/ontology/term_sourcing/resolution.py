"""Runs the steps of term sourcing in order, from a project's inputs to its frozen model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from odrgen.base.codes.input_codes import AdoptionCode, MapCode, TermCode
from odrgen.base.diagnostics import Problems, Severity
from odrgen.ontology.inputs.declarations import (
    Declared,
    NamedDeclaration,
    PropertyDeclaration,
    QuestionDeclaration,
    ShapeDeclaration,
)
from odrgen.ontology.inputs.ontology_files import file_prefixes
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.model.adopted import Adoption
from odrgen.ontology.model.concepts import Scheme
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.names import Names
from odrgen.ontology.model.ontology import Addition, CompetencyQuestion, Header, Ontology, Profile, Structure
from odrgen.ontology.model.ontology_terms import Links, OntologyTerm, TermKind
from odrgen.ontology.model.places import Place, Places
from odrgen.ontology.model.provenance import Declaration
from odrgen.ontology.model.subschemas import Schema
from odrgen.ontology.term_sourcing.additions import turtle_additions
from odrgen.ontology.term_sourcing.adoption import adopt, check_adoption, finish_adoption, stated_headers
from odrgen.ontology.term_sourcing.advice import advice_additions
from odrgen.ontology.term_sourcing.binder import Binder
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.cycles import find_recursion
from odrgen.ontology.term_sourcing.declared_schemes import link_schemes, name_schemes
from odrgen.ontology.term_sourcing.declared_shapes import declare_shapes, property_rule
from odrgen.ontology.term_sourcing.declared_terms import declare_terms
from odrgen.ontology.term_sourcing.dictionary_schema import DictionaryRow, DictionarySchema
from odrgen.ontology.term_sourcing.generated_terms import GeneratedTerms
from odrgen.ontology.term_sourcing.glossary_concepts import apart_from_terms, gather_concepts
from odrgen.ontology.term_sourcing.graph_sorting import as_shapes
from odrgen.ontology.term_sourcing.in_force import find_in_force
from odrgen.ontology.term_sourcing.mapped_names import MappedNames
from odrgen.ontology.term_sourcing.place_finder import PlaceFinder
from odrgen.ontology.term_sourcing.precedence import choose_meanings
from odrgen.ontology.term_sourcing.retired_terms import changed_kinds, keep_retired, replacement_links, retirements
from odrgen.ontology.term_sourcing.schemes import SchemeDraft, find_schemes
from odrgen.ontology.term_sourcing.sheet_terms import sheet_ontologies
from odrgen.ontology.term_sourcing.source_claims import Sources
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.project.release_manifests import prior_version
from odrgen.rdf.namespaces import DCT, OWL, PREFIXES, RDFS, XSD
from odrgen.rdf.terms import Term, is_iri, literal

_KIND_CLASHES = (MapCode.MERGE, TermCode.REPLACEMENT, AdoptionCode.REDECLARED)


def resolve(
    inputs: Inputs, problems: Problems, *, include_proposed: bool = False, conflicts: Severity | None = None
) -> Ontology:
    """Return the ontology that the inputs describe. It is sound only if `problems` gains no error."""
    context = _context(inputs, problems, include_proposed)
    names, in_force = context.names, context.in_force
    places, dictionary = find_places(inputs, problems)
    schema = inputs.schema or (Schema(dictionary.root, frozen({})) if dictionary.root else None)
    structure = Structure(schema, find_recursion(schema)) if schema else None
    variants = {
        name: Structure(merged.schema, find_recursion(merged.schema)) for name, merged in inputs.profiles.items()
    }
    mapped = MappedNames(context, places, inputs.project.term_map, inputs.map_rows)
    retired_kinds = changed_kinds(context, mapped, places)
    check_adoption(context, inputs.project)
    # A name of two kinds cannot be drafted as either.
    if any(problem.code in _KIND_CLASHES for problem in problems):
        problems.stop_on_errors()
    binder = Binder(context, places, mapped)
    bindings = binder.bind([structure, *variants.values()] if structure else [])

    generated = GeneratedTerms(context, places, bindings, dictionary, mapped)
    inputs = replace(inputs, glossary=tuple(apart_from_terms(context, inputs.glossary, generated.drafts)))
    drafts, sources = generated.drafts, Sources(context, inputs)
    declare_terms(context, drafts)
    keep_retired(context, drafts, retired_kinds, {*binder.renamed, *mapped.cells})
    replaced = replacement_links(context)
    schemes, scheme_at = _schemes(context, places, dictionary, drafts, replaced, mapped, sources)
    glossary = gather_concepts(context, inputs.glossary)
    choose_meanings(context, drafts, sources, conflicts or inputs.project.conflicts)
    terms, retired = {}, dict(retirements(context, replaced))
    own_terms = drafts.keys() | context.adoption.terms.keys()
    for iri, draft in drafts.items():
        draft.links += replaced.get(iri, ())
        terms[iri] = draft.finished(context, property_rule(draft, own_terms, schemes, bindings), retired.get(iri))
    shapes = {shape.iri: shape for shape in declare_shapes(context, own_terms, replaced)}

    known = {*own_terms, *shapes, *schemes, *(concept.iri for concept in glossary)}
    known |= {concept.iri for scheme in schemes.values() for concept in scheme.concepts.values()}
    additions = (*advice_additions(context, drafts, bindings, places), *turtle_additions(context, known, replaced))
    declared = dict(_declared(context, schemes.values(), additions))
    context.references.check(known | declared.keys())
    counted = (*in_force.live, *in_force.retired)
    record_modules = frozenset(declared.record.module for declared in counted if declared.record.module)
    modules = sorted(record_modules.union(file.module for file in context.adoption.files if file.module))
    profile_names = sorted(variants.keys() | inputs.profile_shapes.keys())
    profiles = {name: _profile(context, inputs, name, variants.get(name, structure), schemes) for name in profile_names}
    return Ontology(
        header=_header(context, inputs),
        names=names,
        prefixes=frozen(context.references.written_prefixes(*(["schema"] if mapped.term_map else []))),
        readable_prefixes=frozen(context.references.readable_prefixes),
        modules=tuple(modules),
        record_modules=record_modules,
        terms=frozen(terms),
        superclasses=frozen(dict(_superclasses(terms, additions, context.adoption))),
        shapes=frozen(shapes),
        schemes=frozen(schemes),
        glossary=glossary,
        additions=additions,
        adoption=finish_adoption(context, sources, replaced, terms),
        log=in_force.log,
        declared=frozen(declared),
        retirements=frozen(retired),
        claimed=frozenset(_claimed(context, terms)),
        referenced=frozen(context.references.met),
        named_declarations=tuple(
            context.declaration(table) for table in inputs.declarations if isinstance(table.body, NamedDeclaration)
        ),
        questions=tuple(_question(context, question) for question in in_force.of(QuestionDeclaration)),
        structure=structure,
        has_schema=inputs.schema is not None,
        dictionary_addition=dictionary.root if inputs.schema else None,
        dictionary_unchecked=tuple(dictionary.unchecked),
        profiles=frozen(profiles),
        question_keys=frozenset(filter(None, (profile.question_key for profile in inputs.project.profiles.values()))),
        places=places,
        bindings=bindings,
        scheme_at=frozen(scheme_at),
        value_labels=frozen(dictionary.value_labels),
        rows=frozen({place: tuple(map(dictionary.note, rows)) for place, rows in dictionary.rows.items()}),
        term_map=mapped.term_map,
        shape_wording=generated.wording.left_for_shapes(),
    )


def find_places(inputs: Inputs, problems: Problems) -> tuple[Places, DictionarySchema]:
    """Return every place of the schema, the dictionary and the profiles, and what the dictionary says of them."""
    finder = PlaceFinder()
    if inputs.schema:
        finder.add(inputs.schema)
    dictionary = DictionarySchema((DictionaryRow(*row) for row in inputs.dictionary), finder, problems)
    for name, merged in inputs.profiles.items():
        finder.add(merged.schema, name)
    return finder.places, dictionary


def _context(inputs: Inputs, problems: Problems, include_proposed: bool) -> Context:
    settings = inputs.project.ontology
    adoption = adopt(replace(inputs, ontologies=(*inputs.ontologies, *sheet_ontologies(inputs, problems))))
    stated = frozen(stated_headers(adoption))
    names = Names(settings.prefix, settings.namespace, tuple(inputs.project.profiles), stated, settings.version_iri)
    prefixes = {**PREFIXES, **inputs.project.prefixes, **names.prefixes}
    of_own_files = file_prefixes(inputs.ontologies)
    prefixes = {name: iri for name, iri in of_own_files.items() if iri not in prefixes.values()} | prefixes
    of_profiles = file_prefixes(file for files in inputs.profile_shapes.values() for file in files)
    references = References(
        names, prefixes, problems, adoption, of_profiles | file_prefixes(inputs.imports) | of_own_files
    )
    in_force = find_in_force(inputs.records, inputs.declarations, names, references, include_proposed)
    references.new_names = {old: change.new_name for old, change in in_force.changes.items()}
    references.replacements = {old: change.replacements for old, change in in_force.changes.items()}
    return Context(names, frozen(prefixes), settings.language, references, in_force, problems, adoption)


def _header(context: Context, inputs: Inputs) -> Header:
    settings = inputs.project.ontology
    wordings = ((DCT.title, settings.titles), (DCT.description, settings.descriptions))
    texts = [(DCT.creator, settings.creator), (DCT.publisher, settings.publisher), (DCT.license, settings.license)]
    texts += [(DCT.contributor, contributor) for contributor in settings.contributors]
    days = ((DCT.issued, settings.issued), (DCT.modified, settings.modified))
    prior = prior_version(inputs.releases, settings.version)
    statements = (
        *((predicate, literal(text, language=tag)) for predicate, by_tag in wordings for tag, text in by_tag.items()),
        *([(OWL.priorVersion, f"<{prior.iri}>")] if prior else []),
        *((predicate, context.references.iri_or_text(text)) for predicate, text in texts if text),
        *((predicate, literal(day, XSD.date)) for predicate, day in days if day),
    )
    return Header(settings.title, settings.version, settings.language, statements)


def _schemes(
    context: Context,
    places: Places,
    dictionary: DictionarySchema,
    terms: Mapping[Term, TermDraft],
    replaced: Mapping[Term, Links],
    mapped: MappedNames,
    sources: Sources,
) -> tuple[dict[Term, Scheme], dict[Place, Scheme]]:
    """Link each property to its schemes. Return every scheme by its IRI, and the one at each place."""
    draft_at = find_schemes(places, context.names, dictionary.value_labels)
    named = name_schemes(context, places, draft_at, mapped, sources)
    for term in terms.values():
        if term.kind is not TermKind.CLASS:
            link_schemes(context, term, named, draft_at)
    places_of: dict[SchemeDraft, list[Place]] = {draft: [] for draft in named.values()}
    for place, draft in draft_at.items():
        places_of.setdefault(draft, []).append(place)
    schemes = {draft.iri: draft.finished(context, at, replaced.get(draft.iri, ())) for draft, at in places_of.items()}
    return schemes, {place: schemes[draft.iri] for place, draft in draft_at.items()}


def _profile(
    context: Context, inputs: Inputs, name: str, structure: Structure | None, schemes: Mapping[Term, Scheme]
) -> Profile:
    settings, merged = inputs.project.profiles[name], inputs.profiles.get(name)
    return Profile(
        name=name,
        structure=structure,
        shapes=tuple(map(as_shapes, inputs.profile_shapes.get(name, ()))),
        version=settings.version,
        context=settings.context,
        context_term=_bounded_context(context, settings.context, schemes) if settings.context else None,
        overlays=tuple(overlay.name for overlay in settings.overlays),
        question_key=settings.question_key,
        questions=tuple(merged.questions()) if merged else (),
        locate=merged.locate if merged else lambda _: settings.location,
    )


def _bounded_context(context: Context, text: str, schemes: Mapping[Term, Scheme]) -> Term:
    """Return the declared concept of that name, if there is just one; else the IRI or text as written."""
    concepts = (concept for scheme in schemes.values() if scheme.declared for concept in scheme.concepts.values())
    named = [concept.iri for concept in concepts if concept.text == text]
    return named[0] if len(named) == 1 else context.references.iri_or_text(text)


def _question(context: Context, declared: Declared[QuestionDeclaration]) -> CompetencyQuestion:
    body = declared.body
    declaration = context.declaration(declared)
    return CompetencyQuestion(declaration, body.text, body.sparql, body.exemplars, body.expect, declared.locate)


def _declared(
    context: Context, schemes: Iterable[Scheme], additions: Sequence[Addition]
) -> Iterator[tuple[Term, Declaration]]:
    """Return each term that a record declares, with its declaration. Of two for one term, the later counts."""
    for addition in reversed(additions):
        yield from ((term, addition.declared) for term in addition.terms)
    for scheme in schemes:
        yield from ((concept.iri, scheme.declared) for concept in scheme.concepts.values() if scheme.declared)
    for declared in context.in_force.of(NamedDeclaration, retired_too=True):
        yield context.iri(declared), context.declaration(declared)


def _claimed(context: Context, terms: Mapping[Term, OntologyTerm]) -> Iterator[Term]:
    for iri, declared in context.in_force.declaring.items():
        body = declared.body
        if not isinstance(body, ShapeDeclaration) and body.paths:
            yield context.latest(iri)
        if isinstance(body, PropertyDeclaration) and terms[iri].places:
            yield from terms[iri].ranges if body.range else ()
            yield from terms[iri].schemes if body.scheme else ()


def _superclasses(
    terms: Mapping[Term, OntologyTerm], additions: Sequence[Addition], adoption: Adoption
) -> Iterator[tuple[Term, frozenset[Term]]]:
    def parents(term: Term) -> list[Term]:
        in_blocks = (pair for addition in additions for pair in addition.statements.get(term, ()))
        stated = (value for predicate, value in (*in_blocks, *adoption.about(term)) if predicate == RDFS.subClassOf)
        return [*(terms[term].parents if term in terms else ()), *filter(is_iri, stated)]

    for iri, term in terms.items():
        if term.kind is TermKind.CLASS and term.places:
            ancestors = [iri]
            for ancestor in ancestors:
                ancestors += [parent for parent in dict.fromkeys(parents(ancestor)) if parent not in ancestors]
            if ancestors[1:]:
                yield iri, frozenset(ancestors[1:])
