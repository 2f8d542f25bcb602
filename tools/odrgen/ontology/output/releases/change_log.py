"""What a release changed and which records decided it: the content of `changes.json`, and `CHANGES.md`."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from pydantic import ValidationError

from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Location, counted, failure
from odrgen.ontology.output.releases.frozen_folder import CHANGES_DATA
from odrgen.project.release_manifests import RESTORE, Release, Stored
from odrgen.project.semantic_versions import ChangeSize
from odrgen.rdf.diff.diff_result import code_span

ChangeGroup: TypeAlias = Literal["breaking", "deprecated", "new", "other"]

_HEADINGS: dict[ChangeGroup, str] = {
    "breaking": "Breaking changes",
    "deprecated": "Deprecated terms",
    "new": "New terms",
    "other": "Other changes",
}
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$]")


class CitedRecord(Stored):
    """A record, as it was called at the time of the release."""

    id: str
    title: str
    iri: str


class LoggedEdit(Stored):
    """One change to a subject, and the rule that it breaks, if any."""

    message: str
    breaking: str | None


class LoggedSubject(Stored):
    """A subject that was added, removed or changed."""

    group: ChangeGroup
    status: Literal["added", "removed", "changed"]
    name: str
    iri: str | None
    label: str | None
    breaking: str | None
    edits: tuple[LoggedEdit, ...]
    relation: Literal["decided by", "mentioned in", "declared by"] | None
    """What `records` have to do with the change."""
    records: tuple[CitedRecord, ...]

    @property
    def rules(self) -> list[str]:
        """The rules that it breaks, in words."""
        rules = filter(None, (self.breaking, *(edit.breaking for edit in self.edits)))
        return [rule.replace("-", " ") for rule in dict.fromkeys(rules)]


class ChangeLog(Stored):
    """The changes from an earlier release, which `since` names."""

    since: str | None
    subjects: tuple[LoggedSubject, ...]
    new_records: tuple[CitedRecord, ...]
    """The records that have come into force since."""
    in_force: tuple[str, ...]
    """The ids of all the records in force, from which the next release tells its new ones."""

    @property
    def size(self) -> ChangeSize:
        groups = {subject.group for subject in self.subjects}
        return (
            ChangeSize.MAJOR if "breaking" in groups else ChangeSize.MINOR if groups - {"other"} else ChangeSize.PATCH
        )

    def group(self, name: ChangeGroup) -> list[LoggedSubject]:
        return [subject for subject in self.subjects if subject.group == name]

    def sections(self) -> list[tuple[str, list[LoggedSubject]]]:
        """Return each heading that has changes under it, the breaking ones first."""
        return [(heading, subjects) for name, heading in _HEADINGS.items() if (subjects := self.group(name))]

    def summary(self) -> str:
        if self.since is None:
            return "The first release."
        counts = [counted(len(subjects), heading.lower().removesuffix("s")) for heading, subjects in self.sections()]
        return f"Since {self.since}: {', '.join(counts) or 'no changes'}."

    def as_markdown(self, title: str, version: str) -> str:
        lines = [f"# {_plain(title)} {_plain(version)}", "", _plain(self.summary())]
        for heading, subjects in self.sections():
            lines += ["", f"## {heading}", "", *(line for subject in subjects for line in _item(subject))]
        if self.new_records:
            lines += ["", "## Decisions", "", *(f"- {_cited(record)}" for record in self.new_records)]
        return "".join(f"{line}\n" for line in lines)


def read_change_log(release: Release, content: bytes) -> ChangeLog:
    try:
        return ChangeLog.model_validate_json(content)
    except ValidationError:
        location = Location(release.folder / CHANGES_DATA)
        raise failure(ReleaseCode.UNREADABLE, "this list of changes is damaged", location, RESTORE) from None


def _item(subject: LoggedSubject) -> Iterator[str]:
    label = f" ({_plain(subject.label)})" if subject.label else ""
    yield f"- {subject.status.capitalize()} {code_span(subject.name)}{label}{_broken(subject.breaking)}"
    yield from (f"  - {code_span(edit.message)}{_broken(edit.breaking)}" for edit in subject.edits)
    if subject.relation:
        yield f"  - {subject.relation.capitalize()} {'; '.join(map(_cited, subject.records))}"
    elif subject.group == "breaking":
        yield "  - No record decided this."


def _broken(rule: str | None) -> str:
    return f": **{rule.replace('-', ' ')}**" if rule else ""


def _cited(record: CitedRecord) -> str:
    return f"{code_span(record.id)} {_plain(record.title)}".rstrip()


def _plain(text: str) -> str:
    """Return text on one line, with nothing in it that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
