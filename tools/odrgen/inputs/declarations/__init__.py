"""The terms that decision records declare: one module a kind, and one row for it in `reading.KINDS`."""

from odrgen.inputs.declarations.classes import ClassDeclaration
from odrgen.inputs.declarations.properties import Cardinality, PropertyDeclaration
from odrgen.inputs.declarations.reading import Declarations, Declared, read_declarations
from odrgen.inputs.declarations.values import MatchKind, TermDeclaration

__all__ = [
    "Cardinality",
    "ClassDeclaration",
    "Declarations",
    "Declared",
    "MatchKind",
    "PropertyDeclaration",
    "TermDeclaration",
    "read_declarations",
]
