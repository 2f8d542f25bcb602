"""The condition that an `if`, a `not` or the choice of an alternative puts on a value, as a tree of clauses.

A demand that is left out only says less, but a clause that is left out of a condition makes a rule wrong. So what has
no words here becomes a clause that points at the schema.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from odrgen.ontology.model.constraint_words import MOST_LISTED, demand, value_text
from odrgen.ontology.model.json_values import ANY, ARRAYS, NUMBERS, OBJECTS, STRINGS, Kinds, canonical_json
from odrgen.ontology.model.subschemas import SchemaNode, pointer_text

TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a group of fields",
    "null": "null",
}
_DEEPEST = 4
_KINDS = {"string": STRINGS, "number": NUMBERS, "array": ARRAYS, "object": OBJECTS}

KeyPath: TypeAlias = tuple[str, ...]
_Name = TypeVar("_Name")


class Clause(NamedTuple):
    """A statement about the value that `keys` lead to. Unless it is negated, it is false where there is no value."""

    keys: KeyPath
    holds: str
    fails: str
    is_negated: bool = False
    source: SchemaNode | None = None
    """Tells apart two clauses that the words do not."""
    values: frozenset[str] | None = None
    """The values for which it holds, as canonical JSON, if it lists them."""


class Junction(NamedTuple):
    """Conditions that are joined by `and` or by `or`."""

    word: str
    parts: tuple["Condition", ...]


Condition: TypeAlias = Clause | Junction

ALWAYS, NEVER = Junction("and", ()), Junction("or", ())


class Alternative(NamedTuple):
    """A branch of a `oneOf` or an `anyOf`, with a condition under which a valid value must meet it."""

    node: SchemaNode
    condition: Condition
    tags: KeyPath
    """The keys whose values the condition lists."""


def given(keys: KeyPath) -> Clause:
    return Clause(keys, "is given", "is not given")


def negation(condition: Condition) -> Condition:
    if isinstance(condition, Clause):
        return condition._replace(is_negated=not condition.is_negated)
    return Junction("or" if condition.word == "and" else "and", tuple(map(negation, condition.parts)))


def clauses(condition: Condition) -> Iterator[Clause]:
    if isinstance(condition, Clause):
        yield condition
    else:
        yield from (clause for part in condition.parts for clause in clauses(part))


def either_value(one: Condition, other: Condition) -> Clause | None:
    """Return one clause that holds when either does, if both list values for the same key."""
    if not (isinstance(one, Clause) and isinstance(other, Clause) and one.values and other.values):
        return None
    if one.keys != other.keys or one.is_negated or other.is_negated:
        return None
    holds, fails = f"{one.holds} or {other.holds.removeprefix('is ')}", f"{one.fails} and {other.fails}"
    return Clause(one.keys, holds, fails, values=one.values | other.values)


def condition_words(condition: Condition, name: Callable[[KeyPath], _Name], *, among: bool) -> Iterator[_Name | str]:
    """Yield the words of a condition, and the name of each subject. `among` says that others stand beside it."""
    if isinstance(condition, Clause):
        yield from (name(condition.keys), f" {condition.fails if condition.is_negated else condition.holds}")
    elif not condition.parts:
        yield from (name(()), " is anything" if condition == ALWAYS else " is nothing at all")
    else:
        for number, part in enumerate(condition.parts):
            yield f" {condition.word} " if number else "(" * among
            yield from condition_words(part, name, among=True)
        yield ")" * among


def condition_of(node: SchemaNode, known: Sequence[SchemaNode] = (), keys: KeyPath = (), depth: int = 0) -> Condition:
    """Return the condition that a value meets a subschema, given that it meets those in `known`."""
    nodes, known = node.with_conjuncts(), [conjunct for other in known for conjunct in other.with_conjuncts()]
    if depth > _DEEPEST or any(map(_lacks_words, nodes)):
        pointer = f"the schema at #{pointer_text(node.pointer)}"
        return Clause(keys, f"meets {pointer}", f"does not meet {pointer}", source=node)
    kinds = ANY.intersection(*(other.possible_kinds() for other in known))
    parts = [part for conjunct in nodes for part in _of_kind_and_values(conjunct, keys, kinds)]
    kinds &= node.possible_kinds()
    required = [key for conjunct in nodes for key in conjunct.required]
    present = {key for other in known for key in other.required}
    needed = [given((*keys, key)) for key in required if key not in present]
    parts.append(_for_type("object", keys, kinds if keys else OBJECTS, needed))
    for conjunct in nodes:
        parts += _of_limits(conjunct, keys, kinds)
        for key, inner in conjunct.properties.items():
            described = [other.properties[key] for other in known if key in other.properties]
            met = condition_of(inner, described, (*keys, key), depth + 1)
            is_there = (key in required or key in present) and (not keys or kinds <= OBJECTS)
            parts.append(met if is_there else _joined("or", [negation(given((*keys, key))), met]))
        if conjunct.any_of:
            parts.append(_joined("or", (condition_of(inner, known, keys, depth + 1) for inner in conjunct.any_of)))
        if conjunct.negated:
            parts.append(negation(condition_of(conjunct.negated, known, keys, depth + 1)))
    return _joined("and", parts)


def alternatives(branches: Sequence[SchemaNode]) -> Iterator[Alternative]:
    """Yield each branch with what rules out all the others, or else with the condition that the value takes it."""
    tags = [tag_values(branch) for branch in branches]
    sets = [{key: frozenset(map(canonical_json, values)) for key, values in of_branch.items()} for of_branch in tags]
    for index, branch in enumerate(branches):
        keys, is_alone = _deciding_keys(index, sets)
        parts: list[Condition] = [_is_one_of((key,), tags[index][key]) for key in keys]
        if not is_alone and all(map(_only_requires, branches)):
            parts += [negation(condition_of(other)) for other in branches if other is not branch]
        elif not is_alone:
            named = f"“{branch.title}”" if branch.title else f"{index + 1} of {len(branches)}"
            parts.append(Clause((), f"takes alternative {named}", f"does not take alternative {named}", source=branch))
        yield Alternative(branch, _joined("and", parts), keys)


def tag_values(branch: SchemaNode) -> dict[str, tuple[Any, ...]]:
    """Return the values that a branch lists for each of its keys that has any."""
    described = (pair for node in branch.with_conjuncts() for pair in node.properties.items())
    return {key: node.enum for key, inner in described for node in inner.with_conjuncts() if node.enum}


def _deciding_keys(index: int, sets: Sequence[dict[str, frozenset[str]]]) -> tuple[KeyPath, bool]:
    """Return the keys by whose values one branch rules out others, and whether they rule out all."""
    ruled_out = {
        key: {at for at, other in enumerate(sets) if key in other and values.isdisjoint(other[key])}
        for key, values in sets[index].items()
    }
    keys, gone = [], set[int]()
    for key in sorted(ruled_out, key=lambda key: -len(ruled_out[key])):
        if not ruled_out[key] <= gone:
            keys.append(key)
            gone |= ruled_out[key]
    return tuple(keys), len(gone) == len(sets) - 1


def _only_requires(node: SchemaNode) -> bool:
    return bool(node.required) and not any(node.written_inside()) and not node.ref


def _lacks_words(node: SchemaNode) -> bool:
    of_objects = (node.pattern_properties, node.additional_properties, node.unevaluated_properties, node.property_names)
    of_arrays = (node.prefix_items, node.items, node.unevaluated_items, node.contained_count, node.unique_items)
    others = (node.dependent_required, node.dependent_schemas, node.one_of, node.condition)
    return any((*of_objects, *of_arrays, *others, node.contains and not node.contains.enum))


def _of_kind_and_values(node: SchemaNode, keys: KeyPath, kinds: Kinds) -> Iterator[Condition]:
    stated = node.stated_kinds()
    if stated is not None and not stated:
        yield NEVER
    elif node.enum:
        yield _is_one_of(keys, node.enum)
    elif stated and node.types and not kinds <= stated and (keys or stated != OBJECTS):
        yield _joined("or", (_is(keys, words) for name, words in TYPE_WORDS.items() if name in node.types))


def _of_limits(node: SchemaNode, keys: KeyPath, kinds: Kinds) -> Iterator[Condition]:
    def has(extent: str) -> list[Clause]:
        return [Clause(keys, f"has {extent}", f"does not have {extent}")] if extent else []

    of_text, of_list = has(demand(node.length)), has(demand(node.item_count))
    if node.pattern:
        of_text.append(Clause(keys, f"matches {node.pattern.source}", f"does not match {node.pattern.source}"))
    if node.format:
        of_text.append(_is(keys, f"in {node.format} format"))
    if node.contains and node.contains.enum:
        values = _choice(node.contains.enum, " or ")
        of_list.append(Clause(keys, f"includes {values}", f"does not include {values}"))
    of_number = [_is(keys, demand(limit)) for limit in (*node.bounds, node.multiple_of) if limit]
    by_type = {"string": of_text, "number": of_number, "array": of_list, "object": has(demand(node.key_count))}
    return (_for_type(name, keys, kinds, limits) for name, limits in by_type.items() if limits)


def _for_type(name: str, keys: KeyPath, kinds: Kinds, limits: Sequence[Condition]) -> Condition:
    """Return the condition of keywords for one type, which a value of any other type meets."""
    met = _joined("and", limits)
    return met if kinds <= _KINDS[name] else _joined("or", [negation(_is(keys, TYPE_WORDS[name])), met])


def _is(keys: KeyPath, words: str) -> Clause:
    return Clause(keys, f"is {words}", f"is not {words}")


def _is_one_of(keys: KeyPath, values: Sequence[Any]) -> Clause:
    fails = f"is neither {_choice(values, ' nor ')}" if values[1:] else f"is not {_choice(values, '')}"
    return Clause(keys, f"is {_choice(values, ' or ')}", fails, values=frozenset(map(canonical_json, values)))


def _choice(values: Sequence[Any], separator: str) -> str:
    """Return values between separators. One that could be read as part of the sentence is quoted."""
    texts = [value_text(value) for value in values[:MOST_LISTED]]
    texts = [f"“{t}”" if t[0] != "“" and {"and", "or", "nor", "not", "given"} & {*t.split()} else t for t in texts]
    return separator.join([*texts, f"any of {len(values) - MOST_LISTED} more"] if values[MOST_LISTED:] else texts)


def _joined(word: str, conditions: Iterable[Condition]) -> Condition:
    """Return conditions joined by a word, without those that add nothing."""
    parts: dict[Condition, None] = {}
    for condition in conditions:
        is_same = isinstance(condition, Junction) and condition.word == word
        parts |= dict.fromkeys(condition.parts if isinstance(condition, Junction) and is_same else [condition])
    if (decisive := NEVER if word == "and" else ALWAYS) in parts:
        return decisive
    # `a.b is 1` says that a and a.b are given. In an `or`, the same holds of the negations.
    stated = [part for part in parts if isinstance(part, Clause) and part.is_negated == (word == "or")]
    for clause in stated:
        for length in range(1, len(clause.keys) + 1):
            if (implied := given(clause.keys[:length])._replace(is_negated=clause.is_negated)) != clause:
                parts.pop(implied, None)
    # `a and (a or b)` says no more than `a`, and neither does `a or (a and b)`.
    parts = {part: None for part in parts if isinstance(part, Clause) or parts.keys().isdisjoint(part.parts)}
    return next(iter(parts)) if len(parts) == 1 else Junction(word, tuple(parts))
