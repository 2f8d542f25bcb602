"""Reads a record's `toml odr` and `turtle odr` blocks into declarations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar, get_args

from odrgen.base.codes.input_codes import DeclarationCode
from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Location, Problems, did_you_mean, failure
from odrgen.ontology.inputs.declarations.other_tables import (
    AnnotationDeclaration,
    DeprecateDeclaration,
    QuestionDeclaration,
    ResolveDeclaration,
    TurtleDeclaration,
    TurtleGraph,
)
from odrgen.ontology.inputs.declarations.shape_tables import ShapeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import (
    ClassDeclaration,
    PropertyDeclaration,
    SchemeDeclaration,
    concept_name,
)
from odrgen.ontology.inputs.declarations.unread_blocks import unread_blocks
from odrgen.ontology.model.names import is_term_name
from odrgen.project.key_synonyms import key_remedy
from odrgen.project.strict_tables import Table, checked
from odrgen.records.reading.record import OdrBlock, Record
from odrgen.text.located import Data, Keys
from odrgen.text.toml_text import parse_toml

T = TypeVar("T", bound=Table, covariant=True)


KINDS: dict[str, type[Table]] = {
    "class": ClassDeclaration,
    "property": PropertyDeclaration,
    "scheme": SchemeDeclaration,
    "shape": ShapeDeclaration,
    "annotation": AnnotationDeclaration,
    "resolve": ResolveDeclaration,
    "deprecate": DeprecateDeclaration,
    "question": QuestionDeclaration,
}
# These kinds refer to an existing term, perhaps by its path, so they take any name.
_ANY_NAME = ("annotation", "resolve", "deprecate")
_MAY_BE_OUTSIDE = ("class", "property")


@dataclass(frozen=True, eq=False)
class Declared(Generic[T]):
    """A validated declaration, with its name and its position in a record."""

    name: str
    body: T
    record: Record = field(repr=False)
    section: str | None
    """The anchor of the heading above it."""
    location: Location
    locate: Callable[[Keys], Location] = field(repr=False)
    """Returns the location of one of its keys, such as `("paths", 0)`."""

    @property
    def kind(self) -> str:
        """The word that opens its table, such as `class`."""
        return next((kind for kind, table in KINDS.items() if type(self.body) is table), "turtle")


def read_declarations(record: Record, problems: Problems) -> tuple[Declared[Any], ...]:
    """Return a record's valid declarations in the order written, whatever its status, and report the others."""
    declarations: dict[object, Declared[Any]] = {}
    problems.add(*unread_blocks(record))
    for block in record.blocks:
        if block.language == "turtle":
            with problems.gathering():
                declarations[block.location] = _turtle_declaration(record, block)
            continue
        for data, kind, name in _named_tables(block, problems):
            with problems.gathering():
                declared = _table_declaration(data, kind, name, record, block)
                if (first := declarations.setdefault((kind, name), declared)) is not declared:
                    message = f"the {kind} {name} is already declared on line {first.location.line}"
                    problems.error(DeclarationCode.REPEATED, message, declared.location, "Join the two into one.")
    return tuple(declarations.values())


def _turtle_declaration(record: Record, block: OdrBlock) -> Declared[TurtleDeclaration]:
    graphs = get_args(TurtleGraph)
    graph = " ".join(block.arguments).rpartition("=")[2].strip("\"'")
    if graph not in graphs:
        remedy = f"{did_you_mean(graph, graphs)}Open it with `turtle odr GRAPH`, one of: {', '.join(graphs)}."
        raise failure(DeclarationCode.GRAPH, "this Turtle block names no graph to go into", block.location, remedy)
    body = TurtleDeclaration.model_validate({"graph": graph, "text": block.text})
    return Declared(f"{graph} Turtle", body, record, block.section, block.location, lambda _: block.location)


def _table_declaration(data: Data, kind: str, name: str, record: Record, block: OdrBlock) -> Declared[Table]:
    def locate(keys: Keys) -> Location:
        return data.locate((kind, name, *keys))

    data = Data(data.path, data.value, partial(_locate_by_name, data))
    return Declared(name, checked(KINDS[kind], data, (kind, name)), record, block.section, locate(()), locate)


def _locate_by_name(data: Data, keys: Keys) -> Location:
    """Return the location of a key, finding a concept by its name even where the concepts are written as a list."""
    match keys:
        case ["scheme", scheme, "concepts", concept, *inner_keys]:
            written = data.value["scheme"][scheme].get("concepts")
            if isinstance(written, list) and concept in (names := [*map(concept_name, written)]):
                return data.locate(("scheme", scheme, "concepts", names.index(str(concept)), *inner_keys))
    return data.locate(keys)


def _named_tables(block: OdrBlock, problems: Problems) -> Iterator[tuple[Data, str, str]]:
    """Yield the block's data with the kind and name of each table, and report unknown kinds and invalid names."""
    data = _block_data(block, problems)
    if data is None:
        return
    for kind, tables in data.value.items():
        if kind not in KINDS:
            message = f"unknown kind of declaration {kind!r}"
            problems.error(SyntaxCode.UNKNOWN_KEY, message, data.locate([kind]), key_remedy(kind, KINDS))
        elif not isinstance(tables, dict) or not any(isinstance(table, dict) for table in tables.values()):
            message = f"this {kind} has no name"
            problems.error(DeclarationCode.NAME, message, data.locate([kind]), f"Open it with [{kind}.NAME].")
        else:
            for name in tables:
                if is_term_name(name) or kind in _ANY_NAME or (kind in _MAY_BE_OUTSIDE and ":" in name):
                    yield data, kind, name
                else:
                    remedy = "Use a letter, then letters, digits, '_' or '-'; other text belongs in the label."
                    location = data.locate([kind, name])
                    problems.error(DeclarationCode.NAME, f"{name!r} cannot name a {kind}", location, remedy)


def _block_data(block: OdrBlock, problems: Problems) -> Data | None:
    with problems.gathering():
        return parse_toml(block.text, block.location.path, block.location.line + 1)
    return None
