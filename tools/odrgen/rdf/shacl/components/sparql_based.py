"""SPARQL-based constraints (`sh:sparql`), and SPARQL-based constraint components."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product

from odrgen.rdf.lexical import NAME_CHARACTER
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import CompiledShape, FocusCheck
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.prebound_query import PreboundQuery, Solution
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.shacl.shapes_graph import ShapesGraph, short
from odrgen.rdf.terms import Term, boolean, is_blank, is_iri, is_literal, literal, literal_parts, term_text

_PLACEHOLDER = re.compile(r"\{[?$]([^{}]+)\}")
_LOCAL_NAME = re.compile(f"{NAME_CHARACTER}*(?=>$)")
_VALIDATORS = (SH["nodeValidator"], SH["propertyValidator"], SH["validator"])


class CustomComponent:
    """A constraint component that the shapes graph declares."""

    def __init__(self, source: ShapesGraph, node: Term) -> None:
        self._source, self.node, graph = source, node, source.graph
        self.parameters = {
            path: (declaration, SH["optional"], boolean(True)) not in graph
            for declaration in graph.objects(node, SH.parameter)
            for path in graph.objects(declaration, SH.path)
        }
        """Whether each parameter is mandatory."""

    def arguments(self, shape: CompiledShape) -> Iterator[dict[Term, Term]]:
        """Yield the parameters' values for each constraint of this kind that a shape has."""
        given = [parameter for parameter in self.parameters if parameter in shape.parameters]
        if given and all(parameter in given for parameter, is_mandatory in self.parameters.items() if is_mandatory):
            for values in product(*(shape.parameters[parameter] for parameter in given)):
                yield dict(zip(given, values, strict=True))

    def validator(self, shape: CompiledShape) -> Term | None:
        """Return the validator for a shape, or None if there is one only for the other kind of shape."""
        graph = self._source.graph
        by_role = {
            role: validator
            for role in _VALIDATORS
            for validator in graph.objects(self.node, role)
            if graph.value(validator, SH.select) or graph.value(validator, SH.ask)
        }
        if not by_role:
            problem = f"it uses the component {short(self.node)}, which has no SPARQL validator"
            raise self._source.cannot_run(shape.node, problem, "Give the component a sh:validator with a sh:ask.")
        for_nodes, for_properties, for_both = map(by_role.get, _VALIDATORS)
        return (for_properties if shape.path else for_nodes) or for_both

    def check(self, shape: CompiledShape, validator: Term, arguments: Mapping[Term, Term]) -> FocusCheck:
        """Return the check of one constraint of this kind."""
        owner = shape.shapes[validator]
        bindings = {_LOCAL_NAME.findall(parameter)[0]: value for parameter, value in arguments.items()}
        messages = shape.messages or owner.messages or shape.shapes[self.node].messages
        return FocusCheck(_QueryConstraint(shape, owner, self.node, messages, bindings).results)


def sparql_check(shape: CompiledShape, constraint: Term) -> FocusCheck:
    """Return the check of one value of a shape's `sh:sparql`."""
    owner = shape.shapes[constraint]
    if not owner.single(SH.select):
        raise shape.ill_formed("its sh:sparql has no sh:select")
    messages = (*owner.messages, *shape.messages)
    return FocusCheck(_QueryConstraint(shape, owner, SH["SPARQLConstraintComponent"], messages, {}).results)


class _QueryConstraint:
    """One query on one shape. Each solution of a SELECT is a result, and so is each value that fails an ASK."""

    def __init__(
        self, shape: CompiledShape, owner: CompiledShape, component: Term, messages: Iterable[Term], bindings: Solution
    ) -> None:
        self._shape, self._component, self._messages, self._bindings = shape, component, set(messages), bindings
        self._asks = SH.select not in owner.parameters
        form, names = (SH.ask, [*bindings, "value"]) if self._asks else (SH.select, [*bindings])
        self._query = PreboundQuery(shape, owner, form, names)

    def results(self, data: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        known = data.answers[self]
        if focus not in known:
            bindings = {**self._bindings, "this": focus}
            if self._asks:
                asked = ({"value": value} for value in values)
                solutions = [question for question in asked if not self._query.solutions(data, bindings | question)]
            else:
                solutions = self._query.solutions(data, bindings)
            known[focus] = [self._result(bindings, solution) for solution in solutions]
        results: list[ShaclResult] = known[focus]
        return results

    def _result(self, bindings: Solution, solution: Solution) -> ShaclResult:
        shape, focus, path, message = self._shape, bindings["this"], solution.get("path"), solution.get("message")
        value = solution.get("value", None if shape.path else focus)
        variables = bindings | solution
        messages = {message} if message and is_literal(message) else {_filled(m, variables) for m in self._messages}
        result_path = path if path and is_iri(path) else shape.path
        return shape.result(self._component, focus, value, path=result_path, messages=tuple(sorted(messages)))


def _filled(message: Term, variables: Mapping[str, Term]) -> Term:
    """Return a message with the value of each bound variable in place of its `{?name}` or `{$name}`."""

    def words(placeholder: re.Match[str]) -> str:
        value = variables.get(placeholder[1])
        return placeholder[0] if not value else "a blank node" if is_blank(value) else term_text(value)

    text, _, language = literal_parts(message)
    return literal(_PLACEHOLDER.sub(words, text), None, language)
