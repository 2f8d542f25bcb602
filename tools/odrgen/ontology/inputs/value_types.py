"""Parses the names of datatypes, such as `varchar(20)` or `string[]`, into JSON types."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from odrgen.base import unicode
from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, did_you_mean, failure
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.terms import Term
from odrgen.text.tables.columns import folded

JsonType = Literal["string", "integer", "number", "boolean", "object", "array"]


@dataclass(frozen=True, slots=True)
class ValueType:
    """A JSON type, with whatever else the name of a datatype says about its values."""

    json_type: JsonType
    format: str | None = None
    """A JSON Schema format, such as `date`."""
    max_length: int | None = None
    items: "ValueType | None" = None
    """The type of an array's items, if the name gives it."""
    nullable: bool = False
    minimum: int | None = None


_SPELLINGS = {
    ValueType("string"): "string str text freetext longtext varchar varchar2 nvarchar char nchar character clob "
    "charactervarying alphanumeric token normalizedstring langstring enum enumeration code codelist choice picklist "
    "tinytext mediumtext ntext citext nvarchar2 nclob bpchar categorical",
    ValueType("integer"): "integer int long short byte bigint smallint tinyint int2 int4 int8 int16 int32 int64 "
    "serial bigserial smallserial mediumint wholenumber year",
    ValueType("integer", minimum=0): "nonnegativeinteger unsignedint unsignedlong uint uint8 uint16 uint32 uint64",
    ValueType("integer", minimum=1): "positiveinteger",
    ValueType("number"): "number numeric decimal float double real doubleprecision float4 float8 float32 float64 "
    "money smallmoney bignumeric currency percent percentage",
    ValueType("boolean"): "boolean bool bit flag yesno yn truefalse logical",
    ValueType("object"): "object record struct map dict group",
    ValueType("array"): "array list set",
    ValueType("string", "date"): "date",
    ValueType("string", "date-time"): "datetime datetime2 datetimestamp datetimeoffset timestamp timestamptz "
    "timestampwithtimezone timestampwithouttimezone dateandtime smalldatetime timestampntz timestampltz "
    "timestampwithlocaltimezone datetime64",
    ValueType("string", "time"): "time timetz timewithtimezone timewithouttimezone",
    ValueType("string", "duration"): "duration interval",
    ValueType("string", "email"): "email emailaddress",
    ValueType("string", "uri"): "uri url anyuri",
    ValueType("string", "iri"): "iri",
    ValueType("string", "uuid"): "uuid guid uniqueidentifier",
    ValueType("string", "hostname"): "hostname",
    ValueType("string", "ipv4"): "ipv4",
    ValueType("string", "ipv6"): "ipv6",
}
_TYPES = {name: value_type for value_type, names in _SPELLINGS.items() for name in names.split()}
_DATATYPES = {"string": XSD.string, "integer": XSD.integer, "number": XSD.decimal, "boolean": XSD.boolean}
_MAX_NAME_LENGTH = 100
# Types that may hold any JSON value, or whose values have no one form in JSON.
_UNTYPED = re.compile(
    r"|any|jsonb?|variant|user-defined|geometry|geography|bytea|(?:tiny|medium|long)?blob|varbinary|(?:var)?binary\(\w+\)"
)
# The precision of a time, as in `timestamp(6) with time zone` and `datetime64[ns]`, and the unit in `varchar(20 char)`.
_IDLE_DETAIL = re.compile(r"\([0-9]\)(?= with)|(?<=datetime64)\[.*\]|(?<=[0-9]) (?:char|byte)(?=\))")
_XSD = re.compile(r"\A(xsd?:|rdf:|<?https?://www\.w3\.org/2001/xmlschema#)")
_ARRAY = re.compile(r"(.+?) ?\[ ?\]|\[(.+)\]|(?:array|list|set)(?: of (.+)| ?[<\[(](.+)[>\])])|(.+) (?:array|list)")
_NULLABLE = re.compile(r"(.+?) ?(?:\?|(?:\||,| or) ?null)|(?:null ?[|,]|null or |nullable )(.+)")
_QUALIFIED = re.compile(r"([^(]+)\(([^()]*)\)")


def datatype_of(stated: ValueType | None) -> Term | None:
    """Return the XSD datatype of a type's values, if they have one."""
    if stated and stated.items:
        return datatype_of(stated.items)
    return (TYPED_FORMATS.get(stated.format or "") or _DATATYPES.get(stated.json_type)) if stated else None


def parse_type(text: str, location: Location, section: str) -> ValueType | None:
    """Return the type that a cell names, or None for an empty cell, `any` and the like. An unknown name raises.

    `section` is the heading of the table's settings in the project file.
    """
    written = " ".join(unicode.lower(text).split())
    if _UNTYPED.fullmatch(written):
        return None
    if written.startswith('["'):  # JSON Schema's list of types
        written = re.sub(r'[\[\]"]', "", written)
    if len(written) <= _MAX_NAME_LENGTH and (value_type := named_type(written)):
        return value_type
    remedy = _remedy(re.split(r"[(\[]", written[:_MAX_NAME_LENGTH])[0], section)
    raise failure(TableCode.TYPE, f"{text[:_MAX_NAME_LENGTH]!r} is not a known type", location, remedy)


@lru_cache(maxsize=1024)
def _remedy(name: str, section: str) -> str:
    return (
        f"{did_you_mean(name, _TYPES)}Types include string, integer, number, boolean, date, date-time, object and "
        f"string[]. If the column holds something else, list its header in ignore under {section}."
    )


@lru_cache(maxsize=1024)
def named_type(text: str) -> ValueType | None:
    """Return the type that a lower-case name stands for, or None if it is unknown."""
    text = _IDLE_DETAIL.sub("", text.strip())
    if text.endswith(" unsigned"):
        signed = named_type(text.removesuffix(" unsigned"))
        return replace(signed, minimum=0) if signed and signed.json_type in ("integer", "number") else None
    if match := _NULLABLE.fullmatch(text):
        inner = named_type(match[1] or match[2])
        return inner and replace(inner, nullable=True)
    if text in ("code list", "pick list"):
        return _TYPES["string"]
    if match := _ARRAY.fullmatch(text):
        name = next(filter(None, match.groups()))
        inner = named_type(name) or named_type(name.removesuffix("s"))
        return inner and ValueType("array", items=inner)
    if match := _QUALIFIED.fullmatch(text):
        base = named_type(match[1])
        return base and _qualified(base, match[2].strip())
    return None if re.search(r"[(\[]", text) else _TYPES.get(folded(_XSD.sub("", text)))


def _qualified(base: ValueType, detail: str) -> ValueType | None:
    """Return a type as the detail in brackets after its name narrows it, or None if the detail does not fit.

    `varchar(20)` gains a length and `string (date)` a format. `decimal(10,2)` and `date (ISO 8601)` gain nothing.
    """
    if re.fullmatch(r"[0-9]+", detail) and base == _TYPES["string"]:
        return replace(base, max_length=int(detail))
    if re.fullmatch(r"[0-9]+( ?, ?[0-9]+)?|max|iso ?8601|yyyy-mm-dd", detail):
        return base
    narrower = _TYPES.get(folded(detail))
    if narrower and base.json_type == narrower.json_type:
        return narrower if narrower.format else base
    return None
