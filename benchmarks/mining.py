"""`adr mine --full` on 5,000 commits of ordinary size, beside `git log -p`. Our time includes that of git."""

import random
import shutil
import subprocess

from harness import ODRGEN, Figure, compare

COMMITS, MOST_TIMES = 5000, 5

_VERBS = ("Fix", "Add", "Tidy", "Replace", "Extend", "Implement")


def _data(text):
    return f"data {len(text.encode())}\n{text}\n"


def history():
    """A `git fast-import` stream. A commit rewrites some 15 lines in each of one to five files of 150 lines."""
    rng, files = random.Random(1), {}

    def line():
        return f"    value_{rng.randrange(999)} = compute(source_{rng.randrange(999)}, limit={rng.randrange(99)})\n"

    for number in range(1, COMMITS + 1):
        topic = rng.randrange(400)
        message = f"{rng.choice(_VERBS)} topic{topic} handling" + (f" (#{number})" if number % 3 == 0 else "")
        time = 1_600_000_000 + number * 3600
        yield f"commit refs/heads/main\ncommitter t <t@example.org> {time} +0000\n{_data(message)}"
        for index in rng.sample(range(6), rng.randint(1, 5)):
            name = f"area{topic % 12}/part{topic % 100}/module{index}.py"
            lines = files.get(name) or files.setdefault(name, [line() for _ in range(150)])
            for start in rng.sample(range(145), 3):
                lines[start : start + 5] = [line() for _ in range(5)]
            yield f"M 100644 inline {name}\n{_data(''.join(lines))}"


def run(options, scratch):
    git = shutil.which("git")
    subprocess.run([git, "init", "-q", "--initial-branch=main"], cwd=scratch, check=True)
    subprocess.run([git, "fast-import", "--quiet"], cwd=scratch, input="".join(history()).encode(), check=True)
    subprocess.run([git, "repack", "-adfq"], cwd=scratch, check=True)
    command = [ODRGEN, "adr", "mine", "--full", "--json"]
    ours, peer, speed_up = compare(command, [git, "log", "-p"], scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    text = f"{1 / speed_up:.1f}x `git log -p` on {COMMITS:,} commits, {times} (target: at most {MOST_TIMES}x)"
    yield Figure(text, 1 / speed_up <= MOST_TIMES)
