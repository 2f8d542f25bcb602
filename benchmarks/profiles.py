"""`emit` of PDTF with its 18 profiles, beside jsonschema2rdf on the base alone."""

import sys

from harness import DATA, ODRGEN, OUTPUT, Figure, compare, peer_command

LEAST_SPEED_UP = 1


def pdtf():
    folder = DATA / "pdtf"
    if not (folder / "odrgen.toml").is_file():
        sys.exit(f"{folder} does not hold the PDTF project: see CONTRIBUTING.md.")
    return folder


def run(options, scratch):
    schema = pdtf() / "pdtf-transaction.json"
    ours, peer, speed_up = compare(
        [ODRGEN, "--project", pdtf(), "emit", "--output", scratch / OUTPUT],
        [peer_command("jsonschema2rdf"), "convert", schema, "--skip-shacl-validation", "-o", OUTPUT],
        scratch,
        options.rounds,
    )
    costs = f"{ours.seconds:.2f} s of CPU and {ours.megabytes:.0f} MB against {peer.seconds:.2f} s"
    yield Figure(
        f"PDTF with all profiles {speed_up:.1f}x as fast as jsonschema2rdf on the base, {costs} "
        f"(target: {LEAST_SPEED_UP}x)",
        speed_up >= LEAST_SPEED_UP,
    )
