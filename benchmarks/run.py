# /// script
# requires-python = ">=3.12"
# dependencies = ["jsonschema", "jsonschema2rdf", "markdown-it-py", "rdflib"]
# ///
"""Measure odrgen beside its peers: `uv run --script benchmarks/run.py [NAME...]`. Exits 1 if a target is missed.

The peers need Python 3.12 or later. Where uv cannot download one, name yours: `uv run --python PATH --script ...`.
"""

import argparse
import platform
import sys
import tempfile
from pathlib import Path

import adoption
import emit
import fmt
import growth
import large_dictionary
import mcp_calls
import mining
import peps
import profiles
import site_build
import term_map
import validate
import worked

import records

# A benchmark is a module with `run(options, scratch)`, which yields figures, and perhaps `add_options(parser)`.
BENCHMARKS = {
    "emit": emit,
    "fmt": fmt,
    "growth": growth,
    "dictionary": large_dictionary,
    "profiles": profiles,
    "terms": term_map,
    "adoption": adoption,
    "validate": validate,
    "worked": worked,
    "records": records,
    "peps": peps,
    "mcp": mcp_calls,
    "mining": mining,
    "site": site_build,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command, of which the median counts")
    for benchmark in BENCHMARKS.values():
        if hasattr(benchmark, "add_options"):
            benchmark.add_options(parser)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"{platform.system()} {platform.machine()}, median of {options.rounds} rounds")
    met = True
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            for figure in BENCHMARKS[name].run(options, Path(scratch)):
                print(f"{'ok  ' if figure.met else 'MISS'} {name}: {figure.text}", flush=True)
                met &= figure.met
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
