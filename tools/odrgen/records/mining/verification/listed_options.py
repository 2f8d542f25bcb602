"""Finds the options that a record lists, as items, rows, paragraphs or subsections, and its evidence comments."""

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
_PROS_AND_CONS = re.compile(r"\W*(?:pros|cons)\b", re.IGNORECASE)


class ListedOption(NamedTuple):
    """One option in a record, and the lines that it covers."""

    name: str
    extents: tuple[tuple[int, int], ...]
    """The first and last line of its entry, and of any subsection about it."""

    def holds(self, line: int) -> bool:
        """Return whether a line belongs to this option."""
        return any(first <= line <= last for first, last in self.extents)


def evidence_comments(source: Source) -> Iterator[tuple[int, str]]:
    """Yield the line and content of each evidence comment that is not an example in code."""
    lines = source.text.split("\n")
    fenced = [(block.line, block.end_line) for outer in source.blocks for block in outer.walk() if block.kind == "code"]
    for first, last in ((1, source.front_matter_end), *fenced):
        lines[first - 1 : last] = [""] * (last - first + 1)
    text, line, position = "\n".join(lines), 1, 0
    for match in _CODE_OR_COMMENT.finditer(text):
        if comment := COMMENT.fullmatch(match[0]):
            line, position = line + text.count("\n", position, match.start()), match.start()
            yield line, comment[1].strip()


def listings(body: Body, cited_lines: Sequence[int]) -> list[list[ListedOption]]:
    """Return the options of each section that lists any. Pros and cons count only if there is no other such section."""
    sections = [
        (bool(_PROS_AND_CONS.match(opening.text)), _options(body, blocks, cited_lines))
        for opening, blocks in _sections(body)
    ]
    lists = [options for is_pros_and_cons, options in sections if not is_pros_and_cons]
    return lists or [options for _, options in sections]


def _sections(body: Body) -> Iterator[tuple[Block, Sequence[Block]]]:
    """Yield each heading or paragraph that introduces options, with the blocks under it."""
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


def _options(body: Body, blocks: Sequence[Block], cited_lines: Sequence[int]) -> list[ListedOption]:
    """Return the options in a section's blocks, joining each subsection to the entry of the same name."""
    level = min((block.level for block in blocks if block.kind == "heading"), default=0)
    starts = [index for index, block in enumerate(blocks) if block.kind == "heading" and block.level == level]
    options = _entries(body, blocks[: starts[0]] if starts else blocks, cited_lines)
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        name, extent = body.plain(blocks[start].text), (blocks[start].line, blocks[end - 1].end_line)
        same = next((index for index, option in enumerate(options) if _key(option.name) == _key(name)), None)
        if same is not None:
            options[same] = ListedOption(options[same].name, (*options[same].extents, extent))
        elif _names_options(name) and not _PROS_AND_CONS.match(name):
            options += _options(body, blocks[start + 1 : end], cited_lines)
        elif not _PROS_AND_CONS.match(name):
            options.append(ListedOption(name, (extent,)))
    return [option for option in options if not (_NONE.match(option.name) or _is_blank(option.name))]


def _is_blank(name: str) -> bool:
    return name.isascii() and is_nothing(name)


def _key(name: str) -> str:
    """Return an option's name for comparison, without its case or a lead such as `Option 1`."""
    numbered = _NUMBERED.match(name)
    return (name[numbered.end() :] or name if numbered else name).casefold().strip(" .")


def _entries(body: Body, blocks: Sequence[Block], cited_lines: Sequence[int]) -> list[ListedOption]:
    """Return the items, rows and paragraphs that are options. A comment belongs to the entry before it."""
    entries: list[ListedOption] = []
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
    """Return whether a paragraph is an option: it is numbered as one, opens in bold, or cites evidence."""
    last = following.end_line if following and following.kind == "comment" else block.end_line
    text = body.plain(block.text)
    is_marked = _NUMBERED.match(text) or (block.text.startswith(("**", "__")) and not text.endswith(":"))
    return bool(is_marked) or any(block.line <= line <= last for line in cited_lines)


def _entry(body: Body, block: Block) -> ListedOption:
    name = body.plain(COMMENT.sub("", text_in(block.children[0] if block.children else block)))
    return ListedOption(name or "(unnamed)", ((block.line, block.end_line),))
