"""Writing RDF as canonical text in each of its syntaxes, and testing graphs for isomorphism."""

from typing import Literal, TypeAlias

BlankNodes: TypeAlias = Literal["label", "nest", "iri"]
