"""Says in plain words what one subschema or declaration demands."""

from collections.abc import Iterable, Iterator, Sequence

from odrgen.ontology.model.constraint_words import MOST_LISTED, demand, how_many_more, listed, one_of
from odrgen.ontology.model.constraints import Constraint
from odrgen.ontology.model.ontology_terms import ShaclSeverity
from odrgen.ontology.model.subschemas import SchemaNode

_DEEPEST = 3
_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a group of fields",
    "null": "null",
}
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
_SEVERITIES = {"Violation": "", "Warning": "a breach is only a warning", "Info": "a breach is only noted"}


def value_words(node: SchemaNode, depth: int = 0) -> list[str]:
    """Also what its `$ref` and `allOf` bring in. The demands on an object's fields are told with those fields."""
    nodes = node.with_conjuncts()
    own = (phrase for each in nodes for phrase in _own_words(each))
    inner = (phrase for each in nodes for phrase in _inner_words(each, depth + 1)) if depth < _DEEPEST else ()
    return without_repeats([*own, *inner])


def without_repeats(phrases: Sequence[str]) -> list[str]:
    """`text` says nothing beside `text of at least 1 character`."""
    distinct = dict.fromkeys(phrases)
    return [phrase for phrase in distinct if not any(other.startswith(f"{phrase} of ") for other in distinct)]


def _own_words(node: SchemaNode) -> Iterator[str]:
    if node.types == frozenset() or node.enum == ():
        yield "not allowed"
        return
    sizes = {"string": demand(node.length), "array": demand(node.item_count), "object": demand(node.key_count)}
    names = {**_TYPES, "string": _FORMATS.get(node.format, f"text in {node.format} format")} if node.format else _TYPES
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
    if any(rest and rest.types == frozenset() for rest in (node.additional_properties, node.unevaluated_properties)):
        yield "no other fields"


def _inner_words(node: SchemaNode, depth: int) -> Iterator[str]:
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
    if (rest := node.additional_properties or node.unevaluated_properties) and rest.types != frozenset():
        parts.append(("each other field is", rest))
    yield from (f"{opening} {said}" for opening, inner in parts if (said := words(inner)))
    for branches in (node.any_of, node.one_of):
        choices = list(dict.fromkeys(map(words, branches)))
        if branches and all(branch.enum for branch in branches):
            yield one_of([value for branch in branches for value in branch.enum or ()])
        elif branches and all(choices):
            yield f"either {', or '.join(choices[:MOST_LISTED])}{how_many_more(choices)}" if choices[1:] else choices[0]
    if node.negated:
        yield f"ruled out: {test_words(node.negated, depth) or 'a case that the schema describes'}"


def test_words(node: SchemaNode, depth: int = 0) -> str:
    """What an `if` or a `not` asks: `kind is A and size is given`."""
    if depth > _DEEPEST:
        return ""
    said = [field_is(key, inner, depth) for key, inner in node.properties.items()]
    said += [f"{key} is given" for key in node.required if key not in node.properties]
    said += [test_words(inner, depth + 1) for inner in (node.ref, *node.all_of) if inner]
    said.append(" or ".join(filter(None, (test_words(inner, depth + 1) for inner in (*node.any_of, *node.one_of)))))
    if node.negated and (opposite := test_words(node.negated, depth + 1)):
        said.append(f"not ({opposite})")
    return " and ".join(filter(None, said)) or ", ".join(_own_words(node))


def field_is(key: str, node: SchemaNode, depth: int = 0) -> str:
    if node.enum:
        return f"{key} is {listed(node.enum, ' or ')}"
    if node.properties or node.required:
        return f"in {key}, {test_words(node, depth + 1)}"
    return f"{key} is {', '.join(value_words(node, depth + 1)) or 'given'}"


def sentence(constraints: Iterable[Constraint | None], severity: ShaclSeverity) -> str:
    """Return what a declaration demands, and how much a breach matters."""
    demands = (demand(constraint) for constraint in constraints if constraint is not None)
    return "; ".join(filter(None, [*demands, _SEVERITIES[severity]]))
