"""Reads front matter: YAML between `---` lines, or TOML between `+++` lines, at the top of a document."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.base.unicode import PinnedPattern
from odrgen.text.located import Data
from odrgen.text.markup.source import Attribute, Block, Markup, Source, Span
from odrgen.text.yaml_text import parse_yaml

_OPENING = re.compile(r"\n*+(---|\+\+\+)[ \t]*+\n")
_CLOSING = {"---": re.compile(r"\n(?:---|\.\.\.)[ \t]*+$", re.M), "+++": re.compile(r"\n\+\+\+[ \t]*+$", re.M)}
_FIELD = PinnedPattern(r"""^["']?\w[\w .-]{0,80}+["']?[ \t]*+[:=]""", re.M)


class SplitDocument(NamedTuple):
    """A document divided into its front matter and its body."""

    path: Path
    text: str
    body: str
    """The text with the front matter's lines emptied, so that the rest keep their numbers."""
    data: Data | None = None
    end: int = 0
    faults: tuple[Diagnostic, ...] = ()

    def source(
        self,
        markup: Markup,
        blocks: Iterable[Block],
        spans: Callable[[Block], tuple[Span, ...]],
        attributes: Iterable[Attribute],
        diagnostics: Iterable[Diagnostic],
    ) -> Source:
        """Return the `Source` of this document, given what an adapter parsed from its body."""
        faults = (*self.faults, *dict.fromkeys(diagnostics))
        return Source(self.path, markup, self.text, tuple(blocks), spans, self.data, self.end, (*attributes,), faults)


def open_document(text: str, path: Path) -> SplitDocument:
    """Split off and parse a document's front matter. Broken front matter gives diagnostics, and does not raise."""
    opening = _OPENING.match(text)
    if opening is None:
        return SplitDocument(path, text, text)
    fence, start = opening[1], opening.end()
    line = text.count("\n", 0, start)
    closing = _CLOSING[fence].search(text, start - 1)
    if closing is None:
        unclosed = _broken("it is never closed", Location(path, line), f"End it with a line of {fence}.")
        return SplitDocument(path, text, text, faults=(unclosed,) if _FIELD.match(text, start) else ())
    content = text[start : closing.start() + 1]
    end = line + content.count("\n") + 1
    try:
        data, faults = _mapping(content, fence, Location(path, line)), None
    except OdrgenError as error:
        if not _FIELD.search(content):
            return SplitDocument(path, text, text)  # Prose between two rules.
        data, faults = None, [_broken(fault.message, fault.location, fault.remedy) for fault in error.diagnostics]
    return SplitDocument(path, text, "\n" * (end - 1) + text[closing.end() :], data, end, tuple(faults or ()))


def _broken(message: str, location: Location | None, remedy: str) -> Diagnostic:
    return Diagnostic(MarkupCode.FRONT_MATTER_BROKEN, f"the front matter is broken: {message}", location, remedy)


def _mapping(content: str, fence: str, location: Location) -> Data:
    """Parse front matter as a mapping whose scalars are all text."""
    if fence == "+++":
        from odrgen.text.toml_text import parse_toml

        data = parse_toml(content, location.path, location.line + 1)
        return Data(data.path, _as_text(data.value), data.locate)
    data = parse_yaml(content, location.path, typed=False, first_line=location.line + 1)
    if isinstance(data.value, dict):
        return data
    if data.value is None and "\n\n" not in f"\n{content}".rstrip("\n"):
        return Data(data.path, {}, data.locate)
    remedy = "Write each line as 'name: value', with a space after the colon."
    raise OdrgenError(Diagnostic(MarkupCode.FRONT_MATTER_BROKEN, "it is not a mapping", location, remedy))


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(member) for key, member in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
