"""The result of a comparison, and its rendering as text, Markdown and JSON."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Literal

from odrgen.base.diagnostics import Diagnostic
from odrgen.rdf.diff.statement_edits import Action


@dataclass(frozen=True, slots=True)
class Change:
    """One change to a subject."""

    action: Action
    message: str
    breaking: str | None = None
    """The name of the rule that it breaks."""
    predicate: str | None = None
    old: str | None = None
    new: str | None = None


@dataclass(frozen=True, slots=True)
class Subject:
    """A subject that was added, removed or changed, with its changes."""

    iri: str | None
    name: str
    label: str | None
    graph: str | None
    status: Literal["added", "removed", "changed"]
    changes: tuple[Change, ...]
    breaking: str | None = None
    """The name of the rule that adding or removing it breaks."""

    @property
    def breaking_count(self) -> int:
        return sum(bool(part.breaking) for part in self.changes) + bool(self.breaking)


@dataclass(frozen=True, slots=True)
class DiffResult:
    """The differences between two versions of some RDF."""

    subjects: tuple[Subject, ...]
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def same(self) -> bool:
        return not self.subjects

    @property
    def breaking_count(self) -> int:
        return sum(subject.breaking_count for subject in self.subjects)

    def as_json(self) -> dict[str, object]:
        return {
            "same": self.same,
            "breaking": self.breaking_count,
            "subjects": [asdict(subject) for subject in self.subjects],
            "warnings": [warning.as_json() for warning in self.warnings],
        }

    def as_text(self) -> str:
        return "\n".join([*(line for subject in self.subjects for line in _text(subject)), self._summary()])

    def as_markdown(self) -> str:
        notes = [line for warning in self.warnings for line in ("", f"> {code_span(warning.message)}")]
        return "\n".join([self._summary(), *notes, *(line for subject in self.subjects for line in _markdown(subject))])

    def _summary(self) -> str:
        if self.same:
            return "No differences."
        statuses = [subject.status for subject in self.subjects]
        counts = [
            f"{statuses.count(status)} {status}" for status in ("changed", "added", "removed") if status in statuses
        ]
        return f"Subjects: {', '.join(counts)}. Breaking changes: {self.breaking_count or 'none'}."


def _heading(subject: Subject) -> str:
    label = f" ({' '.join(subject.label.split())})" if subject.label else ""
    return subject.name + label + (f" in graph {subject.graph}" if subject.graph else "")


def _mark(rule: str | None, template: str) -> str:
    return template.format(rule.replace("-", " ")) if rule else ""


def _text(subject: Subject) -> Iterator[str]:
    mark = "  [BREAKING: {}]"
    yield f"{subject.status} {_heading(subject)}{_mark(subject.breaking, mark)}"
    yield from (f"    {change.message}{_mark(change.breaking, mark)}" for change in subject.changes)
    yield ""


def _markdown(subject: Subject) -> Iterator[str]:
    mark = " **Breaking: {}**"
    yield ""
    yield f"- {subject.status.capitalize()} {code_span(_heading(subject))}{_mark(subject.breaking, mark)}"
    yield from (f"  - {code_span(change.message)}{_mark(change.breaking, mark)}" for change in subject.changes)


def code_span(text: str) -> str:
    """Return the text as a Markdown code span, which also stops a forge linking URLs, `@names` and `#numbers`."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return fence + padding + re.sub("[\r\n]", " ", text) + padding + fence
