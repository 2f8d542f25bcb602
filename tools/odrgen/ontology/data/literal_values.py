"""The JSON value that an RDF literal stands for."""

import re
from typing import Any

from odrgen.ontology.model.json_values import NULL
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term, literal_parts
from odrgen.text.value_limits import UnusableNumberError, exact_number, whole_number

NO_VALUE: Any = object()
"""Stands for a value that JSON cannot hold. None cannot, since it is null."""

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_WHOLE = re.compile("[+-]?[0-9]+")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_FLOATING = re.compile(_DECIMAL.pattern + "(?:[eE][+-]?[0-9]+)?")
_WHOLE_TYPES = (
    "integer long int short byte unsignedLong unsignedInt unsignedShort unsignedByte"
    " positiveInteger negativeInteger nonPositiveInteger nonNegativeInteger"
)
_NUMBER_FORMS = {
    **{XSD[name]: _WHOLE for name in _WHOLE_TYPES.split()},
    XSD.decimal: _DECIMAL,
    XSD.double: _FLOATING,
    XSD["float"]: _FLOATING,
}


def json_value(term: Term, language: str) -> Any:
    """Return a literal as null, a boolean, a number or a string, or else `NO_VALUE`.

    A string has no room for a language or a datatype, so only `language` and XSD's datatypes give one.
    """
    text, datatype, tag = literal_parts(term)
    if term == NULL:
        return None
    if datatype is None:
        return text if tag in (None, language.lower()) else NO_VALUE
    if datatype == XSD.boolean:
        return _BOOLEANS.get(text, NO_VALUE)
    if datatype not in _NUMBER_FORMS:
        return text if datatype in XSD else NO_VALUE
    if not _NUMBER_FORMS[datatype].fullmatch(text):
        return NO_VALUE
    try:
        return whole_number(text) if _WHOLE.fullmatch(text) else exact_number(text)
    except UnusableNumberError:
        return NO_VALUE
