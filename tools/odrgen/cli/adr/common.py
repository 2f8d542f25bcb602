"""What the `adr` commands share."""

from pathlib import Path

import click

from odrgen.cli import console
from odrgen.cli.options import PATH, named_project
from odrgen.decisions.collection import Collection, open_collection
from odrgen.diagnostics import shown

root_option = click.option("--root", type=PATH, metavar="DIR", help="The folder of records, or their log file.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Say which files were skipped, and why.")


def opened(root: Path | None, *, verbose: bool = False, with_faults: bool = True) -> Collection:
    """Read the records and report their faults."""
    with console.working("Reading records"):
        collection = open_collection(root, named_project())
    console.diagnose(collection.diagnostics if with_faults else ())
    for path, reason in collection.skipped if verbose else ():
        console.say(f"skipped {shown(path)}: {reason}", err=True)
    return collection
