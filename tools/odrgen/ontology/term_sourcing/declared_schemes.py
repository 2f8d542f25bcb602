"""Drafts the schemes that records declare or the term map names, and puts them in the place of generated ones."""

from collections.abc import Iterator, Mapping, Sequence

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Problems, did_you_mean
from odrgen.ontology.inputs.declarations import Declared, PropertyDeclaration, SchemeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import ConceptDeclaration
from odrgen.ontology.model.adopted import Adoption, kind_by_types, local_name
from odrgen.ontology.model.json_values import scalar_literal
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.ontology_terms import Links, TermKind
from odrgen.ontology.model.place_paths import path_of
from odrgen.ontology.model.places import Place, Places, describing, listed_values
from odrgen.ontology.model.subschemas import pointer_text
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.mapped_names import MappedNames
from odrgen.ontology.term_sourcing.path_matches import take_over
from odrgen.ontology.term_sourcing.schemes import ConceptDraft, SchemeDraft, concept_iri
from odrgen.ontology.term_sourcing.source_claims import Sources
from odrgen.ontology.term_sourcing.term_drafts import TermDraft, label_for
from odrgen.rdf.namespaces import DCT, RDF, SKOS, XSD
from odrgen.rdf.terms import Term, is_iri, is_literal, literal_parts


def name_schemes(
    context: Context, places: Places, scheme_at: dict[Place, SchemeDraft], mapped: MappedNames, sources: Sources
) -> dict[Term, SchemeDraft]:
    """Return the declared and mapped schemes, and point `scheme_at` at them.

    A place gets the scheme whose `paths` take it, else the one in its row, else a declared one with just its values.
    """
    declarations = context.in_force.of(SchemeDeclaration, retired_too=True)
    schemes = {context.iri(declared): _scheme(context, declared) for declared in declarations}
    retired = {place: generated for place, generated in scheme_at.items() if generated.iri in context.changes}
    schemes |= {generated.iri: generated for generated in retired.values()}
    names = {place: generated.iri for place, generated in retired.items()}
    names |= dict(_mapped_schemes(places, scheme_at, mapped))
    taken = take_over(declarations, places, _lists_values, "list of values", context)
    names |= {place: context.iri(declared) for place, declared in taken.items()}
    schemes = dict(_stated_schemes(context)) | schemes
    needed = {*names.values(), *context.changes, *schemes}
    for iri, cells in mapped.cells.items():
        if cells[0].column == "scheme" and iri in needed:
            name = context.names.local_name(iri) or cells[0].row.names["scheme"]
            cited = (mapped.term_map.iri,) if mapped.term_map else ()
            schemes.setdefault(iri, SchemeDraft(iri, label_for(name, TermKind.CLASS), {}, cited))
            schemes[iri].entry = sources.in_glossary(name)
    for place, iri in names.items():
        # A renamed scheme keeps its concepts, deprecated.
        for scheme in filter(None, map(schemes.get, dict.fromkeys((iri, context.latest(iri))))):
            _adopt(scheme, scheme_at[place], listed_values(describing(place.uses)))
            if not scheme.declared and place.name in places.definitions and not place.profiles:
                node = place.uses[0].node
                scheme.sources += (context.names.source(node.file.name, pointer_text(node.pointer), node.file.id),)
    live_first = sorted(declarations, key=lambda declared: (context.in_force.is_retired(declared), declared.name))
    equal = {frozenset(schemes[iri].concepts): schemes[iri] for iri in map(context.iri, reversed(live_first))}
    for place, generated in scheme_at.items():
        if named := schemes.get(context.latest(names.get(place, ""))):
            scheme_at[place] = named
        elif same := equal.get(frozenset(generated.concepts)):
            _adopt(same, generated, {})
            scheme_at[place] = same
    for declared in declarations:
        if not schemes[context.iri(declared)].concepts and not context.in_force.is_retired(declared):
            message = f"the scheme {declared.name} has no concepts"
            context.problems.error(TermCode.SCHEME, message, declared.location, "Give it concepts, or paths.")
    return schemes


def _stated_schemes(context: Context) -> Iterator[tuple[Term, SchemeDraft]]:
    """Return the hand-written and imported schemes that properties take their values from."""
    for declared in context.in_force.of(PropertyDeclaration):
        for iri in context.terms(declared, "scheme", [declared.body.scheme], check=False):
            if kind_by_types(context.adoption.objects(iri, RDF.type)) == "scheme":
                yield iri, _stated_scheme(context.adoption, iri)


def _stated_scheme(adoption: Adoption, iri: Term) -> SchemeDraft:
    """Return a hand-written or imported scheme. A concept with no notation is known by its IRI."""
    sources = (adoption.imported, *(statements for file in adoption.files for statements in file.graphs.values()))
    links = {(SKOS.inScheme, iri), (SKOS.topConceptOf, iri)}
    members = {
        subject for statements in sources for subject, pairs in statements.items() if not links.isdisjoint(pairs)
    }
    concepts = {}
    for member in sorted(filter(is_iri, members.union(adoption.objects(iri, SKOS.hasTopConcept)))):
        notation = next(filter(is_literal, adoption.objects(member, SKOS.notation)), member)
        text = local_name(member) if notation == member else literal_parts(notation).text
        concepts[notation] = ConceptDraft(member, notation, text)
    return SchemeDraft(iri, local_name(iri), concepts)


