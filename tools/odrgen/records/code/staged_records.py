"""Reads the records as the next commit will hold them."""

import tempfile
from dataclasses import replace
from pathlib import Path

from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.contents import Index
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES


def staged_records(collection: RecordCollection, code_tree: CodeTree, index: Index) -> list[Record]:
    """Return the records as they are staged, ignoring unstaged edits. An untracked record is read from disk."""
    records = list(collection.records)
    documents = [name for name in index.files if Path(name).suffix.lower() in SUFFIXES]
    for root in collection.roots:
        real = root.path.resolve()
        names = [name for name in documents if (code_tree.top / name).is_relative_to(real)]
        staged = {
            (code_tree.top / name).relative_to(real): content
            for name, content in index.contents(names)
            if isinstance(content, bytes) and not _has_content(code_tree.top / name, content)
        }
        if not staged:
            continue
        edited = {root.path / file for file in staged}
        records = [record for record in records if record.location.path not in edited]
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, root.path.name)
            for file, content in staged.items():
                (copy / file).parent.mkdir(parents=True, exist_ok=True)
                (copy / file).write_bytes(content)
            for record in read_collection([replace(root, path=copy)]).records:
                location = replace(record.location, path=root.path / record.location.path.relative_to(copy))
                records.append(replace(record, root=root, location=location))
    return sorted(records, key=lambda record: (collection.roots.index(record.root), record.file))


def _has_content(path: Path, content: bytes) -> bool:
    try:
        return not path.is_symlink() and path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
