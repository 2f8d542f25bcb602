"""Puts SHACL results in the plain words of JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from odrgen.ontology.model.constraint_words import breach
from odrgen.ontology.model.constraints import Comparison, Count, Counted, Operand, Pattern, Relation
from odrgen.ontology.model.json_values import canonical_json
from odrgen.rdf.graph import Anonymous, Graph, Items, Value
from odrgen.rdf.namespaces import JSON, SH, XSD
from odrgen.rdf.shacl.reports import ShaclResult, spelt
from odrgen.rdf.shacl.xpath_regex import searcher
from odrgen.rdf.terms import Term, is_iri, is_literal, literal_parts, term_text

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
# What only the shapes' own devices, or hand-written shapes, demand. The model's constraints have their own words.
_COMPLAINTS = {
    SH.and_: "does not fit all the shapes that it must",
    SH.closed: "is not allowed here",
    SH.uniqueLang: "has two values in the same language",
    SH.not_: "is of a kind that is ruled out here",
    SH.in_: "is not allowed here",
}
_NODE_KINDS = {
    SH["IRI"]: "an IRI",
    SH["BlankNode"]: "a blank node",
    SH["Literal"]: "a literal",
    SH["BlankNodeOrIRI"]: "an object",
    SH["BlankNodeOrLiteral"]: "a blank node or a literal",
    SH["IRIOrLiteral"]: "an IRI or a literal",
}
_SIZES = {JSON.length: Counted.ITEMS, JSON.size: Counted.KEYS}
_COUNTED = (Counted.VALUES, Counted.CHARACTERS, Counted.CONTAINED)
_RELATIONS = {relation.value: relation for relation in Relation if relation is not Relation.HAS_SHAPE}


def listing(words: Sequence[str]) -> str:
    return ", ".join(words[:_MOST_LISTED]) + ("…" if len(words) > _MOST_LISTED else "")


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def is_of_pattern(shapes: Graph, result: ShaclResult) -> bool:
    """Return whether a result comes from the `sh:not` that completes a pattern."""
    shape = result.shape or ""
    if result.component != SH.NotConstraintComponent:
        return False
    refused = shapes.value(shape, SH.not_) or ""
    has_source = shape.startswith(_FORMAT) or bool(shapes.value(shape, JSON.pattern))
    return refused == JSON.FinalNewline or (has_source and not is_iri(refused))


class Phrases:
    """Words for values, paths and failed constraints."""

    def __init__(self, shapes: Graph, prefixes: Mapping[str, str], language: str) -> None:
        self._shapes, self._prefixes, self._language = shapes, prefixes, language.lower().partition("-")[0]

    def message(self, result: ShaclResult) -> str:
        """Return the shape's own message: that in the language wanted, else that in none, else any."""
        texts = {(tag or "").partition("-")[0]: text for text, _, tag in map(literal_parts, result.messages[::-1])}
        return texts.get(self._language) or texts.get("") or min(texts.values(), default="")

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

    def value(self, result: ShaclResult) -> str:
        """Return the value at fault, with its language where that is why it has the wrong datatype."""
        if not result.value:
            return ""
        is_mistyped = result.component == SH.DatatypeConstraintComponent and is_literal(result.value)
        language = is_mistyped and literal_parts(result.value).language
        return self.term(result.value) + (f"@{language}" if language else "")

    def path(self, path: Value) -> str:
        return spelt(path, self._prefixes)

    def predicates(self, path: Value) -> list[Term]:
        if isinstance(path, str):
            return [path]
        inner = path.members if isinstance(path, Items) else [value for _, value in path.statements]
        return [predicate for step in inner for predicate in self.predicates(step)]

    def wanted_datatype(self, result: ShaclResult) -> str | None:
        """Return what a value of RDF data should be, where JSON's words would hide why it fails `sh:datatype`."""
        if result.component != SH.DatatypeConstraintComponent or not (datatype := self._parameter(result)):
            return None
        if (result.value or "").endswith('"') and datatype != XSD.date:
            return None
        is_ill_formed = (result.value or "").endswith(f"^^{datatype}")
        return f"{'a valid' if is_ill_formed else 'of the datatype'} {self.path(datatype)}"

    def wanted_type(self, result: ShaclResult) -> str | None:
        if result.shape in _TYPES:
            return _TYPES[result.shape or ""]
        name, parameter = _parameter_name(result), self._parameter(result) or ""
        if name == "nodeKind":
            return _NODE_KINDS.get(parameter)
        if name == "datatype":
            return _TYPES.get(parameter) or f"of the datatype {self.path(parameter)}"
        return f"a {self.path(parameter)}" if name == "class" else None

    def allowed_values(self, result: ShaclResult) -> tuple[str, ...]:
        is_closedness = result.path in (JSON.key, JSON.name) and not (result.shape or "").endswith(":key>")
        if result.component != SH.InConstraintComponent or is_closedness:
            return ()
        members = self._shapes.members(self._parameter(result) or "")
        return tuple(dict.fromkeys(literal_parts(m).text or "''" if is_literal(m) else self.path(m) for m in members))

    def complaint(self, result: ShaclResult, absent_key: str | None) -> tuple[str | None, str]:
        """Return the subject, where that is not the value, and what is wrong with it."""
        name, parameter, shape = _parameter_name(result), self._parameter(result), result.shape or ""
        if name == "hasValue" and result.path == JSON.key and parameter:
            absent_key = literal_parts(parameter).text
        if name in ("minCount", "hasValue") and absent_key is not None:
            return repr(absent_key), "is required"
        if shape.startswith(_FORMAT):
            return None, f"is not a valid {shape[len(_FORMAT) : -1]}"
        if shape == JSON.HasNoRepeats:
            return None, "has the same item twice"
        if (name == "not" and parameter == JSON.FinalNewline) or self._matches_but_for_newline(result):
            return None, "ends in a line break, which its pattern does not allow"
        if name == "pattern" or is_of_pattern(self._shapes, result):
            source = self._shapes.value(shape, JSON.pattern) or self._shapes.value(shape, SH.pattern) or '""'
            return None, breach(Pattern("", source=literal_parts(source).text))
        if name == "languageIn":
            languages = [literal_parts(tag).text for tag in self._shapes.members(parameter or "")]
            return None, f"is in none of the languages {listing(languages)}"
        if result.path == JSON.text:
            return None, "is not one of the allowed values"
        text = (literal_parts(parameter).text if is_literal(parameter) else self.path(parameter)) if parameter else ""
        size = _SIZES.get(result.path) if isinstance(result.path, str) and result.value else None
        constraint = _constraint(SH[name], Operand(parameter or "", text), [size] if size else _COUNTED)
        if size and constraint:
            return "", f"the number of {size.noun}s is {self.term(result.value or '')}, and it {breach(constraint)}"
        fallback = _COMPLAINTS.get(
            SH[name], f"fails the shape {self.path(shape)}" if is_iri(shape or "_") else "fails a shape"
        )
        complaint = breach(constraint) if constraint else fallback
        about_path = result.path and not result.value and result.path != JSON.element
        return (self.path(result.path or Anonymous(())) if about_path else None), complaint

    def _matches_but_for_newline(self, result: ShaclResult) -> bool:
        """Return whether a value fails a generated pattern only by its final line break."""
        is_guarded = (result.shape or "", SH.not_, JSON.FinalNewline) in self._shapes
        if not is_guarded or _parameter_name(result) != "pattern" or not (result.value or "").endswith('\\n"'):
            return False
        return bool(searcher(term_text(self._parameter(result) or ""))(term_text(result.value or "")[:-1]))

    def _parameter(self, result: ShaclResult) -> Term | None:
        return self._shapes.value(result.shape or "", SH[_parameter_name(result)])


def _constraint(parameter: Term, value: Operand, counted: Iterable[Counted]) -> Comparison | Count | None:
    """Return the model's constraint that a SHACL parameter states, if there is one."""
    for what in counted if value.text.isdecimal() else ():
        if parameter in (what.least, what.most):
            return Count(what, least=int(value.text)) if parameter == what.least else Count(what, most=int(value.text))
    return Comparison(_RELATIONS[parameter], (value,)) if parameter in _RELATIONS else None


def _parameter_name(result: ShaclResult) -> str:
    name = (result.component or "").removeprefix(f"<{SH.iri}").removesuffix("ConstraintComponent>")
    return name[:1].lower() + name[1:]
