"""Runs git for the whole package: read-only, offline, and unaffected by the user's configuration and locale."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.file_codes import FileCode, GitCode
from odrgen.base.diagnostics import OdrgenError, failure, shown

# Hooks set GIT_DIR and the like, which would point every command at the hook's own repository.
_INHERITED = frozenset({"GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM", "GIT_EXEC_PATH"})
_ENVIRONMENT = {
    "LC_ALL": "C",
    "LANGUAGE": "C",
    "TZ": "UTC",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# A repository's own configuration cannot be switched off, so what shapes output is set back to git's defaults.
_SETTINGS = (
    "color.ui=never",
    "color.diff=never",
    f"core.attributesFile={os.devnull}",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "diff.algorithm=myers",
    "diff.context=3",
    "diff.ignoreSubmodules=none",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.mnemonicPrefix=false",
    "diff.noprefix=false",
    f"diff.orderFile={os.devnull}",
    "diff.relative=false",
    "diff.renameLimit=1000",
    "diff.renames=true",
    "diff.submodule=short",
    "diff.suppressBlankEmpty=false",
    "format.pretty=medium",
    "i18n.logOutputEncoding=UTF-8",
    "log.abbrevCommit=false",
    "log.date=default",
    "log.decorate=false",
    "log.follow=false",
    "log.mailmap=true",
    "log.showRoot=true",
    "log.showSignature=false",
)
_SHOW_DIFFERENCES = frozenset({"diff", "diff-files", "diff-index", "diff-tree", "log", "show"})


@dataclass(frozen=True, slots=True)
class Repository:
    """A git repository. Commands run in `root`, and paths are relative to it, with `/`."""

    root: Path
    settings: tuple[str, ...] = _SETTINGS
    index: Path | None = None
    """An index to read instead of the usual one."""
    hidden: tuple[str, ...] = ()
    """The files to leave out of differences, which then take no paths of their own."""

    @classmethod
    def containing(cls, folder: Path) -> "Repository":
        """Return the repository that a folder is in."""
        if not folder.is_dir():
            raise failure(FileCode.MISSING, f"{shown(folder)} is not a folder", None, "Name a repository's folder.")
        here = cls(folder.resolve(), (*_SETTINGS, *_trusted_folders(folder)))
        process = here._attempt(["rev-parse", "--show-cdup"])
        if b"not a git repository" in process.stderr:
            message = f"{shown(folder)} is not in a git repository"
            raise failure(GitCode.NO_REPOSITORY, message, None, "Run this in a clone, or run `git init` and commit.")
        if process.returncode:
            raise _failed("rev-parse", process)
        return cls((here.root / _text(process.stdout).strip()).resolve(), here.settings)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Run a git command and return its output.

        Pass users' revisions through `commit` first, and their paths after `--`.
        """
        process = self._attempt(arguments, stdin)
        if process.returncode:
            raise _failed(arguments[0], process)
        return process.stdout

    def fields(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        """Run a command that is given `-z`, and return its NUL-ended fields.

        Bytes that are not UTF-8 survive as surrogates.
        """
        output = _text(self.run(*arguments, stdin=stdin))
        return output.removesuffix("\0").split("\0") if output else []

    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository").strip() == b"true"

    def has_working_tree(self) -> bool:
        return self.run("rev-parse", "--is-inside-work-tree").strip() == b"true"

    def has_commits(self, *paths: str) -> bool:
        """Return whether `HEAD` leads to any commit; with paths, to any commit that changed them."""
        return bool(self.run("rev-list", "-n1", "--ignore-missing", "HEAD", "--", *paths))

    def commit(self, revision: str) -> str:
        """Return the full hash of the commit that a user's revision names."""
        name = self._object(revision)
        # Peeled in a second step, since `:/text` would take the suffix for part of the text.
        if name and (commit := self._object(f"{name}^{{commit}}")):
            return commit
        remedy = "Name a branch, tag or commit that `git log` knows."
        if self.is_shallow():
            remedy = "This clone is shallow: run `git fetch --unshallow --tags`, or name a revision that it holds."
        raise failure(GitCode.UNKNOWN_REVISION, f"{revision!r} names no commit in {shown(self.root)}", None, remedy)

    def files(self, commit: str, folder: str = ".") -> dict[str, str]:
        """Return the hash of each regular file under a folder at a commit, by its path."""
        listed = self.fields("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit, folder)
        entries = (entry.split("\t", 1) for entry in listed)
        return {path: about.split()[2] for about, path in entries if about.startswith("100")}

    def contents(self, hashes: Sequence[str]) -> list[bytes]:
        """Return the bytes of the files with these hashes, read by one process."""
        output = self.run("cat-file", "--batch", stdin="".join(f"{name}\n" for name in hashes).encode())
        contents, position = [], 0
        for name in hashes:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                message = f"the object {name} is not in {shown(self.root)}"
                raise failure(GitCode.FAILED, message, None, "Use a complete clone, made without --filter.")
            contents.append(output[start : start + int(size)])
            position = start + int(size) + 1
        return contents

    def sizes(self, hashes: Sequence[str]) -> list[int]:
        """Return the size in bytes of each file with these hashes; 0 for one that the clone lacks."""
        listed = self.run("cat-file", "--batch-check", stdin="".join(f"{name}\n" for name in hashes).encode())
        return [int(size) if (size := line.split()[-1]).isdigit() else 0 for line in listed.splitlines()]

    def committing(self) -> "Repository":
        """Return this repository with the index of the commit in progress.

        `git commit -a` hands its hooks a temporary index.
        """
        index_file = os.environ.get("GIT_INDEX_FILE")
        is_ours = index_file and Path.cwd().resolve().is_relative_to(self.root)
        return replace(self, index=self.root / index_file) if index_file and is_ours else self

    def without(self, paths: Sequence[str]) -> "Repository":
        """Return this repository with some files left out of the differences that it shows."""
        return replace(self, hidden=tuple(paths))

    def staged_files(self) -> dict[str, str | None]:
        """Return the hash of each file in the index, by its path; None for a symbolic link."""
        entries = (entry.split("\t", 1) for entry in self.fields("ls-files", "--stage", "-z"))
        files = ((path, *about.split()[:2]) for about, path in entries)
        return {path: name if mode.startswith("100") else None for path, mode, name in files if mode != "160000"}

    def is_staged_text(self, path: str) -> bool:
        """Return whether git takes the staged version of a file for text, not binary data."""
        return self._attempt(["grep", "--cached", "-I", "-q", "-e", "", "--", path]).returncode != 1

    def git_path(self, *options: str, as_user: bool = False) -> Path:
        """Return the path that `git rev-parse` prints for some options.

        `as_user` heeds the user's configuration too.
        """
        arguments = ["rev-parse", *options]
        environment = {
            name: value for name, value in os.environ.items() if name[:4] != "GIT_" or name[:10] == "GIT_CONFIG"
        }
        process = _git(arguments, self.root, environment) if as_user else self._attempt(arguments)
        if process.returncode:
            raise _failed("rev-parse", process)
        return (self.root / _text(process.stdout).removesuffix("\n")).resolve()

    def _object(self, revision: str) -> str | None:
        """Return the hash of the object that a revision names, or None."""
        if "\0" in revision:
            return None
        process = self._attempt(["rev-parse", "--verify", "--quiet", "--end-of-options", revision])
        name = _text(process.stdout).strip()
        return name if not process.returncode and name.isalnum() else None

    def _attempt(self, arguments: Sequence[str], stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run a git command in the controlled environment, without raising if it fails."""
        command, *options = arguments
        settings = [word for setting in self.settings for word in ("-c", setting)]
        no_helpers = ["--no-ext-diff", "--no-textconv"] if command in _SHOW_DIFFERENCES else []
        environment = {name: value for name, value in os.environ.items() if name in _INHERITED or name[:4] != "GIT_"}
        environment |= {"GIT_INDEX_FILE": str(self.index)} if self.index else {}
        environment |= _ENVIRONMENT
        if self.hidden and command in _SHOW_DIFFERENCES:
            options += ["--", *(f":(exclude,literal){path}" for path in self.hidden)]
            environment["GIT_LITERAL_PATHSPECS"] = "0"
        return _git(["--no-pager", *settings, command, *no_helpers, *options], self.root, environment, stdin)


def _trusted_folders(folder: Path) -> list[str]:
    """Return the user's `safe.directory` settings, which are the only ones taken from their configuration."""
    listed = _git(["config", "-z", "--show-scope", "--get-all", "safe.directory"], folder, os.environ)
    fields = _text(listed.stdout).split("\0")
    scoped = zip(fields[::2], fields[1::2], strict=False)
    return [f"safe.directory={value}" for scope, value in scoped if scope in ("system", "global", "command")]


def _git(
    arguments: Sequence[str], folder: Path, environment: Mapping[str, str], stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, env=environment, input=stdin, capture_output=True)
    except OSError as error:
        message = f"cannot run git: {error.strerror or error}"
        raise failure(GitCode.MISSING, message, None, "Install git, and put it on the PATH.") from None


def _failed(command: str, process: subprocess.CompletedProcess[bytes]) -> OdrgenError:
    reason = " ".join(_text(process.stderr).split()) or f"exit status {process.returncode}"
    remedy = "Mend what git reports; `git fsck` checks the repository."
    if "must be run in a work tree" in reason:
        remedy = "This repository is bare. Run this in a clone of it."
    return failure(GitCode.FAILED, f"git {command} failed: {reason}", None, remedy)


def _text(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")
