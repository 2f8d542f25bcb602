"""The order of blocks, of the predicates in a block, and of sibling blank nodes."""

import re
from collections.abc import Collection, Mapping
from typing import TypeAlias

from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.terms import Term

Pairs: TypeAlias = Collection[tuple[Term, Term]]
SiblingKey: TypeAlias = tuple[float, list[tuple[int, Term]], list[tuple[Term, Term]], Term]

_KINDS = (
    (OWL.Ontology,),
    (OWL.Class, RDFS.Class),
    (OWL.DatatypeProperty,),
    (OWL.ObjectProperty,),
    (SH.NodeShape,),
    (SH.PropertyShape,),
    (SKOS.ConceptScheme,),
    (SKOS.Concept,),
)
# Ranks are compared as text, so each must be one digit. A subject of several kinds takes the first.
_KIND_OF = {(RDF.type, kind): f"{rank}" for rank, kinds in enumerate(_KINDS) for kind in kinds}
_ANY_OTHER = f"{len(_KINDS)}"
_LEADING = (RDF.type, RDFS.label, SKOS.prefLabel, RDFS.comment, SKOS.definition, DCT.source)
_IDENTIFYING = {SH.order: 0, SH.path: 1, OWL.onProperty: 2}
_NUMBER = re.compile(r'"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"')


def block_key(subject: Term, pairs: Pairs) -> str:
    """Return a block's sort key: the kind of its subject, then its IRI."""
    for typing, rank in _KIND_OF.items():
        if typing in pairs:
            return rank + subject[1:-1]
    return _ANY_OTHER + subject[1:-1]


def predicate_key(predicate: Term) -> str:
    """Return a predicate's sort key: the leading predicates in their own order, then the others by IRI."""
    return f"{_LEADING.index(predicate)}" if predicate in _LEADING else f"9{predicate[1:-1]}"


def object_key(term: Term) -> str:
    """Return an object's sort key: IRIs, then literals. Blank nodes are placed after both."""
    return f"0{term[1:-1]}" if term[0] == "<" else f"1{term}"


def sibling_key(node: Term, pairs: Pairs, digests: Mapping[Term, Term]) -> SiblingKey:
    """Return a blank node's sort key. Its identifying values come first, so that an edit seldom moves it."""
    identity = [(_IDENTIFYING[p], digests.get(o, o)) for p, o in pairs if p in _IDENTIFYING]
    identity.sort()
    position = float("inf")
    if identity and identity[0][0] == 0 and (number := _NUMBER.match(identity[0][1])):
        position = float(number[1])
    return position, identity, sorted([pair for pair in pairs if pair[1][0] != "_"]), digests[node]
