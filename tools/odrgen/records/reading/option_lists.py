"""Finds where a record lists its options, and divides each such section into one entry for each option.

An entry must be marked as one by its place or its form. Prose about alternatives gives none.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.arguments import is_argument, is_filled, pros_and_cons, side_of
from odrgen.records.reading.body import Body, text_in
from odrgen.records.reading.field_names import known_name, role_of
from odrgen.text.markup.source import Block

NUMBERED = PinnedPattern(
    r"(?i:option|alternative|approach|solution|proposal)\s?#?\s?(?P<number>[0-9]{1,2}(?:\.[0-9]|[a-z])?|[A-Z])"
    r"(?![\w']|\s[a-z])\W*"
)
COUNTED = PinnedPattern(
    r"[#(]?(?P<number>[0-9]{1,2}(?:\.[0-9])?[a-z]?|[A-H](?=[.):]))(?:[.):]\s*|\s[\u2013\u2014-]\s|$)"
)
SEPARATOR = re.compile(r":\s|\s[\u2013\u2014-]\s")
_NAMES_OPTIONS = re.compile(
    r"(?:(?:\w+ )?(?:considered|rejected|evaluated|discarded)|other|possible) (?:options|alternatives|approaches|ideas|"
    r"solutions|proposals)(?: \w+ed)?|(?:alternative )?(?:options|alternatives|approaches|solutions) "
    r"(?:considered|rejected|evaluated)"
    r"|alternat(?:iv)?e (?:approaches|designs|solutions|proposals|options)(?: \w+ed)?"
    r"|pros (?:and|&) cons of .*(?:options|alternatives).*",
    re.IGNORECASE,
)
_ABOUT_OPTIONS = PinnedPattern(
    r"(?i)[\W\d]*(?:(?:pros?|advantages|benefits)\W+(?:and\W+)?(?:cons?|disadvantages|drawbacks)\b.*"
    r"|(?:\w+ ){0,2}(?:comparisons?|summary|conclusions?|overview|evaluations?|analysis|examples?|notes?|matrix"
    r"|recommendations?|rationale|criteria|questions|considerations|assumptions|limitations|risks|references"
    r"|footnotes|details|discussion|description|introduction|explanation|decisions?|verdict|results?|next steps)"
    r"(?: (?:of|to|table|between)\b.*)?"
    r"|why\b.*|.*\?|reasons?\b.*|others(?: \w+ed)?|rejected(?: because)?|trade-?offs?)\W*"
)
_INTRODUCES = re.compile(r"\b(?:options|alternatives|approaches|solutions|candidates)\b[^.]*[:.]$", re.IGNORECASE)
_OTHER_LIST = re.compile(
    r"\b(?:problems|issues|reasons?|because|drawbacks|challenges|benefits|limitations|criteria|factors|steps)\b", re.I
)
_QUESTION = re.compile(
    r"(?i)(?:\S+ ){0,2}(?:options|alternatives)(?: (?:to|for) .*)?|(?:where|how|which) to .*"
    r"|strategies|approaches|(?:decision|question) [0-9]+\b.*"
)
_CASE = re.compile(r"(?i)(?:when|for|if|regarding) [^.]{1,60}:")
_NONE = re.compile(
    r"(?:none|no (?:other |real |viable )?(?:alternatives?|options?)|n/a|tbd|(?:the )?chosen approach)\b", re.IGNORECASE
)
_BOLD = re.compile(r"(\*\*|__)(.+?)\1", re.DOTALL)
_OPTION_COLUMN = re.compile(r"(?:\w+ )?(?:option|alternative|approach|solution|candidate)s?", re.IGNORECASE)
_FIRST_SENTENCE = PinnedPattern(r"(?<=[^\W_]{3})(?<!\betc)\.\s+(?=[A-Z])")
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]+\]")
_LONGEST_TITLE = 60
_LONGEST_NAME = 250


class OptionEntry(NamedTuple):
    """One item, row, paragraph or subsection that stands for an option."""

    name: str
    line: int
    opening: str
    """The plain text that it opens with, which may go on after the name."""
    blocks: Sequence[Block]
    number: str | None
    """The number or letter that the record calls it by."""


class OptionList(NamedTuple):
    """The entries that stand together under one title."""

    title: str
    entries: list[OptionEntry]


def names_options(title: str) -> bool:
    """Return whether a heading or label introduces options."""
    return len(title) < _LONGEST_TITLE and (
        role_of(title) == "options"
        or any(_NAMES_OPTIONS.fullmatch(piece.strip(" :.0123456789")) for piece in SEPARATOR.split(title))
    )


def option_lists(body: Body) -> Iterator[OptionList]:
    """Yield each list of options in a record. A list and the subsections after it are two."""
    blocks, end = [block for block in body.blocks if block.kind not in ("comment", "rule")], 0
    title_line = body.title_part.heading.line if body.title_part and body.title_part.heading else 0
    for index, block in enumerate(blocks):
        if index < end or block.kind not in ("heading", "paragraph") or block.line == title_line:
            continue
        if len(block.text) < 2 * _LONGEST_TITLE and names_options(title := body.plain(block.text)):
            end = index + 1
            while end < len(blocks) and _continues(body, block, blocks[end], is_first=end == index + 1):
                end += 1
            # Deep in a record, `Options` alone is more often those of a command.
            is_doubtful = title.strip(" :").lower() == "options" and not _is_near_the_top(body, block)
            for listed in _lists(body, title, blocks[index + 1 : end]):
                if listed.entries and (not is_doubtful or all(entry.number for entry in listed.entries)):
                    yield listed


def _is_near_the_top(body: Body, block: Block) -> bool:
    levels = [part.heading.level for part in body.parts if part.heading and part is not body.title_part]
    return block.level == min(levels, default=0) or any(block in part.blocks for part in body.head)


def _continues(body: Body, opening: Block, block: Block, *, is_first: bool) -> bool:
    if opening.kind == "paragraph":
        return is_first and block.kind in ("list", "table")
    if block.kind != "heading":
        return True
    return block.level > opening.level or (
        block.level == opening.level and bool(NUMBERED.match(body.plain(block.text)))
    )


def _lists(body: Body, title: str, blocks: Sequence[Block], *, is_sure: bool = True) -> Iterator[OptionList]:
    """Yield the lists in a section. Unless it is sure to hold options, each must be numbered or have pros or cons."""
    level = min((block.level for block in blocks if block.kind == "heading"), default=0)
    headings = [index for index, block in enumerate(blocks) if block.kind == "heading" and block.level == level]
    # `Pros` or `Cons` belongs to the subsection before it, even at the same level.
    starts = headings[:1] + [index for index in headings[1:] if not side_of(body.plain(blocks[index].text))]
    lead = blocks[: starts[0]] if starts else blocks
    entries = _entries(body, title, lead)
    subsections = [
        _entry(name := body.plain(blocks[start].text), blocks[start].line, name, blocks[start + 1 : end])
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False)
    ]
    inner = [entry for entry in subsections if names_options(entry.name)]
    named = [entry for entry in subsections if not (role_of(entry.name) or known_name(entry.name) or entry in inner)]
    # Where one subsection is a question with options of its own, so are the others, and a list of them is no answer.
    if _are_questions(body, named):
        if not any(entry.name == question.name for entry in entries for question in named):
            yield _listed(body, title, entries, is_sure=is_sure)
        for entry in named:
            if not _ABOUT_OPTIONS.fullmatch(entry.name):
                yield from _lists(body, f"{title}: {entry.name}", entry.blocks, is_sure=False)
    else:
        yield _listed(body, title, entries, is_sure=is_sure)
        is_other = bool(lead) and lead[-1].text.endswith(":") and not _introduces(title, body.plain(lead[-1].text))
        yield _listed(body, title, named, is_sure=is_sure and not is_other)
    for entry in inner:
        yield from _lists(body, entry.name, entry.blocks)


def _listed(body: Body, title: str, entries: list[OptionEntry], *, is_sure: bool) -> OptionList:
    real = _real(entries)
    if not is_sure:
        real = [entry for entry in real if NUMBERED.match(entry.name) or any(pros_and_cons(body, entry.blocks))]
    return OptionList(title, real)


def _are_questions(body: Body, subsections: Sequence[OptionEntry]) -> bool:
    """Return whether subsections hold options: their names or content say so, or the decision has a part for each."""
    if any(NUMBERED.match(entry.name) for entry in subsections):
        return False
    for entry in subsections:
        items = (item.children[0] for block in entry.blocks[:1] for item in block.children if item.children)
        if _QUESTION.fullmatch(entry.name) or sum(_is_numbered(body, block) for block in (*entry.blocks, *items)) > 1:
            return True
    openings = [entry.blocks[0] for entry in subsections if entry.blocks and entry.blocks[0].kind == "heading"]
    if sum(_is_name(title := body.plain(block.text)) and not role_of(title) for block in openings) > 1:
        return True
    decided = {SEPARATOR.split(title)[-1] for title in _decision_titles(body)}
    return sum(entry.name in decided for entry in subsections) > 1


def _decision_titles(body: Body) -> Iterator[str]:
    """Yield the headings of the decision's sections and subsections."""
    level = 0
    for part in body.parts:
        if part.heading and (part.heading.level <= level or not level or names_options(part.title)):
            is_decision = part.title.lower().startswith("decision") and part.role != "drivers"
            level = part.heading.level if is_decision and part is not body.title_part else 0
        if level:
            yield part.title


