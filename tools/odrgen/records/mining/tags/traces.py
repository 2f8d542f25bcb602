"""Follows a record's references into the code: its files, its commits and its workaround markers."""

import contextlib
import re
from functools import cached_property
from typing import NamedTuple

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.globs import first_match
from odrgen.records.code.governed_files import code_paths
from odrgen.records.graph.policy import front_matter_value
from odrgen.records.graph.policy_file import as_list
from odrgen.records.mining.changes import CommitRange, FileEdit, read_changes
from odrgen.records.mining.commits import read_commits
from odrgen.records.mining.markers import find_markers, is_marker
from odrgen.records.mining.tags.codebase import Codebase
from odrgen.records.mining.tags.tag_pattern import TAG
from odrgen.records.reading.record import Record

_HASH = re.compile(r"\b(?=[a-f]*[0-9])[0-9a-f]{7,64}\b")
_MOST_COMMITS = 200
_CODE_SPAN = re.compile(r"(`+)(.+?)\1(?!`)")
_WORD = re.compile(r"[^\s`'\"()\[\]:,]+")


class Sign(NamedTuple):
    """Evidence that a workaround is in place: a marker line, or the file itself where `text` is None."""

    file: str | None
    text: str | None


class Traces:
    """The files, commits and markers that one record refers to, resolved against a codebase."""

    def __init__(self, codebase: Codebase, record: Record) -> None:
        self._codebase, self._record = codebase, record
        self._repository = codebase.code_tree.repository
        self._present = set(codebase.tree.files)

    @cached_property
    def prose(self) -> str:
        """The record's source text."""
        lines = self._record.source.text.split("\n")
        return "\n".join(
            lines[self._record.location.line - 1 : self._record.end_line] if self._record.in_log else lines
        )

    @cached_property
    def commits(self) -> list[str]:
        """The full hashes of the commits that the record cites and the repository has."""
        cited = _HASH.findall(" ".join(self._record.commits).lower()) or _HASH.findall(self.prose)
        hashes = []
        for name in list(dict.fromkeys(cited))[:_MOST_COMMITS]:
            with contextlib.suppress(OdrgenError):
                hashes += [self._repository.commit(name)] if self._repository else []
        return hashes

    @cached_property
    def changes(self) -> list[FileEdit]:
        """The file changes that those commits made."""
        if not self._repository or not self.commits:
            return []
        commits = read_commits(self._repository, "--no-walk=unsorted", *self.commits).values()
        ranges = [CommitRange(commit.sha, commit.sha, next(iter(commit.parents), None)) for commit in commits]
        return [change for changes in read_changes(self._repository, ranges) for change in changes]

    def current(self, file: str) -> str | None:
        """Return a file's current name, following renames since the record's commits, or None if it is gone."""
        name = file if file in self._present else self._renames.get(file)
        return name if name in self._present else None

    def files(self) -> list[str]:
        """Return the files that the record lists or matches by `code_paths`, or else those that its commits changed."""
        globs = code_paths(self._record)
        listed = [self.current(file) for file in as_list(front_matter_value(self._record, "files"))]
        listed += [file for file in self._codebase.tree.files if first_match(globs, file)]
        if not any(listed):
            listed = [self.current(change.path) for change in self.changes]
        return sorted({file for file in listed if file})

    def signs(self) -> list[Sign]:
        """Return the markers in the front matter, else those quoted as evidence, else those that its commits added."""
        signs = self._listed_signs() or self._quoted_signs()
        signs = signs or [Sign(marker.path, marker.text) for marker in find_markers(self.changes)]
        return list(dict.fromkeys(sign for sign in signs if not TAG.match(sign.text or "")))

    def text_at_last_commit(self, file: str) -> str:
        """Return a file's text at the record's last commit, or an empty string if it had none."""
        if not self._repository or not self.commits:
            return ""
        blob = self._repository.files(self.commits[-1], file).get(file)
        return self._repository.contents([blob])[0].decode("utf-8", "replace") if blob else ""

    @cached_property
    def _renames(self) -> dict[str, str]:
        if not self._repository or not self.commits:
            return {}
        options = ("-M", "--diff-filter=R", "--name-status", "-z")
        fields = self._repository.fields("diff-index", *options, self.commits[-1], "--")
        return dict(zip(fields[1::3], fields[2::3], strict=True))

    def _listed_signs(self) -> list[Sign]:
        value = front_matter_value(self._record, "markers")
        signs = []
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                signs.append(Sign(_text(item.get("file")), _text(item.get("text"))))
            elif text := _text(item):
                signs.append(Sign(text, None) if text in self._present else Sign(None, text))
        return [sign for sign in signs if any(sign)]

    def _quoted_signs(self) -> list[Sign]:
        evidence = "\n".join(section.text for section in self._record.sections if "evidence" in section.heading.lower())
        named = {word.rstrip(".") for word in _WORD.findall(evidence)} & self._present
        file = named.pop() if len(named) == 1 else None
        quoted = [
            text.strip()
            for line in evidence.split("\n")
            for text in [span[2] for span in _CODE_SPAN.finditer(line) if is_marker(f"# {span[2]}")]
            or ([line.lstrip("> ")] if is_marker(line) and not line.lstrip().startswith("<!-- evidence") else [])
        ]
        return [Sign(file, text) for text in quoted]


def _text(value: object) -> str | None:
    return value.strip() if isinstance(value, str) and value.strip() not in ("", "null", "~") else None
