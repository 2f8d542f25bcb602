"""`fmt` of 100,000 triples, proof included, beside rdflib reading and writing them."""

import sys

from harness import ODRGEN, OUTPUT, Figure, compare
from shapes import write_shapes

TRIPLES, LEAST_SPEED_UP = 100_000, 5

_PEER = f"from rdflib import Graph; Graph().parse('shapes.ttl').serialize('{OUTPUT}.ttl', format='turtle')"


def fmt_command(name):
    return [ODRGEN, "fmt", "--output-dir", OUTPUT, name]


def run(options, scratch):
    write_shapes(scratch / "shapes.ttl", TRIPLES)
    ours, peer, speed_up = compare(fmt_command("shapes.ttl"), [sys.executable, "-c", _PEER], scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    yield Figure(
        f"{speed_up:.1f}x as fast as rdflib on {TRIPLES:,} triples, {times} (target: {LEAST_SPEED_UP}x)",
        speed_up >= LEAST_SPEED_UP,
    )
