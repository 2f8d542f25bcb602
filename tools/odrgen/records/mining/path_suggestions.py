"""Suggests a record's `code_paths`, from the code that changed in the commit that added it."""

import glob
import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Problems, counted, failure
from odrgen.base.git import Repository
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import code_paths, in_force
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.reading.field_names import field_name
from odrgen.records.reading.record import Record

MOST_RECORDS, MOST_PATHS = 3, 12

_CODE = FileKind.SOURCE | FileKind.SCHEMA | FileKind.INFRASTRUCTURE
_BY_HAND = "List globs from the repository's top under code_paths in its front matter."


class _Origin(NamedTuple):
    """The commit that added a file, and the files that it changed, other than by moving them."""

    commit: str
    changed: set[str]


def suggest_code_paths(collection: RecordCollection, reference: str | None, code_tree: CodeTree) -> Plan:
    """Return the plan that gives `code_paths` to one record, or to each in force that has none.

    Where one was named and nothing can be suggested, a warning says why.
    """
    chosen = [collection.find(reference)] if reference else in_force(collection.records)
    repository, files = code_tree.git(), set(code_tree.files())
    if repository.is_shallow():
        message = "this is a shallow clone, so the commit that added a record is not known"
        raise failure(OversightCode.CODE_PATHS, message, None, "Run `git fetch --unshallow`, or clone it in full.")
    names = {record.location: code_tree.inside(record.location.path) or "" for record in collection.records}
    origins = _origins(repository, set(names.values()) - {""}) if repository.has_commits() else {}
    records_added = Counter(origin.commit for origin in origins.values())
    code = {file for file in files if kind_of(file) & _CODE and file.isprintable() and "\\" not in file}
    problems, drafts = Problems(), []
    for record in chosen:
        origin = origins.get(names[record.location])
        globs = _globs(code & origin.changed, code) if origin else []
        reason = _reason_against(record, origin, globs, records_added)
        if not reason and (draft := _with_paths(record, globs)):
            drafts.append(draft)
        elif reference:
            message = f"nothing is suggested for {record.id}: {reason or 'its front matter cannot be edited safely'}"
            problems.warn(OversightCode.CODE_PATHS, message, record.location, "" if code_paths(record) else _BY_HAND)
    return replace(plan_of(drafts), diagnostics=tuple(problems))


def _reason_against(record: Record, origin: _Origin | None, globs: Sequence[str], added: Counter[str]) -> str | None:
    if code_paths(record):
        return "it has code_paths already"
    if record.in_log or not (record.source.markup == "markdown" or record.source.front_matter):
        return "it cannot hold front matter"
    if origin is None:
        return "it is not committed yet, or came with the first commit"
    if added[origin.commit] > MOST_RECORDS:
        return f"{origin.commit[:10]} added {counted(added[origin.commit], 'record')} at once"
    if not globs:
        return f"{origin.commit[:10]}, which added it, changed no code that is still there"
    return (
        f"{origin.commit[:10]}, which added it, changed code in {len(globs)} places"
        if len(globs) > MOST_PATHS
        else None
    )


def _origins(repository: Repository, files: Collection[str]) -> dict[str, _Origin]:
    """Return the origin of each file that has one, following renames. The first commit shows nothing, so is none."""
    origins, pending, seen = {}, {file: file for file in files}, set(files)
    changes: dict[str, list[tuple[str, str, str]]] = {}
    while pending:
        older = {}
        for name, commit in _additions(repository, pending.keys()).items():
            if commit not in changes:
                changes[commit] = list(_changes(repository, commit))
            old = next((old for _, old, new in changes[commit] if new == name), name)
            if old not in seen:
                older[old] = pending[name]
                seen.add(old)
            elif changes[commit]:
                origins[pending[name]] = _Origin(commit, {new for how, _, new in changes[commit] if how != "R100"})
        pending = older
    return origins


def _additions(repository: Repository, files: Collection[str]) -> dict[str, str]:
    """Return the latest commit that added each file."""
    folders = sorted({posixpath.dirname(file) or file for file in files})
    commits = repository.run("rev-list", "--no-merges", "--full-history", "HEAD", "--", *folders)
    options = ("--stdin", "--root", "-r", "-z", "--name-status", "--no-renames", "--diff-filter=A")
    fields, commit, found = (
        iter(repository.fields("diff-tree", *options, "--", *folders, stdin=commits)),
        "",
        dict[str, str](),
    )
    for field in fields:
        if field != "A":
            commit = field
        elif (name := next(fields)) in files:
            found.setdefault(name, commit)
    return found


def _changes(repository: Repository, commit: str) -> Iterator[tuple[str, str, str]]:
    """Yield how each file changed in a commit, with its names before and after."""
    fields = iter(repository.fields("diff-tree", "-r", "-z", "-M", "--name-status", "--no-commit-id", commit, "--"))
    for how in fields:
        old = next(fields)
        yield how, old, next(fields) if how.startswith("R") else old


def _globs(changed: Collection[str], code: Collection[str]) -> list[str]:
    """Return globs for some files. A folder stands for its files where several of them, and most, are among these."""

    def folders_of(file: str) -> list[str]:
        return [file[:end] for end, character in enumerate(file) if character == "/"]

    touched = Counter(folder for file in changed for folder in folders_of(file))
    wide = {folder for folder, count in touched.items() if count > 1}
    sizes = Counter(folder for file in (code if wide else ()) for folder in folders_of(file) if folder in wide)
    globs = set()
    for file in changed:
        whole = [folder for folder in folders_of(file) if folder in wide and 2 * touched[folder] > sizes[folder]]
        narrowest = [folder for folder in whole if touched[folder] == touched[whole[0]]]
        globs.add(f"{glob.escape(narrowest[-1])}/*" if whole else glob.escape(file))
    return sorted(globs)


def _with_paths(record: Record, globs: list[str]) -> FileDraft | None:
    revision, key = Revision(record), "code-paths" if "code-paths" in record.metadata else "code_paths"
    edit, changing = partial(FileDraft.set_key, key=key, value=globs), [field_name(key)]
    return (
        revision.draft if revision.attempt([edit], lambda after: list(code_paths(after)) == globs, changing) else None
    )
