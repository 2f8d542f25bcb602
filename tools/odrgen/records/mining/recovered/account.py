"""Puts what history shows of a candidate into the passages of a record.

Text from history appears only after fixed words, so that the record reader never takes it for a field.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from odrgen.base.diagnostics import counted
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.changes import FileEdit, by_weight
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence import messages
from odrgen.records.mining.evidence.authors_words import Quotation, quotations_of
from odrgen.records.mining.evidence.later_removals import later_removals
from odrgen.records.mining.evidence.options import Option
from odrgen.records.mining.headlines import trimmed
from odrgen.records.mining.history_text import Quoter, cut_at_word
from odrgen.records.mining.markers import Marker
from odrgen.records.reading.record import Role

NO_ALTERNATIVES = "No alternatives are recorded in the history."

_NO_RATIONALE = "No rationale is recorded in the history."
_ONLY_STEPS = "The commits give reasons for single steps, and none for the whole."
_MOST_LISTED = 15
_MOST_FILES = 6
_LONGEST_SUBJECT = 120
_LONGEST_COMMENT = 6
_FATES = {
    "message": "named in a commit message",
    "removed": "removed in the change",
    "deleted": "deleted in the change",
    "renamed": "renamed in the change",
    "added": "added in the change",
}
_HEADINGS: dict[Role, str] = {
    "context": "Context and Problem Statement",
    "drivers": "Decision Drivers",
    "options": "Considered Options",
    "decision": "Decision Outcome",
    "consequences": "Consequences",
}


class Passage(NamedTuple):
    """One section of a record: its heading in MADR, and the role under which a team's own layout takes it."""

    heading: str
    role: Role
    lines: Sequence[str]


