"""`emit` of the worked project in source/, start-up included."""

from harness import ODRGEN, OUTPUT, REPOSITORY, Figure, typical_cost

MOST_SECONDS = 1


def run(options, scratch):
    command = [ODRGEN, "--project", REPOSITORY / "source", "emit", "--output", OUTPUT]
    seconds = typical_cost(command, scratch, options.rounds).seconds
    yield Figure(
        f"emit of source/ takes {seconds:.2f} s of CPU (target: under {MOST_SECONDS} s)",
        seconds < MOST_SECONDS,
    )