def _is_numbered(body: Body, block: Block) -> bool:
    return block.kind in ("heading", "paragraph") and bool(NUMBERED.match(body.plain(block.text[:200])))


def _real(entries: list[OptionEntry]) -> list[OptionEntry]:
    """Return the entries that are options. Where some are called `Option 1` and so on, the others are not."""
    if sum(bool(NUMBERED.match(entry.name)) for entry in entries) > 1:
        entries = [entry for entry in entries if entry.number]
    return [entry for entry in entries if _is_name(entry.name)]


def _is_name(name: str) -> bool:
    """Return whether a text can be the name of an option, and not of something that is said about options."""
    is_other = _NONE.match(name) or is_argument(name) or _ABOUT_OPTIONS.fullmatch(name) or _QUESTION.fullmatch(name)
    return len(name) <= _LONGEST_NAME and is_filled(name) and not is_other


def _entries(body: Body, title: str, lead: Sequence[Block]) -> list[OptionEntry]:
    """Return the entries before a section's first subheading: its marked paragraphs, else its list or table."""
    bold = [n for n, block in enumerate(lead) if block.kind == "paragraph" and _BOLD.match(block.text)]
    counted = [n for n in bold if COUNTED.match(body.plain(lead[n].text))]
    numbered = [n for n, block in enumerate(lead) if _is_numbered(body, block)]
    marked = numbered if len(numbered) > 1 or numbered[:1] == [0] else counted
    first = next((n for n, block in enumerate(lead) if block.kind in ("list", "table")), None)
    if first is not None and not any(n < first for n in (*marked, *bold)):
        if lead[first].kind == "table":
            return list(_rows(body, lead[first]))
        is_first = first == 0 or lead[first - 1].kind == "directive"
        if is_first or _introduces(title, body.plain(lead[first - 1].text), is_ordered=lead[first].info == "ordered"):
            return _items(body, lead[first:])
    starts = marked or [n for n in bold if _real([_opened_by(body, lead[n], ())])]
    if not marked and starts[:1] != [0] and not (starts[:1] == [1] and _INTRODUCES.search(lead[0].text)):
        return []
    ends = [*starts[1:], len(lead)]
    return [_opened_by(body, lead[start], lead[start + 1 : end]) for start, end in zip(starts, ends, strict=False)]


