"""Markdown's inline content, from the inline phase of markdown-it."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from odrgen.text.markup.html_inline import feed_html, html_spans
from odrgen.text.markup.markup_limits import NESTING_LIMIT
from odrgen.text.markup.source import Block, Span, SpanKind
from odrgen.text.markup.spans import SpanBuilder, Spans, visible

_MARKUP = re.compile(r"[\n\\`*_~\[<&]|://")
_LONE_LINK = re.compile(r"\[([^\n\\`*_~\[\]<&]++)\]\(([\w./#%:?=-]++)\)")
_WIKILINK = re.compile(r"\[\[([^\[\]|\n]{1,300}+)(?:\|([^\[\]\n]{0,300}+))?\]\](?!\()")
_PAIRED: dict[str, SpanKind] = {"em": "emphasis", "strong": "strong", "s": "strike", "a": "link"}


class _Parser(MarkdownIt):
    """Nothing is rendered here, so targets stay as they were written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def new_parser() -> MarkdownIt:
    return _Parser("commonmark", {"maxNesting": NESTING_LIMIT + 4}).enable(["table", "strikethrough"])


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.options["maxNesting"] = 20  # Each open bracket looks this many brackets ahead.
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    for name, rule in (("backticks", rules_inline.backtick), ("link", rules_inline.link)):
        parser.inline.ruler.at(name, _noting_lines(rule))
    return parser


def _noting_lines(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """A code span or a link's target may hold line ends that no token shows."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count and state.src.find("\n", start, state.pos) >= 0:
            state.tokens[-1].meta["lines"] = state.src.count("\n", 0, state.pos)
        return matched

    return noting


def _wikilink(state: StateInline, silent: bool) -> bool:
    # Declining while a link's text is scanned lets `[a [[b]]](c)` stay a link.
    found = None if silent else _WIKILINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    token = state.push("wikilink", "", 0)
    token.content, token.info = (found[2] or found[1]).strip(), found[1].strip()
    state.pos = found.end()
    return True


def inline_spans(block: Block, env: dict[str, Any]) -> Spans:
    if block.info == "html":
        return html_spans(block)
    if not _MARKUP.search(block.text):
        return (Span("text", block.text, block.line),)
    if link := _LONE_LINK.fullmatch(block.text):
        return (Span("link", link[1], block.line, link[2], (Span("text", link[1], block.line),)),)
    parser = _parser()
    return _spans(parser.inline.parse(block.text, parser, env, []), block.line)


def _spans(tokens: Iterable[Token], line: int) -> Spans:
    builder = SpanBuilder(line)
    for token in tokens:
        name = token.type
        if token.nesting > 0:
            builder.open(_PAIRED[token.tag], str(token.attrs.get("href", "")))
        elif token.nesting:
            builder.close(_PAIRED[token.tag])
        elif name.endswith("break"):
            builder.newline()
        elif name == "image":
            builder.add("image", visible(_spans(token.children or (), line)), str(token.attrs["src"]))
            builder.line += token.content.count("\n")
        elif name == "html_inline":
            feed_html(builder, token.content)
        elif name == "wikilink":
            builder.add("wikilink", token.content, token.info)
        elif name == "text":
            builder.prose(token.content)
        else:
            builder.add("code" if name == "code_inline" else "text", token.content)
        if "lines" in token.meta:
            builder.line = line + token.meta["lines"]
    return builder.finish()
