"""Keeps retired terms in the ontology, and links each to what replaces it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import DeprecateDeclaration
from odrgen.ontology.model.adopted import DEFINITIONS
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.ontology_terms import Links, Retirement, TermKind
from odrgen.ontology.model.places import Places
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.mapped_names import MappedNames
from odrgen.ontology.term_sourcing.term_changes import TermChange
from odrgen.ontology.term_sourcing.term_drafts import TermDraft, label_for, take_as_adopted
from odrgen.rdf.namespaces import DCT, RDFS, SKOS
from odrgen.rdf.terms import Term, is_iri, literal

_GENERATED_KINDS = {"class": "class", "def-class": "class", "scheme": "scheme"}


def changed_kinds(context: Context, mapped: MappedNames, places: Places) -> dict[Term, str]:
    """Return the kind of each term that a record retires, and refuse to rename one as another kind.

    Any other name is a Turtle block's or is misspelt, which shows once all terms are known.
    """
    generated = {context.names.slot(place.name) for place in places if place.is_slot} if context.changes else set()
    kinds = {}
    for old, change in context.changes.items():
        space = change.name.rpartition("/")[0]
        if kind := _stated_kind(context, mapped, old) or (
            "property" if old in generated else _GENERATED_KINDS.get(space)
        ):
            kinds[old] = kind
            for new in (new for new in change.by if new.kind not in (kind, "deprecate")):
                message = f"the {new.kind} {new.name} cannot replace the {kind} {change.name}"
                remedy = f"Correct the name, or use [deprecate.{change.name}] with replaced-by."
                context.problems.error(TermCode.REPLACEMENT, message, new.locate(["replaces"]), remedy)
        elif space and space != "def":
            message = f"{change.name} is no class, property, scheme or shape, so it cannot be retired"
            context.problems.error(TermCode.REPLACEMENT, message, change.location, "Change it where it is defined.")
    return kinds


def _stated_kind(context: Context, mapped: MappedNames, term: Term) -> str | None:
    if declared := context.in_force.declaring.get(term):
        return declared.kind
    if adopted := context.adoption.terms.get(term):
        return adopted.kind
    return mapped.cells[term][0].column if term in mapped.cells else None


def keep_retired(
    context: Context, terms: dict[Term, TermDraft], kinds: Mapping[Term, str], named: Collection[Term]
) -> None:
    """Mark the retired classes and properties, and draft those that have lost their places.

    `named` are the terms that places would have had, and those in the term map.
    """
    for old, change in context.changes.items():
        kind = {"class": TermKind.CLASS, "property": TermKind.PROPERTY}.get(kinds.get(old, ""))
        if kind and old not in terms and (old in named or old in context.adoption.terms):
            terms[old] = TermDraft(old, kind, change.name, label_for(change.name, kind))
            take_as_adopted(context, terms[old])
        if term := terms.get(old):
            term.is_retired = True
            if term.kind is TermKind.PROPERTY and not term.places and change.new_name in terms:
                term.kind = terms[change.new_name].kind
            if change.new_name in terms:
                terms[change.new_name].former_names.append(term.name)
            if term.is_adopted and change.new_name in terms:
                _inherit(context, terms[change.new_name], old)


def _inherit(context: Context, new: TermDraft, old: Term) -> None:
    """Give the new name of an adopted term the kind, parents, domain, range and definition that it leaves out."""
    adoption = context.adoption
    if new.is_adopted or new.is_outside:
        return

    def named(*predicates: Term) -> list[Term]:
        return [context.latest(value) for p in predicates for value in adoption.objects(old, p) if is_iri(value)]

    if new.kind is TermKind.PROPERTY and not new.places:
        new.kind = adoption.kind(old) or new.kind
    new.parents = new.parents or named(RDFS.subClassOf, RDFS.subPropertyOf)
    # Several of either would mean their intersection there, and their union here.
    new.domains = new.domains or (domains if len(domains := named(RDFS.domain)) == 1 else [])
    new.ranges = new.ranges or (ranges if len(ranges := named(RDFS.range)) == 1 else [])
    new.inherited_definitions = frozen(adoption.texts(old, DEFINITIONS, context.language)[1])


def replacement_links(context: Context) -> dict[Term, Links]:
    """Return each term's links to those that replace it and those that it replaces. Either side may state one."""
    links: dict[Term, list[tuple[Term, Term]]] = defaultdict(list)
    for old, new in _replacements(context):
        links[old].append((DCT.isReplacedBy, new))
        links[new].append((DCT.replaces, old))
    for old, change in context.changes.items():
        links[old] += [(DCT.source, context.declaration(declared).citation) for declared in change.by]
        if reason := _reason(change):
            links[old].append((SKOS.changeNote, literal(reason, language=context.language)))
    return {term: tuple(pairs) for term, pairs in links.items()}


def retirements(context: Context, links: Mapping[Term, Links]) -> Iterator[tuple[Term, Retirement]]:
    """Return how each term was retired that a record retires by itself. `links` are the replacement links."""
    for old, change in context.changes.items():
        stated = [new for predicate, new in links[old] if predicate == DCT.isReplacedBy]
        successors = (change.new_name,) if change.new_name else tuple(sorted(set(stated)))
        yield old, Retirement(context.declaration(change.by[0]), successors, _reason(change), bool(change.new_name))


def _reason(change: TermChange) -> str | None:
    return next((d.body.reason for d in change.by if isinstance(d.body, DeprecateDeclaration)), None)


def _replacements(context: Context) -> Iterator[tuple[Term, Term]]:
    in_force = context.in_force
    for own, declared in in_force.declaring.items():
        is_retired, location = in_force.is_retired(declared), declared.locate(["replaces"])
        for text in declared.body.replaces:
            if old := context.references.term(text, location, check=not is_retired, as_written=True):
                yield old, own
        for new in context.terms(declared, "replaced-by", [declared.body.replaced_by]):
            yield own, new
            if not is_retired:
                message = f"{declared.name} is not deprecated, so nothing replaces it"
                remedy = f"Remove this, and put [deprecate.{declared.name}] with replaced-by in a later record."
                context.problems.error(TermCode.KIND, message, declared.locate(["replaced-by"]), remedy)
    for declared in in_force.of(DeprecateDeclaration):
        if old := context.references.term(declared.name, declared.location, as_written=True):
            for new in context.terms(declared, "replaced-by", [declared.body.replaced_by]):
                yield old, new
                if new == old:
                    message, location = f"{declared.name} cannot replace itself", declared.locate(["replaced-by"])
                    context.problems.error(TermCode.REPLACEMENT, message, location, "Name another term, or none.")