def _introduces(title: str, text: str, *, is_ordered: bool = False) -> bool:
    """Return whether the text before a list leaves it clear that the items are the options."""
    last_sentence = _FIRST_SENTENCE.split(text)[-1]
    if _OTHER_LIST.search(last_sentence):
        return False
    is_titled = "options" in title.lower() and (is_ordered or not text.endswith(":"))
    return is_titled or bool(_INTRODUCES.search(last_sentence))


def _items(body: Body, blocks: Sequence[Block]) -> list[OptionEntry]:
    """Return the items of the first list. A numbered list goes on after whatever stands between its items."""
    entries: list[OptionEntry] = []
    is_ordered, lines = blocks[0].info == "ordered", body.source.text.split("\n")
    for block in blocks:
        written = re.match(r"\s*([0-9]+)", lines[block.line - 1]) if block.info == "ordered" else None
        if not entries or (is_ordered and written and int(written[1][:9]) == len(entries) + 1):
            for item in block.children:
                first, *nested = item.children or (item,)
                if (
                    (_CASE.fullmatch(first.text) or _QUESTION.fullmatch(first.text))
                    and nested
                    and nested[0].kind == "list"
                ):
                    entries += _items(body, nested)
                    continue
                entry = _opened_by(body, first, nested)
                entries.append(entry._replace(number=entry.number or (str(len(entries) + 1) if is_ordered else None)))
        elif is_ordered and len(blocks[0].children) == 1:
            entries[-1] = entries[-1]._replace(blocks=[*entries[-1].blocks, block])
    return entries


