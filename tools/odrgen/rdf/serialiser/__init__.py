"""Reading RDF, writing it as canonical Turtle, and comparing graphs. Import the module that you need."""

from typing import Literal, TypeAlias

BlankNodes: TypeAlias = Literal["label", "nest", "iri"]
