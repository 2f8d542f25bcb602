"""The gate that checks that the output on disk is, byte for byte, what the inputs give."""

import difflib
import re
import shlex
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from odrgen.base.codes.output_codes import GateCode
from odrgen.base.diagnostics import Diagnostic, Location, counted, excerpt, shown
from odrgen.base.files.read import read_bytes
from odrgen.ontology.emitters.foundation import OUTPUT_FORMAT
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import CATALOG, CHECKSUMS, Part, file_name
from odrgen.ontology.output.output_folder import is_users_file, others_generated, users_catalog
from odrgen.rdf.parsing.parser import SIZE_LIMIT

NAME = "ci-byte-identity"

# Only this many lines are compared, from the first that differs: difflib is slow on long, repetitive files.
_DIFF_WINDOW = 200


def check(corpus: Corpus, reference: Path | None = None) -> GateResult:
    """Report each changed, missing and stale file in the output folder, or in `reference`."""
    folder = reference or corpus.project.output_dir
    files = corpus.files()
    findings = tuple(_findings(folder, files, _emit_command(corpus, reference)))
    compared = f"{counted(len(files), 'file')} in {shown(folder)}"
    differences = sum(finding.severity == "error" for finding in findings)
    summary = f"{counted(differences, 'difference')} from {compared}" if differences else f"{compared} match the inputs"
    return GateResult(NAME, findings, summary)


def _findings(folder: Path, files: dict[str, bytes], command: str) -> Iterator[Diagnostic]:
    remedy = f"Run `{command}`, and commit the result."
    if (stored := _stored_format(folder)) not in (None, OUTPUT_FORMAT):
        yield _other_format(folder, stored, remedy)
        return
    if is_users_file(folder, CATALOG):
        yield users_catalog(folder)
        files = {name: content for name, content in files.items() if name != CATALOG}
    # Files that people read come before the unions and checksums that only follow from them.
    for name in sorted(files, key=lambda name: (name == CHECKSUMS, "/" in name, name)):
        path, expected = folder / name, files[name]
        if not path.is_file():
            yield Diagnostic(GateCode.MISSING, "this generated file is missing", Location(path), remedy)
        elif (actual := read_bytes(path, limit=SIZE_LIMIT)) != expected:
            first_step = "odrgen did not generate it, so move it away. " if is_users_file(folder, name) else ""
            yield _change(path, actual, expected, first_step + remedy)
    for name in others_generated(folder, files):
        yield Diagnostic(GateCode.STALE, "the inputs no longer give this file", Location(folder / name), remedy)


def _stored_format(folder: Path) -> int | None:
    """Return the output format that a folder's header states, if it states one."""
    path = folder / file_name(Part.foundation, "")
    stated = (
        re.search(rb"odrgen output format ([0-9]{1,9})", read_bytes(path, limit=SIZE_LIMIT)) if path.is_file() else None
    )
    return int(stated[1]) if stated else None


def _other_format(folder: Path, stored: int | None, remedy: str) -> Diagnostic:
    if (stored or 0) > OUTPUT_FORMAT:
        message = f"this output is in format {stored}, from a later odrgen; this one writes format {OUTPUT_FORMAT}"
        remedy = "Upgrade odrgen."
    else:
        message = f"the output format has moved from {stored} to {OUTPUT_FORMAT}"
        remedy += (
            " First, `odrgen diff --since HEAD` shows what changes in meaning."
            " The manual's 'Upgrading from an earlier output format' says why, and how to keep what you had."
        )
    return Diagnostic(GateCode.OTHER_FORMAT, message, Location(folder / file_name(Part.foundation, "")), remedy)


def _change(path: Path, actual: bytes, expected: bytes, remedy: str) -> Diagnostic:
    """Describe how a file differs from what the inputs give."""
    if actual.replace(b"\r\n", b"\n") == expected:
        pattern = "*.ttl" if path.suffix == ".ttl" else path.name
        remedy = f"Add `{pattern} text eol=lf` to .gitattributes. {remedy}"
        return Diagnostic(GateCode.CHANGED, "the line endings have been changed to CRLF", Location(path), remedy)
    if path.name == CHECKSUMS:
        return Diagnostic(GateCode.CHANGED, "the checksums differ from what the inputs give", Location(path), remedy)
    old, new = actual.splitlines(keepends=True), expected.splitlines(keepends=True)
    first = next(number for number, (one, other) in enumerate(zip_longest(old, new)) if one != other)
    diff = excerpt(list(_diff(old[first:], new[first:])))
    message = f"differs from what the inputs give (- on disk, + regenerated):{diff}"
    return Diagnostic(GateCode.CHANGED, message, Location(path, first + 1), remedy)


def _diff(old: list[bytes], new: list[bytes]) -> Iterator[str]:
    edits = difflib.SequenceMatcher(None, old[:_DIFF_WINDOW], new[:_DIFF_WINDOW], autojunk=False).get_opcodes()
    if len(edits) > 1 and max(len(old), len(new)) > _DIFF_WINDOW:
        edits.pop()  # It may show only where the window ends.
    for kind, old_start, old_end, new_start, new_end in edits:
        if kind != "equal":
            yield from (f"-{_visible(line)}" for line in old[old_start:old_end])
            yield from (f"+{_visible(line)}" for line in new[new_start:new_end])


def _visible(line: bytes) -> str:
    """Return a line with its invisible differences spelt out."""
    text = line.decode(errors="backslashreplace").replace("\ufeff", "(byte-order mark)")
    if not text.endswith("\n"):
        return f"{text} (no final newline)"
    return text[:-1] or "(empty line)"


def _emit_command(corpus: Corpus, reference: Path | None) -> str:
    """Return the command that regenerates the folder, as it must be typed in the working folder."""
    is_nearest_project = Path.cwd().is_relative_to(corpus.project.root.resolve())
    project = [] if is_nearest_project else ["--project", shown(corpus.project.file)]
    return shlex.join(["odrgen", *project, "emit", *(["--output", shown(reference)] if reference else [])])
