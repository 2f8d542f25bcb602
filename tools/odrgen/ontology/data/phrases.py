"""SHACL constraints in the plain words of JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from odrgen.ontology.model.json_values import canonical_json
from odrgen.rdf.graph import Anonymous, Graph, Items, Value
from odrgen.rdf.namespaces import JSON, SH, XSD
from odrgen.rdf.shacl.reports import ShaclResult, spelt
from odrgen.rdf.terms import Term, is_literal, literal_parts

_LONGEST_VALUE, _MOST_LISTED = 60, 12
_FORMAT = f"<{JSON.iri}Format-"
_TYPES = {
    XSD.string: "a string",
    XSD.integer: "an integer",
    XSD.boolean: "true or false",
    XSD.date: "a date (YYYY-MM-DD)",
    JSON.null: "null",
    JSON.String: "a string",
    JSON.Integer: "an integer",
    JSON.Number: "a number",
    JSON.Boolean: "true or false",
    JSON.Null: "null",
    JSON.Object: "an object",
    JSON.HasNoLength: "an object",
    JSON.Array: "an array",
    JSON.HasLength: "an array",
    JSON.Container: "the structure that belongs here",
    JSON.IsNoScalar: "the structure that the schema describes",
}
_COMPLAINTS = {
    "minInclusive": "is less than {}",
    "maxInclusive": "is more than {}",
    "minExclusive": "is not more than {}",
    "maxExclusive": "is not less than {}",
    "minLength": "is shorter than the least length, {}",
    "maxLength": "is longer than the greatest length, {}",
    "pattern": "does not match the pattern {}",
    "minCount": "has too few values: it needs {}",
    "maxCount": "has too many values: it may have {}",
    "qualifiedMinCount": "has too few items of the kind that it must contain: it needs {}",
    "qualifiedMaxCount": "has too many items of the kind that it contains: it may have {}",
    "hasValue": "lacks the value {}",
    "class": "is not a {}",
    "datatype": "is not of the datatype {}",
    "equals": "differs from {}",
    "disjoint": "is also a value of {}",
    "lessThan": "is not less than {}",
    "lessThanOrEquals": "is more than {}",
    "not": "is of a kind that is ruled out here",
    "in": "is not allowed here",
}
_COUNTED = {JSON.length: "items", JSON.size: "keys"}


def listing(words: Sequence[str]) -> str:
    return ", ".join(words[:_MOST_LISTED]) + ("…" if len(words) > _MOST_LISTED else "")


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


class Phrases:
    def __init__(self, shapes: Graph, prefixes: Mapping[str, str]) -> None:
        self._shapes, self._prefixes = shapes, prefixes

    @staticmethod
    def json(value: Any) -> str:
        if isinstance(value, dict | list):
            return "the object" if isinstance(value, dict) else "the array"
        return repr(_shortened(value)) if isinstance(value, str) else _shortened(canonical_json(value))

    def term(self, term: Term) -> str:
        if not is_literal(term):
            return self.path(term) if term[0] == "<" else "a blank node"
        text, datatype, _ = literal_parts(term)
        return _shortened(text) if datatype else self.json(text)

    def path(self, path: Value) -> str:
        return spelt(path, self._prefixes)

    def predicates(self, path: Value) -> list[Term]:
        if isinstance(path, str):
            return [path]
        inner = path.members if isinstance(path, Items) else [value for _, value in path.statements]
        return [predicate for step in inner for predicate in self.predicates(step)]

    def wanted_type(self, result: ShaclResult) -> str | None:
        if result.shape in _TYPES:
            return _TYPES[result.shape or ""]
        if result.component == SH.NodeKindConstraintComponent and self._parameter(result) == SH.BlankNodeOrIRI:
            return "an object"
        return _TYPES.get(self._parameter(result) or "") if result.component == SH.DatatypeConstraintComponent else None

    def allowed_values(self, result: ShaclResult) -> tuple[str, ...]:
        is_closedness = result.path in (JSON.key, JSON.name) and not (result.shape or "").endswith(":key>")
        if result.component != SH.InConstraintComponent or is_closedness:
            return ()
        members = self._shapes.members(self._parameter(result) or "")
        return tuple(dict.fromkeys(literal_parts(m).text or "''" if is_literal(m) else self.path(m) for m in members))

    def complaint(self, result: ShaclResult, absent_key: str | None) -> tuple[str | None, str]:
        """The subject, where that is not the value, and what is wrong with it."""
        name, parameter, shape = _parameter_name(result), self._parameter(result), result.shape or ""
        if name == "hasValue" and result.path == JSON.key and parameter:
            absent_key = literal_parts(parameter).text
        if name in ("minCount", "hasValue") and absent_key is not None:
            return repr(absent_key), "is required"
        if shape.startswith(_FORMAT):
            return None, f"is not a valid {shape[len(_FORMAT) : -1]}"
        if shape == JSON.HasNoRepeats:
            return None, "has the same item twice"
        if name == "not" and parameter == JSON.FinalNewline:
            return None, "ends in a line break, which its pattern does not allow"
        if result.path == JSON.text:
            return None, "is not one of the allowed values"
        limit = (literal_parts(parameter).text if is_literal(parameter) else self.path(parameter)) if parameter else ""
        if isinstance(result.path, str) and result.path in _COUNTED and result.value:
            bound = "needs at least" if name.startswith("min") else "may have at most"
            return "", f"the number of {_COUNTED[result.path]} is {self.term(result.value)}, and it {bound} {limit}"
        complaint = _COMPLAINTS.get(name, f"fails the shape {self.term(shape or '_')}").replace("{}", limit)
        about_path = result.path and not result.value and result.path != JSON.element
        return (self.path(result.path or Anonymous(())) if about_path else None), complaint

    def _parameter(self, result: ShaclResult) -> Term | None:
        return self._shapes.value(result.shape or "", SH[_parameter_name(result)])


def _parameter_name(result: ShaclResult) -> str:
    name = (result.component or "").removeprefix(f"<{SH.iri}").removesuffix("ConstraintComponent>")
    return name[:1].lower() + name[1:]
