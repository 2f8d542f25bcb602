"""The rules that decide which changes break the users of an ontology or its shapes."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from odrgen.rdf.diff.generated_iris import is_named_from_values, place_of_shape
from odrgen.rdf.diff.graph_version import GraphVersion, closure
from odrgen.rdf.diff.implication import CONSTRAINTS, Implication, is_true
from odrgen.rdf.diff.statement_edits import Edit
from odrgen.rdf.namespaces import ODR, OWL, RDF, RDFS, SCHEMA, SH, SKOS, TARGETS
from odrgen.rdf.terms import Term, is_blank, is_iri

_TERM_KINDS = frozenset(
    {OWL.Class, RDFS.Class, RDFS.Datatype, RDF.Property, OWL.ObjectProperty, OWL.DatatypeProperty}
    | {OWL.AnnotationProperty, OWL.NamedIndividual, SKOS.Concept, SKOS.ConceptScheme, SKOS.Collection}
)
_CHOICES = (SH.or_, SH.xone)
_ENUMERATIONS = (SH.in_, SH.languageIn, OWL.oneOf)
_SEVERITIES = {SH.Info: 0, SH.Warning: 1}
_VIOLATION = 2
_INCLUDES = {RDFS.domain: SCHEMA.domainIncludes, RDFS.range: SCHEMA.rangeIncludes}
_HOLDS = (RDFS.range, SCHEMA.rangeIncludes, ODR.valueScheme)
_NESTING = (SH.node, SH.property, SH.not_, SH.qualifiedValueShape, RDF.first)


class ChangeJudge:
    """Decides whether changes are breaking. Each `of_` method returns the name of the broken rule, or None."""

    def __init__(self, old: GraphVersion, new: GraphVersion, renames: Mapping[Term, Term]) -> None:
        self.old, self.new, self.renames = old, new, renames
        self.forward = Implication(old, new)

    def of_removal(self, subject: Term) -> str | None:
        kinds = self.old.values(subject, RDF.type)
        if SKOS.Concept in kinds:
            return "value-withdrawn"
        return "term-removed" if is_iri(subject) and self.was_term(subject) else None

    def of_addition(self, subject: Term) -> str | None:
        """Judge a new subject. A new shape counts only through its own targets; other uses are edits."""
        targets = [value for p, value in self.new.pairs(subject) if p in TARGETS]
        reaches_old_data = not all(map(self.forward.is_unknown, targets))
        is_tighter = reaches_old_data and not self.only_warns(subject) and not self._demanded_before(subject)
        return "constraint-tightened" if is_tighter else None

    def of_edit(self, edit: Edit) -> str | None:
        if edit.action in ("reordered", "relinked") or edit.owners.old in self.renames:
            return None
        # Data that uses a former name still means the same, but may fail a shape that demands the new one.
        if edit.action == "renamed" and edit.predicate not in SH:
            return None
        return next((name for name, applies in RULES if applies(self, edit)), None)

    def only_warns(self, shape: Term) -> bool:
        """Return whether a shape and its property shapes can report only warnings and notes."""
        new = self.new
        reporting = closure([shape], lambda outer: new.values(outer, SH.property))
        return all(_severity(new, inner) < _VIOLATION or self._only_groups(inner) for inner in reporting)

    def _only_groups(self, shape: Term) -> bool:
        return all(predicate == SH.property or predicate not in CONSTRAINTS for predicate, _ in self.new.pairs(shape))

    def was_term(self, node: Term) -> bool:
        """Return whether the old version declared the node as a class, property, individual or SKOS resource."""
        return not _TERM_KINDS.isdisjoint(self.old.values(node, RDF.type))

    def readings(self, edit: Edit) -> Iterator[tuple[Implication, Term, Term | None, Term | None]]:
        """Yield the edit as (implication, shape, value lost, value gained), reversed where the shape is negated."""
        owner = edit.owners.new
        if is_true(self.new.value(owner, SH.deactivated)):
            return
        if (owner, True) in self._senses or (owner, False) not in self._senses:
            yield self.forward, edit.owners.old, edit.old, edit.new
        if (owner, False) in self._senses:
            yield self.forward.converse, owner, edit.new, edit.old

    def _demanded_before(self, shape: Term) -> bool:
        """Return whether each target already had a shape as strict, as when a shape is only renamed."""
        for predicate, target in self.new.pairs(shape):
            if predicate in TARGETS:
                earlier = [other for other, p in self.old.referrers.get(target, ()) if p == predicate]
                severe = [other for other in earlier if _severity(self.old, other) >= _severity(self.new, shape)]
                if not any(self.forward.shape(other, shape) for other in (None, *severe)):
                    return False
        return True

    @cached_property
    def _senses(self) -> dict[tuple[Term, bool], None]:
        """How each shape is used: (shape, True) where data must meet it, and (shape, False) where it must not."""
        new = self.new
        included = {inner for node in new.graph.by_subject for inner, _ in self._inner((node, True))}
        roots = (n for n in new.graph.by_subject if n not in included or any(p in TARGETS for p, _ in new.pairs(n)))
        return closure(((root, True) for root in roots), self._inner)

    def _inner(self, outer: tuple[Term, bool]) -> Iterator[tuple[Term, bool]]:
        """Yield the shapes that a shape includes, each with the sense in which it is used."""
        node, sense = outer
        for predicate, value in self.new.pairs(node):
            if predicate in (SH.node, SH.property, SH.not_):
                yield value, sense != (predicate == SH.not_)
            elif predicate in (*_CHOICES, SH.and_):
                yield from ((item, sense) for item in self.new.graph.members(value))
            elif predicate == SH.qualifiedValueShape:
                bounds = ((SH.qualifiedMinCount, sense), (SH.qualifiedMaxCount, not sense))
                yield from ((value, inner) for bound, inner in bounds if self.new.value(node, bound))


def _severity(version: GraphVersion, shape: Term) -> int:
    return _SEVERITIES.get(version.value(shape, SH.severity) or "", _VIOLATION)


def _declaration_lost(judge: ChangeJudge, edit: Edit) -> bool:
    return _kind_changed(judge, edit) and not judge.new.value(edit.owners.new, RDF.type)


def _kind_changed(judge: ChangeJudge, edit: Edit) -> bool:
    return edit.predicate == RDF.type and edit.old is not None and judge.was_term(edit.owners.old)


def _category_changed(judge: ChangeJudge, edit: Edit) -> bool:
    return edit.predicate == SKOS.scopeNote and (edit.old or "").startswith('"UFO category: ')


def _changed(predicate: Term) -> Callable[[ChangeJudge, Edit], bool]:
    """Return a rule for any edit of a domain or a range, except one that only admits more classes or values."""
    includes = _INCLUDES[predicate]

    def applies(judge: ChangeJudge, edit: Edit) -> bool:
        old, new, steps = edit.owners
        if steps:
            widened = edit.predicate in (OWL.unionOf, OWL.oneOf) and edit.action == "item-added"
            return steps[0].predicate == predicate and not widened
        if edit.predicate not in (predicate, includes):
            return False
        now = {*judge.new.values(new, predicate), *judge.new.values(new, includes)}

        def is_kept(stated: Term) -> bool:
            union = judge.old.value(stated, OWL.unionOf) if is_blank(stated) else None
            classes = judge.old.graph.members(union) if union else [stated]
            return all(not now.isdisjoint(judge.new.superclasses(judge.renames.get(c, c))) for c in classes)

        if edit.predicate == includes:
            return bool(edit.old and not is_kept(edit.old))
        if edit.action == "removed" and edit.old:
            return not (judge.new.value(new, includes) and is_kept(edit.old))
        was_included = judge.old.values(old, includes)
        return not (edit.action == "added" and was_included and all(map(is_kept, was_included)))

    return applies


def _property_changed(judge: ChangeJudge, edit: Edit) -> bool:
    """Return whether a place of the schema is now stated by another property, and no rename says so."""
    is_path = edit.predicate == SH.path and edit.action == "changed" and is_iri(edit.new or "")
    return is_path and place_of_shape(edit.owners.old) in judge.old.places.get(edit.old or "", ())


def _term_split(judge: ChangeJudge, edit: Edit) -> bool:
    """Return whether a property holds a new class or scheme though it has no new place, so that one has been split."""
    old, new, owner, gained = judge.old, judge.new, edit.owners.new, edit.new
    if edit.predicate not in _HOLDS or not gained or old.mentions(gained) or gained in judge.renames.values():
        return False
    is_declared = new.value(owner, RDFS.isDefinedBy)
    if is_declared or owner not in old.places or new.places.get(owner, set()) - old.places[owner]:
        return False
    kinds = new.values(gained, RDF.type)
    before = (term for p in _HOLDS for term in old.values(owner, p) if term not in judge.renames)
    return bool(kinds) and any(new.values(t, RDF.type) == kinds and not is_named_from_values(t) for t in before)


def _superclass_removed(judge: ChangeJudge, edit: Edit) -> bool:
    if not edit.old or is_blank(edit.old):
        return False
    if edit.predicate == RDFS.subClassOf:
        return edit.old not in judge.new.superclasses(edit.owners.new)
    return edit.predicate == RDFS.subPropertyOf


def _value_withdrawn(judge: ChangeJudge, edit: Edit) -> bool:
    if edit.predicate in (SKOS.notation, SKOS.inScheme):
        return edit.old is not None
    is_item = edit.predicate in _ENUMERATIONS and edit.action.startswith("item")
    return is_item and any(
        lost
        and not any(
            lost in implication.members(head) for head in implication.target.values(_other(edit, shape), edit.predicate)
        )
        for implication, shape, lost, _ in judge.readings(edit)
    )


def _branch_removed(judge: ChangeJudge, edit: Edit) -> bool:
    if edit.predicate not in _CHOICES or not edit.action.startswith("item"):
        return False
    for implication, shape, lost, _ in judge.readings(edit):
        branches = [
            item
            for head in implication.target.values(_other(edit, shape), edit.predicate)
            for item in implication.members(head)
        ]
        if lost and not any(implication.shape(lost, branch) for branch in branches):
            return True
    return False


def _other(edit: Edit, shape: Term) -> Term:
    """Return the same shape in the other version."""
    return edit.owners.new if shape == edit.owners.old else edit.owners.old


def _constraint_gained(judge: ChangeJudge, edit: Edit) -> bool:
    predicate = edit.predicate
    if edit.action.startswith("item"):
        if predicate != SH.and_:
            return False
        predicate = SH.node
    elif predicate == SH.property and edit.new and _only_adds_warnings(judge, edit.owners.new, edit.new):
        return False
    elif predicate == RDFS.subClassOf:
        return bool(edit.new and is_blank(edit.new) and not judge.forward.shape(None, edit.new))
    return any(
        gained and not implication.constraint(shape, predicate, gained)
        for implication, shape, _, gained in judge.readings(edit)
    )


def _only_adds_warnings(judge: ChangeJudge, owner: Term, shape: Term) -> bool:
    """Return whether a new property shape can only warn. A shape that applies its owner fails on a warning too."""
    is_nested = any(predicate in _NESTING for _, predicate in judge.new.referrers.get(owner, ()))
    return not is_nested and judge.only_warns(shape)


def _closed_further(judge: ChangeJudge, edit: Edit) -> bool:
    """Return whether a closed shape no longer allows a property."""
    if not edit.old or not is_true(judge.new.value(edit.owners.new, SH.closed)):
        return False
    if edit.predicate != SH.property:
        return edit.predicate == SH.ignoredProperties
    allowed = [judge.new.value(shape, SH.path) for shape in judge.new.values(edit.owners.new, SH.property)]
    path = judge.old.value(edit.old, SH.path)
    return path is not None and is_iri(path) and path not in allowed


def _applied_anew(judge: ChangeJudge, edit: Edit) -> bool:
    """Return whether an edit applies the same constraints to more data, or matches them differently."""
    if edit.predicate in TARGETS:
        reaches_more = edit.new is not None and not judge.forward.is_unknown(edit.new)
    elif edit.predicate == SH.deactivated:
        reaches_more = is_true(edit.old) and not is_true(edit.new)
    elif edit.predicate == SH.flags:
        reaches_more = (edit.old, edit.new) != (None, '"i"')
    else:
        reaches_more = edit.predicate == SH.path
    return reaches_more and not judge.forward.shape(None, edit.owners.new)


def _severity_raised(judge: ChangeJudge, edit: Edit) -> bool:
    old, new, _ = edit.owners
    return edit.predicate == SH.severity and _severity(judge.new, new) > _severity(judge.old, old)


RULES: tuple[tuple[str, Callable[[ChangeJudge, Edit], bool]], ...] = (
    ("term-removed", _declaration_lost),
    ("kind-changed", _kind_changed),
    ("kind-changed", _category_changed),
    ("range-changed", _changed(RDFS.range)),
    ("domain-changed", _changed(RDFS.domain)),
    ("term-split", _term_split),
    ("property-changed", _property_changed),
    ("superclass-removed", _superclass_removed),
    ("value-withdrawn", _value_withdrawn),
    ("branch-removed", _branch_removed),
    ("severity-raised", _severity_raised),
    ("constraint-tightened", _constraint_gained),
    ("constraint-tightened", _closed_further),
    ("constraint-tightened", _applied_anew),
)
