"""The options that a record lists, however they are laid out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.records.mining.evidence.evidence_comments import COMMENT
from odrgen.records.reading.body import Body, text_in
from odrgen.records.reading.field_names import is_nothing, role_of
from odrgen.text.markup.source import Block, Source

_CODE_OR_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|\\.|(?<!`)(`+)(?!`)[^\n]+?(?<!`)\1(?!`)", re.DOTALL)
_NONE = re.compile(r"(?:none|no (?:other )?(?:alternatives?|options?))\b.*\b(?:recorded|found|considered|known)", re.I)
_OPTIONS = re.compile(r"(?:\w+ )?(?:options|alternatives)(?: \w+ed)?", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:option|alternative) \w{1,2}\b\W*", re.IGNORECASE)
_WEIGHING = re.compile(r"\W*(?:pros|cons)\b", re.IGNORECASE)


class Listed(NamedTuple):
    name: str
    extents: tuple[tuple[int, int], ...]
    """First and last lines: of its entry, and of any subsection about it."""

    def holds(self, line: int) -> bool:
        return any(first <= line <= last for first, last in self.extents)


def evidence_comments(source: Source) -> Iterator[tuple[int, str]]:
    """The line and content of each one that is not an example in code."""
    lines = source.text.split("\n")
    fenced = [(b.line, b.end_line) for outer in source.blocks for b in outer.walk() if b.kind == "code"]
    for first, last in ((1, source.front_matter_end), *fenced):
        lines[first - 1 : last] = [""] * (last - first + 1)
    text, line, position = "\n".join(lines), 1, 0
    for found in _CODE_OR_COMMENT.finditer(text):
        if comment := COMMENT.fullmatch(found[0]):
            line, position = line + text.count("\n", position, found.start()), found.start()
            yield line, comment[1].strip()


def listings(body: Body, cited_lines: Sequence[int]) -> list[list[Listed]]:
    """The options of each section. Pros and cons only discuss them, unless no other section lists them."""
    found = [
        (bool(_WEIGHING.match(opening.text)), _options(body, blocks, cited_lines))
        for opening, blocks in _sections(body)
    ]
    return [each for weighs, each in found if not weighs] or [each for _, each in found]


def _sections(body: Body) -> Iterator[tuple[Block, Sequence[Block]]]:
    blocks, end = body.blocks, 0
    for index, block in enumerate(blocks):
        if index < end or block.kind not in ("heading", "paragraph") or not _names_options(body.plain(block.text)):
            continue
        end = index + 1
        while end < len(blocks) and _continues(block, blocks[end]):
            end += 1
        yield block, blocks[index + 1 : end]


def _names_options(title: str) -> bool:
    return len(title) < 60 and (role_of(title) == "options" or bool(_OPTIONS.fullmatch(title.strip(" :"))))


def _continues(opening: Block, block: Block) -> bool:
    if opening.kind == "paragraph":
        return block.kind in ("list", "table", "comment")
    return block.kind != "heading" or (block.level > opening.level and role_of(block.text) != "decision")


def _options(body: Body, blocks: Sequence[Block], cited_lines: Sequence[int]) -> list[Listed]:
    level = min((block.level for block in blocks if block.kind == "heading"), default=0)
    starts = [index for index, block in enumerate(blocks) if block.kind == "heading" and block.level == level]
    options = _entries(body, blocks[: starts[0]] if starts else blocks, cited_lines)
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        name, extent = body.plain(blocks[start].text), (blocks[start].line, blocks[end - 1].end_line)
        same = next((n for n, option in enumerate(options) if _key(option.name) == _key(name)), None)
        if same is not None:
            options[same] = Listed(options[same].name, (*options[same].extents, extent))
        elif _names_options(name) and not _WEIGHING.match(name):
            options += _options(body, blocks[start + 1 : end], cited_lines)
        elif not _WEIGHING.match(name):
            options.append(Listed(name, (extent,)))
    return [option for option in options if not (_NONE.match(option.name) or _is_blank(option.name))]


def _is_blank(name: str) -> bool:
    return name.isascii() and is_nothing(name)


def _key(name: str) -> str:
    numbered = _NUMBERED.match(name)
    return (name[numbered.end() :] or name if numbered else name).casefold().strip(" .")


def _entries(body: Body, blocks: Sequence[Block], cited_lines: Sequence[int]) -> list[Listed]:
    """Items, rows, and paragraphs that are marked as options. A comment belongs to the entry before it."""
    entries: list[Listed] = []
    is_open = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind == "paragraph" and _is_option(body, block, following, cited_lines):
            entries.append(_entry(body, block))
            is_open = True
        elif block.kind == "comment" or is_open:
            if entries:
                entries[-1] = entries[-1]._replace(extents=((entries[-1].extents[0][0], block.end_line),))
        elif block.kind in ("list", "table"):
            entries += [_entry(body, child) for child in block.children if child.info != "head"]
    return entries


def _is_option(body: Body, block: Block, following: Block | None, cited_lines: Sequence[int]) -> bool:
    last = following.end_line if following and following.kind == "comment" else block.end_line
    text = body.plain(block.text)
    is_marked = _NUMBERED.match(text) or (block.text.startswith(("**", "__")) and not text.endswith(":"))
    return bool(is_marked) or any(block.line <= line <= last for line in cited_lines)


def _entry(body: Body, block: Block) -> Listed:
    name = body.plain(COMMENT.sub("", text_in(block.children[0] if block.children else block)))
    return Listed(name or "(unnamed)", ((block.line, block.end_line),))
