"""Suggests a record's `code_paths`, from the code that changed in the commit that added it."""

import glob
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Problems, counted, failure
from odrgen.base.git import Repository
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.governed_files import code_paths, governed_globs, in_force
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.mining.changes import CommitRange, FileEdit, read_changes
from odrgen.records.mining.file_kinds import FileKind, kind_of
from odrgen.records.reading.field_names import field_name
from odrgen.records.reading.record import Record

MOST_RECORDS, MOST_PATHS = 3, 12

_CODE = FileKind.SOURCE | FileKind.SCHEMA | FileKind.INFRASTRUCTURE
_BUILD_SCRIPT = re.compile(r"^\.[^/]+/|\.gradle\.kts$|\.config\.[cm]?[jt]s$")
_FEW_LINES = 10
_BY_HAND = "List globs from the repository's top under code_paths in its front matter."


class _Origin(NamedTuple):
    """The commit that added a file, and the files that it changed, other than by moving them."""

    commit: str
    changes: list[FileEdit]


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
        edits = [edit for edit in origin.changes if edit.path in code] if origin else []
        globs = _globs(_central(edits, record), code)
        reason = _reason_against(record, origin, globs, records_added)
        if not reason and (draft := _with_paths(record, globs)):
            drafts.append(draft)
        elif reference:
            message = f"nothing is suggested for {record.id}: {reason or 'its front matter cannot be edited safely'}"
            problems.warn(
                OversightCode.CODE_PATHS, message, record.location, "" if governed_globs(record) else _BY_HAND
            )
    return replace(plan_of(drafts), diagnostics=tuple(problems))


def _reason_against(record: Record, origin: _Origin | None, globs: Sequence[str], added: Counter[str]) -> str | None:
    if governed_globs(record):
        return f"it has {'code_paths' if code_paths(record) else 'files'} already"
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
    changes: dict[str, list[FileEdit]] = {}
    while pending:
        older, additions = {}, _additions(repository, pending.keys())
        changes |= _changes(repository, sorted(set(additions.values()) - changes.keys()))
        for name, commit in additions.items():
            edits = changes.get(commit, [])
            old = next((edit.old_path for edit in edits if edit.path == name and edit.old_path), name)
            if old not in seen:
                older[old] = pending[name]
                seen.add(old)
            elif edits:
                origins[pending[name]] = _Origin(commit, [edit for edit in edits if edit.patch or not edit.old_path])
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


def _changes(repository: Repository, commits: Sequence[str]) -> dict[str, list[FileEdit]]:
    """Return the changes of those of some commits that have a parent."""
    request = "".join(f"{commit}\n" for commit in commits).encode()
    listed = repository.run("rev-list", "--parents", "--no-walk", "--stdin", stdin=request) if commits else b""
    lines = (line.split() for line in listed.decode().splitlines())
    ranges = [CommitRange(commit, commit, parents[0]) for commit, *parents in lines if parents]
    return {each.commit: edits for each, edits in zip(ranges, read_changes(repository, ranges), strict=True)}


def _central(edits: Sequence[FileEdit], record: Record) -> set[str]:
    """Return the changed files that a record may be about, without those that were only adjusted to suit the others.

    A new file counts, and so does one that the record names.
    """
    sizes = {edit.path: edit.patch.count(b"\n+") + edit.patch.count(b"\n-") for edit in edits}
    least = min(_FEW_LINES, max(sizes.values(), default=0) / 4)
    has_program = any(not _is_tooling(edit) for edit in edits)

    def is_central(edit: FileEdit) -> bool:
        if edit.status == "added" or posixpath.basename(edit.path) in record.source.text:
            return True
        return sizes[edit.path] >= least and not (has_program and _is_tooling(edit))

    return {edit.path for edit in edits if is_central(edit)}


def _is_tooling(edit: FileEdit) -> bool:
    return FileKind.INFRASTRUCTURE in edit.kind or bool(_BUILD_SCRIPT.search(edit.path))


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
