"""Numbers mined candidates, and plans their records in the team's folder."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import failure, shown
from odrgen.project.project_file import RecordRoot
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.new_ids import slug
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.propose import TeamStyle, added_to_log
from odrgen.records.graph.collection import read_collection
from odrgen.records.graph.policy import read_policy
from odrgen.records.graph.roots import as_root, locked_roots
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.changes import by_weight
from odrgen.records.mining.evidence.options import Option, find_options
from odrgen.records.mining.existing_records import Cited
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.history_text import Quoter
from odrgen.records.mining.miner import Mined
from odrgen.records.mining.recovered.account import Account
from odrgen.records.mining.recovered.layouts import Recovery, as_madr, in_team_style
from odrgen.records.mining.routine import changes_only_versions
from odrgen.records.mining.tags.codebase import RECOVERED
from odrgen.records.mining.verification.citation_checks import CitationChecker
from odrgen.records.reading.record import Record, Role
from odrgen.text.markup import SUFFIXES

MOST_FILES = 50

_MAIN_FILES, _BUSY_USES = 3, 20
_OF_WORKSPACE = re.compile(r"(?:^|/)\.(?:\w+ignore$|vscode/|idea/)")
_NOT_GOVERNED = FileKind.LOCK | FileKind.GENERATED | FileKind.DOCS


class Written(NamedTuple):
    """A record that was written, or is planned, for a candidate."""

    id: str
    path: Path
    candidate: Candidate

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "file": shown(self.path),
            "title": self.candidate.title,
            "record_type": self.candidate.record_type,
            "commits": [commit.sha for commit in self.candidate.work.commits],
            "candidate": self.candidate.id,
        }


class Rewording(NamedTuple):
    """Someone's own texts and options for a record, in place of those from history."""

    texts: Mapping[Role, str]
    options: Sequence[Option] | None = None


class Preflight(NamedTuple):
    """What writing would do."""

    root: Path
    style: str
    ids: Sequence[str]
    workarounds: int

    @property
    def decisions(self) -> int:
        return len(self.ids) - self.workarounds

    def as_json(self) -> dict[str, object]:
        counts = {"decisions": self.decisions, "workarounds": self.workarounds}
        return {"root": shown(self.root), "style": self.style, **counts, "ids": list(self.ids)}


def in_date_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return candidates in the order of their last commits' author dates."""
    return sorted(candidates, key=lambda candidate: (candidate.date, candidate.work.commits[-1].time))


def records_root(mined: Mined, root: Path | None) -> RecordRoot:
    """Return where to write: `root`, else the team's folder or log, else a new `docs/decisions`."""
    if not root and not mined.repository.has_working_tree():
        message = f"{shown(mined.repository.root)} is a bare repository, so it has no place for records"
        raise failure(EditCode.UNSAFE, message, None, "Name a folder with --root, or run this in a clone.")
    return as_root(root) if root else mined.home or as_root(mined.repository.root / (mined.module or "") / RECOVERED)


def write_records(mined: Mined, candidates: Sequence[Candidate], root: RecordRoot) -> tuple[list[Written], Plan]:
    """Write a record for each candidate, all or none, and return them with the plan that was applied."""
    with locked_roots([root]):
        written, plan = RecordPlanner(mined, root).plan(candidates)
        plan.apply()
    return written, plan


