"""The declarations in a record's `toml odr` blocks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from odrgen.diagnostics import Location, Problems
from odrgen.diagnostics.codes.declarations import DeclarationCode
from odrgen.diagnostics.codes.syntax import SyntaxCode
from odrgen.documents.data import Data, Keys
from odrgen.documents.toml_text import parse_toml
from odrgen.inputs.checking import Table, checked, key_remedy
from odrgen.inputs.declarations.classes import ClassDeclaration
from odrgen.inputs.declarations.properties import PropertyDeclaration
from odrgen.inputs.records.model import OdrBlock, Record

T = TypeVar("T", bound=Table, covariant=True)

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")

KINDS: dict[str, tuple[str, type[Table]]] = {
    "class": ("classes", ClassDeclaration),
    "property": ("properties", PropertyDeclaration),
}
"""By the name of its table: each kind's field in `Declarations`, and its model."""


@dataclass(frozen=True, eq=False)
class Declared(Generic[T]):
    name: str
    body: T
    record: Record = field(repr=False)
    section: str | None
    """The anchor of the heading above it."""
    location: Location
    locate: Callable[[Keys], Location] = field(repr=False)
    """Where one of its keys is written in the record: `("paths", 0)`."""


@dataclass(frozen=True, slots=True)
class Declarations:
    classes: tuple[Declared[ClassDeclaration], ...] = ()
    properties: tuple[Declared[PropertyDeclaration], ...] = ()


def read_declarations(record: Record, problems: Problems) -> Declarations:
    """What a record declares, whatever its status, in the order written. A faulty declaration is left out."""
    found: dict[str, dict[str, Declared[Any]]] = {kind: {} for kind in KINDS}
    for block in record.blocks:
        for data, kind, name in _entries(block, problems):
            with problems.gathering():
                declared = _declared(data, kind, name, record, block)
                if (first := found[kind].setdefault(name, declared)) is not declared:
                    message = f"the {kind} {name} is already declared on line {first.location.line}"
                    problems.error(DeclarationCode.REPEATED, message, declared.location, "Join the two into one.")
    return Declarations(**{KINDS[kind][0]: tuple(by_name.values()) for kind, by_name in found.items()})


def _declared(data: Data, kind: str, name: str, record: Record, block: OdrBlock) -> Declared[Table]:
    def locate(keys: Keys) -> Location:
        return data.locate((kind, name, *keys))

    return Declared(name, checked(KINDS[kind][1], data, (kind, name)), record, block.section, locate(()), locate)


def _entries(block: OdrBlock, problems: Problems) -> Iterator[tuple[Data, str, str]]:
    """The kind and name of each well-named table in a block."""
    data = _block_data(block, problems)
    if data is None:
        return
    for kind, tables in data.value.items():
        if kind not in KINDS:
            message = f"unknown kind of declaration {kind!r}"
            problems.error(SyntaxCode.UNKNOWN_KEY, message, data.locate([kind]), key_remedy(kind, list(KINDS)))
        elif not isinstance(tables, dict) or not any(isinstance(table, dict) for table in tables.values()):
            message = f"this {kind} has no name"
            problems.error(DeclarationCode.NAME, message, data.locate([kind]), f"Open it with [{kind}.NAME].")
        else:
            for name in tables:
                if _NAME.fullmatch(name):
                    yield data, kind, name
                else:
                    remedy = "Use an ASCII letter, then letters, digits, '_' or '-'; other text belongs in the label."
                    place = data.locate([kind, name])
                    problems.error(DeclarationCode.NAME, f"{name!r} cannot name a {kind}", place, remedy)


def _block_data(block: OdrBlock, problems: Problems) -> Data | None:
    if block.language != "toml":
        message = f"this {block.language} block adds nothing to the output"
        problems.warn(DeclarationCode.UNREAD, message, block.location, "Declare its terms in a `toml odr` block.")
        return None
    with problems.gathering():
        return parse_toml(block.text, block.location.path, block.location.line + 1)
    return None
