"""Whether each active workaround is still in the code, and what it waits on."""

import posixpath
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from odrgen.records.code.governed_files import in_force
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.mining.tags import TAG
from odrgen.records.mining.tags.codebase import Codebase
from odrgen.records.mining.tags.tag_comments import is_workaround
from odrgen.records.mining.tags.traces import Sign, Traces
from odrgen.records.reading.record import Record

_ENDED = frozenset({"resolved", "fixed", "done", "closed", "retired", "inactive", "obsolete"})
_COMMENTED = re.compile(r"(?:(?<!\S)#|(?<!:)//|/\*|(?<!\S)--)(?=.*\b(?i:hack|workaround|kludge|xxx|todo|fixme)\b)")
_BETWEEN_WORDS = r"\s[\s#/*]*"
_UPSTREAM = re.compile(r"https?://[^\s<>\"'`)\]\u00ab\u00bb\u2018-\u201f]+|(?<![\w/.-])[\w-]+/[\w.-]+#[0-9]+\b")
_ISSUE_URL = re.compile(r"issue|bug|/pulls?/|merge_requests|/browse/|ticket|tracker|discussions|/[0-9]+/?$", re.I)


class Sighting(NamedTuple):
    sign: Sign
    file: str | None = None
    """Where it is now. None if it is gone."""
    line: int | None = None

    def as_json(self) -> dict[str, object]:
        found = {"file": self.file, "line": self.line} if self.file else None
        return {"file": self.sign.file, "text": self.sign.text, "found": found}


@dataclass(frozen=True, slots=True)
class Workaround:
    record: Record
    sightings: tuple[Sighting, ...]
    upstream: tuple[str, ...]

    @property
    def state(self) -> Literal["present", "gone", "unknown"]:
        if not self.sightings:
            return "unknown"
        return "present" if any(sighting.file for sighting in self.sightings) else "gone"


@dataclass(frozen=True, slots=True)
class WorkaroundReport:
    codebase: Codebase
    workarounds: tuple[Workaround, ...]

    @property
    def ok(self) -> bool:
        return all(workaround.state != "gone" for workaround in self.workarounds)

    def as_json(self) -> dict[str, object]:
        listed = [
            {
                "record": self.codebase.about(each.record),
                "state": each.state,
                "markers": [sighting.as_json() for sighting in each.sightings],
                "upstream": list(each.upstream),
            }
            for each in self.workarounds
        ]
        return {"ok": self.ok, "workarounds": listed}


def check_workarounds(codebase: Codebase) -> WorkaroundReport:
    found = []
    for record in in_force(codebase.collection.records):
        if is_workaround(record) and (record.status or record.status_text or "").lower() not in _ENDED:
            traces = Traces(codebase, record)
            sightings = sight(codebase, traces)
            found.append(Workaround(record, sightings, _upstream(traces.prose, sightings)))
    return WorkaroundReport(codebase, tuple(found))


def sight(codebase: Codebase, traces: Traces) -> tuple[Sighting, ...]:
    return tuple(
        _marker(codebase, traces, sign) if sign.text else _file(codebase, traces, sign) for sign in traces.signs()
    )


def _file(codebase: Codebase, traces: Traces, sign: Sign) -> Sighting:
    name = sign.file or ""
    namesakes = (
        file
        for file in codebase.tree.files
        if posixpath.basename(file) == posixpath.basename(name) and traces.commits and not traces.held_then(file)
    )
    return Sighting(sign, traces.current(name) or next(namesakes, None))


def _marker(codebase: Codebase, traces: Traces, sign: Sign) -> Sighting:
    """Only the comment's words count, so it may be moved, indented or wrapped, and the code beside it may change."""
    quoted = sign.text or ""
    opening = _COMMENTED.search(quoted)
    words = quoted[opening.start() if opening else 0 :].removesuffix("}").strip("#/*-<!> \t").split() or [quoted]
    pattern = re.compile(rf"(?<![\w@]){_BETWEEN_WORDS.join(map(re.escape, words))}(?!\w)")
    home = traces.current(sign.file) if sign.file else None
    elsewhere = [file for file in codebase.own_code() if file != home and FileKind.TEST not in kind_of(file)]
    for file, text in codebase.texts([home, *elsewhere] if home else elsewhere):
        found = words[0] in text and pattern.search(untagged := TAG.sub("", text))
        # The same words in a file that had them all along are another marker, not this one moved.
        if found and (file == home or not sign.file or not pattern.search(traces.held_then(file))):
            return Sighting(sign, file, untagged.count("\n", 0, found.start()) + 1)
    return Sighting(sign)


def _upstream(prose: str, sightings: tuple[Sighting, ...]) -> tuple[str, ...]:
    """Every link in a marker, and those in the record that look like issues."""
    marked = _UPSTREAM.findall("\n".join(sighting.sign.text or "" for sighting in sightings))
    cited = [found.rstrip(".,;:!?*\\") for found in _UPSTREAM.findall(re.sub(r"\\(?=[#_])", "", prose))]
    issues = [found for found in cited if "://" not in found or _ISSUE_URL.search(found)]
    return tuple(sorted({found.rstrip(".,;:!?*\\") for found in (*marked, *issues)}))
