"""The commands `init` and `project-schema`."""

from pathlib import Path
from typing import Any

import click
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

import odrgen
from odrgen.base.diagnostics import shown
from odrgen.cli import console
from odrgen.cli.emit_commands import show_emitted
from odrgen.cli.shared_options import PATH, example, json_option
from odrgen.project.settings import Settings

_PUBLISHED_NAMES = {"OntologySettings": "Ontology", "InputSettings": "Inputs"}


def _url_places(_context: click.Context, _option: click.Parameter, entries: tuple[str, ...]) -> dict[str, str]:
    """Return the path for each URL. The last `=` divides them, since a URL's query may hold others."""
    places = {url: path for url, _, path in (entry.rpartition("=") for entry in entries)}
    if not all(":" in url and path for url, path in places.items()):
        raise click.BadParameter("write URL=PATH, as in https://geojson.org/schema/=vendor/geojson")
    return places


@click.command(
    epilog=example(
        "init my-ontology", "init --schema schemas/main.json", "init --records docs/adr", "init --ontology core.ttl"
    )
)
@click.argument("directory", metavar="[DIR]", type=PATH, default=".")
@click.option(
    "--schema", type=PATH, metavar="FILE", help="Start from this JSON Schema or OpenAPI file, which stays where it is."
)
@click.option(
    "--schema-url",
    "schema_urls",
    metavar="URL=PATH",
    multiple=True,
    callback=_url_places,
    help="Read the schemas whose URLs start so from this folder or file. Repeatable.",
)
@click.option("--records", type=PATH, metavar="DIR", help="Start from these decision records, as they stand.")
@click.option(
    "--ontology",
    "ontologies",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Adopt this OWL, SKOS or SHACL file, or a folder of them, as it stands. Repeatable.",
)
@json_option
def init(
    directory: Path,
    schema: Path | None,
    schema_urls: dict[str, str],
    records: Path | None,
    ontologies: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Start a project in DIR, or here, and emit it. No file is overwritten."""
    with console.working("Compiling"):
        result = odrgen.init(directory, schema=schema, records=records, ontologies=ontologies, schema_urls=schema_urls)
    console.diagnose(result.emitted.warnings)
    if as_json:
        console.say_json(result.as_json())
        return
    for verb, names in (("created", result.created), ("kept your", result.kept)):
        for name in names:
            console.say(f"{verb} {shown(directory / name)}")
    show_emitted(result.emitted)
    if _is_below_the_top(directory, schema, records, *ontologies):
        console.say("GitHub runs only the workflows at the top of a repository. If the project is below it,")
        console.say("move .github/workflows there, and give odrgen the folder, as in `odrgen --project DIR check`.")
    verb = "review" if ontologies else "set"
    console.say(f"Next: {verb} the prefix, namespace and title in {shown(directory / 'odrgen.toml')}.")
    if schema:
        console.say("Before you publish, run `odrgen terms` there: it proposes short names that paths share.")
    if ontologies:
        console.say("Then, in that folder: run `odrgen check --update-baseline`, so that only new findings fail.")
        console.say("Keep editing your own files, and run `odrgen emit`, `odrgen check` and `odrgen site`.")
    else:
        console.say("Then, in that folder: run `odrgen emit`, `odrgen check` and `odrgen site`.")


def _is_below_the_top(directory: Path, *inputs: Path | None) -> bool:
    """Whether the repository that holds the project and its inputs starts above the project's folder."""
    folder = directory.resolve()
    if (folder / ".git").exists():
        return False
    outside = any(not path.resolve().is_relative_to(folder) for path in inputs if path)
    return outside or any((parent / ".git").exists() for parent in folder.parents)


class _TomlSchemaGenerator(GenerateJsonSchema):
    """Generates a schema without nulls, which TOML lacks, and without titles that only repeat a key."""

    def normalize_name(self, name: str) -> str:
        """Return a table's name in the published schema, which other schemas may refer to."""
        return _PUBLISHED_NAMES.get(name) or super().normalize_name(name)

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
    schema = Settings.model_json_schema(schema_generator=_TomlSchemaGenerator, ref_template="#/definitions/{model}")
    definitions = schema.pop("$defs")
    # Draft 7 is the latest that TOML editors all read.
    draft = "http://json-schema.org/draft-07/schema#"
    console.say_json({"$schema": draft, **schema, "title": "odrgen.toml", "definitions": definitions})
