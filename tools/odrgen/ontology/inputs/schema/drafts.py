"""The drafts of JSON Schema, and the keywords that each one has."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import Any


class SchemaDraft(IntEnum):
    V4 = 4
    V6 = 6
    V7 = 7
    V2019 = 2019
    V2020 = 2020
    UNSTATED = 9999
    """2020-12, with the spellings of older drafts accepted too."""

    @property
    def label(self) -> str:
        return {2019: "draft 2019-09", 2020: "draft 2020-12"}.get(self, f"draft {self.value}")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_META_SCHEMA = re.compile(r"https?://json-schema\.org/draft[-/](0[0-467]|2019-09|2020-12)/(?:hyper-)?schema#?")
_NAMED = {
    "04": SchemaDraft.V4,
    "06": SchemaDraft.V6,
    "07": SchemaDraft.V7,
    "2019-09": SchemaDraft.V2019,
    "2020-12": SchemaDraft.V2020,
}

TYPES = _words("array boolean integer null number object string")
DEFINITIONS = ("$defs", "definitions")
BOUNDS = _words("minimum maximum exclusiveMinimum exclusiveMaximum")
COUNTS = _words("minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains")
REFERENCES = _words("$ref $dynamicRef $recursiveRef")
IDENTIFIERS = _words("$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary")
SCHEMA_MAPS = _words("properties patternProperties dependencies dependentSchemas") | frozenset(DEFINITIONS)
SCHEMA_LISTS = _words("allOf anyOf oneOf prefixItems items")
SCHEMAS = _words(
    "additionalProperties unevaluatedProperties propertyNames items additionalItems unevaluatedItems contains"
    " not if then else"
)
ANNOTATIONS = _words(
    "$comment default examples deprecated readOnly writeOnly contentEncoding contentMediaType contentSchema"
    # OpenAPI's and editors' own, which nobody expects to constrain anything.
    " discriminator example externalDocs xml markdownDescription enumDescriptions markdownEnumDescriptions enumNames"
    " deprecationMessage defaultSnippets errorMessage patternErrorMessage"
)

_OF_4 = (
    BOUNDS
    | (COUNTS - {"minContains", "maxContains"})
    | _words(
        "type enum multipleOf pattern format properties patternProperties additionalProperties required dependencies"
        " items additionalItems uniqueItems $ref allOf anyOf oneOf not"
    )
)
_OF_6 = _OF_4 | _words("const contains propertyNames")
_OF_7 = _OF_6 | _words("if then else")
_OF_2019 = _OF_7 | _words(
    "dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties minContains maxContains $recursiveRef"
)
_OF_ANY = _OF_2019 | _words("prefixItems $dynamicRef")
CONSTRAINTS = {
    SchemaDraft.V4: _OF_4,
    SchemaDraft.V6: _OF_6,
    SchemaDraft.V7: _OF_7,
    SchemaDraft.V2019: _OF_2019,
    SchemaDraft.V2020: _OF_ANY - {"additionalItems", "$recursiveRef"},
    SchemaDraft.UNSTATED: _OF_ANY,
}
KEYWORDS = _OF_ANY | ANNOTATIONS | IDENTIFIERS | {"title", "description", *DEFINITIONS}


def draft_of(raw: Any, inherited: SchemaDraft) -> SchemaDraft:
    """The draft that a subschema states, else the one that it is written inside."""
    stated = raw.get("$schema") if isinstance(raw, dict) else None
    found = _META_SCHEMA.fullmatch(stated) if isinstance(stated, str) else None
    return _NAMED.get(found[1], inherited) if found else inherited


def is_meta_schema(address: str) -> bool:
    return bool(_META_SCHEMA.fullmatch(address))


def is_supported(address: str) -> bool:
    found = _META_SCHEMA.fullmatch(address)
    return bool(found and found[1] in _NAMED)


def stated_id(raw: Mapping[str, Any], draft: SchemaDraft) -> str | None:
    stated = raw.get("$id")
    if draft is SchemaDraft.V4 or (draft is SchemaDraft.UNSTATED and stated is None):
        stated = raw.get("id", stated)
    return stated if isinstance(stated, str) else None
