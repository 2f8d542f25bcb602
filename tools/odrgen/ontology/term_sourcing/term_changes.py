"""Finds the single terms that records rename or retire, while the records that declared them stand."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.declarations import Declared, DeprecateDeclaration, NamedDeclaration
from odrgen.ontology.inputs.declarations.term_tables import CHARACTERISTICS
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.terms import Term
from odrgen.text.located import Keys

# A new name states these for itself, and takes every other key that it leaves out from the old one.
_NOT_INHERITED = {"label", "paths", "replaces", "replaced_by"}
_ONLY_OF_OWN_TERMS = {
    "definition",
    "parents",
    "matches",
    "inverse",
    "disjoint_with",
    "ufo",
    "identity",
    *CHARACTERISTICS,
}


class TermChange(NamedTuple):
    """The retirement of one term, by a `[deprecate]` or by the `replaces` of one or more new terms."""

    name: str
    by: tuple[Declared[Any], ...]
    location: Location
    new_name: Term | None = None
    """The term that takes over its paths and its references, if just one replaces it."""

    @property
    def replacements(self) -> tuple[str, ...]:
        """The names of the terms to use instead, as the records write them."""
        names = (d.body.replaced_by if isinstance(d.body, DeprecateDeclaration) else d.name for d in self.by)
        return tuple(dict.fromkeys(filter(None, names)))


def find_changes(
    live: Sequence[Declared[Any]],
    iris: Mapping[Declared[Any], Term],
    already_retired: Collection[Term],
    references: References,
) -> dict[Term, TermChange]:
    """Return the change to each term that one is made to. A term that is renamed twice gets its latest name."""
    changes: dict[Term, TermChange] = {}
    for declared in live:
        for text in declared.body.replaces if isinstance(declared.body, NamedDeclaration) else ():
            old = references.named(text, location := declared.locate(["replaces"]))
            if old and (name := references.own_name(old)) is not None and old not in already_retired:
                by = (*(changes[old].by if old in changes else ()), declared)
                changes[old] = TermChange(name, by, location, iris[declared] if len(by) == 1 else None)
    for declared in live:
        if isinstance(declared.body, DeprecateDeclaration) and (
            old := references.named(declared.name, declared.location)
        ):
            if (name := references.own_name(old)) is None:
                message = f"{declared.name} belongs to another vocabulary, which alone can deprecate it"
                references.problems.error(TermCode.OUTSIDE, message, declared.location, "Stop using it instead.")
            else:
                change = changes.get(old) or TermChange(name, (), declared.location)
                changes[old] = change._replace(by=(*change.by, declared))
    return {
        old: change._replace(new_name=_latest(old, changes, references.problems)) for old, change in changes.items()
    }


def _latest(old: Term, changes: Mapping[Term, TermChange], problems: Problems) -> Term | None:
    chain = [old]
    while chain[-1] in changes and (new := changes[chain[-1]].new_name):
        if new in chain:
            message = f"{changes[old].name} is replaced by itself, in the end"
            remedy = "To go back to an old name, supersede the record that changed it."
            problems.error(TermCode.REPLACEMENT, message, changes[old].location, remedy)
            return None
        chain.append(new)
    return chain[-1] if chain[1:] else None


def with_inherited_keys(
    declaring: Mapping[Term, Declared[Any]], changes: Mapping[Term, TermChange], references: References
) -> dict[Declared[Any], Declared[Any]]:
    """Return each declaration that renames one declared term, completed with what the old one states."""
    renamed: dict[Declared[Any], list[Declared[Any]]] = defaultdict(list)
    for old, change in changes.items():
        if change.new_name and old in declaring:
            renamed[change.by[0]].append(declaring[old])
    outside = {declared for iri, declared in declaring.items() if references.own_name(iri) is None}

    def completed(new: Declared[Any]) -> Declared[Any]:
        if len(renamed.get(new, ())) != 1 or type((old := completed(renamed[new][0])).body) is not type(new.body):
            return new
        keys = old.body.model_fields_set - new.body.model_fields_set - _NOT_INHERITED
        keys -= _ONLY_OF_OWN_TERMS if new in outside else set()
        written = {type(old.body).model_fields[key].alias for key in keys}

        def locate(path: Keys) -> Location:
            return (old if path and path[0] in written else new).locate(path)

        body = new.body.model_copy(update={key: getattr(old.body, key) for key in keys})
        return replace(new, body=body, locate=locate)

    return {new: completed(new) for new in renamed}


def refuse_redefinition(declared: Declared[Any], problems: Problems) -> None:
    """Refuse the keys that would describe another vocabulary's term, rather than use it."""
    for key in sorted(declared.body.model_fields_set & {*_ONLY_OF_OWN_TERMS, "label", "replaced_by"}):
        written = key.replace("_", "-")
        message = f"{written} would redefine {declared.name}, which belongs to another vocabulary"
        remedy = f'Remove it, or declare a term of your own with parents = "{declared.name}".'
        problems.error(TermCode.OUTSIDE, message, declared.locate([written]), remedy)
