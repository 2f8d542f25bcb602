"""`site` of PDTF with its 18 profiles, beside `emit` of the same."""

from harness import ODRGEN, OUTPUT, Figure, compare
from profiles import pdtf

MOST_TIMES_EMIT = 5


def run(options, scratch):
    site, emit = ([ODRGEN, "--project", pdtf(), name, "--output", scratch / OUTPUT] for name in ("site", "emit"))
    ours, peer, speed_up = compare(site, emit, scratch, options.rounds)
    costs = f"{ours.seconds:.2f} s of CPU and {ours.megabytes:.0f} MB against {peer.seconds:.2f} s"
    yield Figure(
        f"the site of PDTF takes {1 / speed_up:.1f}x the time of emit, {costs} (target: at most {MOST_TIMES_EMIT}x)",
        1 / speed_up <= MOST_TIMES_EMIT,
    )
    by_clock = ours.clock_seconds / peer.clock_seconds
    costs = f"{ours.clock_seconds:.2f} s against {peer.clock_seconds:.2f} s"
    yield Figure(
        f"by the clock it takes {by_clock:.1f}x the time of emit, {costs} (target: at most {MOST_TIMES_EMIT}x)",
        by_clock <= MOST_TIMES_EMIT,
    )
