"""The keys that OpenAPI adds to JSON Schema."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from odrgen.ontology.inputs.schema.keywords import KeywordSite

_ABOUT_THE_API = frozenset({"openapi", "swagger", "info", "servers", "security", "tags", "host", "basePath"})


def admits_null(site: KeywordSite) -> bool:
    """Only OpenAPI 3.0 gives `nullable` a meaning, and only beside a `type`."""
    if site.raw.get("nullable") is not True or "type" not in site.raw:
        return False
    top = site.document.data.value
    return isinstance(top, dict) and str(top.get("openapi")).startswith("3.0")


def read_openapi_key(site: KeywordSite, key: str, value: Any) -> bool:
    """Whether the key is OpenAPI's, and so has been dealt with."""
    if key == "nullable" and isinstance(value, bool):
        if value and not admits_null(site):
            remedy = "Add \"null\" to 'type', as OpenAPI 3.1 does."
            site.ignore(key, "it admits null only beside 'type' in an OpenAPI 3.0 document", remedy)
        return True
    if site.node.pointer:
        return False
    if key == "components" and isinstance(value, dict) and isinstance(value.get("schemas"), dict):
        for name, raw in value["schemas"].items():
            site.builder.define(site, (key, "schemas", name), raw)
        if others := ", ".join(sorted(value.keys() - {"schemas"})):
            site.give_up(key, f"only its schemas are read, not {others}", "Move any schema to components/schemas.")
        return True
    if "openapi" not in site.raw and "swagger" not in site.raw:
        return False
    if key in ("paths", "webhooks"):
        if value:
            site.give_up(key, "operations are not read", "Move the schemas written in them to components/schemas.")
        return True
    return key in _ABOUT_THE_API
