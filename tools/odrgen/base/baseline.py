"""The baseline: a committed list of old findings, which no longer fail a check.

The file has an entry on each line: a gate, a code and a subject. An entry that is written twice excuses two findings.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from odrgen.base import unicode
from odrgen.base.codes import catalogue
from odrgen.base.codes.file_codes import BaselineCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, counted, did_you_mean, excerpt, failure
from odrgen.base.files.read import plain_text
from odrgen.base.files.trees import DISK, FileTree
from odrgen.base.files.write import change_files

BASELINE_FILE = "odrgen.baseline"

_HEADER = (
    "# Old findings that do not fail odrgen's checks, one to a line: gate, code, subject.\n"
    "# `--update-baseline` rewrites this file. Commit it.\n"
)
_NEVER_EXCUSED = ("ci-byte-identity", "decision-guard")
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_REMEDY = "Correct or delete the line."


class BaselineEntry(NamedTuple):
    """The identity of a finding, which does not depend on its line or its wording."""

    gate: str
    code: str
    subject: str

    def __str__(self) -> str:
        return " ".join(self)


Scope = Callable[[BaselineEntry], bool]
"""Whether a run would have reported an entry's finding, if it were still there."""


class BaselineComparison(NamedTuple):
    """Some findings compared with a baseline."""

    new: dict[int, Diagnostic]
    """The findings that the baseline does not excuse, by their index."""
    mended: tuple[str, ...]
    """The entries that match no finding any more, as the file writes them."""


class Baseline:
    """The baseline in a folder. It is empty if the folder has none."""

    def __init__(self, folder: Path, gates: Collection[str] | None = None, tree: FileTree = DISK) -> None:
        """Read the file, and raise if it is damaged. If `gates` are given, an entry of any other gate is damage."""
        self.path = folder / BASELINE_FILE
        is_there = os.path.lexists(self.path) if tree.is_on_disk else tree.exists(self.path)
        self._entries = Counter(_read(self.path, gates, tree) if is_there else ())

    def compare(self, gate: str, findings: Sequence[Diagnostic], scope: Scope) -> BaselineComparison:
        """Compare a gate's findings with its entries. A finding without a subject is always new."""
        unused = Counter({entry: count for entry, count in self._entries.items() if entry.gate == gate})
        new = {}
        for index, finding in enumerate(findings):
            entries = _entries_of(gate, finding)
            unmatched = Counter(
                {entry: count - unused[entry] for entry, count in entries.items() if count > unused[entry]}
            )
            unused.subtract(entries - unmatched)
            if unmatched and unmatched != entries:
                subjects = excerpt([entry.subject for entry in unmatched])
                new[index] = replace(finding, message=f"{finding.message}\n    Not in the baseline:{subjects}")
            elif unmatched or not entries:
                new[index] = finding
        return BaselineComparison(new, tuple(str(entry) for entry in sorted(unused.elements()) if scope(entry)))

    def record(self, gate: str, findings: Iterable[Diagnostic], scope: Scope) -> None:
        """Put a gate's findings in place of its entries in `scope`, in memory."""
        kept = {entry: count for entry, count in self._entries.items() if entry.gate != gate or not scope(entry)}
        current = Counter(entry for finding in findings for entry in _entries_of(gate, finding).elements())
        self._entries = Counter(kept) | current

    def content(self) -> bytes:
        """Return the bytes of the file."""
        return (_HEADER + "".join(f"{entry}\n" for entry in sorted(self._entries.elements()))).encode()


def write_baselines(*baselines: Baseline) -> None:
    """Write all of these baselines, or none."""
    change_files({baseline.path: baseline.content() for baseline in baselines})


def name_from(folder: Path, path: Path) -> str:
    """Return a path as a subject names it: relative to the baseline's folder, with `/`."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # It is on another drive.
        return path.name


def tally(baselined: int, mended: int) -> str:
    """Return the counts of excused findings and mended entries, to append to a summary."""
    parts = [f"{counted(baselined, 'finding')} in the baseline"] * bool(baselined)
    parts += [f"{mended} mended"] * bool(mended)
    return f"; {', '.join(parts)}" if parts else ""


def _entries_of(gate: str, finding: Diagnostic) -> Counter[BaselineEntry]:
    """Return a finding's entries: one for each line of its subject."""
    subjects = map(_normalised, (finding.subject or "").split("\n") if gate not in _NEVER_EXCUSED else ())
    return Counter(BaselineEntry(gate, str(finding.code), subject) for subject in subjects if subject)


def _normalised(subject: str) -> str:
    """Return a subject in a form that editors and git leave alone: NFC, single spaces, no control characters."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], unicode.nfc(" ".join(subject.split())))


def _read(path: Path, gates: Collection[str] | None, tree: FileTree) -> list[BaselineEntry]:
    codes = {str(code) for area in catalogue() for code in area}
    problems, entries = Problems(), []
    for number, line in enumerate(plain_text(tree.content(path), path).split("\n"), 1):
        fields, location = line.split(maxsplit=2), Location(path, number)
        if line.startswith(_CONFLICT_MARKERS):
            remedy = "Delete the marker lines and keep both sides. `--update-baseline` then drops what is mended."
            raise failure(BaselineCode.CONFLICT, "the baseline holds an unresolved merge conflict", location, remedy)
        if not fields or fields[0].startswith("#"):
            continue
        if fields[0] in _NEVER_EXCUSED:
            message = f"the findings of {fields[0]} cannot be put in a baseline"
            problems.error(BaselineCode.FORBIDDEN, message, location, "Delete the line, and mend the finding.")
        elif len(fields) < len(BaselineEntry._fields):
            problems.error(BaselineCode.DAMAGED, "this line is not a gate, a code and a subject", location, _REMEDY)
        elif gates is not None and fields[0] not in gates:
            remedy = did_you_mean(fields[0], gates) + _REMEDY
            problems.error(BaselineCode.DAMAGED, f"no gate is called {fields[0]!r}", location, remedy)
        elif fields[1] not in codes:
            remedy = did_you_mean(fields[1], codes) + _REMEDY
            problems.error(BaselineCode.DAMAGED, f"no finding has the code {fields[1]!r}", location, remedy)
        else:
            entries.append(BaselineEntry(fields[0], fields[1], _normalised(fields[2])))
    problems.stop_on_errors()
    return entries
