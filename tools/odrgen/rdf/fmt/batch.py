"""Formatting many files. A failure in one does not stop the others."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.rdf_codes import FormatCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, unified_diff
from odrgen.rdf.fmt.one_file import Formatted, Style, format_document
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.readers import actual_syntax
from odrgen.rdf.parsing.syntaxes import SUFFIXES, TURTLE_FAMILY, Skip, Syntax, rdf_files, syntax_of


class FormatInput(NamedTuple):
    """A file to format."""

    path: Path
    name: Path
    """What it is called under an output folder."""


@dataclass(frozen=True, slots=True)
class FormatOutcome:
    """The result of formatting one file."""

    source: Path
    target: Path | None = None
    """None where the file failed."""
    changed: bool = False
    diff: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()

    def as_json(self) -> dict[str, object]:
        return {
            "file": shown(self.source),
            "target": shown(self.target) if self.target else None,
            "changed": self.changed,
            "diagnostics": [diagnostic.as_json() for diagnostic in self.diagnostics],
        }


def find_sources(paths: Sequence[Path], skip: Skip, *, converting: bool) -> list[FormatInput]:
    """Return the files to format, each once, with folders expanded.

    In a folder, RDF/XML and JSON-LD files are included only when `converting`.
    """
    by_real_path: dict[str, FormatInput] = {}
    for path in paths:
        sources = [FormatInput(path, Path(path.name))]
        if path.is_dir():
            files = (file for file in rdf_files(path, skip=skip) if converting or syntax_of(file) in TURTLE_FAMILY)
            sources = [FormatInput(file, file.relative_to(path)) for file in files]
        for source in sources:
            by_real_path.setdefault(os.path.realpath(source.path), source)
    return list(by_real_path.values())


def as_warning(formatted: Formatted) -> tuple[Diagnostic, ...]:
    """Return the diagnostic for lost comments, if there is one, as a warning."""
    return (replace(formatted.lost_comments, severity="warning"),) if formatted.lost_comments else ()


@dataclass(frozen=True, slots=True)
class FormatJob:
    """How to format a set of files, and where the results go."""

    style: Style
    syntax: Syntax | None = None
    output_dir: Path | None = None
    write: bool = True
    with_diff: bool = False

    def run(self, sources: Sequence[FormatInput]) -> Iterator[FormatOutcome]:
        """Format each file and yield its outcome, which holds the diagnostics if it failed."""
        owners = {os.path.realpath(source.path): source.path for source in sources}
        for source in sources:
            try:
                yield self._format(source, owners)
            except OdrgenError as error:
                yield FormatOutcome(source.path, diagnostics=error.diagnostics)

    def _format(self, source: FormatInput, owners: dict[str, Path]) -> FormatOutcome:
        """Format one file. `owners` maps each real path that is read or written to the source that claims it."""
        path = source.path
        content = read_bytes(path, limit=SIZE_LIMIT)
        syntax = self._syntax(path)
        formatted = format_document(content, path, syntax, self.style)
        target = self.output_dir / source.name if self.output_dir else path
        if formatted.syntax is not syntax or actual_syntax(content, path, syntax) is not syntax:
            target = target.with_suffix(SUFFIXES[formatted.syntax])
        if (owner := owners.setdefault(os.path.realpath(target), path)) != path:
            message = f"its result would overwrite {shown(target)}, which belongs to {shown(owner)}"
            raise failure(FormatCode.TARGET, message, Location(path), "Format the two into different folders.")
        in_place = os.path.realpath(target) == os.path.realpath(path)
        if in_place and formatted.lost_comments:
            raise OdrgenError(formatted.lost_comments)
        before = content if in_place else read_bytes(target, limit=SIZE_LIMIT) if target.is_file() else None
        changed = before != formatted.content
        if self.write and changed:
            if before and not in_place and not self.output_dir:
                remedy = "Remove that file, or pass --output-dir."
                raise failure(FormatCode.TARGET, f"its result would overwrite {shown(target)}", Location(path), remedy)
            change_files({target: formatted.content})
        diff = unified_diff(before or b"", formatted.content, shown(target)) if self.with_diff and changed else ""
        return FormatOutcome(path, target, changed, diff, as_warning(formatted))

    def _syntax(self, path: Path) -> Syntax:
        syntax = self.syntax or syntax_of(path)
        if syntax is None:
            remedy = f"Give it a suffix such as {SUFFIXES[Syntax.TURTLE]}, or pass --from."
            raise failure(FormatCode.SYNTAX, "the file's name does not tell its syntax", Location(path), remedy)
        if syntax not in TURTLE_FAMILY and not self.output_dir and not self.style.to:
            # Other programs may read such a file as plain XML or JSON, and depend on its layout.
            message = f"odrgen rewrites {syntax} in place only when asked to"
            remedy = f"Pass --to {syntax} to do so, --to turtle to write a Turtle file beside it, or --output-dir."
            raise failure(FormatCode.SYNTAX, message, Location(path), remedy)
        return syntax
