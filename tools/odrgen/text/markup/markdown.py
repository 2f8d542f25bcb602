"""Parses Markdown into blocks, with the block phase of markdown-it. Inline content is parsed on demand."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from odrgen.base import unicode
from odrgen.base.diagnostics import Diagnostic
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.front_matter import SplitDocument
from odrgen.text.markup.markdown_inline import inline_parser, new_parser
from odrgen.text.markup.markup_limits import INLINE_LIMIT, NESTING_LIMIT, too_deep, too_long
from odrgen.text.markup.source import Block, BlockKind, Source
from odrgen.text.markup.spans import on_demand

_CONTAINERS: dict[str, tuple[BlockKind, str]] = {
    "bullet_list_open": ("list", ""),
    "ordered_list_open": ("list", "ordered"),
    "list_item_open": ("item", ""),
    "blockquote_open": ("quote", ""),
    "table_open": ("table", ""),
    "tr_open": ("row", ""),
}
_CONTAINER_ENDS = {name.replace("_open", "_close") for name in _CONTAINERS}
_LEAVES: dict[str, BlockKind] = {"fence": "code", "code_block": "code", "hr": "rule", "unknown": "unknown"}
# A block rule can match only in a text that holds one of its marks: some characters, and a pattern for the rest.
_RULE_MARKS = {
    "table": {"|": ""},
    "code": {"    ": "", "\t": ""},
    "fence": {"```": "", "~~~": ""},
    "blockquote": {">": ""},
    "hr": {"-": r"[ \t]*-", "*": r"[ \t]*\*[ \t]*\*", "_": r"[ \t]*_"},
    "reference": {"]:": ""},
    "html_block": {"<": ""},
    "lheading": dict.fromkeys("-=", r"[ \t]*$"),
    "colon_fence": {":::": ""},
    "no_break_heading": dict.fromkeys(unicode.NO_BREAK_SPACES, ""),
}
_MARK_PATTERNS = [
    (rule, start, re.compile(re.escape(start) + following, re.MULTILINE))
    for rule, marks in _RULE_MARKS.items()
    for start, following in marks.items()
]
_NO_BREAK_HEADING = re.compile(f"(#{{1,6}})[{unicode.NO_BREAK_SPACES}](.*)")
_CLOSING_HASHES = re.compile(r"\s#+\Z")
_COLON_FENCE = re.compile(r":{3,} *(.*)")
_ALERT = PinnedPattern(r"\[!(\w+)\][ \t]*(\n?)")


def parse(opened: SplitDocument) -> Source:
    env: dict[str, Any] = {}
    tokens: list[Token] = []
    parser = _parser(_idle_rules(opened.body))
    parser.block.parse(opened.body, parser, env, tokens)
    builder = _BlockBuilder(opened.text, opened.path)
    blocks = builder.blocks(tokens)
    return opened.source("markdown", blocks, on_demand(inline_parser(env)), (), builder.faults)


def _idle_rules(text: str) -> tuple[str, ...]:
    """Return the block rules that cannot match in a text. Left on, each would be tried at every block."""
    matchable = {rule for rule, start, mark in _MARK_PATTERNS if start in text and mark.search(text)}
    return tuple(rule for rule in _RULE_MARKS if rule not in matchable)


@cache
def _parser(disabled_rules: tuple[str, ...]) -> MarkdownIt:
    parser = new_parser()
    parser.block.ruler.before("table", "too_deep", _keep_too_deep)
    parser.block.ruler.after("heading", "no_break_heading", _no_break_heading, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.before("lheading", "colon_fence", _colon_fence, {"alt": ["paragraph"]})
    parser.block.ruler.disable(disabled_rules)
    return parser


def _no_break_heading(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read a heading with a no-break space after its `#`, which is easy to type by accident and looks the same."""
    match = _NO_BREAK_HEADING.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if match is None or state.is_code_block(start):
        return False
    text = _CLOSING_HASHES.sub("", match[2].rstrip()).strip()
    return silent or _push_block(state, Block("heading", start + 1, start + 1, text, len(match[1])))


