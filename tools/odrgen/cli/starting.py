"""`init`."""

from pathlib import Path

import click

import odrgen
from odrgen.cli import console
from odrgen.cli.emitting import show_emitted
from odrgen.cli.options import PATH, example, json_option
from odrgen.diagnostics import shown


@click.command(epilog=example("init my-ontology", "init --schema schemas/main.json", "init --records docs/adr"))
@click.argument("directory", metavar="[DIR]", type=PATH, default=".")
@click.option("--schema", type=PATH, metavar="FILE", help="Start from this JSON Schema, which stays where it is.")
@click.option("--records", type=PATH, metavar="DIR", help="Start from these decision records, as they stand.")
@json_option
def init(directory: Path, schema: Path | None, records: Path | None, as_json: bool) -> None:
    """Start a project in DIR, or here, and emit it. No file is overwritten."""
    with console.working("Compiling"):
        result = odrgen.init(directory, schema=schema, records=records)
    console.diagnose(result.emitted.warnings)
    if as_json:
        console.say_json(result.as_json())
        return
    for verb, names in (("created", result.created), ("kept your", result.kept)):
        for name in names:
            console.say(f"{verb} {shown(directory / name)}")
    show_emitted(result.emitted)
    if _is_below_the_top(directory, schema, records):
        console.say("GitHub runs only the workflows at the top of a repository. If the project is below it,")
        console.say("move .github/workflows/ontology.yml there, and make it run `odrgen --project DIR check`.")
    console.say(f"Next: set the prefix, namespace and title in {shown(directory / 'odrgen.toml')}.")
    console.say("Then, in that folder: run `odrgen emit`, `odrgen check` and `odrgen site`.")


def _is_below_the_top(directory: Path, *inputs: Path | None) -> bool:
    """Whether the repository that holds the project and its inputs starts above the project's folder."""
    folder = directory.resolve()
    if (folder / ".git").exists():
        return False
    outside = any(not path.resolve().is_relative_to(folder) for path in inputs if path)
    return outside or any((parent / ".git").exists() for parent in folder.parents)
