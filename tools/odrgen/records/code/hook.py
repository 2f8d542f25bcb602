"""Installs a git hook that validates the records and audits the code."""

import itertools
import os
import shlex
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import Location, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked
from odrgen.base.git import Repository
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.graph.roots import RootChoice

Action = Literal["created", "updated", "replaced", "unchanged"]

HookType = Literal["pre-commit", "pre-merge-commit", "pre-push"]

_OPENING = """\
#!/bin/sh
# Written by `odrgen adr install-hook`.
python={python}
run() {{
    if [ -x "$python" ]; then "$python" -P -m odrgen "$@"; else odrgen "$@"; fi
}}
status=0
"""
_BEFORE_COMMIT = """\
run {validate} --staged || status=1
run {audit} --staged || status=1
exit $status
"""
# Git gives a line for each ref that is pushed. The commit of one that is being deleted is all zeros.
_BEFORE_PUSH = """\
for commit in $(cut -d ' ' -f 2 | grep -v '^0*$' | sort -u); do
    run {validate} --at "$commit" || status=1
done
run {audit} || status=1
exit $status
"""


@dataclass(frozen=True, slots=True)
class Installation:
    """The result of installing the hook, or of previewing that."""

    path: Path
    action: Action
    backup: Path | None
    script: str
    applied: bool

    def as_json(self) -> dict[str, object]:
        return {
            "file": shown(self.path),
            "action": self.action,
            "backup": self.backup and shown(self.backup),
            "applied": self.applied,
            "script": self.script,
        }


def install_hook(
    collection: RecordCollection,
    choice: RootChoice,
    *,
    hook_type: HookType = "pre-commit",
    force: bool = False,
    apply: bool = True,
    confined: bool = False,
    code_tree: CodeTree | None = None,
) -> Installation:
    """Install the hook, or without `apply` only report what that would do.

    `force` replaces another hook, keeping a backup. `confined` refuses any hooks folder outside the repository.
    """
    code_tree = code_tree or CodeTree.of(collection)
    template = _OPENING + (_BEFORE_PUSH if hook_type == "pre-push" else _BEFORE_COMMIT)
    path, script = (
        _hooks_folder(code_tree.git(), confined) / hook_type,
        _script(template, collection, choice, code_tree),
    )
    content = script.encode(errors="surrogateescape")
    with locked(path.parent):
        action = _action(path, content, template)
        if action == "replaced" and not force:
            staged = " --staged" * (hook_type != "pre-push")
            remedy = (
                f"Add `odrgen adr validate{staged}` and `odrgen adr audit{staged}` to it, or replace it with --force."
            )
            raise failure(OversightCode.HOOK_EXISTS, f"another {hook_type} hook is installed", Location(path), remedy)
        backup = _free_backup(path) if action == "replaced" else None
        if apply:
            _write(path, content, backup)
    return Installation(path, action, backup, script, apply)


def _hooks_folder(repository: Repository, confined: bool) -> Path:
    """Return the folder that git reads hooks from, or raise if other repositories may share it."""
    folder = repository.git_path("--git-path", "hooks", as_user=True)
    if any(map(folder.is_relative_to, (repository.root, repository.git_path("--git-common-dir")))):
        return folder
    # A folder named in the user's own configuration serves all their repositories.
    if not confined and folder == repository.git_path("--git-path", "hooks"):
        return folder
    message = f"hooks are read from {shown(folder)}, which is outside this repository"
    remedy = "Give the repository its own, with `git config core.hooksPath .githooks`."
    raise failure(OversightCode.HOOKS_ELSEWHERE, message, None, remedy)


def _script(template: str, collection: RecordCollection, choice: RootChoice, code_tree: CodeTree) -> str:
    """Return the hook's script. Its paths are relative, since git runs it at the top of the committing worktree."""

    def option(name: str, path: Path) -> list[str]:
        return [f"--{name}={code_tree.inside(path) or path.as_posix()}"]

    named = collection.roots if choice.paths or len(collection.roots) == 1 else ()
    root = [word for folder in named for word in option("root", folder.path)]
    root += [f"--exclude={glob}" for glob in choice.exclude]
    project = option("project", code_tree.project) if code_tree.project else []
    # The project holds the records' baseline, and is found without being named only if they lie under its folder.
    if named and code_tree.project and all(folder.path.is_relative_to(code_tree.project.parent) for folder in named):
        project = []
    return template.format(
        python=shlex.quote(Path(sys.executable).as_posix()),
        validate=shlex.join([*project, "adr", "validate", *root]),
        audit=shlex.join([*project, "adr", "audit", *root]),
    )


def _action(path: Path, content: bytes, template: str) -> Action:
    if not os.path.lexists(path):
        return "created"
    old = b"" if path.is_symlink() or not path.is_file() else read_bytes(path)
    if old == content:
        return "unchanged"
    return "updated" if _is_untouched(old, template) else "replaced"


def _is_untouched(script: bytes, template: str) -> bool:
    """Return whether a script is odrgen's own hook, for any root or interpreter, with no lines added."""
    lines, ours = script.decode(errors="replace").splitlines(), template.splitlines()
    starts = (line.partition("{")[0].partition("}")[0] for line in ours)
    return len(lines) == len(ours) and all(map(str.startswith, lines, starts))


def _free_backup(path: Path) -> Path:
    """Return an unused name for the backup of a hook."""
    names = (f"{path.name}.backup{f'-{number}' if number > 1 else ''}" for number in itertools.count(1))
    return next(backup for name in names if not os.path.lexists(backup := path.with_name(name)))


def _write(path: Path, content: bytes, backup: Path | None) -> None:
    """Write the hook and make it executable. If that fails, put the old hook back."""
    try:
        with ExitStack() as undo:
            if backup:
                # Moved, not copied: a hook that is a link must not have its target overwritten.
                path.rename(backup)
                undo.callback(backup.replace, path)
            change_files({path: content})
            path.chmod(path.stat().st_mode | 0o111)
            undo.pop_all()
    except OSError as error:
        message = f"cannot install {shown(path)}: {error.strerror or error}"
        raise failure(FileCode.UNWRITABLE, message, None, "Check that you may write to the folder.") from None
