"""Where the tests and the benchmarks find the public data sets. CONTRIBUTING.md describes the folder."""

import os
from pathlib import Path

VARIABLE = "ODRGEN_TEST_DATA"
DATA_SETS = ("decision-records", "pdtf", "verdicts", "w3c")
DEFAULT = Path(__file__).resolve().parents[2] / "shared" / "data"


def data_folder():
    """Return the folder that the variable names, or else the default, which need not exist.

    A variable that names no data is an error, so that a mistyped path cannot turn tests into skips.
    """
    named = os.environ.get(VARIABLE)
    if not named:
        return DEFAULT
    folder = Path(named).resolve()
    if not any((folder / name).is_dir() for name in DATA_SETS):
        raise SystemExit(f"{VARIABLE} names {folder}, which is not a folder with any of {', '.join(DATA_SETS)}.")
    return folder


DATA = data_folder()
