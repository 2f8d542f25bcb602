"""Puts what a dictionary row demands of a value onto its subschema, and reports what cannot be enforced."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from odrgen.base.codes.input_codes import SchemaCode, TermCode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, shortened
from odrgen.base.unicode import lower
from odrgen.ontology.inputs.dictionary.row_constraints import Demand, RowConstraint
from odrgen.ontology.inputs.schema.patterns import UNPORTABLE_REMEDY, unportable
from odrgen.ontology.model.constraints import Comparison, Count, Counted, MultipleOf, Pattern, Relation
from odrgen.ontology.model.json_values import NUMBERS, STRINGS, kind_of, kinds_of_types, scalar_literal
from odrgen.ontology.model.subschemas import SchemaNode, Unchecked, pointer_text
from odrgen.rdf.terms import Term
from odrgen.text.tables.cell_values import parse_number
from odrgen.text.tables.own_headers import OwnHeaders

if TYPE_CHECKING:
    from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry

_TRUTH = {"true": True, "false": False, "1": True, "0": False}
_LONGEST_QUOTE = 60


class DictionaryValues:
    """Builds the value constraints of rows. `unchecked` lists those that no shape will enforce."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.unchecked: list[Unchecked] = []
        self.kept_as_text: dict[Location, list[tuple[str, str]]] = defaultdict(list)
        """By row, the header and text of each cell that is not enforced."""

    def constrained(
        self, node: SchemaNode, entry: DictionaryEntry, known: Sequence[SchemaNode]
    ) -> tuple[SchemaNode, dict[Term, str]]:
        """Return a subschema with the row's constraints that the schema lacks, and the labels of its allowed values.

        `known` are the schema's own subschemas for the value.
        """
        types = node.types or frozenset()
        kinds = kinds_of_types(types)
        for constraint in (*_implied(entry), *entry.constraints):
            demand = constraint.demand
            if demand is None:
                self.give_up(node, entry, constraint)
            elif types and not kinds & (NUMBERS if isinstance(demand, Comparison | MultipleOf) else STRINGS):
                # A type that the schema contradicts is reported as a conflict, so what it implies needs no word.
                if constraint.keyword != "type":
                    obstacle = f"does not apply to a value of type {' or '.join(sorted(set(types) - {'null'}))}"
                    remedy = "Correct the type, or empty the cell."
                    self.give_up(node, entry, constraint._replace(obstacle=obstacle, remedy=remedy))
            elif isinstance(demand, str) and (others := {other.format for other in (node, *known)} - {None}):
                if demand not in others:
                    obstacle = f"differs from the format {min(map(str, others))}, which is enforced"
                    self.give_up(node, entry, constraint._replace(obstacle=obstacle, remedy="Make them agree."))
            elif not any(_has(other, demand) for other in known):
                node = self._with(node, entry, demand)
        for limits in _crossed_limits(node):
            message = f"{entry.path} can have no value, because its {limits}"
            place = entry.location
            self._problems.warn(TableCode.CELL, message, place, "Correct one of the two.", cause=(place.path, limits))
        return self._with_choices(node, entry, known, types) if entry.choices else (node, {})

    def give_up(self, node: SchemaNode, entry: DictionaryEntry, constraint: RowConstraint) -> None:
        """Report a constraint as not enforced, and keep its cell as text."""
        keyword, header, text = constraint.keyword, constraint.header, constraint.text
        reason = f"{shortened(text, _LONGEST_QUOTE)!r} {constraint.obstacle}"
        self.unchecked.append(Unchecked(keyword, node.file.name, pointer_text((*node.pointer, keyword)), reason))
        if header:
            self.kept_as_text[entry.location].append((header, text))
        if constraint.remedy is None:
            return
        message = f"not enforced at {entry.path}: {header or keyword} {reason}"
        cause = node.file.name, keyword, constraint.remedy.rpartition("? ")[2]
        remedy = constraint.remedy or (
            "Check it elsewhere. Then remove it, or to pass over every value under that header, list the header in "
            f"ignore under {OwnHeaders(node.file.name).section}."
        )
        self._problems.warn(TableCode.UNENFORCED, message, entry.location, remedy, cause=cause)

    def _with(self, node: SchemaNode, entry: DictionaryEntry, demand: Demand) -> SchemaNode:
        match demand:
            case Comparison():
                bounds = sorted({*node.bounds, demand}, key=lambda b: (list(Relation).index(b.relation), b.operands))
                return replace(node, bounds=tuple(_tightest(bounds)))
            case Count():
                mosts = [most for most in (node.length.most, demand.most) if most is not None]
                least = node.length.least if demand.least is None else demand.least
                return replace(node, length=Count(Counted.CHARACTERS, least, min(mosts, default=None)))
            case MultipleOf():
                return replace(node, multiple_of=demand)
            case Pattern():
                if demand.obstacle:
                    message, code = f"the pattern of {entry.path} {unportable(demand)}", SchemaCode.UNPORTABLE_PATTERN
                    cause = node.file.name, demand.obstacle
                    self._problems.warn(code, message, entry.location, UNPORTABLE_REMEDY, cause=cause)
                return replace(node, pattern=demand)
            case str():
                return replace(node, format=demand)

    def _with_choices(
        self, node: SchemaNode, entry: DictionaryEntry, known: Sequence[SchemaNode], types: Collection[str]
    ) -> tuple[SchemaNode, dict[Term, str]]:
        names: set[str] = {entry.type.json_type} if entry.type else set(types)
        choices, in_doubt = entry.choices.for_types(names)
        if in_doubt:
            message = f"a comma in {entry.choices.with_commas[:_LONGEST_QUOTE]!r} may be part of a number, or not: "
            message += f"{entry.path} allows {shortened(' | '.join(choices.values), _LONGEST_QUOTE)}"
            remedy = 'Put | between values, and write decimals with a point. One text with a comma is ["0,5"].'
            self._problems.warn(TableCode.AMBIGUOUS, message, entry.location, remedy, cause=(node.file.name, remedy))
        if choices.are_unlikely:
            message = f"{entry.path} allows whole texts such as {shortened(choices.values[0], _LONGEST_QUOTE)!r}"
            remedy = (
                "If they are codes with labels, write each with a code of its own, as in 1, Yes | 0, No. "
                "If they are the values, write them as a JSON array. Move a remark to another column."
            )
            self._problems.warn(TableCode.AMBIGUOUS, message, entry.location, remedy, cause=(node.file.name, remedy))
        values = tuple(self._allowed(entry, text, names) for text in choices.values)
        pairs = zip(values, choices.labels, strict=False)
        labels = {scalar_literal(value): label for value, label in pairs if label and value is not None}
        if not any(other.enum and [v for v in other.enum if v is not None] == list(values) for other in known):
            is_nullable = "null" in names or (entry.type and entry.type.nullable)
            node = replace(node, enum=(*values, None) if is_nullable else values)
        return node, labels

    def _allowed(self, entry: DictionaryEntry, text: str, types: set[str]) -> Any:
        if "string" in types or not types & {"boolean", "integer", "number"}:
            return text
        fault, remedy = f"is no {' or '.join(sorted(types))}", "Correct the value, or make the type string."
        value: Any = _TRUTH.get(lower(text)) if "boolean" in types else None
        try:
            value = parse_number(text) if value is None else value
        except ValueError as error:
            if str(error).startswith("may be"):
                fault, remedy = str(error), "Write it with no separator of thousands, and a point before decimals."
        if value is None or kind_of(value) not in kinds_of_types(frozenset(types)):
            message, cause = f"{entry.path} allows {text!r}, which {fault}", (entry.location.path, remedy)
            self._problems.error(TermCode.DICTIONARY_SHAPE, message, entry.location, remedy, cause=cause)
        return value


