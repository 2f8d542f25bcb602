"""`terms`, and `emit` with a term map, each beside `emit` without one."""

from emit import write_project
from harness import ODRGEN, OUTPUT, Figure, compare, measure

MOST_TIMES_EMIT = 1.3


def run(options, scratch):
    schema = options.schema.resolve()
    for name in ("plain", "mapped"):
        write_project(schema, scratch / name)
    plain, mapped = ([ODRGEN, "--project", name] for name in ("plain", "mapped"))
    measure([*mapped, "terms", "--apply"], scratch)
    emit = ["emit", "--output", OUTPUT]
    jobs = {
        "terms with no map": [*plain, "terms"],
        "terms --check with a full map": [*mapped, "terms", "--check"],
        "emit with a map": [*mapped, *emit],
    }
    for job, command in jobs.items():
        ours, unmapped, speed_up = compare(command, [*plain, *emit], scratch, options.rounds)
        times = f"{ours.seconds:.2f} s of CPU against {unmapped.seconds:.2f} s"
        yield Figure(
            f"{job} takes {1 / speed_up:.2f}x emit without one on {schema.name}, {times} (target: {MOST_TIMES_EMIT}x)",
            1 / speed_up <= MOST_TIMES_EMIT,
        )
