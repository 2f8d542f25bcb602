"""Lays out a recovered record: as MADR in a new folder, and in the team's own style in theirs."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import FileDraft
from odrgen.records.edits.new_record_text import CORE_ROLES, Proposal, as_prose
from odrgen.records.edits.propose import TeamStyle
from odrgen.records.edits.revision import Revision
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.history_text import Quoter, one_line, scalar
from odrgen.records.mining.recovered.account import Passage
from odrgen.records.reading.record import Record, Role

_NOTICE = "This record was reconstructed from git history."
_MOST_IN_A_FIELD = 12
_YAML_COMMENTS = re.compile(r"\n\n?#.*")


class Recovery(NamedTuple):
    """All that a recovered record says."""

    id: str
    candidate: Candidate
    passages: Sequence[Passage]
    commits: Passage
    files: Sequence[str]
    """The files that it governs, with the most telling first."""
    is_verified: bool
    """Whether it lists options, all with evidence that was checked."""
    is_reworded: bool
    signed_up: bool
    """Whether the folder's integrity policy expects typed and linked records."""

    @property
    def notice(self) -> str:
        return _NOTICE if self.is_reworded else f"{_NOTICE} It holds only what the commits show."

    @property
    def is_workaround(self) -> bool:
        return self.candidate.record_type == "workaround"


def as_madr(recovery: Recovery, path: Path) -> FileDraft:
    """Return the draft of a record in odrgen's own layout."""
    candidate, is_workaround = recovery.candidate, recovery.is_workaround
    keys = [f"type: {'workaround' if is_workaround else 'adr'}"] * (is_workaround or recovery.signed_up)
    keys += [f"status: {'active' if is_workaround else 'accepted'}", f"date: {candidate.date}", *_keys(recovery)]
    lines = ["---", *keys, "---", "", f"# {Quoter().prose(candidate.title)}", "", recovery.notice]
    for heading, _, content in (*recovery.passages, recovery.commits):
        lines += ["", f"## {heading}", "", *as_prose("\n".join(content), "markdown")]
    return FileDraft(path, "\n".join([*lines, ""]).encode())


def in_team_style(recovery: Recovery, style: TeamStyle) -> tuple[FileDraft, Record]:
    """Return the draft of a record like the team's own. It has YAML front matter only if theirs have."""
    texts: dict[Role, str] = {**dict.fromkeys(CORE_ROLES, ""), "context": recovery.notice}
    for heading, role, lines in (*recovery.passages, recovery.commits):
        home: Role = role if role in CORE_ROLES else "context"
        is_added = texts[home] not in ("", recovery.notice) and lines[0].startswith("- ")
        lead = [f"The {heading.lower()}:", ""] if is_added else []
        texts[home] = "\n".join([texts[home], "", *lead, *lines]).strip()
    candidate = recovery.candidate
    title = one_line(candidate.title.replace("`", ""))
    draft, record = style.draft(
        Proposal(recovery.id, title, texts.pop("context"), "accepted", candidate.date, (), texts)
    )
    if record.metadata and draft.text.startswith("---"):
        stated = {field.name for field in record.fields}
        keys = _keys(recovery._replace(signed_up=recovery.signed_up and "standalone" not in stated))
        # A template's comments tell an author how to fill it in, and this record is finished.
        last = record.source.front_matter_end - 1
        kept = _YAML_COMMENTS.sub("", "\n".join(draft.lines[:last])).split("\n")
        draft.replace_lines(1, last, [*kept, *keys])
        return draft, record
    revision = Revision(record, draft)
    for label, value in reversed(list(_fields(recovery, Quoter(record.source.markup)))):
        _add_field(revision, label, value)
    return revision.draft, revision.record


def _add_field(revision: Revision, label: str, value: str) -> None:
    name = label.lower()
    edits = (
        *field_positions.beside_fields(revision, label, value),
        *field_positions.under_title(revision, f"{label}: {value}"),
    )
    if not revision.attempt(edits, lambda record: any(field.name == name for field in record.fields), [name]):
        raise revision.refusal(f"state {label}")


def _keys(recovery: Recovery) -> Iterator[str]:
    """Yield the lines of front matter that say where a record came from."""
    yield "reconstructed: true"
    yield from ["evidence-verified: true"] * recovery.is_verified
    yield from ["standalone: true"] * recovery.signed_up
    yield from ("commits:", *(f'  - "{commit.sha}"' for commit in recovery.candidate.work.commits))
    yield from (
        "files:" if recovery.files else "files: []",
        *(f"  - {scalar(path)}" for path in sorted(recovery.files)),
    )
    if recovery.is_workaround:
        yield "markers:"
        for path, text in dict.fromkeys((marker.path, marker.text) for marker in recovery.candidate.markers):
            yield f"  - file: {scalar(path)}"
            yield from [f"    text: {scalar(text)}"] if text else []


def _fields(recovery: Recovery, quoter: Quoter) -> Iterator[tuple[str, str]]:
    """Yield the fields that stand for those keys in a record with no front matter."""
    yield from [("Type", "workaround")] * recovery.is_workaround
    yield "Reconstructed", "true"
    yield from [("Evidence-verified", "true")] * recovery.is_verified
    yield "Commits", ", ".join(commit.sha[:10] for commit in recovery.candidate.work.commits)
    if recovery.files:
        yield "Files", ", ".join(map(quoter.code, sorted(recovery.files[:_MOST_IN_A_FIELD])))