def _rows(body: Body, table: Block) -> Iterator[OptionEntry]:
    """Yield the rows of a table whose first column is headed `Option`. Columns of pros and cons become their blocks."""
    head, *rows = table.children or (table,)
    labels = [body.plain(text_in(cell)) for cell in head.children]
    if labels and _OPTION_COLUMN.fullmatch(labels[0]):
        for row in (row for row in rows if row.children):
            blocks = [
                Block("paragraph", row.line, row.line, f"{side}: {point}")
                for label, cell in zip(labels, row.children, strict=False)
                if (side := side_of(label))
                for point in re.split(r"<br ?/?>\s*(?:[-*\u2022]\s)?", text_in(cell).removeprefix("- "))
            ]
            name = body.plain(text_in(row.children[0]))
            yield _entry(name, row.line, name, blocks)


def _opened_by(body: Body, paragraph: Block, blocks: Sequence[Block]) -> OptionEntry:
    """Return the entry that a paragraph opens. Its name is what it opens with in bold, else its first sentence."""
    source = text_in(paragraph)
    text, bold = body.plain(source), _BOLD.match(source)
    name = body.plain(bold[0]) if bold else ""
    is_cut_short = not name.endswith((".", ":")) and re.match(r"\s*[\w`\[]", source[bold.end() :]) if bold else False
    if not name or is_cut_short or NUMBERED.fullmatch(name) or COUNTED.fullmatch(name):
        name = _FIRST_SENTENCE.split(text)[0]
    if (head := SEPARATOR.split(name)[0]) and len(name) > 2 * _LONGEST_TITLE:
        is_in_code = SEPARATOR.split(source)[0].count("`") % 2 and len(name) <= _LONGEST_NAME
        name = name if NUMBERED.fullmatch(head) or is_in_code else head
    return _entry(name, paragraph.line, text, [paragraph, *blocks])


def _entry(name: str, line: int, opening: str, blocks: Sequence[Block]) -> OptionEntry:
    numbered = NUMBERED.match(name) or COUNTED.match(name)
    name = _FOOTNOTE.sub("", name)
    return OptionEntry(name.rstrip(" .:,;"), line, opening, blocks, numbered["number"].lower() if numbered else None)
