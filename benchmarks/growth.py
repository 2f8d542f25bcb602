"""`fmt` of a million triples, beside itself on a tenth of them."""

from fmt import TRIPLES, fmt_command
from harness import Figure, compare
from shapes import write_shapes

SCALE, MOST_SLOW_DOWN, MOST_MEGABYTES = 10, 14, 1200


def run(options, scratch):
    write_shapes(scratch / "small.ttl", TRIPLES)
    write_shapes(scratch / "large.ttl", TRIPLES * SCALE)
    small, large, slow_down = compare(fmt_command("small.ttl"), fmt_command("large.ttl"), scratch, options.rounds)
    times = f"{large.seconds:.2f} s of CPU against {small.seconds:.2f} s"
    yield Figure(
        f"{SCALE}x the triples take {slow_down:.1f}x as long, {times} (target: at most {MOST_SLOW_DOWN}x)",
        slow_down <= MOST_SLOW_DOWN,
    )
    yield Figure(
        f"peak memory {large.megabytes:.0f} MB for {TRIPLES * SCALE:,} triples (target: at most {MOST_MEGABYTES} MB)",
        large.megabytes <= MOST_MEGABYTES,
    )
