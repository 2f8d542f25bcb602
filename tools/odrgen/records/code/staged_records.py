"""Reads the records as the next commit will hold them."""

from odrgen.base.files.trees import GitTree
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.reading.record import Record


def staged_records(collection: RecordCollection, code_tree: CodeTree) -> list[Record]:
    """Return the records as they are staged, ignoring unstaged edits. An untracked record is read from disk."""
    tree = GitTree.staged(code_tree.git())
    untracked = (record for record in collection.records if not tree.is_file(record.location.path))
    records = [*read_collection(collection.roots, tree).records, *untracked]
    return sorted(records, key=lambda record: (collection.roots.index(record.root), record.file))
