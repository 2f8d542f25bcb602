"""The command line: arguments and rendering only."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from odrgen.cli import console
from odrgen.cli.root import root
from odrgen.diagnostics import OdrgenError

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000


def execute(args: Sequence[str]) -> int:
    """Run one command and give its exit status."""
    try:
        with root.make_context("odrgen", list(args)) as context:
            root.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return console.BAD_INPUT
    except OdrgenError as error:
        console.diagnose(error.diagnostics)
        return console.BAD_INPUT
    return 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Graphs are many small objects without cycles: frequent collections would walk them and free nothing.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        status = execute(sys.argv[1:])
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        status = console.INTERRUPTED
    except OSError as error:
        status = _give_up_on_output(error)
    gc.freeze()
    sys.exit(status)


def _give_up_on_output(error: OSError) -> int:
    # Python flushes stdout once more as it exits, and would complain again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):
        return console.PIPE_CLOSED
    click.echo(f"odrgen: error: {error}", err=True)
    return console.BAD_INPUT
