"""The names that people give to types of value."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, did_you_mean, failure
from odrgen.text.tables.columns import folded

JsonType = Literal["string", "integer", "number", "boolean", "object", "array"]


@dataclass(frozen=True, slots=True)
class ValueType:
    json_type: JsonType
    format: str | None = None
    """A JSON Schema format, such as `date`."""
    max_length: int | None = None
    items: "ValueType | None" = None
    """What an array holds, where that is stated."""
    nullable: bool = False


_SPELLINGS = {
    ValueType("string"): "string str text freetext longtext varchar varchar2 nvarchar char nchar character clob "
    "charactervarying alphanumeric token normalizedstring langstring enum enumeration code codelist choice picklist",
    ValueType("integer"): "integer int long short byte bigint smallint tinyint int2 int4 int8 int16 int32 int64 "
    "serial bigserial wholenumber nonnegativeinteger positiveinteger unsignedint unsignedlong year",
    ValueType("number"): "number numeric decimal float double real doubleprecision float4 float8 float32 float64 "
    "money currency percent percentage",
    ValueType("boolean"): "boolean bool bit flag yesno yn truefalse logical",
    ValueType("object"): "object record struct map dict group",
    ValueType("array"): "array list set",
    ValueType("string", "date"): "date",
    ValueType("string", "date-time"): "datetime datetime2 datetimestamp datetimeoffset timestamp timestamptz "
    "timestampwithtimezone timestampwithouttimezone dateandtime",
    ValueType("string", "time"): "time timetz",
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
_LONGEST = 100
_XSD = re.compile(r"\A(xsd?:|<?https?://www\.w3\.org/2001/xmlschema#)")
_ARRAY = re.compile(r"(.+?) ?\[ ?\]|\[(.+)\]|(?:array|list|set)(?: of (.+)| ?[<\[(](.+)[>\])])|(.+) (?:array|list)")
_NULLABLE = re.compile(r"(.+?) ?(?:\?|(?:\||,| or) ?null)|(?:null ?[|,]|null or |nullable )(.+)")
_QUALIFIED = re.compile(r"([^(]+)\(([^()]*)\)")


def parse_type(text: str, location: Location) -> ValueType | None:
    """The type that a cell names; None for an empty cell and for `any`."""
    written = " ".join(text.lower().split())
    if written in ("", "any"):
        return None
    if written.startswith('["'):  # JSON Schema's list of types
        written = re.sub(r'[\[\]"]', "", written)
    if len(written) <= _LONGEST and (found := named_type(written)):
        return found
    remedy = "Types include string, integer, number, boolean, date, date-time, object and string[]."
    suggestion = did_you_mean(re.split(r"[(\[]", written[:_LONGEST])[0], _TYPES)
    raise failure(TableCode.TYPE, f"{text[:_LONGEST]!r} is not a known type", location, suggestion + remedy)


def named_type(text: str) -> ValueType | None:
    text = text.strip()
    if found := _NULLABLE.fullmatch(text):
        inner = named_type(found[1] or found[2])
        return inner and replace(inner, nullable=True)
    if text in ("code list", "pick list"):
        return _TYPES["string"]
    if found := _ARRAY.fullmatch(text):
        name = next(filter(None, found.groups()))
        inner = named_type(name) or named_type(name.removesuffix("s"))
        return inner and ValueType("array", items=inner)
    if found := _QUALIFIED.fullmatch(text):
        base = named_type(found[1])
        return base and _qualified(base, found[2].strip())
    return None if re.search(r"[(\[]", text) else _TYPES.get(folded(_XSD.sub("", text)))


def _qualified(base: ValueType, detail: str) -> ValueType | None:
    """`varchar(20)`, `decimal(10,2)`, `string (date)` and `date (ISO 8601)`."""
    if re.fullmatch(r"[0-9]+", detail) and base == _TYPES["string"]:
        return replace(base, max_length=int(detail))
    if re.fullmatch(r"[0-9]+( ?, ?[0-9]+)?|max|iso ?8601|yyyy-mm-dd", detail):
        return base
    narrower = _TYPES.get(folded(detail))
    if narrower and base.json_type == narrower.json_type:
        return narrower if narrower.format else base
    return None