class RecordPlanner:
    """Plans records in one root. Hold `locked_roots` from making the planner until its plan is applied."""

    def __init__(self, mined: Mined, root: RecordRoot) -> None:
        self._repository, self._candidates, self._root = mined.repository, mined.candidates, root
        self._collection = replace(read_collection([root] if root.path.exists() else []), roots=(root,))
        self._style = style = TeamStyle(self._collection)
        self._has_style = bool(style.template or any(record.source.markup != "markdown" for record in style.records))
        self._has_style |= any(record.status and not record.is_reconstructed for record in style.records)
        self._has_style |= root.path.is_file()

    def preflight(self, candidates: Sequence[Candidate]) -> Preflight:
        """Return what writing some candidates would do."""
        numbered = self._numbered(candidates)
        template = self._style.template and f"the template {shown(self._style.template)}"
        style = template or ("the style of its records" if self._has_style else "MADR")
        workarounds = sum(candidate.record_type == "workaround" for candidate in numbered.values())
        return Preflight(self._root.path, style, list(numbered), workarounds)

    def plan(self, candidates: Sequence[Candidate], rewording: Rewording | None = None) -> tuple[list[Written], Plan]:
        """Return the records for some candidates, and the plan that writes them."""
        written, drafts = list[Written](), dict[Path, FileDraft]()
        for identifier, candidate in self._numbered(candidates).items():
            recovery = self._recovery(identifier, candidate, rewording or Rewording({}))
            if self._is_in_team_style(candidate):
                draft, record = in_team_style(recovery, self._style)
                draft = self._joined(drafts[draft.path], draft, record) if draft.path in drafts else draft
            else:
                words = slug(candidate.title).removeprefix("wa-")
                name = f"{identifier}-{'wa-' * recovery.is_workaround}{words}.md"
                draft = as_madr(recovery, self._style.folder / name)
            drafts[draft.path] = draft
            written.append(Written(identifier, draft.path, candidate))
        return written, replace(plan_of(drafts.values()), diagnostics=tuple(self._style.problems))

    def _numbered(self, candidates: Sequence[Candidate]) -> dict[str, Candidate]:
        cited = Cited(self._collection.records)  # Another run may have written since this one mined.
        uncited = [candidate for candidate in candidates if not cited.any_of(candidate.work.commits)]
        return dict(zip(self._style.free_ids(), in_date_order(uncited), strict=False))

    def _is_in_team_style(self, candidate: Candidate) -> bool:
        """A team has no style for workarounds, so they keep their own layout wherever a Markdown file fits in."""
        fits = self._markup == "markdown" and not self._root.path.is_file()
        return self._has_style and not (candidate.record_type == "workaround" and fits)

    @cached_property
    def _markup(self) -> str:
        template, sample = self._style.template, self._style.sample
        return SUFFIXES[template.suffix.lower()] if template else sample.source.markup if sample else "markdown"

    @cached_property
    def _present(self) -> Mapping[str, str]:
        return self._repository.files(self._repository.commit("HEAD"))

    @cached_property
    def _busiest(self) -> set[str]:
        uses = Counter(change.path for candidate in self._candidates for change in candidate.changes)
        return {path for path, count in uses.items() if count > _BUSY_USES}

    def _recovery(self, identifier: str, candidate: Candidate, rewording: Rewording) -> Recovery:
        account, options = Account(candidate, Quoter(self._markup)), list[Option]()
        if candidate.record_type == "workaround":
            passages = account.of_workaround()
        else:
            options = self._verified(candidate) if rewording.options is None else list(rewording.options)
            passages = account.of_decision(options, rewording.texts, self._candidates)
        files = self._governed(candidate)
        signed_up = read_policy(self._collection, self._root.path).signed_up
        is_reworded = bool(rewording.texts)
        return Recovery(
            identifier, candidate, passages, account.commits(), files, bool(options), is_reworded, signed_up
        )

    def _governed(self, candidate: Candidate) -> list[str]:
        """Return the files that a record is to govern, the most telling first.

        Much of all work edits the busiest files, so those count only for a record whose main files they are.
        """
        kept = [change for change in candidate.changes if change.status != "deleted" and change.path in self._present]
        kept = [change for change in kept if not _OF_WORKSPACE.search(change.path)]
        telling = by_weight(each for each in kept if not (each.kind & _NOT_GOVERNED or changes_only_versions(each)))
        return [
            change.path
            for index, change in enumerate(telling)
            if index < _MAIN_FILES or change.status == "added" or change.path not in self._busiest
        ][:MOST_FILES]

    def _verified(self, candidate: Candidate) -> list[Option]:
        """Return a candidate's options with only the evidence that `adr verify` would accept."""
        checker = CitationChecker(self._repository, [commit.sha for commit in candidate.work.commits])
        checked = (
            option._replace(citations=tuple(each for each in option.citations if not checker.fault_of(each)))
            for option in find_options(candidate)
        )
        options = [option for option in checked if option.citations]
        return [] if all(option.is_chosen for option in options) else options

    def _joined(self, log: FileDraft, other: FileDraft, record: Record) -> FileDraft:
        """Return the draft of a log with one more record, taken from another draft of it."""
        if not record.in_log:
            raise log.unsafe("two of the new records would have this name; give one another title")
        lines = "\n".join(other.lines[record.location.line - 1 : record.end_line]).strip("\n").split("\n")
        return added_to_log(log, self._root, lines)
