"""What every gate returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from odrgen.diagnostics import Diagnostic

_EXCERPT_LINES, _EXCERPT_WIDTH = 12, 400


@dataclass(frozen=True, slots=True)
class GateResult:
    name: str
    findings: tuple[Diagnostic, ...]
    summary: str

    @property
    def ok(self) -> bool:
        """Whether the gate passed. Warnings do not fail it."""
        return all(found.severity != "error" for found in self.findings)

    def as_json(self) -> dict[str, object]:
        findings = [found.as_json() for found in self.findings]
        return {"gate": self.name, "ok": self.ok, "summary": self.summary, "findings": findings}


def counted(number: int, noun: str) -> str:
    """`1 file`, `2 files`: for summaries."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def excerpt(lines: Sequence[str]) -> str:
    """The first few lines, cut short and indented, to end a finding's message."""
    kept = [line if len(line) <= _EXCERPT_WIDTH else f"{line[:_EXCERPT_WIDTH]}..." for line in lines[:_EXCERPT_LINES]]
    more = ["..."] if len(lines) > _EXCERPT_LINES else []
    return "".join(f"\n      {line}" for line in kept + more)
