"""`project-schema`."""

from typing import Any

import click
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from odrgen.cli import console
from odrgen.cli.options import example
from odrgen.inputs.project_settings import Settings


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and a title made from a key tells an editor nothing."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


@click.command(epilog=example("project-schema > odrgen.schema.json"))
def project_schema() -> None:
    """Print the JSON Schema of odrgen.toml, with which an editor completes and checks its keys."""
    schema = Settings.model_json_schema(schema_generator=_ForToml, ref_template="#/definitions/{model}")
    definitions = schema.pop("$defs")
    # Draft 7 is the latest that TOML editors all read.
    draft = "http://json-schema.org/draft-07/schema#"
    console.say_json({"$schema": draft, **schema, "title": "odrgen.toml", "definitions": definitions})
