"""Writing RDF as canonical Turtle, TriG, N-Triples and N-Quads, and testing graphs for isomorphism."""

from typing import Literal, TypeAlias

BlankNodes: TypeAlias = Literal["label", "nest", "iri"]
