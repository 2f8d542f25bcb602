"""Extracts a document's title, metadata, tree of headings, links and images, and checks its local links."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from odrgen.base import unicode
from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.source import Markup, Source, Span

_LINK_SIGNS: Mapping[Markup, re.Pattern[str]] = {
    "markdown": re.compile(r"[\[<]|://"),
    "html": re.compile("<"),
    "rst": re.compile("[`_|<]|://"),
    "asciidoc": re.compile(r"[\[<{]|://"),
}
_HTML_ANCHOR = r"""\s(?:id|name)\s*+=\s*+["']?([^\s"'<>]++)"""
_WRITTEN_ANCHORS: Mapping[Markup, str] = {
    "markdown": _HTML_ANCHOR + r"|\{#([\w:.-]++)",
    "html": _HTML_ANCHOR,
    "rst": r"\.\. _`?([^:`\n]{1,200}+)`?:|_`([^`]{1,200}+)`",
    "asciidoc": r"""(?:\[\[|anchor:)([\w:.-]++)|(?:\[#|\bid=["']?)([\w:-]++)""",
}
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:|[/\\]{2}")
_NOT_IN_ASCIIDOC_ID = PinnedPattern(r"[^\w .-]")


@dataclass(frozen=True, slots=True)
class OutlineHeading:
    """A heading, with the deeper headings under it."""

    text: str
    level: int
    line: int
    anchor: str
    children: tuple["OutlineHeading", ...] = ()

    def walk(self) -> Iterator["OutlineHeading"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, slots=True)
class DocumentLink:
    """A link or an image, and whether its target exists."""

    text: str
    target: str
    line: int
    resolves: bool | None
    """None for what is remote, and for a name or a site's path that may be defined where this file cannot tell."""


@dataclass(frozen=True, slots=True)
class Enriched:
    """A document with everything that `enrich` extracts from it."""

    source: Source
    title: str | None
    metadata: Mapping[str, Any]
    """Front matter, and then the attributes that it does not name. Scalars are text."""
    headings: tuple[OutlineHeading, ...]
    links: tuple[DocumentLink, ...]
    images: tuple[DocumentLink, ...]
    diagnostics: tuple[Diagnostic, ...]
    """The source's own included, in order of line."""


def enrich(source: Source) -> Enriched:
    """Extract a document's title, metadata, headings, links and images, and warn of what is missing or broken."""
    headings = _headings(source)
    metadata = dict(source.front_matter.value) if source.front_matter else {}
    for attribute in source.attributes:
        metadata.setdefault(attribute.name, attribute.value)
    title = _title(metadata, headings)
    resolver = _Resolver(source, headings)
    links: list[DocumentLink] = []
    images: list[DocumentLink] = []
    for span in _links_and_images(source):
        link = DocumentLink(" ".join(span.text.split()), span.target, span.line, resolver.resolves(span))
        (images if span.kind == "image" else links).append(link)
    unsorted = (*source.diagnostics, *_warnings(source, title, headings, links + images))
    diagnostics = sorted(unsorted, key=lambda diagnostic: diagnostic.location.line if diagnostic.location else 0)
    return Enriched(source, title, metadata, _tree(headings), tuple(links), tuple(images), tuple(diagnostics))


def heading_anchors(texts: Iterable[str]) -> list[str]:
    """Return the anchors that GitHub gives the headings of one document, each of them unique."""
    repeats: dict[str, int] = {}
    for text in texts:
        anchor = slug = _slug(text)
        while anchor in repeats:
            repeats[slug] += 1
            anchor = f"{slug}-{repeats[slug]}"
        repeats[anchor] = 0
    return list(repeats)


@lru_cache(maxsize=256)
def _slug(text: str) -> str:
    kept = (
        character for character in unicode.lower(text) if character in " -_" or unicode.category(character)[0] in "LMN"
    )
    return "".join(kept).replace(" ", "-")


def _links_and_images(source: Source) -> Iterator[Span]:
    has_sign = _LINK_SIGNS[source.markup].search
    for top in source.blocks:
        for block in top.walk() if top.children else (top,):
            pending = list(source.spans(block)[::-1]) if has_sign(block.text) else []
            while pending:
                span = pending.pop()
                if span.kind in ("link", "wikilink", "image"):
                    yield span
                pending += span.children[::-1]


def _headings(source: Source) -> list[OutlineHeading]:
    blocks = [block for top in source.blocks for block in top.walk() if block.kind == "heading"]
    shown = ((span.text for span in source.spans(block) if span.kind not in ("html", "image")) for block in blocks)
    texts = ["".join(parts).replace("\n", " ").strip() for parts in shown]
    described = zip(blocks, texts, heading_anchors(texts), strict=True)
    return [OutlineHeading(text, block.level, block.line, anchor) for block, text, anchor in described]


def _tree(headings: Sequence[OutlineHeading]) -> tuple[OutlineHeading, ...]:
    later: list[OutlineHeading] = []
    for heading in reversed(headings):
        children = []
        while later and later[-1].level > heading.level:
            children.append(later.pop())
        later.append(OutlineHeading(heading.text, heading.level, heading.line, heading.anchor, tuple(children)))
    return tuple(reversed(later))


def _title(metadata: Mapping[str, Any], headings: Sequence[OutlineHeading]) -> str | None:
    titles = (value.strip() for name, value in metadata.items() if name.lower() == "title" and isinstance(value, str))
    return next(filter(None, (*titles, *(heading.text for heading in headings if heading.level == 1))), None)


def _warnings(
    source: Source, title: str | None, headings: list[OutlineHeading], links: list[DocumentLink]
) -> Iterator[Diagnostic]:
    def warning(code: MarkupCode, message: str, line: int, remedy: str) -> Diagnostic:
        return Diagnostic(code, message, Location(source.path, line), remedy, "warning")

    broken = any(diagnostic.code is MarkupCode.FRONT_MATTER_BROKEN for diagnostic in source.diagnostics)
    if not (source.front_matter or source.attributes or broken):
        remedy = "Open it with 'name: value' lines between two lines of ---."
        yield warning(MarkupCode.FRONT_MATTER_ABSENT, "the document has no front matter", 1, remedy)
    if title is None:
        remedy = "Add a first-level heading, or a title to the front matter."
        yield warning(MarkupCode.NO_TITLE, "the document has no title", 1, remedy)
    for before, heading in pairwise(headings):
        if heading.level > before.level + 1:
            message = f"a heading of level {heading.level} follows one of level {before.level}"
            yield warning(MarkupCode.SKIPPED_LEVEL, message, heading.line, f"Make it level {before.level + 1}.")
    for link in links:
        if link.resolves is False:
            remedy = "Correct the target, or add what it names."
            yield warning(MarkupCode.UNRESOLVED_LINK, f"{link.target!r} leads nowhere", link.line, remedy)


def _exists(path: Path) -> bool:
    """Return whether a file exists with exactly this case in its name, so that every system answers as Linux does."""
    try:
        return path.exists() and (
            path.name in ("", "..") or any(sibling.name == path.name for sibling in path.parent.iterdir())
        )
    except (OSError, ValueError):
        return False


class _Resolver:
    """Checks whether the links of one document lead to a file, or to an anchor in the document."""

    def __init__(self, source: Source, headings: Sequence[OutlineHeading]) -> None:
        self._source, self._headings = source, headings

    def resolves(self, span: Span) -> bool | None:
        if _REMOTE.match(span.target):
            return None
        address, _, fragment = span.target.partition("#")
        name, path = unquote(address.partition("?")[0]).replace("\\", "/"), self._source.path
        if name.startswith("/"):
            return None
        if span.kind == "wikilink" and name:
            return any(_exists(path.parent / (name + suffix)) for suffix in ("", path.suffix)) or None
        if not name or Path(os.path.normpath(path.parent / name)) == Path(os.path.normpath(path)):
            return unicode.lower(unquote(fragment)) in self._anchors
        return _exists(path.parent / name)

    @cached_property
    def _anchors(self) -> set[str]:
        markup = self._source.markup
        anchors = {"", "top", *(heading.anchor for heading in self._headings)}
        written = PinnedPattern(_WRITTEN_ANCHORS[markup]).finditer(self._source.text)
        anchors.update(unicode.lower(match[match.lastindex or 0]) for match in written)
        for text in (unicode.lower(heading.text) for heading in self._headings):
            anchors.add(text)
            if markup == "asciidoc":
                anchors.add("_" + re.sub(r"[ ._-]+", "_", _NOT_IN_ASCIIDOC_ID.sub("", text)).strip("_"))
        return anchors
