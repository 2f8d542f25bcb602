"""The baseline's options and summary, which `check` and `adr validate` share."""

from collections.abc import Sequence
from pathlib import Path

import click

from odrgen.base.diagnostics import counted, shown
from odrgen.cli import console

update_option = click.option(
    "--update-baseline", is_flag=True, help="Record today's findings, so that only new ones fail from now on."
)
show_option = click.option("--show-baseline", is_flag=True, help="Also list the findings that the baseline excuses.")


def summarise(files: Sequence[Path], baselined: int, mended: Sequence[str], *, updated: bool, listed: bool) -> None:
    """Print how many findings the baselines excuse, and how many of their entries can be dropped."""
    if not files:
        return
    names, findings = ", ".join(map(shown, files)), counted(baselined, "finding")
    if updated:
        console.say(f"recorded {findings} in {names}; commit it")
    else:
        console.say(f"{names} excuses {findings}{'; --show-baseline lists them' if baselined and not listed else ''}")
    for entry in mended if listed else ():
        console.say(f"mended: {entry}")
    if mended:
        console.say(f"{counted(len(mended), 'line')} of the baseline can be dropped as mended: run --update-baseline")
