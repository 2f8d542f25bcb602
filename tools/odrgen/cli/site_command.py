"""The `site` command."""

import gc
from pathlib import Path

import click

import odrgen
from odrgen.base.diagnostics import counted, shown
from odrgen.base.memory import collector_paused
from odrgen.cli import console
from odrgen.cli.shared_options import PATH, example, json_option, named_project


@click.command(epilog=example("site", "site --output public"))
@click.option("--output", type=PATH, metavar="DIR", help="Write here instead of site/ beside the project file.")
@click.option("--include-proposed", is_flag=True, help="Count proposed records too, and say so on every page.")
@json_option
def site(output: Path | None, include_proposed: bool, as_json: bool) -> None:
    """Write a static site to browse the ontology and its records.

    It opens from disk and from any web server. Files that `site` did not generate are left alone.
    If anything fails, nothing is changed.
    """
    with console.working("Building the site"), collector_paused():
        result = odrgen.load(named_project(), include_proposed=include_proposed).site(output=output)
        # These make all objects old, so that the collector does not walk millions of them just before the exit.
        gc.freeze()
        gc.unfreeze()
    console.diagnose(result.warnings)
    if as_json:
        console.say_json(result.as_json())
        return
    written, unchanged, removed = map(len, (result.written, result.unchanged, result.removed))
    total = counted(written + unchanged, "file")
    console.say(f"{total} in {shown(result.directory)}: {written} written, {unchanged} unchanged, {removed} removed")
    console.say(f"open {shown(result.directory / 'index.html')}")
