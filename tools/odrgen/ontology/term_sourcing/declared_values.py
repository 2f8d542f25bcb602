"""The values that declarations hold, as RDF."""

import datetime
from collections.abc import Collection, Mapping

from odrgen.base.diagnostics import Location
from odrgen.ontology.inputs.value_types import named_type
from odrgen.ontology.model.json_values import scalar_literal
from odrgen.ontology.term_sourcing.term_references import References
from odrgen.rdf.graph import Statement
from odrgen.rdf.namespaces import JSON, RDF, RDFS, SH, XSD
from odrgen.rdf.terms import Term, literal

_DATATYPE_NAMES = {
    **{name: XSD[name] for name in ("string", "boolean", "integer", "decimal", "date", "dateTime", "time", "anyURI")},
    "number": XSD.decimal,
    "date-time": XSD.dateTime,
    "uri": XSD.anyURI,
}


def by_language(texts: Mapping[str | None, str], default: str) -> dict[str, str]:
    return {(language or default).lower(): text for language, text in texts.items() if text}


def tagged(predicate: Term, texts: Mapping[str, str]) -> list[Statement]:
    return [(predicate, literal(text, language=tag)) for tag, text in texts.items()]


def datatype_name(datatype: Term | None) -> str:
    return f"xsd:{(datatype or '')[:-1].rpartition('#')[2]}"


def declared_literal(value: object) -> Term:
    for kind, datatype in ((datetime.datetime, XSD.dateTime), (datetime.date, XSD.date), (datetime.time, XSD.time)):
        if isinstance(value, kind):
            return literal(value.isoformat(), datatype)
    return scalar_literal(value)


def is_datatype(term: Term) -> bool:
    return term in XSD or term in (RDFS.Literal, RDF.langString, RDF.HTML, RDF.JSON)


def range_term(text: str | None, location: Location, references: References, *, check: bool = True) -> Term | None:
    if not text:
        return None
    return _DATATYPE_NAMES.get(text) or references.term(text, location, check=check, meant=_datatype_meant(text))


def _datatype_meant(text: str) -> str | None:
    """Only a suggestion, since `Text` or `Money` may well be a class."""
    found = named_type(text.lower())
    names = (found.format, found.json_type) if found else ()
    return next((name for name in names if name in _DATATYPE_NAMES), None)


def range_constraint(stated: Term, own_terms: Collection[Term]) -> Statement:
    if stated == RDFS.Literal:
        return SH.nodeKind, SH.Literal
    if stated == XSD.decimal:
        return SH.node, JSON.Number
    if is_datatype(stated):
        return SH.datatype, stated
    # Data seldom states the class of an outside resource.
    return (SH["class"], stated) if stated in own_terms else (SH.nodeKind, SH.BlankNodeOrIRI)
