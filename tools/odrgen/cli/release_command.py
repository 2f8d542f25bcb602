"""The `release` command."""

import click

import odrgen
from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console
from odrgen.cli.shared_options import example, json_option, named_project


@click.command(epilog=example("release", "release --apply"))
@click.option("--apply", is_flag=True, help="Write releases/VERSION/. Without it, only show the changes.")
@json_option
def release(apply: bool, as_json: bool) -> None:
    """Freeze the project's version of the ontology in every syntax, with its shapes, changes and checksums.

    A semantic version that is too small for the changes is refused, with exit status 1. A release is never changed.
    """
    with console.working("Comparing with the last release"):
        result = odrgen.release(project=named_project(), apply=apply)
    if as_json:
        console.say_json(result.as_json())
    else:
        console.say(result.changes)
    console.diagnose([*result.warnings, *result.findings])
    if not as_json:
        console.say(_outcome(result))
    if not result.ok:
        click.get_current_context().exit(console.FOUND_SOMETHING)


def _outcome(result: odrgen.ReleaseResult) -> str:
    files = f"{counted(len(result.files), 'file')} in {shown(result.directory)}"
    return {
        "previewed": f"Run `odrgen release --apply` to freeze {files}, as {result.version_iri}",
        "released": f"Released {result.version_iri}: {files}. Commit them.",
        "unchanged": f"{result.version} is released already, and nothing has changed: {files}",
        "refused": "Nothing was released.",
    }[result.status]
