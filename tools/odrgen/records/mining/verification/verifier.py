"""Verifies the evidence that a record cites for its options, and plans the removal of those that fail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from odrgen.base.codes.record_codes import EvidenceCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, failure, shown
from odrgen.base.git import Repository
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.plan import Plan, changed_meanwhile
from odrgen.records.mining.recovered.account import NO_ALTERNATIVES
from odrgen.records.mining.verification.citation_checks import HASH, CitationChecker
from odrgen.records.mining.verification.listed_options import ListedOption, evidence_comments, listings
from odrgen.records.reading.body import Body
from odrgen.records.reading.front_matter_fields import FrontMatter
from odrgen.records.reading.labelled import labelled_fields
from odrgen.text.markup import read_source
from odrgen.text.markup.source import Source

METHOD = "git-evidence"


class OptionVerdict(NamedTuple):
    """The result of verifying one option, with the reasons if it is not verified."""

    option: ListedOption
    result: Literal["verified", "failed", "uncited"]
    reasons: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        line = self.option.extents[0][0]
        return {"option": self.option.name, "line": line, "result": self.result, "reasons": list(self.reasons)}


@dataclass(frozen=True, slots=True)
class Verification:
    """The verdicts on a record's options. `scoped` says whether citations were limited to its own commits."""

    verdicts: tuple[OptionVerdict, ...]
    scoped: bool
    plan: Plan
    """The edit that drops the options that are not verified, and notes the result in the front matter."""
    warnings: tuple[Diagnostic, ...]

    @property
    def kept(self) -> int:
        return sum(verdict.result == "verified" for verdict in self.verdicts)

    @property
    def dropped(self) -> int:
        return len(self.verdicts) - self.kept

    def as_json(self, applied: bool) -> dict[str, object]:
        return {
            "ok": not self.dropped,
            "method": METHOD,
            "scoped": self.scoped,
            "kept": self.kept,
            "dropped": self.dropped,
            "options": [verdict.as_json() for verdict in self.verdicts],
            "applied": applied,
            "changed": bool(self.plan.changes),
            "diff": self.plan.diff(),
            "warnings": [warning.as_json() for warning in self.warnings],
        }


def verify(file: Path, folder: Path | None = None, commits: Sequence[str] = (), *, edit: bool = False) -> Verification:
    """Verify a record's options against a repository, without writing anything.

    A record that cannot be edited raises if `edit` is set, and otherwise gets an empty plan.
    """
    source, problems = read_source(file), Problems()
    if faults := [diagnostic for diagnostic in source.diagnostics if diagnostic.severity == "error"]:
        raise OdrgenError(*faults)
    body = Body(source, source.blocks, source.front_matter_end + 1, source.text.count("\n") + 1)
    repository = _repository(file, folder)
    in_body = [field.value for field in labelled_fields(body.blocks) if field.name == "commits"]
    scope = _scope(repository, commits, FrontMatter(body, problems, in_log=False).items("commits") or in_body)
    if scope is None:
        message = "the record lists no commits, so the check is unscoped: any commit may be cited"
        problems.warn(EvidenceCode.UNSCOPED, message, Location(file), "Pass --commits, or list them under `commits`.")
    comments, checker = list(evidence_comments(source)), CitationChecker(repository, scope)
    option_lists = listings(body, [line for line, _ in comments])
    verdicts = tuple(_judge(option, comments, checker) for listing in option_lists for option in listing)
    for line, _ in comments:
        if not any(verdict.option.holds(line) for verdict in verdicts):
            message, remedy = "this evidence belongs to no option", "Put it beside one, under `Considered Options`."
            problems.warn(EvidenceCode.STRAY, message, Location(file, line), remedy)
    try:
        plan = _edited(source, option_lists, verdicts, scope is not None)
    except OdrgenError:
        if edit:
            raise
        plan = Plan()
    return Verification(verdicts, scope is not None, plan, tuple(problems))


def _repository(file: Path, folder: Path | None) -> Repository:
    """Return the repository of `folder`, else of the record, else of the working folder. Refuse a shallow clone."""
    try:
        repository = Repository.containing(folder or file.parent)
    except OdrgenError:
        if folder:
            raise
        repository = Repository.containing(Path())
    # Its oldest commits would seem to add every file, and true citations of older ones would be dropped.
    if repository.is_shallow():
        message = f"{shown(repository.root)} is a shallow clone, so evidence cannot be checked in it"
        raise failure(EvidenceCode.SHALLOW, message, None, "Run `git fetch --unshallow`.")
    return repository


def _scope(repository: Repository, given: Sequence[str], listed: Sequence[str]) -> list[str] | None:
    """Return the commits that may be cited: those given, else those that the record lists, else None for any."""
    if given:
        if not (names := " ".join(given).replace(",", " ").split()):
            raise failure(EvidenceCode.COMMITS, "--commits is empty", None, "Name the record's commits, or omit it.")
        return [repository.commit(name) for name in names]
    return list(filter(HASH.fullmatch, re.findall(r"\w+", " ".join(listed).lower()))) if listed else None


def _judge(option: ListedOption, comments: Sequence[tuple[int, str]], checker: CitationChecker) -> OptionVerdict:
    cited = [text for line, text in comments if option.holds(line)]
    if not cited:
        return OptionVerdict(option, "uncited", ("it cites no evidence",))
    faults = tuple(filter(None, map(checker.fault, cited)))
    return OptionVerdict(option, "failed" if faults else "verified", faults)


def _edited(
    source: Source, option_lists: Sequence[list[ListedOption]], verdicts: Sequence[OptionVerdict], scoped: bool
) -> Plan:
    """Return the plan that drops unverified options, and adds the `verification-` keys to the front matter."""
    draft = FileDraft(source.path)
    if source.markup != "markdown":
        raise draft.unsafe("only Markdown has front matter to stamp")
    if draft.text.count("\n") != source.text.count("\n"):
        raise OdrgenError(changed_meanwhile(source.path))
    dropped = {verdict.option for verdict in verdicts if verdict.result != "verified"}
    emptied = [options for options in option_lists if options and dropped.issuperset(options)]
    notices = {options[0].extents[0] for options in emptied}
    for extent in sorted((extent for option in dropped for extent in option.extents), reverse=True):
        _cut(draft, *extent, NO_ALTERNATIVES if extent in notices else None)
    draft.set_key("verification-method", METHOD)
    counts = {"scoped": str(scoped).lower(), "kept": len(verdicts) - len(dropped), "dropped": len(dropped)}
    for name, value in counts.items():
        _stamp(draft, f"verification-{name}", str(value))
    _stamp(draft, "evidence-verified", str(len(verdicts) > len(dropped)).lower())
    return plan_of([draft])


def _cut(draft: FileDraft, first: int, last: int, notice: str | None) -> None:
    """Remove a range of lines, or replace it with `notice`."""
    lines = draft.lines
    before, after = lines[first - 2].strip(), "".join(lines[last : last + 1]).strip()
    if notice:
        new = "\n" * bool(before) + f"{notice}\n" + "\n" * bool(after)
        draft.splice(draft.offset(first), draft.offset(last + 1), new)
    else:
        draft.splice(draft.offset(first - (not before and not after)), draft.offset(last + 1), "")


def _stamp(draft: FileDraft, key: str, value: str) -> None:
    """Set a key to an unquoted number or boolean. `set_key` quotes it, and a quoted `false` would read as true."""
    draft.set_key(key, value)
    match = re.search(rf"""^\s*{key}\s*[:=] *(["']?{value}["']?)""", draft.text, re.MULTILINE)
    if match:
        draft.splice(*match.span(1), value)
