"""Finds the classes that can have no member, with a proof of each. It is sound, but not complete.

A case is a supposed individual, given by the classes that it is in. It is impossible if those classes and their
ancestors contradict each other, if a value that it must have is an impossible case, or if each alternative of a union
that it is in gives one. OWL 2 RL cannot do this: it reasons only about individuals that are stated.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from odrgen.ontology.gates.class_axioms import NOTHING, THING, Bound, ClassAxioms, Reasons, Role
from odrgen.rdf.graph import Triple
from odrgen.rdf.terms import Term

# Axioms can be written that give exponentially many cases. Real ontologies have a few for each class.
_CASES_PER_CLASS, _SPARE_CASES = 30, 10_000


class _Case(NamedTuple):
    classes: frozenset[Term]
    splits: bool = True
    """Whether its unions are tried. An alternative of one is not split again, which would take exponential time."""


class _Step(NamedTuple):
    """Why an individual is in a class: from which other classes that follows, and by which statements."""

    premises: tuple[Term, ...] = ()
    reasons: Reasons = ()


_Classes: TypeAlias = dict[Term, _Step]


class _Refutation(NamedTuple):
    """A way for a case to be impossible. With no further cases, it is an outright contradiction."""

    step: _Step
    cases: tuple[tuple[_Case, _Classes], ...] = ()
    """The cases that must all be impossible, each with why it has the classes that this one gives it."""
    contradiction: tuple[Term, ...] = ()


class EmptyClass(NamedTuple):
    """A class that can have no member by its own axioms, and the classes that have none because of it."""

    iri: Term
    proof: list[Triple]
    contradiction: tuple[Term, ...]
    """The classes or restrictions that cannot hold together, where the proof ends."""
    dependants: list[Term]


class Satisfiability:
    """Judges some named classes by a set of axioms."""

    def __init__(self, axioms: ClassAxioms, classes: Iterable[Term]) -> None:
        self._axioms = axioms
        self._named = {name: _Case(frozenset([name])) for name in sorted(classes)}
        self._restricting = axioms.minima.keys() | axioms.maxima.keys() | axioms.universals.keys()
        self._excluding = axioms.disjoint.keys() | axioms.disjoint_groups.keys() | {NOTHING}
        self.is_cut_short = False
        """Whether some cases were left untried."""
        self._ranks = self._impossible()

    def empty_classes(self) -> list[EmptyClass]:
        """Return the root causes. Every other class without a member is a dependant of one of them."""
        empty = {name: case for name, case in self._named.items() if case in self._ranks}
        # A cause is refuted in no more steps than what depends on it, and has fewer ancestors.
        order = sorted(empty, key=lambda name: (self._ranks[empty[name]], len(self._closure(empty[name]))))
        root_of: dict[Term, Term] = {}
        roots: dict[Term, EmptyClass] = {}
        for name in order:
            cause = next((node for node in self._involved(empty[name]) if node in root_of), None)
            root_of[name] = root_of[cause] if cause else name
            if cause:
                roots[root_of[name]].dependants.append(name)
            else:
                roots[name] = EmptyClass(name, *self._proof(empty[name]), [])
        return list(roots.values())

    def _impossible(self) -> dict[_Case, int]:
        """Return each impossible case, with the number of steps from it to a contradiction."""
        pending = list(self._named.values())
        seen, limit = set(pending), _CASES_PER_CLASS * len(pending) + _SPARE_CASES
        ranks: dict[_Case, int] = {}
        waiting: dict[_Case, list[tuple[_Case, list[_Case]]]] = defaultdict(list)
        for case in pending:
            for refutation in self._refutations(case):
                if not refutation.cases:
                    ranks[case] = 0
                    break
                needed = [other for other, _ in refutation.cases]
                for other in needed:
                    waiting[other].append((case, needed))
                    if other not in seen:
                        seen.add(other)
                        pending += [other] if len(seen) <= limit else []
        self.is_cut_short = len(seen) > limit
        refuted = list(ranks)
        for other in refuted:
            for case, needed in waiting.get(other, ()):
                if case not in ranks and all(ranks.get(one, ranks[other] + 1) <= ranks[other] for one in needed):
                    ranks[case] = ranks[other] + 1
                    refuted.append(case)
        return ranks

    def _closure(self, case: _Case) -> _Classes:
        """Return every class that a case is in."""
        parents, intersections = self._axioms.parents, self._axioms.intersections
        classes = dict.fromkeys((*sorted(case.classes), THING), _Step())
        pending, candidates = list(classes), []
        while pending:
            for node in pending:
                if node in intersections:
                    candidates += intersections[node]
                for parent, reasons in parents[node].items() if node in parents else ():
                    if parent not in classes:
                        classes[parent] = _Step((node,), reasons)
                        pending.append(parent)
            met = {
                node: _Step(tuple(operands), reasons)
                for node, operands, reasons in candidates
                if node not in classes and all(operand in classes for operand in operands)
            }
            classes |= met
            pending = list(met)
        return classes

    def _refutations(self, case: _Case) -> Iterator[_Refutation]:
        classes = self._closure(case)
        yield from self._exclusions(classes)
        yield from self._by_values([node for node in classes if node in self._restricting])
        for node in classes if self._axioms.unions else ():
            for members, reasons in self._axioms.unions.get(node, ()):
                if not any(member in classes for member in members):
                    alone = tuple((_Case(frozenset([member])), {member: _Step()}) for member in members)
                    yield _Refutation(_Step((node,), reasons), alone, (node,))
                    if case.splits:
                        joined = tuple((_Case(case.classes | {m}, splits=False), {m: _Step()}) for m in members)
                        yield _Refutation(_Step((node,), reasons), joined)

    def _exclusions(self, classes: _Classes) -> Iterator[_Refutation]:
        axioms = self._axioms
        first_in_group: dict[Reasons, Term] = {}
        for node in filter(self._excluding.__contains__, classes):
            if node == NOTHING:
                yield _Refutation(_Step((node,)), (), (node,))
            if node in axioms.disjoint and not classes.keys().isdisjoint(axioms.disjoint[node].keys()):
                other = next(other for other in classes if other in axioms.disjoint[node])
                yield _Refutation(_Step((node, other), axioms.disjoint[node][other]), (), (node, other))
            for group in axioms.disjoint_groups.get(node, ()):
                if (first := first_in_group.setdefault(group, node)) != node:
                    yield _Refutation(_Step((first, node), group), (), (first, node))

    def _by_values(self, restrictions: list[Term]) -> Iterator[_Refutation]:
        """Yield the contradictory cardinalities, and then a case for each value that must exist."""
        axioms = self._axioms
        universals: dict[Role, list[tuple[Term, Term]]] = defaultdict(list)
        maxima: dict[Role, list[tuple[Bound, _Step]]] = defaultdict(list)
        for node in restrictions:
            for role, filler in axioms.universals.get(node, ()):
                universals[role].append((node, filler))
            for bound in axioms.maxima.get(node, ()):
                maxima[bound.role].append((bound, _Step((node,), axioms.naming(node))))
        values: list[tuple[_Step, _Classes]] = []
        sole_values: dict[Bound, list[tuple[_Step, _Classes]]] = defaultdict(list)
        minima = [(node, bound) for node in restrictions for bound in axioms.minima.get(node, ())]
        for node, least in minima:
            value, needed = self._value(least, universals), _Step((node,), axioms.naming(node))
            values.append((needed, value))
            for most, limiting in self._limits(least.role, value, maxima):
                step = _joined([needed, limiting])
                if least.number > most.number:
                    yield _Refutation(step, (), step.premises)
                elif most.number == 1:
                    sole_values[most].append((step, value))
        for same in sole_values.values():
            if len(same) > 1:
                merged = {name: why for _, value in same for name, why in value.items()}
                values.append((_joined([step for step, _ in same]), merged))
        for step, value in values:
            yield _Refutation(step, ((_Case(frozenset(value)), value),))

    def _value(self, least: Bound, universals: dict[Role, list[tuple[Term, Term]]]) -> _Classes:
        """Return the classes of a value that must exist: its filler, its ranges, and those that all values are in."""
        axioms, (name, backwards) = self._axioms, least.role
        value = {range_: _Step((), reasons) for range_, reasons in axioms.domains[name, not backwards].items()}
        for role, reasons in axioms.roles_above[least.role].items():
            for node, filler in universals.get(role, ()):
                value.setdefault(filler, _Step((node,), axioms.naming(node) + reasons))
        value[least.filler] = _Step()
        return value

    def _limits(
        self, role: Role, value: _Classes, maxima: dict[Role, list[tuple[Bound, _Step]]]
    ) -> Iterator[tuple[Bound, _Step]]:
        """Yield the maxima that a value of a role counts towards."""
        axioms = self._axioms
        for above, inherited in axioms.roles_above[role].items():
            if above in axioms.functional:
                yield Bound(above, 1, THING), _Step((), inherited + axioms.functional[above])
            for most, step in maxima.get(above, ()):
                if most.filler == THING:
                    yield most, _joined([step, _Step((), inherited)])
                elif name := next((name for name in value if most.filler in axioms.told_ancestors[name]), None):
                    yield (
                        most,
                        _joined([step, value[name], _Step((), inherited + axioms.told_ancestors[name][most.filler])]),
                    )

    def _refutation(self, case: _Case) -> _Refutation:
        """Return the shortest refutation of an impossible case."""
        rank = self._ranks[case]
        return next(r for r in self._refutations(case) if all(self._ranks.get(c, rank) < rank for c, _ in r.cases))

    def _supporting(self, start: _Case) -> Iterator[tuple[_Case, _Refutation]]:
        """Yield an impossible case and those that its proof rests on, each with its refutation."""
        pending, seen = [start], {start}
        for case in pending:
            refutation = self._refutation(case)
            yield case, refutation
            pending += [other for other, _ in refutation.cases if other not in seen]
            seen.update(other for other, _ in refutation.cases)

    def _involved(self, start: _Case) -> Iterator[Term]:
        return (node for case, _ in self._supporting(start) for node in self._closure(case))

    def _proof(self, start: _Case) -> tuple[list[Triple], tuple[Term, ...]]:
        """Return the statements that make a case impossible, starting from its own, and the contradiction."""
        supporting = sorted(self._supporting(start), key=lambda pair: self._ranks[pair[0]])
        proofs: dict[_Case, list[Triple]] = {}
        used: dict[_Case, list[Term]] = {}
        for case, refutation in supporting:
            steps = [refutation.step]
            for other, given in refutation.cases:
                steps += [given.get(name, _Step((name,))) for name in used[other]]
            step, classes = _joined(steps), self._closure(case)
            chain = _derivation(classes, step.premises)
            further = (triple for other, _ in refutation.cases for triple in proofs[other])
            leading = (triple for node in chain for triple in classes[node].reasons)
            proofs[case] = list(dict.fromkeys((*leading, *step.reasons, *further)))
            used[case] = [node for node in chain if node in case.classes]
        return proofs[start], supporting[0][1].contradiction


def _joined(steps: list[_Step]) -> _Step:
    premises = tuple(dict.fromkeys(premise for step in steps for premise in step.premises))
    return _Step(premises, tuple(reason for step in steps for reason in step.reasons))


def _derivation(classes: _Classes, conclusions: Iterable[Term]) -> list[Term]:
    """Return some classes of a case and all that they follow from, each after its premises."""
    ordered: dict[Term, None] = {}
    pending = list(conclusions)[::-1]
    while pending:
        if missing := [premise for premise in classes[pending[-1]].premises if premise not in ordered]:
            pending += reversed(missing)
        else:
            ordered[pending.pop()] = None
    return list(ordered)
