"""Checks the value of each keyword that constrains data, and stores it on a node as draft 2020-12 states it."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import did_you_mean
from odrgen.ontology.inputs.schema import drafts
from odrgen.ontology.inputs.schema.drafts import CONSTRAINTS, SchemaDraft
from odrgen.ontology.inputs.schema.keyword_site import KeywordRule, KeywordSite
from odrgen.ontology.inputs.schema.other_keywords import admits_null, read_annotation, read_other_key
from odrgen.ontology.inputs.schema.pattern_syntax import PatternError
from odrgen.ontology.inputs.schema.patterns import UNPORTABLE_REMEDY, translate, unportable
from odrgen.ontology.model.constraints import Comparison, Count, MultipleOf, Pattern, Relation
from odrgen.ontology.model.freezing import fill_in
from odrgen.ontology.model.json_values import canonical_json, kind_of
from odrgen.ontology.model.string_formats import FORMATS
from odrgen.ontology.model.subschemas import Pointer, SchemaNode

_FIELDS = {
    "additionalProperties": "additional_properties",
    "unevaluatedProperties": "unevaluated_properties",
    "propertyNames": "property_names",
    "additionalItems": "items",
    "unevaluatedItems": "unevaluated_items",
    "contains": "contains",
    "not": "negated",
    "if": "condition",
    "then": "then",
    "else": "otherwise",
}
_LIST_FIELDS = {"allOf": "all_of", "anyOf": "any_of", "oneOf": "one_of", "prefixItems": "prefix_items"}
_PARTNERS = {"then": "if", "else": "if", "minContains": "contains", "maxContains": "contains"}
_EXCLUSIVE = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
_RELATIONS = {
    "minimum": Relation.AT_LEAST,
    "exclusiveMinimum": Relation.MORE_THAN,
    "maximum": Relation.AT_MOST,
    "exclusiveMaximum": Relation.LESS_THAN,
}
_COUNT_FIELDS = {"Length": "length", "Items": "item_count", "Properties": "key_count", "Contains": "contained_count"}
_ONE_TYPE = {name: frozenset({name}) for name in drafts.TYPES}
# These formats of OpenAPI's say how to store or show a value, and rule none out.
_HINT_FORMATS = frozenset({"float", "double", "password", "binary"})


def fill(site: KeywordSite) -> None:
    """Read every key of a subschema into its node."""
    raw = site.raw
    if not isinstance(raw, dict):
        site.expect(isinstance(raw, bool), (), raw, "a schema", "Write an object, true or false.")
        fill_in(site.node, types=None if raw else frozenset())
        return
    if "$schema" in raw:
        site.draft = drafts.draft_of(raw, site.draft)
    in_force = {"$ref"} if "$ref" in raw and site.draft <= SchemaDraft.V7 else CONSTRAINTS[site.draft]
    for key, value in raw.items():
        if key in in_force:
            if key in _PARTNERS and _PARTNERS[key] not in raw:
                site.ignore(key, f"it has no effect without {_PARTNERS[key]!r}", f"Add {_PARTNERS[key]!r} beside it.")
            else:
                _CONSTRAINTS[key](site, key, value)
        elif key in _CONSTRAINTS:
            _out_of_force(site, key)
        else:
            read_other_key(site, key, value)


def _out_of_force(site: KeywordSite, key: str) -> None:
    """Warn of a constraint that this draft ignores here, or does not have."""
    if key in CONSTRAINTS[site.draft]:
        reason = f"{site.draft.label} ignores what stands beside $ref"
        site.ignore(key, reason, "Move the $ref into an 'allOf'.", any_key=True)
    else:
        site.ignore(key, f"{site.draft.label} has no such keyword", "Name a draft that has it in '$schema'.")


def _type(site: KeywordSite, key: str, value: Any) -> None:
    if isinstance(value, str) and admits_null(site):
        value = [value, "null"]
    if isinstance(value, str) and value in _ONE_TYPE:
        fill_in(site.node, types=_ONE_TYPE[value])
        return
    names = value if isinstance(value, list) and value else [value]
    wrong = [name for name in names if not isinstance(name, str) or name not in drafts.TYPES]
    for name in wrong:
        nearest = did_you_mean("null" if name is None else str(name).lower(), drafts.TYPES)
        remedy = f"{nearest}The types are {', '.join(sorted(drafts.TYPES))}, each written as text."
        problem = f"has {canonical_json(name)}, which is no type"
        site.builder.findings.error(SchemaCode.BAD_VALUE, site.node, (key,), problem, remedy)
    if not wrong:
        fill_in(site.node, types=frozenset(names))


def _values(site: KeywordSite, key: str, value: Any) -> None:
    values = [value] if key == "const" else value
    if not site.expect(isinstance(values, list), (key,), value, "a list"):
        return
    if site.node.enum is not None:
        allowed = set(map(canonical_json, site.node.enum))
        values = [member for member in values if canonical_json(member) in allowed]
    fill_in(site.node, enum=tuple(values))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)


def _bound(site: KeywordSite, key: str, value: Any) -> None:
    takes_flags = site.draft.takes_old_spellings
    if key not in _EXCLUSIVE and (site.draft is SchemaDraft.V4 or (takes_flags and isinstance(value, bool))):
        bound = key.removeprefix("exclusive").lower()
        site.expect(isinstance(value, bool), (key,), value, "true or false in draft 4", f"Put the number in {bound!r}.")
        if value is True and bound not in site.raw:
            site.ignore(key, f"it has no effect without {bound!r}", f"Add {bound!r} beside it.")
    elif site.expect(_is_number(value), (key,), value, "a number"):
        exclusive = takes_flags and key in _EXCLUSIVE and site.raw.get(_EXCLUSIVE[key]) is True
        relation = _RELATIONS[_EXCLUSIVE[key] if exclusive else key]
        bounds = {bound.relation: bound for bound in (*site.node.bounds, Comparison.with_number(relation, value))}
        fill_in(site.node, bounds=tuple(bounds[relation] for relation in Relation if relation in bounds))


def _multiple(site: KeywordSite, key: str, value: Any) -> None:
    if site.expect(_is_number(value) and value > 0, (key,), value, "a number above 0"):
        fill_in(site.node, multiple_of=MultipleOf(value))


def _count(site: KeywordSite, key: str, value: Any) -> None:
    if site.expect(kind_of(value) == "integer" and value >= 0, (key,), value, "a whole number, 0 or more"):
        field = _COUNT_FIELDS[key[len("min") :]]
        count: Count = getattr(site.node, field)
        limited = replace(count, least=int(value)) if key.startswith("min") else replace(count, most=int(value))
        fill_in(site.node, **{field: limited})


def _translated(site: KeywordSite, key: str, source: str) -> Pattern | None:
    try:
        pattern = translate(source)
    except PatternError as error:
        site.give_up(key, f"the pattern {source!r} {error}", "Rewrite it in plain ECMA-262 syntax.")
        return None
    if pattern.obstacle:
        problem = unportable(pattern)
        site.builder.findings.warn(SchemaCode.UNPORTABLE_PATTERN, site.node, key, problem, UNPORTABLE_REMEDY)
    return pattern


def _pattern(site: KeywordSite, key: str, value: Any) -> None:
    if site.expect(isinstance(value, str), (key,), value, "text"):
        fill_in(site.node, pattern=_translated(site, key, value))


def _format(site: KeywordSite, key: str, value: Any) -> None:
    if not site.builder.asserts_formats:
        read_annotation(site, key, value)
    elif not site.expect(isinstance(value, str), (key,), value, "text"):
        return
    elif value in FORMATS:
        fill_in(site.node, format=value)
    else:
        site.annotate(key, value)
        if value not in _HINT_FORMATS:
            is_numeric = site.raw.get("type") in ("integer", "number")
            keywords = "a 'minimum' and a 'maximum'" if is_numeric else "a 'pattern'"
            # Teams coin formats such as `uri-map`, which are no slips for a standard one.
            near = [name for name in FORMATS if abs(len(name) - len(value)) <= 1]
            remedy = f"{did_you_mean(value, near)}To enforce what it means, add {keywords}."
            site.give_up(key, f"odrgen has no test for the format {value!r}", remedy)


def _properties(site: KeywordSite, key: str, value: Any) -> None:
    child = site.builder.child
    fill_in(
        site.node, properties={name: child(site, (key, name), raw) for name, raw in site.entries(key, value).items()}
    )


def _pattern_properties(site: KeywordSite, key: str, value: Any) -> None:
    for source, raw in site.entries(key, value).items():
        if pattern := _translated(site, key, source):
            entry = (pattern, site.builder.child(site, (key, source), raw))
            fill_in(site.node, pattern_properties=(*site.node.pattern_properties, entry))


def _other_properties(site: KeywordSite, key: str, value: Any) -> None:
    """Read the schema for the remaining keys, unless a pattern in `patternProperties` cannot be translated.

    Without every pattern the remaining keys are unknown, and a guess would refuse valid documents.
    """
    patterns = site.raw.get("patternProperties")
    try:
        for source in patterns if isinstance(patterns, dict) else ():
            translate(source)
    except PatternError:
        site.give_up(key, "it depends on a pattern that is not checked", "Rewrite that pattern.")
    else:
        _subschema(site, key, value)


def _names(site: KeywordSite, keys: Pointer, value: Any) -> tuple[str, ...]:
    remedy = 'List the names beside \'properties\', as "required": ["name"].' if isinstance(value, bool) else ""
    if not site.expect(isinstance(value, list), keys, value, "a list of property names", remedy):
        return ()
    names = (
        name
        for index, name in enumerate(value)
        if site.expect(isinstance(name, str), (*keys, index), name, "text", "Put the name in quotes.")
    )
    return tuple(dict.fromkeys(names))


def _required(site: KeywordSite, key: str, value: Any) -> None:
    fill_in(site.node, required=_names(site, (key,), value))


def _dependencies(site: KeywordSite, key: str, value: Any) -> None:
    node = site.node
    required, schemas = dict(node.dependent_required), dict(node.dependent_schemas)
    for name, entry in site.entries(key, value).items():
        if key == "dependentRequired" or (key == "dependencies" and isinstance(entry, list)):
            required[name] = tuple(dict.fromkeys(required.get(name, ()) + _names(site, (key, name), entry)))
        elif name in schemas:
            site.give_up(key, f"{name!r} has two dependent schemas", "Join them under 'dependentSchemas'.")
        else:
            schemas[name] = site.builder.child(site, (key, name), entry)
    fill_in(node, dependent_required=required, dependent_schemas=schemas)


def _subschema(site: KeywordSite, key: str, value: Any) -> None:
    fill_in(site.node, **{_FIELDS[key]: site.builder.child(site, (key,), value)})


def _listed(site: KeywordSite, key: str, value: list[Any]) -> tuple[SchemaNode, ...]:
    return tuple(site.builder.child(site, (key, index), raw) for index, raw in enumerate(value))


def _subschemas(site: KeywordSite, key: str, value: Any) -> None:
    if site.expect(isinstance(value, list) and value, (key,), value, "a list of one schema or more"):
        fill_in(site.node, **{_LIST_FIELDS[key]: _listed(site, key, value)})


def _items(site: KeywordSite, key: str, value: Any) -> None:
    if not isinstance(value, list):
        fill_in(site.node, items=site.builder.child(site, (key,), value))
        return
    older = site.draft <= SchemaDraft.V2019 or (site.draft is SchemaDraft.UNSTATED and "prefixItems" not in site.raw)
    if site.expect(older, (key,), value, "one schema in draft 2020-12", "Write a tuple as 'prefixItems'."):
        fill_in(site.node, prefix_items=_listed(site, key, value))


def _additional_items(site: KeywordSite, key: str, value: Any) -> None:
    if isinstance(site.raw.get("items"), list):
        _subschema(site, key, value)
    else:
        site.ignore(key, "it has no effect unless 'items' is a list", "Remove it, or make 'items' a list.")


def _unique(site: KeywordSite, key: str, value: Any) -> None:
    fill_in(site.node, unique_items=site.expect(isinstance(value, bool), (key,), value, "true or false") and value)


def _reference(site: KeywordSite, key: str, value: Any) -> None:
    remedy = "Put it in quotes: in YAML, a bare '#' starts a comment." if value is None else ""
    if site.expect(isinstance(value, str), (key,), value, "text", remedy):
        site.builder.refer(site, key)


_CONSTRAINTS: dict[str, KeywordRule] = {
    **dict.fromkeys(_FIELDS, _subschema),
    **dict.fromkeys(_LIST_FIELDS, _subschemas),
    **dict.fromkeys(drafts.BOUNDS, _bound),
    **dict.fromkeys(drafts.COUNTS, _count),
    **dict.fromkeys(drafts.REFERENCES, _reference),
    **dict.fromkeys(("dependencies", "dependentRequired", "dependentSchemas"), _dependencies),
    "type": _type,
    "enum": _values,
    "const": _values,
    "multipleOf": _multiple,
    "pattern": _pattern,
    "format": _format,
    "properties": _properties,
    "patternProperties": _pattern_properties,
    "additionalProperties": _other_properties,
    "unevaluatedProperties": _other_properties,
    "required": _required,
    "items": _items,
    "additionalItems": _additional_items,
    "uniqueItems": _unique,
}
