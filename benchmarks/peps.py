"""`adr list` of the Python PEPs, beside a bare docutils parse of them. Without `--peps`, of documents in their form."""

import json
import random
import subprocess
from pathlib import Path

from harness import ODRGEN, Figure, compare

GENERATED, MOST_TIMES = 200, 2

_WORDS = ("module", "``import``", "bytecode", "*frame*", "wheel", "the", "of", "is", "annotation", ":pep:`8`", "a")
_PEER = """
import pathlib, sys
from docutils import frontend, utils
from docutils.parsers.rst import Parser
settings = frontend.get_default_settings(Parser)
vars(settings).update(report_level=5, halt_level=5, file_insertion_enabled=False, syntax_highlight="none")
for path in pathlib.Path(sys.argv[1]).glob("pep-*.rst"):
    Parser(rfc2822=True).parse(path.read_text("utf-8"), utils.new_document(path.name, settings))
"""


def add_options(parser):
    parser.add_argument("--peps", type=Path, metavar="DIR", help="the folder peps/ of a clone of python/peps")


def write_proposals(folder):
    rng = random.Random(1)
    folder.mkdir()
    for number in range(1, GENERATED + 1):
        lines = [f"PEP: {number}", f"Title: Change {number}", "Author: The first team,", "        The second team"]
        lines += ["Status: Final", "Created: 04-Mar-2025", ""]
        for heading in ("Abstract", "Motivation", "Rationale", "Specification", "Compatibility", "Rejected Ideas"):
            lines += [heading, "=" * len(heading), ""]
            for _ in range(4):
                lines += [*(" ".join(rng.choices(_WORDS, k=10)) for _ in range(6)), ""]
            lines += [*(f"* {' '.join(rng.choices(_WORDS, k=8))}" for _ in range(4)), "", "::", "", "    import os", ""]
        (folder / f"pep-{number:04}.rst").write_text("\n".join(lines))
    return folder


def titled(command, files):
    """Return how many files are listed with a title that starts as their `Title` line does."""
    listed = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=True).stdout)
    titles = {record["file"]: record["title"] for record in listed}

    def letters(text):
        return "".join(filter(str.isalnum, text))

    stated = {file.name: file.read_text("utf-8").partition("\nTitle:")[2].partition("\n")[0] for file in files}
    return sum(letters(titles.get(name, "")).startswith(letters(title)) for name, title in stated.items() if title)


def run(options, scratch):
    folder = options.peps.resolve() if options.peps else write_proposals(scratch / "peps")
    files, command = list(folder.glob("pep-*.rst")), [ODRGEN, "adr", "list", "--root", folder]
    what = f"{len(files)} {'PEPs' if options.peps else 'generated proposals'}"
    count = titled(command, files)
    yield Figure(f"{count} of {what} have their title (target: all)", 0 < count == len(files))
    # The same Python and the same docutils as odrgen's own.
    peer_command = [ODRGEN.with_name("python"), "-c", _PEER, folder]
    ours, peer, speed_up = compare(command, peer_command, scratch, options.rounds)
    times = f"{ours.seconds:.2f} s of CPU against {peer.seconds:.2f} s, {ours.megabytes:.0f} MB"
    text = f"{1 / speed_up:.2f}x a bare docutils parse of {what}, {times} (target: at most {MOST_TIMES}x)"
    yield Figure(text, 1 / speed_up <= MOST_TIMES)
