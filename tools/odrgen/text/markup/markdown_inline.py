"""Parses Markdown's inline content into spans, with the inline phase of markdown-it."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from odrgen.base import unicode
from odrgen.text.markup.html_inline import feed_html, html_spans
from odrgen.text.markup.markup_limits import NESTING_LIMIT
from odrgen.text.markup.source import Block, Span, SpanKind
from odrgen.text.markup.spans import SpanBuilder, Spans, visible

_Rule: TypeAlias = Callable[[StateInline, bool], bool]

_BEYOND_ASCII = re.compile(r"[^\0-\x7f\s]")
_WIKILINK = re.compile(r"\[\[([^\[\]|\n]{1,300}+)(?:\|([^\[\]\n]{0,300}+))?\]\](?!\()")
_PAIRED: dict[str, SpanKind] = {"em": "emphasis", "strong": "strong", "s": "strike", "a": "link"}


class _Parser(MarkdownIt):
    """A markdown-it that leaves link targets as they were written, since nothing is rendered here."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def new_parser() -> MarkdownIt:
    """Return a CommonMark parser with tables and strikethrough."""
    parser = _Parser("commonmark", {"maxNesting": NESTING_LIMIT + 4}).enable(["table", "strikethrough"])
    return pin_punctuation(parser)


def pin_punctuation(parser: MarkdownIt) -> MarkdownIt:
    """Make a parser tell punctuation by the pinned Unicode tables, and return it.

    Whether `*`, `_` or `~` opens or closes a span depends on whether its neighbours are punctuation. markdown-it asks
    the standard library, to which a recent emoji is a symbol on one Python and unassigned on another.
    """
    parser.inline.ruler.at("emphasis", _on_ascii_stand_ins(rules_inline.emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _on_ascii_stand_ins(rules_inline.strikethrough.tokenize))
    return parser


def _on_ascii_stand_ins(rule: _Rule) -> _Rule:
    def wrapped(state: StateInline, silent: bool) -> bool:
        text = state.src
        state.src = text if text.isascii() else _ascii_stand_ins(text)
        matched = rule(state, silent)
        state.src = text
        return matched

    return wrapped


@lru_cache(maxsize=16)
def _ascii_stand_ins(text: str) -> str:
    """Return the text with `!` for punctuation and symbols beyond ASCII, and `a` for all else there but white space."""
    return _BEYOND_ASCII.sub(lambda match: "!" if unicode.category(match[0])[0] in "PS" else "a", text)


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.options["maxNesting"] = 20  # Each open bracket looks this many brackets ahead.
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    for name, rule in (("backticks", rules_inline.backtick), ("link", rules_inline.link)):
        parser.inline.ruler.at(name, _noting_lines(rule))
    return parser


def _noting_lines(rule: _Rule) -> _Rule:
    """Wrap a rule so that its token records the line on which it ends.

    A code span or a link's target may hold line ends that no token shows.
    """

    def noting(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count and state.src.find("\n", start, state.pos) >= 0:
            state.tokens[-1].meta["lines"] = state.src.count("\n", 0, state.pos)
        return matched

    return noting


def _wikilink(state: StateInline, silent: bool) -> bool:
    """Read `[[target]]` or `[[target|text]]`."""
    # Declining while a link's text is scanned lets `[a [[b]]](c)` stay a link.
    match = None if silent else _WIKILINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    token = state.push("wikilink", "", 0)
    token.content, token.info = (match[2] or match[1]).strip(), match[1].strip()
    state.pos = match.end()
    return True


def inline_parser(env: EnvType) -> Callable[[Block], Spans]:
    """Return the inline parser for a document, given the environment that its block phase filled."""
    definitions = env.get("references", {})
    references = frozenset((label, definition["href"]) for label, definition in definitions.items())

    def parse(block: Block) -> Spans:
        return html_spans(block) if block.info == "html" else _moved(_parse(block.text, references), block.line)

    return parse


@lru_cache(maxsize=4096)
def _parse(text: str, references: frozenset[tuple[str, str]]) -> Spans:
    """Parse inline text, counting lines from 0. It is cached because documents repeat each other's links and labels."""
    parser = _parser()
    return _spans(parser.inline.parse(text, parser, _environment(references), []), 0)


@lru_cache(maxsize=1)
def _environment(references: frozenset[tuple[str, str]]) -> EnvType:
    return {"references": {label: {"href": target, "title": ""} for label, target in references}} if references else {}


def _moved(spans: Spans, lines: int) -> Spans:
    """Return the spans, moved down by a number of lines."""
    return tuple(
        Span(kind, text, line + lines, target, children and _moved(children, lines))
        for kind, text, line, target, children in spans
    )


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
