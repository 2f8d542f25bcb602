"""`emit` of one JSON Schema, beside jsonschema2rdf."""

import json
import sys
from pathlib import Path

from harness import DATA, ODRGEN, OUTPUT, Figure, compare, peer_command

LEAST_SPEED_UP, MOST_MEGABYTES = 2, 400

ONTOLOGY = '[ontology]\nprefix = "b"\nnamespace = "https://example.org/b/"\ntitle = "Benchmark"\nversion = "1.0.0"\n'


def add_options(parser):
    default = DATA / "pdtf" / "pdtf-transaction.json"
    parser.add_argument(
        "--schema", type=Path, default=default, help="for emit and terms; default: PDTF, in the data folder"
    )


def write_project(schema, folder):
    if not schema.is_file():
        sys.exit(f"{schema} does not exist: name a JSON Schema with --schema.")
    project = f"{ONTOLOGY}[inputs]\nschema = {json.dumps(str(schema), ensure_ascii=False)}\n"
    folder.mkdir(exist_ok=True)
    (folder / "odrgen.toml").write_text(project, encoding="utf-8")


def run(options, scratch):
    schema = options.schema.resolve()
    write_project(schema, scratch)
    ours, peer, speed_up = compare(
        [ODRGEN, "emit", "--output", OUTPUT],
        [peer_command("jsonschema2rdf"), "convert", schema, "--skip-shacl-validation", "-o", OUTPUT],
        scratch,
        options.rounds,
    )
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    yield Figure(
        f"{speed_up:.1f}x as fast as jsonschema2rdf on {schema.name}, {times} (target: {LEAST_SPEED_UP}x)",
        speed_up >= LEAST_SPEED_UP,
    )
    yield Figure(
        f"peak memory {ours.megabytes:.0f} MB against {peer.megabytes:.0f} MB (target: under {MOST_MEGABYTES} MB)",
        ours.megabytes < MOST_MEGABYTES,
    )
