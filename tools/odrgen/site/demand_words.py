"""What one subschema or declaration demands, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from odrgen.base.diagnostics import counted
from odrgen.ontology.inputs.declarations import Cardinality
from odrgen.ontology.inputs.declarations.shape_tables import PathConstraints
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.subschemas import Number, SchemaNode
from odrgen.site.addresses import shortened

_MOST_LISTED, _LONGEST_VALUE, _DEEPEST = 12, 80, 3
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
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "more than",
    "maximum": "at most",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_COUNTS = {"string": ("Length", "character"), "array": ("Items", "item"), "object": ("Properties", "field")}
_DECLARED = {
    "range": "of type",
    "shape": "has the shape",
    "has_value": "includes",
    "pattern": "matches",
    "min_inclusive": "at least",
    "min_exclusive": "more than",
    "max_inclusive": "at most",
    "max_exclusive": "less than",
    "equals": "the same as",
    "disjoint": "different from",
    "less_than": "less than",
    "less_than_or_equals": "no more than",
}


def value_words(node: SchemaNode, depth: int = 0) -> list[str]:
    """Also what its `$ref` and `allOf` bring in. The demands on an object's fields are told with those fields."""
    nodes = [node]
    for each in nodes:
        nodes += [inner for inner in (each.ref, *each.all_of) if inner and inner not in nodes]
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
    sizes = {kind: _between(node.limits, *counts) for kind, counts in _COUNTS.items()}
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
    yield from (f"{words} {canonical_json(node.limits[key])}" for key, words in _BOUNDS.items() if key in node.limits)
    if node.pattern:
        yield f"matches {node.pattern.source}"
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
        (f"{_between({'minContains': 1, **node.limits}, 'Contains', 'item')} must be", node.contains),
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
            yield f"either {', or '.join(choices[:_MOST_LISTED])}{_more(choices)}" if choices[1:] else choices[0]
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
        return f"{key} is {_listed(node.enum, ' or ')}"
    if node.properties or node.required:
        return f"in {key}, {test_words(node, depth + 1)}"
    return f"{key} is {', '.join(value_words(node, depth + 1)) or 'given'}"


def one_of(values: Sequence[Any]) -> str:
    return f"{'exactly' if len(values) == 1 else 'one of'} {_listed(values, ', ')}"


def cardinality_words(cardinality: Cardinality | None) -> list[str]:
    if cardinality is None:
        return []
    least, most = cardinality
    limits = {key: count for key, count in (("min", least or None), ("max", most)) if count is not None}
    return ["required" if least else "optional", _between(limits, "", "value") or "any number of values"]


def declared_words(constraints: PathConstraints) -> list[str]:
    found = cardinality_words(constraints.cardinality)
    found += [one_of(constraints.values)] if constraints.values is not None else []
    lengths = {"min": constraints.min_length, "max": constraints.max_length}
    found.append(_between({key: count for key, count in lengths.items() if count is not None}, "", "character"))
    for key, words in _DECLARED.items():
        if (value := getattr(constraints, key)) not in (None, ()):
            found.append(f"{words} {' and '.join(value) if isinstance(value, tuple) else value}")
    return list(filter(None, found))


def _between(limits: Mapping[str, Number], suffix: str, noun: str) -> str:
    least, most = limits.get(f"min{suffix}"), limits.get(f"max{suffix}")
    if most is None:
        return f"at least {counted(int(least), noun)}" if least else ""
    opening = "exactly" if least == most else f"{least} to" if least else "at most"
    return f"{opening} {counted(int(most), noun)}"


def _listed(values: Sequence[Any], separator: str) -> str:
    return separator.join(map(_value, values[:_MOST_LISTED])) + _more(values)


def _more(values: Sequence[Any]) -> str:
    return f" and {len(values) - _MOST_LISTED} more" if len(values) > _MOST_LISTED else ""


def _value(value: Any) -> str:
    if not isinstance(value, str):
        return shortened(value.isoformat() if hasattr(value, "isoformat") else canonical_json(value), _LONGEST_VALUE)
    text = shortened(value, _LONGEST_VALUE)
    return f"“{text}”" if not text or "," in text or ";" in text else text
