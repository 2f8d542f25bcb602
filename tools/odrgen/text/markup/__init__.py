"""Reads Markdown, HTML, reStructuredText and AsciiDoc. Each has an adapter, imported when it is first needed."""

import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.base.files.read import MEGABYTE, decode, read_bytes
from odrgen.base.files.trees import DISK, FileTree
from odrgen.text.markup.source import Markup, Source

if TYPE_CHECKING:
    from odrgen.text.markup.front_matter import SplitDocument

SIZE_LIMIT = 8 * MEGABYTE
BATCH = 100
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
def _adapter(markup: Markup) -> "Callable[[SplitDocument], Source]":
    """Return the parser of one markup. It never raises for what the text holds, and never follows an include."""
    adapter: Callable[[SplitDocument], Source] = importlib.import_module(f"{__name__}.{markup}").parse
    return adapter


def parse_source(text: str, path: Path) -> Source:
    """Parse text in the markup that the path's suffix names, or as Markdown if it names none."""
    return _parsed(_split(text, path))


def read_source(path: Path, named_at: Location | None = None) -> Source:
    """Read and parse a document. It raises only for a file that is missing, unreadable, too large or not text."""
    return _parsed(_split_bytes(read_bytes(path, named_at, SIZE_LIMIT), path))


def read_sources(paths: Sequence[Path], tree: FileTree = DISK) -> Iterator[Source | OdrgenError]:
    """Yield each file as a parsed document, or as the error that `read_source` would raise for it.

    A batch of files goes through each step before the next. Staying with one kind of work keeps its code in the
    processor's caches, which is markedly faster than taking each file through every step in turn.
    """
    for start in range(0, len(paths), BATCH):
        batch = paths[start : start + BATCH]
        contents = list(tree.contents(batch, SIZE_LIMIT))
        documents = list(map(_split_or_error, contents, batch))
        yield from [document if isinstance(document, OdrgenError) else _parsed(document) for document in documents]


def _parsed(document: "SplitDocument") -> Source:
    return _adapter(SUFFIXES.get(document.path.suffix.lower(), "markdown"))(document)


def _split(text: str, path: Path) -> "SplitDocument":
    from odrgen.text.markup.front_matter import open_document

    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return open_document(text, path)


def _split_or_error(content: bytes | OdrgenError, path: Path) -> "SplitDocument | OdrgenError":
    try:
        return content if isinstance(content, OdrgenError) else _split_bytes(content, path)
    except OdrgenError as error:
        return error


def _split_bytes(content: bytes, path: Path) -> "SplitDocument":
    """Decode a document, as Windows-1252 with a warning if it is not UTF-8, and split off its front matter."""
    try:
        text = decode(content, path)
    except OdrgenError as error:
        if b"\0" in content or content.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise
        message = "the file is not UTF-8, and was read as Windows-1252"
        warning = Diagnostic(
            MarkupCode.ENCODING, message, error.diagnostics[0].location, "Save it as UTF-8.", "warning"
        )
        document = _split(content.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace"), path)
        return document._replace(faults=(warning, *document.faults))
    return _split(text, path)
