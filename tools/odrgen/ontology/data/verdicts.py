"""The results of validating documents."""

from dataclasses import dataclass
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, shown
from odrgen.ontology.model.subschemas import Unchecked


@dataclass(frozen=True, slots=True)
class Fault:
    """One problem that validation found in a document."""

    pointer: str
    """A JSON Pointer into the document. Empty for the whole of it, and for RDF, where `focus` says which node."""
    severity: str
    message: str
    focus: str | None = None
    line: int | None = None
    """Its line in the file, or None for a Python value."""
    column: int | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "pointer": self.pointer,
            "severity": self.severity,
            "message": self.message,
            "focus": self.focus,
            "line": self.line,
            "column": self.column,
        }


@dataclass(frozen=True, slots=True)
class FileVerdict:
    """The result of validating one document."""

    file: Path
    results: tuple[Fault, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    """Why the document could not be validated, if it could not."""
    line: int | None = None
    """The document's line, if it is one of JSON Lines."""

    @property
    def conforms(self) -> bool:
        """Whether the document was read and has no violation. Warnings and information do not count."""
        return not self.diagnostics and all(fault.severity != "Violation" for fault in self.results)

    def as_json(self) -> dict[str, object]:
        return {
            "file": shown(self.file),
            "line": self.line,
            "conforms": self.conforms,
            "results": [fault.as_json() for fault in self.results],
            "diagnostics": [diagnostic.as_json() for diagnostic in self.diagnostics],
        }


@dataclass(frozen=True, slots=True)
class ValidationResult:
    """The verdict on each document, and the schema keywords that the shapes could not check."""

    files: tuple[FileVerdict, ...]
    unchecked: tuple[Unchecked, ...]

    @property
    def ok(self) -> bool:
        return all(verdict.conforms for verdict in self.files)

    def as_json(self) -> dict[str, object]:
        unchecked = [
            {"keyword": keyword.keyword, "pointer": keyword.pointer, "file": keyword.file, "reason": keyword.reason}
            for keyword in self.unchecked
        ]
        return {"files": [verdict.as_json() for verdict in self.files], "unchecked": unchecked}
