"""The command line: arguments and rendering only."""

import gc
import io
import os
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress

import click

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.notices import listening
from odrgen.cli import console
from odrgen.cli.root import root

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000
_LONGEST_CAUSE = 300


def execute(args: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        with listening(lambda notice: console.diagnose([notice])), root.make_context("odrgen", list(args)) as context:
            root.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return console.BAD_INPUT
    except OdrgenError as error:
        context.meta.get(console.ERROR_PRINTER, console.diagnose)(error.diagnostics)
        return console.BAD_INPUT
    return 0


def main() -> None:
    """Run the command line as a process, turning any failure into a message and an exit status."""
    _prepare_streams()
    # Graphs are many small objects without cycles: frequent collections would walk them and free nothing.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        status = execute(sys.argv[1:])
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        status = console.INTERRUPTED
    except SystemExit:
        raise
    except BaseException as error:  # A panic in a native library is no Exception.
        if os.environ.get("ODRGEN_DEBUG"):
            raise
        status = _report_failure(error)
    gc.freeze()
    sys.exit(status)


def _prepare_streams() -> None:
    """Make stdout and stderr write UTF-8 with LF line ends, whatever the locale."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # The caller closed it.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _report_failure(error: BaseException) -> int:
    """Report an unexpected error without a traceback, and return the exit status."""
    status, message = _status_and_message(error)
    if message:
        with suppress(OSError):
            console.say(message, err=True)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _status_and_message(error: BaseException) -> tuple[int, str]:
    if isinstance(error, BrokenPipeError):
        return console.PIPE_CLOSED, ""
    if isinstance(error, OSError):
        return console.BAD_INPUT, f"odrgen: error: {error}"
    if isinstance(error, MemoryError):
        return console.BAD_INPUT, "odrgen: error: out of memory"
    cause = textwrap.shorten(f"{type(error).__name__}: {error}", _LONGEST_CAUSE)
    return console.OWN_FAULT, (
        f"odrgen: internal error: {cause}\n"
        "  This is a fault in odrgen. Please report it, with `odrgen --version` and the traceback\n"
        "  that the same command prints when the environment variable ODRGEN_DEBUG is set to 1."
    )