def _colon_fence(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read a `:::` line around a callout as a directive. What stands between two is read as ordinary blocks."""
    match = _COLON_FENCE.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if match is None or state.is_code_block(start):
        return False
    return silent or _push_block(state, Block("directive", start + 1, start + 1, match[0], 0, match[1].strip()))


def _push_block(state: StateBlock, block: Block) -> bool:
    """Add a finished block to the tokens, and move past its lines."""
    state.tokens.append(Token("block", "", 0, meta={"block": block}))
    state.line = block.end_line
    return True


def _keep_too_deep(state: StateBlock, start: int, end: int, _silent: bool) -> bool:
    """Keep blocks nested past the limit as `unknown`.

    markdown-it would drop them in silence a few levels further down.
    """
    if state.level < NESTING_LIMIT:
        return False
    line = start + 1
    while line < end and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent):
        line += 1
    token = state.push("unknown", "", 0)
    token.content, token.map = state.getLines(start, line, state.blkIndent, False), [start, line]
    state.line = line
    return True


class _BlockBuilder:
    """Builds the tree of blocks from markdown-it's flat list of tokens."""

    def __init__(self, text: str, path: Path) -> None:
        self.faults: list[Diagnostic] = []
        self._path = path
        self._lines = text.split("\n")

    def blocks(self, tokens: list[Token]) -> list[Block]:
        blocks: list[Block] = []
        outer: list[tuple[Token, list[Block]]] = []
        for index, token in enumerate(tokens):
            name = token.type
            if name == "inline":
                blocks.append(self._inline(tokens[index - 1], token))
            elif name == "block":
                blocks.append(token.meta["block"])
            elif name in _CONTAINERS:
                outer.append((token, blocks))
                blocks = []
            elif name in _CONTAINER_ENDS:
                opening, siblings = outer.pop()
                siblings.append(self._container(opening, blocks, tokens[index - 1].tag == "th"))
                blocks = siblings
            elif not token.nesting:
                blocks += self._leaf(token)
        return blocks

    def _extent(self, token: Token) -> tuple[int, int]:
        """Return the first and last line of a token, without blank lines at its end."""
        start, end = token.map or (0, 1)
        while end > start + 1 and not self._lines[end - 1].strip():
            end -= 1
        return start + 1, end

    def _inline(self, opening: Token, token: Token) -> Block:
        start, end = opening.map or token.map or (0, 1)
        if len(token.content) > INLINE_LIMIT:
            self.faults.append(too_long(self._path, start + 1))
        if opening.type == "heading_open":
            return Block("heading", start + 1, end, token.content, int(opening.tag[1]))
        return Block("paragraph" if opening.tag == "p" else "cell", start + 1, end, token.content)

    def _container(self, opening: Token, children: list[Block], is_head: bool) -> Block:
        kind, info = _CONTAINERS[opening.type]
        if kind == "quote" and children and children[0].kind == "paragraph":
            first = children[0]
            if alert := _ALERT.match(first.text):
                rest = first._replace(text=first.text[alert.end() :], line=first.line + len(alert[2]))
                kind, info, children[:1] = "admonition", unicode.lower(alert[1]), [rest] if rest.text else []
        start = int(opening.attrs.get("start", 1))
        return Block(kind, *self._extent(opening), "", 0, "head" if is_head else info, tuple(children), start)

    def _leaf(self, token: Token) -> list[Block]:
        line, end = self._extent(token)
        if token.type == "html_block":
            from odrgen.text.markup.html import embedded_blocks

            return embedded_blocks(Block("html", line, end, token.content.rstrip("\n")), self._path, self.faults)
        if token.type == "unknown":
            self.faults.append(too_deep(self._path, line))
        return [Block(_LEAVES[token.type], line, end, token.content, 0, token.info.strip())]