class Account:
    """The passages of one candidate's record."""

    def __init__(self, candidate: Candidate, quoter: Quoter) -> None:
        self._candidate, self._quoter = candidate, quoter
        self._code, self._quoted = quoter.code, quoter.quoted
        self._quotations = quotations_of(candidate)

    def of_decision(
        self, options: Sequence[Option], given: Mapping[Role, str], mined: Sequence[Candidate]
    ) -> list[Passage]:
        """Return the passages of a decision, one of the `mined`. A `given` text takes the place of history's."""
        reasons = self._quotation_items(self._quotations.reasons)
        context = self._quotation_items(self._quotations.context)
        has_steps = any(map(messages.reasons, self._candidate.work.commits))
        silence = [] if reasons or context or given else ["", _ONLY_STEPS if has_steps else _NO_RATIONALE]
        lines: dict[Role, Sequence[str]] = {
            "context": context or ["The commits do not describe the problem."],
            "drivers": reasons,
            "options": list(map(self._option_item, options)) or [NO_ALTERNATIVES],
            "decision": [
                *self._outcome(options),
                *silence,
                *["", *self._change_lines()],
                *(["", *undone] if (undone := self._undoing_lines(mined)) else []),
            ],
            "consequences": _led("It came with workarounds:", self._marker_items()),
        }
        if reasons and not context and "context" not in given:
            lines |= {"context": reasons, "drivers": []}
        lines |= {role: text.splitlines() for role, text in given.items()}
        return [Passage(heading, role, lines[role]) for role, heading in _HEADINGS.items() if lines[role]]

    def of_workaround(self) -> list[Passage]:
        """Return the passages of a workaround."""
        candidate = self._candidate
        comments = [(marker, self._comment(marker)) for marker in candidate.markers if marker.text]
        noted = _limited(f"- A comment in {self._code(at.path)} says {self._quoted(text)}" for at, text in comments)
        trigger = [*noted, *self._quotation_items([*self._quotations.context, *self._quotations.reasons])]
        scope = _limited(f"- The file {self._code(marker.path)}" for marker in candidate.markers)
        sourced = [(f"A comment in {self._code(at.path)}", messages.removal_condition(text)) for at, text in comments]
        sourced += [
            (f"Commit {self._hash(commit)}", messages.removal_condition(sentence, is_subject=not index))
            for commit in candidate.work.commits
            for index, sentence in enumerate(messages.sentences(commit))
        ]
        conditions = _limited(f"- {source} says {self._quoted(words)}" for source, words in sourced if words)
        return [
            Passage("Trigger", "context", trigger or ["No trigger is recorded in the history."]),
            Passage("Workaround", "decision", self._change_lines()),
            Passage("Evidence", "decision", self._marker_items()),
            Passage("Scope", "decision", scope),
            Passage(
                "Removal Condition", "consequences", conditions or ["No removal condition is recorded in the history."]
            ),
        ]

    def commits(self) -> Passage:
        """Return the list of commits, without the merges that only say what was merged."""
        commits = self._candidate.work.commits
        listed = [commit for commit in commits if len(commit.parents) < 2 or commit is commits[-1]]
        items = (
            f"- {self._hash(commit)} of {commit.date}, {self._quoted(cut_at_word(commit.subject, _LONGEST_SUBJECT))}"
            for commit in listed
        )
        return Passage("Commits", "decision", _limited(items))

    def _hash(self, commit: Commit) -> str:
        return self._code(commit.sha[:10])

    def _quotation_items(self, quotations: Sequence[Quotation]) -> list[str]:
        return [
            f"- Commit {self._hash(commit)}{f', in {self._code(path)},' if path else ''} says {self._quoted(text)}"
            for commit, text, path in quotations
        ]

    def _outcome(self, options: Sequence[Option]) -> list[str]:
        chosen, others = (
            _in_a_row([self._code(option.name) for option in options if option.is_chosen == side])
            for side in (True, False)
        )
        # That one dependency came as another went does not show that it took the other's place.
        is_stated = others and all(option.citations[0].kind == "message" for option in options)
        if chosen:
            return [f"Chosen option: {chosen}, in place of {others}." if is_stated else f"Chosen option: {chosen}."]
        return [f"The decision was {self._quoted(self._candidate.title)}."]

    def _option_item(self, option: Option) -> str:
        fate = ", ".join(dict.fromkeys(_FATES[citation.kind] for citation in option.citations))
        comments = [citation.comment() for citation in option.citations if self._quoter.markup == "markdown"]
        verdict = "chosen" if option.is_chosen else "not chosen"
        return " ".join([f"- {self._code(option.name)} ({verdict}: {fate})", *comments])

    def _change_lines(self) -> list[str]:
        """Return what the work did to dependencies and modules, then to the files that matter most."""
        candidate, structure = self._candidate, self._candidate.work.restructuring
        facts = (
            ("Added the dependency", [name for name, _ in structure.adopted]),
            ("Removed the dependency", [name for name, _ in structure.dropped]),
            ("Introduced the module", structure.new_modules),
            ("Removed the module", structure.gone_modules),
        )
        items = [f"- {lead} {self._code(name)}" for lead, names in facts for name in names]
        modules = tuple(f"{module}/" for module in (*structure.new_modules, *structure.gone_modules))
        outside = [change for change in by_weight(candidate.changes) if not change.path.startswith(modules)]
        files = _limited(map(self._file_item, outside), _MOST_FILES)
        lead = f"The commits changed {counted(len(candidate.changes), 'file')}"
        return _led(f"{lead}:", [*_limited(items), *files]) or [f"{lead}."]

    def _undoing_lines(self, mined: Sequence[Candidate]) -> list[str]:
        items = (
            f"- Commit {self._hash(landing.commits[-1])} removed {self._code(name)}, "
            f"in {self._quoted(trimmed(landing.headlines[0]))}"
            for name, landing in later_removals(self._candidate, mined).items()
        )
        return _led("Later work undid some or all of it:", _limited(items, _MOST_FILES))

    def _file_item(self, change: FileEdit) -> str:
        origin = f"{self._code(change.old_path)} to " if change.old_path else ""
        notes = (
            (change.path in self._candidate.shared_files, ", which is shared"),
            (change.is_binary, ", which is binary and was not read"),
            (change.is_lacking, ", which this clone lacks"),
            (change.is_large, ", in a very large diff"),
        )
        noted = "".join(note for applies, note in notes if applies)
        return f"- {change.status.capitalize()} {origin}{self._code(change.path)}{noted}"

    def _marker_items(self) -> list[str]:
        def item(marker: Marker) -> str:
            file, commit = self._code(marker.path), self._code(marker.commit[:10])
            if marker.text is None:
                return f"- The file {file} is a shim or a patch, added in {commit}"
            return f"- Line {marker.line} of {file} in {commit} reads {self._code(marker.text)}"

        return _limited(map(item, self._candidate.markers))

    def _comment(self, marker: Marker) -> str:
        """Return a marker's line joined with the comment lines that follow it."""
        changes = self._candidate.work.changes
        change = next(edit for edit in changes if (edit.commit, edit.path) == (marker.commit, marker.path))
        added, lines = dict(change.added_lines()), [marker.text or ""]
        for number in range((marker.line or 0) + 1, (marker.line or 0) + _LONGEST_COMMENT):
            continued = re.fullmatch(r"\s*(?:#|//+|--|\*|;+) +(\S.*)", added.get(number, ""))
            if not continued:
                break
            lines.append(continued[1])
        return " ".join(lines)


def _in_a_row(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _led(lead: str, items: Sequence[str]) -> list[str]:
    return [lead, "", *items] if items else []


def _limited(items: Iterable[str], most: int = _MOST_LISTED) -> list[str]:
    """Return list items without duplicates, cut to a limit with a count of the others."""
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - most
    return distinct if more < 2 else [*distinct[:most], f"- And {more} more"]
