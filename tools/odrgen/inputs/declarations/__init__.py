"""What decision records declare: a model for each kind, and one row for it in `reading.KINDS`."""

from odrgen.inputs.declarations.classes import ClassDeclaration
from odrgen.inputs.declarations.others import (
    AnnotationDeclaration,
    QuestionDeclaration,
    ResolveDeclaration,
    TurtleDeclaration,
)
from odrgen.inputs.declarations.properties import PropertyDeclaration
from odrgen.inputs.declarations.reading import Declared, read_declarations
from odrgen.inputs.declarations.schemes import SchemeDeclaration
from odrgen.inputs.declarations.shapes import ShapeDeclaration
from odrgen.inputs.declarations.values import Cardinality, MatchKind, NamedDeclaration, TermDeclaration

__all__ = [
    "AnnotationDeclaration",
    "Cardinality",
    "ClassDeclaration",
    "Declared",
    "MatchKind",
    "NamedDeclaration",
    "PropertyDeclaration",
    "QuestionDeclaration",
    "ResolveDeclaration",
    "SchemeDeclaration",
    "ShapeDeclaration",
    "TermDeclaration",
    "TurtleDeclaration",
    "read_declarations",
]
