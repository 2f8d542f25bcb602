"""Checks whether each active workaround is still in the code, and lists the upstream issues that it waits on."""

import posixpath
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from odrgen.records.code.governed_files import in_force
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.tags.codebase import Codebase
from odrgen.records.mining.tags.tag_comments import is_workaround
from odrgen.records.mining.tags.tag_pattern import TAG
from odrgen.records.mining.tags.traces import Sign, Traces
from odrgen.records.reading.record import Record
from odrgen.records.reading.status import stage_in

_ENDED = frozenset({"resolved", "fixed", "done", "closed", "retired", "inactive", "obsolete"})
_COMMENTED = re.compile(r"(?:(?<!\S)#|(?<!:)//|/\*|(?<!\S)--)(?=.*\b(?i:hack|workaround|kludge|xxx|todo|fixme)\b)")
_BETWEEN_WORDS = r"\s[\s#/*]*"
_UPSTREAM = re.compile(r"https?://[^\s<>\"'`)\]\u00ab\u00bb\u2018-\u201f]+|(?<![\w/.-])[\w-]+/[\w.-]+#[0-9]+\b")
_ISSUE_URL = re.compile(r"issue|bug|/pulls?/|merge_requests|/browse/|ticket|tracker|discussions|/[0-9]+/?$", re.I)


class Sighting(NamedTuple):
    """The result of looking in the code for one sign of a workaround."""

    sign: Sign
    file: str | None = None
    """The file that holds the sign now, or None if it is gone."""
    line: int | None = None

    def as_json(self) -> dict[str, object]:
        position = {"file": self.file, "line": self.line} if self.file else None
        return {"file": self.sign.file, "text": self.sign.text, "found": position}


@dataclass(frozen=True, slots=True)
class Workaround:
    """A workaround record, with where its signs are now and its upstream issues."""

    record: Record
    sightings: tuple[Sighting, ...]
    upstream: tuple[str, ...]

    @property
    def state(self) -> Literal["present", "gone", "unknown"]:
        """Whether any sign remains in the code, or `unknown` if the record gives none to look for."""
        if not self.sightings:
            return "unknown"
        return "present" if any(sighting.file for sighting in self.sightings) else "gone"


@dataclass(frozen=True, slots=True)
class WorkaroundReport:
    """The active workarounds of a codebase. It fails if any is gone from the code."""

    codebase: Codebase
    workarounds: tuple[Workaround, ...]

    @property
    def ok(self) -> bool:
        return all(workaround.state != "gone" for workaround in self.workarounds)

    def as_json(self) -> dict[str, object]:
        entries = [
            {
                "record": self.codebase.about(workaround.record),
                "state": workaround.state,
                "markers": [sighting.as_json() for sighting in workaround.sightings],
                "upstream": list(workaround.upstream),
            }
            for workaround in self.workarounds
        ]
        return {"ok": self.ok, "workarounds": entries}


def check_workarounds(codebase: Codebase) -> WorkaroundReport:
    """Look in the code for each workaround whose record is still active."""
    workarounds = []
    for record in in_force(codebase.collection.records):
        if (
            is_workaround(record)
            and (stage_in(record.status_text) or record.status or record.status_text or "").lower() not in _ENDED
        ):
            traces = Traces(codebase, record)
            sightings = find_signs(codebase, traces)
            workarounds.append(Workaround(record, sightings, _upstream(traces.prose, sightings)))
    return WorkaroundReport(codebase, tuple(workarounds))


def find_signs(codebase: Codebase, traces: Traces) -> tuple[Sighting, ...]:
    """Look in the code for each sign of a record's workaround."""
    return tuple(
        _find_marker(codebase, traces, sign) if sign.text else _find_file(codebase, traces, sign)
        for sign in traces.signs()
    )


def _find_file(codebase: Codebase, traces: Traces, sign: Sign) -> Sighting:
    """Find a shim or patch file under its current name, or else as a newer file with the same base name."""
    name = sign.file or ""
    namesakes = (
        file
        for file in codebase.tree.files
        if posixpath.basename(file) == posixpath.basename(name)
        and traces.commits
        and not traces.text_at_last_commit(file)
    )
    return Sighting(sign, traces.current(name) or next(namesakes, None))


def _find_marker(codebase: Codebase, traces: Traces, sign: Sign) -> Sighting:
    """Find a marker comment by its words, so that it may have been moved, indented or rewrapped."""
    quoted = sign.text or ""
    opening = _COMMENTED.search(quoted)
    words = quoted[opening.start() if opening else 0 :].removesuffix("}").strip("#/*-<!> \t").split() or [quoted]
    pattern = re.compile(rf"(?<![\w@]){_BETWEEN_WORDS.join(map(re.escape, words))}(?!\w)")
    home = traces.current(sign.file) if sign.file else None
    elsewhere = [file for file in codebase.own_code() if file != home and FileKind.TEST not in kind_of(file)]
    for file, text in codebase.texts([home, *elsewhere] if home else elsewhere):
        match = words[0] in text and pattern.search(untagged := TAG.sub("", text))
        # The same words in a file that had them all along are another marker, not this one moved.
        if match and (file == home or not sign.file or not pattern.search(traces.text_at_last_commit(file))):
            return Sighting(sign, file, untagged.count("\n", 0, match.start()) + 1)
    return Sighting(sign)


def _upstream(prose: str, sightings: tuple[Sighting, ...]) -> tuple[str, ...]:
    """Return every link in the markers, and the links in the record that look like issues."""
    marked = _UPSTREAM.findall("\n".join(sighting.sign.text or "" for sighting in sightings))
    cited = [link.rstrip(".,;:!?*\\") for link in _UPSTREAM.findall(re.sub(r"\\(?=[#_])", "", prose))]
    issues = [link for link in cited if "://" not in link or _ISSUE_URL.search(link)]
    return tuple(sorted({link.rstrip(".,;:!?*\\") for link in (*marked, *issues)}))
