"""`adr validate` of 5,000 linked records, beside a bare Markdown parse of them."""

import random
import sys

from harness import ODRGEN, Figure, compare

RECORDS, MOST_TIMES = 5000, 1.5

_WORDS = ("broker", "index", "replica", "token", "gateway", "budget", "release", "tenant", "worker", "ledger")
_PEER = """
import glob, markdown_it
parser = markdown_it.MarkdownIt()
for name in glob.glob("adr/*.md"):
    parser.parse(open(name).read())
"""


def write_records(folder, count=RECORDS):
    rng = random.Random(1)
    folder.mkdir()
    for number in range(1, count + 1):
        earlier = sorted({rng.randrange(1, number) for _ in range(3 * (number > 1))})
        lines = ["---", "type: adr", "status: accepted", "date: 2025-03-04"]
        lines += [f"related: [{', '.join(f'ADR-{other}' for other in earlier)}]", "---", "", f"# Choice {number}", ""]
        for heading in ("Context", "Decision", "Consequences"):
            lines += [f"## {heading}", "", " ".join(rng.choices(_WORDS, k=100)), ""]
        lines += [f"- [ADR-{other}]({other:04}-choice.md)" for other in earlier]
        (folder / f"{number:04}-choice.md").write_text("\n".join(lines) + "\n")


def run(options, scratch):
    write_records(scratch / "adr")
    command = [ODRGEN, "adr", "validate", "adr"]
    ours, peer, speed_up = compare(command, [sys.executable, "-c", _PEER], scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    text = f"{1 / speed_up:.2f}x a bare Markdown parse of {RECORDS:,} records, {times} (target: at most {MOST_TIMES}x)"
    yield Figure(text, 1 / speed_up <= MOST_TIMES)
