"""Reads the declarations in decision records. Each kind of table has a pydantic model, listed in `odr_blocks.KINDS`."""

from odrgen.ontology.inputs.declarations.common_fields import Cardinality, MatchKind, NamedDeclaration, TermDeclaration
from odrgen.ontology.inputs.declarations.odr_blocks import Declared, read_declarations
from odrgen.ontology.inputs.declarations.other_tables import (
    AnnotationDeclaration,
    DeprecateDeclaration,
    QuestionDeclaration,
    ResolveDeclaration,
    TurtleDeclaration,
)
from odrgen.ontology.inputs.declarations.shape_tables import ShapeDeclaration
from odrgen.ontology.inputs.declarations.term_tables import ClassDeclaration, PropertyDeclaration, SchemeDeclaration

__all__ = [
    "AnnotationDeclaration",
    "Cardinality",
    "ClassDeclaration",
    "Declared",
    "DeprecateDeclaration",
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