def _implied(entry: DictionaryEntry) -> Iterator[RowConstraint]:
    """Yield the constraints that the name of a row's type implies."""
    if not (stated := entry.type):
        return
    if stated.format:
        yield RowConstraint("type", "", stated.format, stated.format)
    if stated.max_length:
        yield RowConstraint("type", "", "", Count(Counted.CHARACTERS, most=stated.max_length))
    if stated.minimum is not None:
        yield RowConstraint("type", "", "", Comparison.with_number(Relation.AT_LEAST, stated.minimum))


def _crossed_limits(node: SchemaNode) -> Iterator[str]:
    """Yield words for each lower limit that is above its upper limit."""
    if len(node.bounds) > 1:
        limits = [(bound.relation, parse_number(bound.operands[0].text)) for bound in node.bounds]
        lows = [number for relation, number in limits if relation in (Relation.AT_LEAST, Relation.MORE_THAN)]
        highs = [number for relation, number in limits if relation in (Relation.AT_MOST, Relation.LESS_THAN)]
        if lows and highs and max(lows) > min(highs):
            yield "minimum is above its maximum"
    if node.length.most is not None and (node.length.least or 0) > node.length.most:
        yield "minimum length is above its maximum length"


def _has(node: SchemaNode, demand: Demand) -> bool:
    """Return whether a subschema states a constraint already."""
    if isinstance(demand, Count):
        return demand.least in (None, node.length.least) and demand.most in (None, node.length.most)
    return demand in (*node.bounds, node.multiple_of, node.pattern, node.format)


def _tightest(bounds: Sequence[Comparison]) -> Iterator[Comparison]:
    """Return the bounds, less the lower of two minimums: SHACL allows a shape only one."""
    minimums = [bound for bound in bounds if bound.relation is Relation.AT_LEAST]
    highest = max(minimums, key=lambda bound: parse_number(bound.operands[0].text), default=None)
    return (bound for bound in bounds if bound is highest or bound not in minimums)
