"""Reads the keys of a subschema that constrain nothing: annotations, identifiers, definitions and OpenAPI's fields."""

from typing import Any

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.ontology.inputs.schema import drafts
from odrgen.ontology.inputs.schema.drafts import SchemaDraft
from odrgen.ontology.inputs.schema.keyword_site import KeywordRule, KeywordSite, described
from odrgen.ontology.model.freezing import fill_in

_TEXT = str, "text", "Put it in quotes"
_FLAG = bool, "true or false", "Write true or false, without quotes"
_ANNOTATION_TYPES = {
    **dict.fromkeys(("title", "description", "format", "$comment", "contentEncoding", "contentMediaType"), _TEXT),
    **dict.fromkeys(("deprecated", "readOnly", "writeOnly"), _FLAG),
    "examples": (list, "a list", "Put the examples in a list"),
}
# The top-level fields of OpenAPI 3, and then those that only Swagger 2 has.
_ABOUT_THE_API = frozenset(
    {"openapi", "$self", "info", "servers", "paths", "webhooks", "components", "security", "tags"}
    | {"swagger", "host", "basePath", "schemes", "consumes", "produces", "parameters", "responses"}
    | {"securityDefinitions"}
)


def read_other_key(site: KeywordSite, key: str, value: Any) -> None:
    """Read a key that is a constraint in no draft."""
    if key in _RULES:
        _RULES[key](site, key, value)
    elif site.node.pointer or not _read_top_level_field(site, key, value):
        _unknown(site, key, value)


def read_annotation(site: KeywordSite, key: str, value: Any) -> None:
    """Read a standard annotation. One of the wrong type changes no verdict, so it gets only a warning."""
    kind, wanted, remedy = _ANNOTATION_TYPES[key]
    if key not in ("title", "description"):
        site.annotate(key, value)
    elif isinstance(value, str):
        fill_in(site.node, **{key: value})
    if not isinstance(value, kind):
        if value is None:
            remedy = "Give it a value, or remove it"
        elif isinstance(value, dict):
            remedy += "; if it is a property, move it into 'properties'"
        problem = f"should be {wanted}, not {described(value)}"
        site.builder.findings.warn(SchemaCode.BAD_ANNOTATION, site.node, key, problem, f"{remedy}.", (key, remedy))


def admits_null(site: KeywordSite) -> bool:
    """Return whether `nullable` adds null to the type, which it does only beside a `type` in OpenAPI 3.0."""
    is_in_force = "type" in site.raw and "$ref" not in site.raw and site.document.draft is SchemaDraft.OPENAPI_30
    return is_in_force and site.raw.get("nullable") is True


def _unknown(site: KeywordSite, key: str, value: Any) -> None:
    site.annotate(key, value)
    site.builder.findings.other_key(site.node, key, value)


def _nullable(site: KeywordSite, key: str, value: Any) -> None:
    if not isinstance(value, bool):
        site.annotate(key, value)
        site.ignore(key, "it is neither true nor false", "Write true or false, without quotes.")
    elif value and site.document.draft is not SchemaDraft.OPENAPI_30:
        site.ignore(key, "it admits null only in OpenAPI 3.0", "Add \"null\" to 'type', as OpenAPI 3.1 does.")
    elif value and not admits_null(site):
        remedy = "Put it beside the 'type' of each schema that applies here, or remove it."
        site.ignore(key, "it admits null only beside 'type', and never beside $ref", remedy)


def _read_top_level_field(site: KeywordSite, key: str, value: Any) -> bool:
    """Read a top-level field of an OpenAPI document, and return whether the key was one."""
    if key == "components" and isinstance(value, dict) and isinstance(value.get("schemas"), dict):
        for name, raw in value["schemas"].items():
            if name == "$ref" and isinstance(raw, str):
                problem = "stands for all the schemas, but OpenAPI allows a reference only for one"
                remedy = f'Refer to each by its name, as NAME: {{$ref: "{raw}#/NAME"}}, or compile the bundled file.'
                site.builder.findings.error(SchemaCode.BAD_VALUE, site.node, (key, "schemas", name), problem, remedy)
            else:
                site.builder.define(site, (key, "schemas", name), raw)
        return True
    if not drafts.is_openapi(site.raw):
        return False
    if key == "jsonSchemaDialect":
        _meta_schema(site, key, value)
        return True
    return key in _ABOUT_THE_API


def _meta_schema(site: KeywordSite, key: str, value: Any) -> None:
    if not site.expect(isinstance(value, str), (key,), value, "text") or drafts.is_supported(value):
        return
    findings = site.builder.findings
    remedy = "Name a draft from 4 to 2020-12, as 'https://json-schema.org/draft/2020-12/schema'."
    if drafts.is_meta_schema(value):
        findings.error(SchemaCode.DRAFT, site.node, (key,), "names a draft older than 4", remedy)
    else:
        read_as = min(site.draft, SchemaDraft.V2020).label
        findings.warn(SchemaCode.DRAFT, site.node, key, f"names no known draft, so it is read as {read_as}", remedy)


def _identifier(site: KeywordSite, key: str, value: Any) -> None:
    if key == "id" and not isinstance(value, str):
        _unknown(site, key, value)
    elif key == "$recursiveAnchor":
        site.expect(isinstance(value, bool), (key,), value, "true or false")
    elif key != "$vocabulary":
        site.expect(isinstance(value, str), (key,), value, "text")


def _definitions(site: KeywordSite, key: str, value: Any) -> None:
    for name, raw in site.entries(key, value).items():
        if not (name == "$comment" and isinstance(raw, str)):
            site.builder.define(site, (key, name), raw)


_RULES: dict[str, KeywordRule] = {
    **dict.fromkeys(_ANNOTATION_TYPES, read_annotation),
    **dict.fromkeys(drafts.IDENTIFIERS, _identifier),
    **dict.fromkeys(drafts.DEFINITIONS, _definitions),
    "$schema": _meta_schema,
    "nullable": _nullable,
}
