"""The rules for one field: what is demanded of it under which conditions, and the sentences that say so."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from odrgen.ontology.model.constraint_words import one_of
from odrgen.site.conditions import KeyPath, condition_words, either_value
from odrgen.site.demand_words import ValueList, without_repeats
from odrgen.site.document_fields import Case, DocumentField, Premise, Premises

REQUIRED = "required"

_Name = TypeVar("_Name")


class Rule(NamedTuple):
    """What is demanded of a field when all the premises of any one member of `when` hold, or always if it has none."""

    when: tuple[Premises, ...]
    phrases: tuple[str, ...]
    values: Sequence[Any] = ()
    """The values of which one of the phrases demands one."""


def rules_of(field: DocumentField, assumed: Premises) -> list[Rule]:
    """Return a field's rules where some premises are known to hold. One that has no further condition comes first."""
    by_premises: dict[Premises, list[Case]] = defaultdict(list)
    for case in (*field.cases, *field.branch_cases):
        by_premises[tuple(premise for premise in case.when if premise not in assumed)].append(case)
    always = _rule(field, by_premises.pop((), []))
    by_phrases: dict[tuple[str, ...], list[Premises]] = defaultdict(list)
    for premises, cases in by_premises.items():
        if phrases := tuple(phrase for phrase in _rule(field, cases).phrases if phrase not in always.phrases):
            by_phrases[phrases].append(premises)
    conditional = [Rule(_widest(whens), phrases) for phrases, whens in by_phrases.items()]
    conditional.sort(key=lambda rule: REQUIRED not in rule.phrases)
    return [always, *conditional] if always.phrases else conditional


def _widest(whens: Sequence[Premises]) -> tuple[Premises, ...]:
    """Return alternative sets of premises, without those that only add to another."""
    sets = list(map(frozenset, whens))
    return tuple(when for when, own in zip(whens, sets, strict=True) if not any(other < own for other in sets))


def is_required(field: DocumentField, assumed: Premises) -> bool:
    """Return whether a field must be given wherever its object is, and the premises hold."""
    return any(case.is_requirement and all(premise in assumed for premise in case.when) for case in field.cases)


def required_keys(field: DocumentField, keys: Iterable[str | None], assumed: Premises) -> Iterator[Rule]:
    """Yield the rules that require any of these keys of a field's object, other than what a definition says itself."""
    required: dict[Premises, dict[str, None]] = defaultdict(dict)
    for key in keys:
        child = field.children[key]
        for case in child.cases:
            written_at = field.readings.places.of[case.node]
            if case.is_requirement and not (child.place and written_at is child.place.parent):
                required[tuple(premise for premise in case.when if premise not in assumed)][key or "“”"] = None
    return (Rule((when,) if when else (), (f"must have {', '.join(names)}",)) for when, names in required.items())


def rule_words(rule: Rule, name: Callable[[Premise, KeyPath], _Name]) -> Iterator[_Name | str]:
    """Yield the words of a rule, and the name of each field that its conditions are about."""
    for number, premises in enumerate(_with_values_joined(rule.when)):
        yield ", or when " if number else "when "
        yield from premise_words(premises, name)
    yield (": " if rule.when else "") + "; ".join(rule.phrases)


def _with_values_joined(whens: Sequence[Premises]) -> list[Premises]:
    """Return alternative premises, with `kind is a` and a `kind is b` that follows it as `kind is a or b`."""
    joined: list[Premises] = []
    for when in whens:
        last = joined[-1] if joined else ()
        if last and when and last[:-1] == when[:-1] and (either := _either(last[-1], when[-1])):
            joined[-1] = (*when[:-1], either)
        else:
            joined.append(when)
    return joined


def _either(one: Premise, other: Premise) -> Premise | None:
    is_same_value = (one.subject, one.depth) == (other.subject, other.depth)
    clause = either_value(one.condition, other.condition) if is_same_value else None
    return one._replace(condition=clause) if clause else None


def premise_words(premises: Sequence[Premise], name: Callable[[Premise, KeyPath], _Name]) -> Iterator[_Name | str]:
    for number, premise in enumerate(premises):
        yield " and " if number else ""
        yield from condition_words(premise.condition, partial(name, premise), among=len(premises) > 1)


def sentences(field: DocumentField, *, is_brief: bool = False) -> list[str]:
    """Return the sentences of a field's rules, which hold where its object is described.

    Brief ones name a field of the same object by its key alone, so that they read the same at every place.
    """
    assumed, name = field.parent.scope if field.parent else (), partial(subject_path, field, is_brief=is_brief)
    # A key that nothing describes here, or only a definition, has no page of its own to say that it is required.
    keys = [key for key, child in field.children.items() if not child.place or child.place.parent is not field.place]
    rules = (*rules_of(field, assumed), *required_keys(field, keys, assumed))
    return ["".join(rule_words(rule, name)) for rule in rules]


def scope_words(field: DocumentField, scope: Premises) -> str:
    """Return the premises under which a field's rules, or those of the fields within it, apply at all."""
    return "".join(premise_words(scope, partial(subject_path, field)))


def subject_path(field: DocumentField, premise: Premise, keys: KeyPath, *, is_brief: bool = False) -> str:
    """Name what a clause in a field's rule is about: from the key of its object, or from the top if that is unclear."""
    subject = premise.subject
    if subject is field and not (premise.depth or keys):
        return "it"
    steps = subject.readings.steps
    within = "".join(steps[key] for key in keys)
    if subject is field.parent and keys and (is_brief or not subject.parent):
        return within.removeprefix(".")
    if subject.parent and all(other is subject or other.key != subject.key for other in (field, *field.ancestors())):
        return f"{steps[subject.key]}{'[]' * premise.depth}{within}".removeprefix(".")
    path = subject.path_to(keys, premise.depth)
    return path if path.startswith("$") else f"$.{path}"


def _rule(field: DocumentField, cases: Sequence[Case]) -> Rule:
    phrases = [REQUIRED] if any(case.is_requirement for case in cases) else []
    described = [case.node for case in cases if case.describes]
    phrases += [phrase for node in described for phrase in field.readings.words[node]]
    lists = [values for node in described for values in field.readings.values[node]]
    lists += [ValueList.of(case.tag_values) for case in cases if case.tag_values]
    if not lists:
        return Rule((), tuple(without_repeats(phrases)))
    first, *others = lists
    shared = [value for text, value in first.by_text.items() if all(text in other.by_text for other in others)]
    apart, together = {values.phrase for values in lists}, one_of(shared) if shared else "not allowed"
    phrases = [together if phrase in apart else phrase for phrase in phrases]
    return Rule((), tuple(without_repeats([*phrases, together])), shared)
