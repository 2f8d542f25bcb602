"""`validate` of the PDTF example, beside the pyshacl command on the composed graph; and each further document."""

import shutil
import subprocess

from harness import ODRGEN, Figure, compare
from profiles import pdtf

LEAST_SPEED_UP, FURTHER_DOCUMENTS, LARGEST_SHARE = 3, 10, 0.5


def run(options, scratch):
    odrgen, example = [ODRGEN, "--project", pdtf()], pdtf() / "example-transaction.json"
    for name, arguments in {"shapes.ttl": ["compose", "--stdout"], "data.ttl": ["lift", example]}.items():
        (scratch / name).write_bytes(subprocess.run([*odrgen, *arguments], capture_output=True, check=True).stdout)
    alone = [*odrgen, "validate", example]
    pyshacl = [ODRGEN.with_name("pyshacl"), "--max-depth", "999", "-s", "shapes.ttl", "data.ttl"]
    ours, peer, speed_up = compare(alone, pyshacl, scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s"
    yield Figure(
        f"{speed_up:.1f}x as fast as pyshacl on the PDTF example, {times} (target: {LEAST_SPEED_UP}x)",
        speed_up >= LEAST_SPEED_UP,
    )

    copies = [shutil.copyfile(example, scratch / f"copy-{number}.json") for number in range(FURTHER_DOCUMENTS)]
    one, many, _ = compare(alone, [*alone, *copies], scratch, options.rounds)
    further = (many.seconds - one.seconds) / FURTHER_DOCUMENTS
    share = further / one.seconds
    yield Figure(
        f"each further document takes {further:.2f} s, {share:.0%} of the first (target: under {LARGEST_SHARE:.0%})",
        share < LARGEST_SHARE,
    )
