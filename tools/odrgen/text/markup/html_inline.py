"""Parses inline HTML into spans, whether in an HTML document or within Markdown."""

import re
from html import unescape

from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.source import Block, SpanKind
from odrgen.text.markup.spans import SpanBuilder, Spans

_PAIRED: dict[str, SpanKind] = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em"), "emphasis"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), "code"),
    "a": "link",
}
_TAG = PinnedPattern(r"""<(/?)([A-Za-z][\w:-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+'|["'])*+)>""")
_ATTRIBUTE = PinnedPattern(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_SPACES = re.compile(r"[ \t]+")


def feed_html(builder: SpanBuilder, markup: str) -> None:
    """Add one HTML tag or comment to a builder."""
    tag = _TAG.fullmatch(markup)
    closing, name, attributes = (tag[1], tag[2].lower(), tag[3]) if tag else ("", "", "")
    values = {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(attributes)}
    if name == "br":
        builder.add("break", "\n")
    elif name == "img":
        builder.add("image", values.get("alt", ""), values.get("src", "").strip())
    elif name not in _PAIRED or (name == "a" and not closing and "href" not in values):
        builder.add("html", markup)
    elif closing:
        builder.close(_PAIRED[name])
    else:
        if name == "a":
            builder.close("link")
        builder.open(_PAIRED[name], values.get("href", "").strip())
    builder.line += markup.count("\n")


def html_spans(block: Block) -> Spans:
    """Parse the inline content of an HTML block."""
    builder = SpanBuilder(block.line)
    offset = 0
    for tag in _TAG.finditer(block.text):
        _feed_text(builder, block.text[offset : tag.start()])
        feed_html(builder, tag[0])
        offset = tag.end()
    _feed_text(builder, block.text[offset:])
    return builder.finish()


def _feed_text(builder: SpanBuilder, text: str) -> None:
    for index, line in enumerate(_SPACES.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n").split("\n")):
        if index:
            builder.newline()
        builder.add("text", unescape(line))
