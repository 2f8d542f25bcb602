"""Reads the text of code files, from the working tree or from git's index."""

import codecs
import os
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files.read import MEGABYTE, decode
from odrgen.records.code.code_tree import CodeTree

SIZE_LIMIT = 16 * MEGABYTE
_PROBE = 8000
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class Unread(Enum):
    """The reason why a file's text was not read."""

    BINARY = "binary"
    LINK = "symbolic link"
    TOO_LARGE = f"larger than {SIZE_LIMIT // MEGABYTE} MB"
    UNREADABLE = "unreadable"

    @property
    def may_hide_text(self) -> bool:
        """Whether the file could hold text that a search has missed."""
        return self in (Unread.TOO_LARGE, Unread.UNREADABLE)


class WorkingTree:
    """The files of a code tree as they are on disk."""

    def __init__(self, code_tree: CodeTree) -> None:
        self._top = code_tree.top
        self.files = code_tree.files()

    def texts(self, names: Sequence[str]) -> Iterator[tuple[str, str | Unread]]:
        """Yield each file's name with its text, or with the reason why it was not read."""
        return ((name, self._read(self._top / name)) for name in names)

    @staticmethod
    def _read(path: Path) -> str | Unread:
        if Path(os.path.realpath(path)) != path or path.is_symlink():
            return Unread.LINK
        try:
            with path.open("rb") as file:
                if _is_binary(start := file.read(_PROBE)):
                    return Unread.BINARY
                return Unread.TOO_LARGE if path.stat().st_size > SIZE_LIMIT else _text(start + file.read())
        except OSError:
            return Unread.UNREADABLE


class Index:
    """The files of a code tree as they are staged in git's index."""

    def __init__(self, code_tree: CodeTree) -> None:
        self._repository = code_tree.git().committing()
        self._hashes = self._repository.staged_files()
        self.files = sorted(self._hashes)

    def changed(self) -> list[str]:
        """Return the files that the next commit adds, changes or deletes. A moved file gives both its names."""
        return self._repository.fields("diff", "--cached", "--name-only", "--no-renames", "-z")

    def texts(self, names: Sequence[str]) -> Iterator[tuple[str, str | Unread]]:
        """Yield each file's name with its staged text, or with the reason why it was not read."""
        return (
            (name, content if isinstance(content, Unread) else _text(content)) for name, content in self.contents(names)
        )

    def contents(self, names: Sequence[str]) -> Iterator[tuple[str, bytes | Unread]]:
        """Yield each file's staged bytes. They are read in batches, to limit both git processes and memory."""
        yield from ((name, Unread.LINK) for name in names if not self._hashes[name])
        hashes = {name: blob for name in names if (blob := self._hashes[name])}
        batch, batch_size = dict[str, str](), 0
        for name, size in zip(hashes, self._repository.sizes(list(hashes.values())), strict=True):
            if size > SIZE_LIMIT:
                yield name, Unread.TOO_LARGE if self._repository.is_staged_text(name) else Unread.BINARY
                continue
            batch[name], batch_size = hashes[name], batch_size + size
            if batch_size > SIZE_LIMIT:
                yield from self._batch(batch)
                batch, batch_size = {}, 0
        yield from self._batch(batch)

    def _batch(self, hashes: dict[str, str]) -> Iterator[tuple[str, bytes]]:
        return zip(hashes, self._repository.contents(list(hashes.values())) if hashes else (), strict=True)


def _is_binary(content: bytes) -> bool:
    return b"\0" in content[:_PROBE] and not content.startswith(_WIDE_MARKS)


def _text(content: bytes) -> str | Unread:
    """Decode a file with LF endings, replacing bytes that are invalid."""
    if _is_binary(content):
        return Unread.BINARY
    try:
        text = decode(content, Path())
    except OdrgenError:
        text = content.decode("utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
