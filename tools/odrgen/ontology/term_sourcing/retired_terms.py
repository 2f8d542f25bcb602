"""Keeps retired terms in the ontology, and links each to what replaces it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from odrgen.base.codes.input_codes import TermCode
from odrgen.ontology.inputs.declarations import DeprecateDeclaration
from odrgen.ontology.model.ontology_terms import Links, Retirement, TermKind
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.mapped_names import MappedNames
from odrgen.ontology.term_sourcing.term_changes import TermChange
from odrgen.ontology.term_sourcing.term_drafts import TermDraft, label_for
from odrgen.rdf.namespaces import DCT, SKOS
from odrgen.rdf.terms import Term, literal

_GENERATED_KINDS = {"class": "class", "def-class": "class", "scheme": "scheme", "def": "property", "": "property"}


def check_changes(context: Context, mapped: MappedNames) -> None:
    """Refuse to retire what is no class, property, scheme or shape, and to rename a term as another kind."""
    for old, change in context.changes.items():
        if not (kind := _kind(context, mapped, old)):
            message = f"{change.name} is no class, property, scheme or shape, so it cannot be retired"
            context.problems.error(TermCode.REPLACEMENT, message, change.location, "Change it where it is defined.")
        # A name that nothing else knows may be misspelt, which is reported once all terms are known.
        is_known = old in context.in_force.declaring or old in mapped.cells or kind != "property"
        for new in change.by if kind else ():
            if new.kind not in (kind, "deprecate"):
                message = f"the {new.kind} {new.name} cannot replace {change.name}, which is "
                message += f"a {kind}" if is_known else f"no {new.kind}"
                remedy = f"Correct the name, or use [deprecate.{change.name}] with replaced-by."
                context.problems.error(TermCode.REPLACEMENT, message, new.locate(["replaces"]), remedy)


def _kind(context: Context, mapped: MappedNames, term: Term) -> str | None:
    if declared := context.in_force.declaring.get(term):
        return declared.kind
    if cells := mapped.cells.get(term):
        return cells[0].column
    return _GENERATED_KINDS.get(context.changes[term].name.rpartition("/")[0])


def keep_retired(
    context: Context, terms: dict[Term, TermDraft], mapped: MappedNames, renamed: Collection[Term]
) -> None:
    """Mark the retired classes and properties, and draft those that have lost their places.

    `renamed` are the terms that places would have had.
    """
    for old, change in context.changes.items():
        kind = {"class": TermKind.CLASS, "property": TermKind.PROPERTY}.get(_kind(context, mapped, old) or "")
        if kind and old not in terms and (old in renamed or old in mapped.cells):
            terms[old] = TermDraft(old, kind, change.name, label_for(change.name, kind))
        if term := terms.get(old):
            term.is_retired = True
            if term.kind is TermKind.PROPERTY and not term.places and change.new_name in terms:
                term.kind = terms[change.new_name].kind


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
