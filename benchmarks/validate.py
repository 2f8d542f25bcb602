"""`validate` beside the jsonschema package, and as documents get larger and more."""

import json
import sys

from harness import ODRGEN, Figure, compare, measure
from profiles import pdtf

DOCUMENTS, ITEMS, BRANCHES, MOST_SLOW_DOWN = 500, 10_000, 40, 1.5
SCALE, MOST_GROWTH = 10, 13
LARGE_MEGABYTES, MOST_MEGABYTES = 20, 2000
LINES, MOST_MEMORY_GROWTH = 2_000, 1.2
VALUE_LIMIT, MOST_MEGABYTES_AT_LIMIT = 2_000_000, 3000

PROJECT = """
[ontology]
prefix = "b"
namespace = "https://example.org/b/"
title = "Benchmark"
version = "1.0.0"

[inputs]
schema = "schema.json"
"""
PEER = """
import json, pathlib, sys, jsonschema
schema = json.loads(pathlib.Path("schema.json").read_bytes())
validator_class = jsonschema.validators.validator_for(schema)
validator = validator_class(schema, format_checker=validator_class.FORMAT_CHECKER)
for name in sys.argv[1:]:
    validator.validate(json.loads(pathlib.Path(name).read_bytes()))
"""
ORDER_LINES = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {"cost": {"type": "number", "multipleOf": 0.25}},
        "oneOf": [
            {"required": ["tag"], "properties": {"tag": {"const": f"tag{n}"}, f"field{n}": {"type": "string"}}}
            for n in range(BRANCHES)
        ],
    },
}
VALUES_IN_AN_ITEM = 4


def run(options, scratch):
    (scratch / "odrgen.toml").write_text(PROJECT)
    write(scratch, "schema.json", json.loads((pdtf() / "pdtf-transaction.json").read_bytes()))
    example = json.loads((pdtf() / "example-transaction.json").read_bytes())
    names = [write(scratch, f"{n}.json", {**example, "transactionId": str(n)}) for n in range(DOCUMENTS)]
    yield beside_peer(f"{DOCUMENTS} PDTF documents", names, options, scratch)

    write(scratch, "schema.json", ORDER_LINES)
    few, many = write(scratch, "few.json", items(ITEMS)), write(scratch, "many.json", items(ITEMS * SCALE))
    yield beside_peer(f"{ITEMS:,} items under a {BRANCHES}-branch oneOf", [few], options, scratch)
    small, large, growth = compare(validate(few), validate(many), scratch, options.rounds)
    times = f"{large.seconds:.2f} s of CPU against {small.seconds:.2f} s"
    yield Figure(
        f"{SCALE}x the items take {growth:.1f}x as long, {times} (target: at most {MOST_GROWTH}x)",
        growth <= MOST_GROWTH,
    )

    count = ITEMS * LARGE_MEGABYTES * 2**20 // (scratch / few).stat().st_size
    yield peak_memory(count, MOST_MEGABYTES, scratch)
    yield peak_memory((VALUE_LIMIT - 1) // VALUES_IN_AN_ITEM, MOST_MEGABYTES_AT_LIMIT, scratch)

    peaks = []
    for lines in (LINES, LINES * SCALE):
        (scratch / "lines.jsonl").write_text("".join(f"{json.dumps([item])}\n" for item in items(lines)))
        peaks.append(measure(validate("--json", "lines.jsonl"), scratch).megabytes)
    yield Figure(
        f"{LINES * SCALE:,} JSON lines take {peaks[1]:.0f} MB, and {LINES:,} take {peaks[0]:.0f} MB"
        f" (target: at most {MOST_MEMORY_GROWTH}x)",
        peaks[1] <= peaks[0] * MOST_MEMORY_GROWTH,
    )


def validate(*arguments):
    return [ODRGEN, "validate", *arguments]


def write(scratch, name, value):
    (scratch / name).write_text(json.dumps(value))
    return name


def items(count):
    return [{"tag": f"tag{n % BRANCHES}", f"field{n % BRANCHES}": f"text{n}", "cost": n / 4} for n in range(count)]


def beside_peer(job, names, options, scratch):
    ours, peer, speed_up = compare(validate(*names), [sys.executable, "-c", PEER, *names], scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    return Figure(
        f"{job} take {1 / speed_up:.2f}x the time of jsonschema, {times} (target: at most {MOST_SLOW_DOWN}x)",
        1 / speed_up <= MOST_SLOW_DOWN,
    )


def peak_memory(count, most_megabytes, scratch):
    name = write(scratch, "large.json", items(count))
    cost = measure(validate(name), scratch)
    size = f"{(scratch / name).stat().st_size / 2**20:.0f} MB and {count * VALUES_IN_AN_ITEM + 1:,} values"
    return Figure(
        f"a document of {size} takes {cost.seconds:.0f} s and {cost.megabytes:.0f} MB (target: under {most_megabytes})",
        cost.megabytes < most_megabytes,
    )