def _mapped_schemes(
    places: Places, scheme_at: Mapping[Place, SchemeDraft], mapped: MappedNames
) -> Iterator[tuple[Place, Term]]:
    """Return the scheme in each place's row. An empty cell follows a definition that gives the place all its values."""
    for place, generated in scheme_at.items() if mapped.term_map else ():
        alike = (other for other in places.together(place) if scheme_at.get(other) is generated)
        cells = (mapped.cell(other, "scheme", level) for other in alike for level in (0, 1))
        if cell := next(filter(None, cells), None):
            yield place, cell.term


def link_schemes(
    context: Context, term: TermDraft, declared: Mapping[Term, SchemeDraft], scheme_at: dict[Place, SchemeDraft]
) -> None:
    """Give a property the schemes of its places, or the one that its record names."""
    term.schemes = [scheme_at[place].iri for place in term.places if place in scheme_at]
    if not term.declared or not term.declared.body.scheme or term.is_retired:
        return
    scheme = _named_scheme(context, term.declared, term.places, declared, scheme_at)
    term.schemes = [scheme.iri] if scheme else []
    if scheme and (any(map(is_iri, scheme.concepts)) or term.kind is TermKind.OBJECT_PROPERTY) and not term.places:
        term.kind, term.ranges = TermKind.OBJECT_PROPERTY, [SKOS.Concept]
    elif scheme:
        datatypes = {literal_parts(notation).datatype or XSD.string for notation in filter(is_literal, scheme.concepts)}
        term.ranges = term.ranges or (list(datatypes) if len(datatypes) == 1 else [])


def _named_scheme(
    context: Context,
    declared: Declared[PropertyDeclaration],
    slots: Sequence[Place],
    schemes: Mapping[Term, SchemeDraft],
    scheme_at: dict[Place, SchemeDraft],
) -> SchemeDraft | None:
    """Return the scheme that a property names, which must hold whatever its paths allow, and put it at them."""
    location = declared.locate(["scheme"])
    scheme = schemes.get(context.references.term(declared.body.scheme or "", location, check=False) or "")
    if not scheme:
        known = filter(None, map(context.names.local_name, schemes))
        remedy = f"{did_you_mean(declared.body.scheme or '', known)}Declare it with [scheme.NAME]."
        context.problems.error(TermCode.UNKNOWN, f"no scheme is called {declared.body.scheme!r}", location, remedy)
        return None
    for slot in slots:
        listed = scheme_at[slot].concepts if slot in scheme_at else {}
        if strays := [concept.text for notation, concept in listed.items() if notation not in scheme.concepts]:
            message = f"{path_of(slot)} allows {', '.join(map(repr, strays))}, which the scheme lacks"
            context.problems.error(TermCode.SCHEME, message, location, "Add the concepts, or change the schema.")
        scheme_at[slot] = scheme
    return scheme


def _lists_values(place: Place) -> bool:
    return bool(listed_values(describing(place.uses)))


def _adopt(scheme: SchemeDraft, generated: SchemeDraft, values: Mapping[Term, object]) -> None:
    """Keep what the schema says of the values, where the record is silent."""
    for notation, concept in generated.concepts.items():
        if notation not in scheme.concepts:
            scheme.concepts[notation] = ConceptDraft(concept_iri(scheme.iri, values[notation]), notation, concept.text)
        own = scheme.concepts[notation]
        own.title, own.description = own.title or concept.title, own.description or concept.description


def _scheme(context: Context, declared: Declared[SchemeDeclaration]) -> SchemeDraft:
    iri = context.iri(declared)
    scheme = SchemeDraft(iri, capitalised(spaced(declared.name)), {}, context.sources(declared), declared)
    for name, body in declared.body.concepts.items():
        notation = scalar_literal(name if body.notation is None else body.notation)
        if notation in scheme.concepts:
            message = f"the concepts {scheme.concepts[notation].text} and {name} have the same notation"
            context.problems.error(TermCode.SCHEME, message, declared.locate(["concepts", name]), "Change one.")
        links = _links(context, declared, name, body)
        scheme.concepts[notation] = ConceptDraft(concept_iri(iri, name), notation, name, declared=body, links=links)
    return scheme


def _links(context: Context, declared: Declared[SchemeDeclaration], name: str, body: ConceptDeclaration) -> Links:
    links = context.matches(body.matches, declared.locate(["concepts", name, "matches"]), SKOS.exactMatch)
    named = [(SKOS.broader, "broader", other) for other in body.broader]
    named += [(DCT.isReplacedBy, "replaced-by", body.replaced_by)] if body.replaced_by else []
    for predicate, key, other in named:
        if other in declared.body.concepts and other != name:
            links.append((predicate, concept_iri(context.iri(declared), other)))
        else:
            _refuse_link(context.problems, declared, name, key, other)
    return tuple(links)


def _refuse_link(problems: Problems, declared: Declared[SchemeDeclaration], name: str, key: str, other: str) -> None:
    remedy = f"{did_you_mean(other, declared.body.concepts.keys() - {name})}Name another concept of this scheme."
    location = declared.locate(["concepts", name, key])
    problems.error(TermCode.UNKNOWN, f"{key} of {name} cannot be {other!r}", location, remedy)
