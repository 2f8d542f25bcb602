"""Describes in plain words the constraints of one subschema or declaration."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from odrgen.ontology.model.constraint_words import MOST_LISTED, demand, how_many_more, one_of
from odrgen.ontology.model.constraints import Constraint
from odrgen.ontology.model.data_paths import PathStep, format_path
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.ontology_terms import ShaclSeverity
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.site.conditions import TYPE_WORDS, KeyPath, condition_of, condition_words

_DEEPEST = 3
_FORMATS = {
    "date": "a date",
    "date-time": "a date and time",
    "time": "a time",
    "duration": "a duration",
    "email": "an email address",
    "uri": "a URI",
    "iri": "an IRI",
    "uuid": "a UUID",
}
SEVERITY_WORDS = {"Violation": "", "Warning": "a breach is only a warning", "Info": "a breach is only noted"}


class ValueList(NamedTuple):
    """Values of which one is demanded, by their canonical JSON, and the phrase that demands it."""

    by_text: dict[str, Any]
    phrase: str

    @classmethod
    def of(cls, values: Sequence[Any]) -> Self:
        return cls({canonical_json(value): value for value in values}, one_of(values))


def value_words(node: SchemaNode, depth: int = 0) -> list[str]:
    """Return phrases for the constraints on a value, including those of its `$ref` and `allOf`.

    The constraints on an object's named fields are left out, since they are shown with those fields.
    """
    nodes = node.with_conjuncts()
    direct = (phrase for conjunct in nodes for phrase in _direct_words(conjunct))
    nested = (phrase for conjunct in nodes for phrase in _nested_words(conjunct, depth + 1)) if depth < _DEEPEST else ()
    return without_repeats([*direct, *nested])


def without_repeats(phrases: Sequence[str]) -> list[str]:
    """Return the phrases without duplicates, and without one that another extends, as `text of ...` extends `text`."""
    distinct = dict.fromkeys(phrases)
    return [phrase for phrase in distinct if not any(other.startswith(f"{phrase} of ") for other in distinct)]


def _direct_words(node: SchemaNode) -> Iterator[str]:
    """Yield phrases for a node's type, size, listed values and other constraints on the value itself."""
    if node.types == frozenset() or node.enum == ():
        yield "not allowed"
        return
    sizes = {"string": demand(node.length), "array": demand(node.item_count), "object": demand(node.key_count)}
    names = TYPE_WORDS | ({"string": _FORMATS.get(node.format, f"text in {node.format} format")} if node.format else {})
    if node.types and node.enum is None:
        kinds = [kind for kind in names if kind in node.types]
        yield " or ".join(
            f"{names[kind]} of {size}" if (size := sizes.pop(kind, "")) else names[kind] for kind in kinds
        )
    elif node.format:
        yield names["string"]
    yield from filter(None, sizes.values())
    if node.enum is not None:
        yield one_of(node.enum)
    yield from (demand(constraint) for constraint in (*node.bounds, node.multiple_of, node.pattern) if constraint)
    if node.unique_items:
        yield "no item twice"
    if any(
        others and others.types == frozenset() for others in (node.additional_properties, node.unevaluated_properties)
    ):
        yield "no other fields"


def _nested_words(node: SchemaNode, depth: int) -> Iterator[str]:
    """Yield phrases for a node's subschemas: its items, unnamed fields, alternatives and negation."""

    def words(inner: SchemaNode) -> str:
        return ", ".join(value_words(inner, depth))

    parts = [(f"item {number} is", inner) for number, inner in enumerate(node.prefix_items, 1)]
    optional = [
        ("each further item is" if node.prefix_items else "each item is", node.items or node.unevaluated_items),
        (f"{demand(node.contained_count.or_at_least(1))} must be", node.contains),
        ("each field's name is", node.property_names),
    ]
    parts += [(opening, inner) for opening, inner in optional if inner]
    parts += [(f"each field whose name matches {p.source} is", inner) for p, inner in node.pattern_properties]
    if (others := node.additional_properties or node.unevaluated_properties) and others.types != frozenset():
        parts.append(("each other field is", others))
    yield from (f"{opening} {phrase}" for opening, inner in parts if (phrase := words(inner)))
    for branches in (node.any_of, node.one_of):
        choices = list(dict.fromkeys(map(words, branches)))
        if values := _values_of(branches):
            yield one_of(values)
        elif branches and all(choices):
            yield f"either {', or '.join(choices[:MOST_LISTED])}{how_many_more(choices)}" if choices[1:] else choices[0]
    if node.negated:
        yield f"ruled out: {''.join(condition_words(condition_of(node.negated), _name, among=False))}"


def _name(keys: KeyPath) -> str:
    return format_path(map(PathStep, keys)) if keys else "it"


def value_lists(node: SchemaNode) -> Iterator[Sequence[Any]]:
    """Yield each list of values of which a subschema, with its `$ref` and `allOf`, demands one."""
    for conjunct in node.with_conjuncts():
        if conjunct.enum:
            yield conjunct.enum
        yield from filter(None, map(_values_of, (conjunct.any_of, conjunct.one_of)))


def _values_of(branches: Sequence[SchemaNode]) -> list[Any]:
    """Return the values that alternatives list, if they all list some."""
    return [value for branch in branches for value in branch.enum or ()] if all(b.enum for b in branches) else []


def sentence(constraints: Iterable[Constraint | None], severity: ShaclSeverity) -> str:
    """Return what a declaration demands, and how much a breach matters."""
    demands = (demand(constraint) for constraint in constraints if constraint is not None)
    return "; ".join(filter(None, [*demands, SEVERITY_WORDS[severity]]))
