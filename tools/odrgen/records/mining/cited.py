"""Finds the commits that existing records cite, so that mining does not offer them again."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from odrgen.base.git import Repository
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.graph.collection import read_collection
from odrgen.records.graph.roots import as_root
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.tags.codebase import roots_within
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES

_SHORTEST_HASH = 7
_HASH = re.compile(rf"\b[0-9a-f]{{{_SHORTEST_HASH},64}}\b")
_MAY_BE_RECORD = re.compile("adr|odr|decision", re.IGNORECASE)


class Cited:
    """The commit hashes, full or abbreviated, that some records cite."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_start = defaultdict[str, set[str]](set)
        for text in set(map(_citing_text, records)):
            for name in _HASH.findall(text):
                self._by_start[name[:_SHORTEST_HASH]].add(name)

    def any_of(self, commits: Iterable[Commit]) -> bool:
        """Return whether any of the commits is cited."""
        hashes = (commit.sha for commit in commits)
        return any(sha.startswith(name) for sha in hashes for name in self._by_start.get(sha[:_SHORTEST_HASH], ()))


def cited_in(repository: Repository, roots: Sequence[Path]) -> Cited:
    """Return the commits cited by the records in `roots` and in the repository, or at `HEAD` if it is bare."""
    if repository.has_working_tree():
        return _cited_under(repository.root, CodeTree(repository.root, repository).files(), roots)
    blobs = repository.files("HEAD") if repository.has_commits() else {}
    documents = {name: blob for name, blob in blobs.items() if _may_be_record(name)}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in zip(documents, repository.contents(list(documents.values())), strict=True):
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        return _cited_under(Path(scratch), list(documents), roots)


def _may_be_record(name: str) -> bool:
    path = Path(name)
    return bool(_MAY_BE_RECORD.search(name)) and path.suffix.lower() in SUFFIXES and ".." not in path.parts


def _cited_under(top: Path, files: Sequence[str], roots: Sequence[Path]) -> Cited:
    named = [as_root(root) for root in dict.fromkeys(roots) if root.exists()]
    return Cited(read_collection(roots_within(top, files, named)).records)


def _citing_text(record: Record) -> str:
    """Return the text whose hashes count as a record's citations.

    For a reconstructed record that is only its list of commits, since the messages it quotes may hold other hashes.
    """
    return " ".join(record.commits) if "reconstructed" in record.metadata and record.commits else record.source.text
