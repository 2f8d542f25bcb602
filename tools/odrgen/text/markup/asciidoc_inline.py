"""Parses AsciiDoc's inline content into spans."""

import re
from collections.abc import Mapping
from html import unescape

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.source import Block, SpanKind
from odrgen.text.markup.spans import SpanBuilder, Spans, scan

VALUE_LIMIT = 2000
"""A longer attribute is not expanded, so attributes that repeat each other cannot grow without end."""

_REFERENCE = PinnedPattern(r"(?<!\\)\{([\w-]++)\}")
_BUILT_IN = {"nbsp": "\xa0", "sp": " ", "empty": "", "blank": "", "vbar": "|", "plus": "+", "amp": "&"}
_INLINE = PinnedPattern(
    r"\\(?P<escaped>[*_`{\[<+|])"
    r"|(?P<entity>&#?\w{1,10};)"
    r"|(?P<hidden>\[\[[\w:.-]++(?:,[^\[\]\n]*+)?\]\]|(?<!\S)\+$)"
    r"|<<(?P<xref>[^<>,]++)(?:,(?P<xref_text>[^<>]*+))?>>"
    r"|\b(?:(?P<macro>link|xref|image)::?|(?=https?://|mailto:))(?P<target>[^\s\[\]]{1,2000}+)\[(?P<text>[^\[\]]*+)\]"
    r"|\bhttps?://[^\s\[\]<>]++"
    r"|\[\.?line-through\]#(?P<strike>[^#]++)#"
    r"|\*\*(?P<strong>[^*]++)\*\*|__(?P<emphasis>[^_]++)__|``(?P<code>[^`]++)``|\+\+\+(?P<passed>[^+]++)\+\+\+"
    r"|(?<!\w)(?:\*(?P<strong_>[^*\s][^*]*+)(?<!\s)\*|_(?P<emphasis_>[^_\s](?:[^_]|(?<=\w)_(?=[^\W_]))*+)(?<!\s)_"
    r"|`(?P<code_>[^`]++)`)(?!\w)",
    re.M,
)
_STYLES: dict[str, SpanKind] = {"strong": "strong", "emphasis": "emphasis", "strike": "strike"}


def expand(text: str, attributes: Mapping[str, str]) -> str:
    """Return the text with each `{attribute}` reference replaced by its value."""

    def value(match: re.Match[str]) -> str:
        known = attributes.get(unicode.lower(match[1]), _BUILT_IN.get(match[1]))
        return match[0] if known is None or len(known) > VALUE_LIMIT else known

    return _REFERENCE.sub(value, text, count=200)


def inline_spans(block: Block, attributes: Mapping[str, str]) -> Spans:
    builder = SpanBuilder(block.line)

    def take(match: re.Match[str]) -> None:
        group = (match.lastgroup or "").rstrip("_")
        text = match[match.lastgroup or 0]
        if group in _STYLES:
            builder.open(_STYLES[group])
            scan(builder, text, _INLINE, take)
            builder.close(_STYLES[group])
        elif match["xref"]:
            builder.add("link", (match["xref_text"] or match["xref"]).strip(), _cross_reference(match["xref"].strip()))
        elif match["target"]:
            _macro(builder, match["macro"], match["target"], text, attributes.get("imagesdir", ""))
        elif group == "code":
            builder.add("code", text[1:-1] if len(text) > 2 and text[0] == text[-1] == "+" else text)
        elif group != "hidden":
            builder.prose(unescape(text).replace("\n", " ") if group == "entity" else text)

    scan(builder, expand(block.text, attributes), _INLINE, take)
    return builder.finish()


def _cross_reference(target: str) -> str:
    """Return the target of an AsciiDoc cross reference as a relative URL."""
    file, mark, fragment = target.partition("#")
    if not mark:
        return target if target.endswith((".adoc", ".asciidoc", ".asc")) else f"#{target}"
    suffix = ".adoc" if file and "." not in file.rpartition("/")[2] else ""
    return f"{file}{suffix}{mark if fragment else ''}{fragment}"


def _macro(builder: SpanBuilder, name: str | None, target: str, text: str, images: str) -> None:
    if name == "image" or ("=" in text and "," in text):
        text = text[1:].partition('"')[0] if text.startswith('"') else text.partition(",")[0]
    if name == "image":
        relative = images and ":" not in target and not target.startswith("/")
        builder.add("image", text, f"{images.rstrip('/')}/{target}" if relative else target)
    else:
        address = _cross_reference(target) if name == "xref" else target.removeprefix("++").removesuffix("++")
        builder.add("link", text.removesuffix("^") or target, address)
