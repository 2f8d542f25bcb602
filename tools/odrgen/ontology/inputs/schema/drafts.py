"""The drafts of JSON Schema, and the keywords that each one has."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import Any


class SchemaDraft(IntEnum):
    """A draft of JSON Schema. Later drafts compare greater."""

    V4 = 4
    OPENAPI_30 = 5
    """OpenAPI 3.0's dialect, which is based on draft 5. The keywords of other drafts are accepted in it too."""
    V6 = 6
    V7 = 7
    V2019 = 2019
    V2020 = 2020
    UNSTATED = 9999
    """2020-12, with the spellings of older drafts accepted too."""

    @property
    def label(self) -> str:
        return {5: "OpenAPI 3.0", 2019: "draft 2019-09", 2020: "draft 2020-12"}.get(self, f"draft {self.value}")

    @property
    def takes_old_spellings(self) -> bool:
        """Whether `id` is an identifier, and `exclusiveMinimum` and `exclusiveMaximum` may be true or false."""
        return self in (SchemaDraft.V4, SchemaDraft.OPENAPI_30, SchemaDraft.UNSTATED)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_META_SCHEMA = re.compile(r"https?://json-schema\.org/draft[-/](0[0-467]|2019-09|2020-12)/(?:hyper-)?schema#?")
_OPENAPI_DIALECT = re.compile(r"https://spec\.openapis\.org/oas/3\.[0-9]+/dialect/[^/]+")
_NAMED = {
    "04": SchemaDraft.V4,
    "06": SchemaDraft.V6,
    "07": SchemaDraft.V7,
    "2019-09": SchemaDraft.V2019,
    "2020-12": SchemaDraft.V2020,
}

TYPES = _words("array boolean integer null number object string")
DEFINITIONS = ("$defs", "definitions")
DEFINITION_TABLES = (*((keyword,) for keyword in DEFINITIONS), ("components", "schemas"))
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
    SchemaDraft.OPENAPI_30: _OF_ANY,
    SchemaDraft.V6: _OF_6,
    SchemaDraft.V7: _OF_7,
    SchemaDraft.V2019: _OF_2019,
    SchemaDraft.V2020: _OF_ANY - {"additionalItems", "$recursiveRef"},
    SchemaDraft.UNSTATED: _OF_ANY,
}
KEYWORDS = _OF_ANY | ANNOTATIONS | IDENTIFIERS | {"title", "description", *DEFINITIONS}


def draft_of(raw: Any, inherited: SchemaDraft) -> SchemaDraft:
    """Return the draft that a subschema's `$schema` names, or else the inherited one."""
    return _draft_named(raw.get("$schema") if isinstance(raw, dict) else None, inherited)


def draft_of_file(top: Any, inherited: SchemaDraft) -> SchemaDraft:
    """Return the draft of a whole file. An OpenAPI document's is set by its version and its `jsonSchemaDialect`."""
    if isinstance(top, dict) and "openapi" in top:
        if str(top["openapi"]).startswith("3.0"):
            return SchemaDraft.OPENAPI_30
        dialect = _draft_named(top.get("jsonSchemaDialect"), SchemaDraft.UNSTATED)
        inherited = dialect if dialect < SchemaDraft.V2020 else SchemaDraft.UNSTATED
    return draft_of(top, inherited)


def is_openapi(top: Any) -> bool:
    """Return whether a file's content is an OpenAPI document, of any version."""
    return isinstance(top, dict) and ("openapi" in top or "swagger" in top)


def _draft_named(address: Any, inherited: SchemaDraft) -> SchemaDraft:
    match = _META_SCHEMA.fullmatch(address) if isinstance(address, str) else None
    return _NAMED.get(match[1], inherited) if match else inherited


def is_meta_schema(address: str) -> bool:
    return bool(_META_SCHEMA.fullmatch(address))


def is_supported(address: str) -> bool:
    """Return whether an address is the meta-schema of a draft from 4 to 2020-12, or of OpenAPI's dialect of it."""
    match = _META_SCHEMA.fullmatch(address)
    return bool((match and match[1] in _NAMED) or _OPENAPI_DIALECT.fullmatch(address))


def stated_id(raw: Mapping[str, Any], draft: SchemaDraft) -> str | None:
    """Return a subschema's identifier, which is `id` in draft 4 and `$id` after it."""
    identifier = raw.get("$id")
    if draft is SchemaDraft.V4 or (draft.takes_old_spellings and identifier is None):
        identifier = raw.get("id", identifier)
    return identifier if isinstance(identifier, str) else None
