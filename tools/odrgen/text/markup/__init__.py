"""Reads Markdown, HTML, reStructuredText and AsciiDoc. Each has an adapter, imported when it is first needed."""

import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.base.files.read import MEGABYTE, decode, read_bytes
from odrgen.base.files.trees import DISK, FileTree
from odrgen.text.markup.source import Adapter, Markup, Source

_Result = TypeVar("_Result")

SIZE_LIMIT = 8 * MEGABYTE
_BATCH = 100
SUFFIXES: Mapping[str, Markup] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd", ".erb"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".rst", ".rest"), "rst"),
    **dict.fromkeys((".adoc", ".asciidoc", ".asc"), "asciidoc"),
}


def stem_of(name: str) -> str:
    """Return a file's name without its markup suffixes, of which `index.html.md.erb` has three."""
    stem, _, suffix = name.rpartition(".")
    return stem_of(stem) if stem and f".{suffix.lower()}" in SUFFIXES else name


@cache
def _adapter(markup: Markup) -> Adapter:
    adapter: Adapter = importlib.import_module(f"{__name__}.{markup}").parse
    return adapter


def parse_source(text: str, path: Path) -> Source:
    """Parse text in the markup that the path's suffix names, or as Markdown if it names none."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return _adapter(SUFFIXES.get(path.suffix.lower(), "markdown"))(text, path)


def read_source(path: Path, named_at: Location | None = None) -> Source:
    """Read and parse a document. It raises only for a file that is missing, unreadable, too large or not text."""
    return _parse_bytes(read_bytes(path, named_at, SIZE_LIMIT), path)


def read_sources(paths: Sequence[Path], tree: FileTree = DISK) -> Iterator[Source | OdrgenError]:
    """Yield each file as a parsed document, or as the error that `read_source` would raise for it.

    A batch of files is read, then parsed, then yielded. Staying with one kind of work keeps its code in the processor's
    caches, which is markedly faster than taking each file through every step in turn.
    """
    for start in range(0, len(paths), _BATCH):
        batch = paths[start : start + _BATCH]
        contents = list(tree.contents(batch, SIZE_LIMIT))
        yield from [
            content if isinstance(content, OdrgenError) else _result_or_error(_parse_bytes, content, path)
            for content, path in zip(contents, batch, strict=True)
        ]


def _result_or_error(step: Callable[..., _Result], *arguments: object) -> _Result | OdrgenError:
    try:
        return step(*arguments)
    except OdrgenError as error:
        return error


def _parse_bytes(content: bytes, path: Path) -> Source:
    """Decode and parse a document, as Windows-1252 with a warning if it is not UTF-8."""
    try:
        text = decode(content, path)
    except OdrgenError as error:
        if b"\0" in content or content.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise
        message = "the file is not UTF-8, and was read as Windows-1252"
        warning = Diagnostic(
            MarkupCode.ENCODING, message, error.diagnostics[0].location, "Save it as UTF-8.", "warning"
        )
        source = parse_source(content.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace"), path)
        return replace(source, diagnostics=(warning, *source.diagnostics))
    return parse_source(text, path)
