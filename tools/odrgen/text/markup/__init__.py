"""One adapter a markup, each imported when a document first needs it."""

import importlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.base.files.read import MEGABYTE, decode, read_bytes
from odrgen.text.markup.source import Adapter, Markup, Source

SIZE_LIMIT = 8 * MEGABYTE
SUFFIXES: Mapping[str, Markup] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd", ".erb"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".rst", ".rest"), "rst"),
    **dict.fromkeys((".adoc", ".asciidoc", ".asc"), "asciidoc"),
}


def stem_of(name: str) -> str:
    """A file's name without its suffixes of markup, of which `index.html.md.erb` has three."""
    stem, _, suffix = name.rpartition(".")
    return stem_of(stem) if stem and f".{suffix.lower()}" in SUFFIXES else name


@cache
def _adapter(markup: Markup) -> Adapter:
    adapter: Adapter = importlib.import_module(f"{__name__}.{markup}").parse
    return adapter


def parse_source(text: str, path: Path) -> Source:
    """Text in the markup that the path's suffix names, which is Markdown where it names none."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return _adapter(SUFFIXES.get(path.suffix.lower(), "markdown"))(text, path)


def read_source(path: Path, named_at: Location | None = None) -> Source:
    """Raises only for a file that is missing, unreadable, too large or not text."""
    content = read_bytes(path, named_at, SIZE_LIMIT)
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
