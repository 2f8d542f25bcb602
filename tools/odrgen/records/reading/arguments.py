"""Reads the points that a record makes for and against something: an option's pros and cons, or the consequences."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from odrgen.base.unicode import PinnedPattern
from odrgen.records.reading.body import Body, text_in, unquoted
from odrgen.records.reading.field_names import is_nothing
from odrgen.text.markup.source import Block

Side: TypeAlias = Literal["good", "bad"]

_GOOD = (
    "good|pros?|positives?|advantages?|benefits?|strengths?|upsides?|gut|vorteile?|positiv|avantages?|ventajas"
    "|positivas|vantagens|メリット|利点|优点"
)
_BAD = (
    "bad|cons?|negatives?|disadvantages?|drawbacks?|weakness(?:es)?|downsides?|schlecht|nachteile?|negativ"
    "|inconvénients?|desventajas|negativas|desvantagens|contras?|デメリット|欠点|缺点"
)
_SIDE = rf"(?:(?P<good>{_GOOD})|{_BAD})(?: (?:consequences?|impacts?|effects?|outcomes?|konsequenzen))?"
_LABEL = PinnedPattern(
    rf"[\W\d]*{_SIDE}(?: ?(?:/|and|&) ?(?:risks?|trade-?offs?|costs?|limitations?))?(?: \([^()]*\))?\W*", re.IGNORECASE
)
_LEAD = PinnedPattern(
    rf"\W*{_SIDE}(?:\s?[:\uff1a]|,? (?:because|weil)\b[:,]?|,|\s[\u2013\u2014-]\s)\s*(?P<rest>.*)", re.IGNORECASE
)
_SIGN = re.compile(
    r"(?:(?P<good>[\u2705\u2714\u2795\U0001f44d]|\(\+\)|\[\+\])|[\u274c\u2796\U0001f44e]|\(-\)|\[-\])\ufe0f?\s*(?P<rest>.+)"
)
_NEUTRAL = re.compile(r"neutral\b", re.IGNORECASE)
_UNFILLED = re.compile(r"(?:none|nothing)(?: (?:known|identified|noted|found|really|yet|so far))*\W*", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>")
_OTHER_LABEL = re.compile(r"\W*(?:neutral|mitigations?|risks?|notes?)(?: \w+)?\W*", re.IGNORECASE)
_LAST_LINE_LABEL = re.compile(r"\n[ \t]*([*_]*[A-Z]\w*(?: \w+){0,2}[*_]*:[*_]*|\*\*\w+(?: \w+)?\*\*)[ \t]*$")
_VERDICT_LABEL = r"(?:(?:verdict|decision|status|outcome|result): |why |reason )?"
_REJECTED = r"(?:(?:considered (?:and|but) )?(?:rejected|discarded)|not (?:chosen|selected))"
_REJECTION = re.compile(
    rf"(?:^\W*|(?<=[.!?] )|(?<=\.[)\"] )|(?<=\): )|(?<= [\u2013\u2014] )){_VERDICT_LABEL}"
    r"(?:(?:this|it)(?: (?:option|idea|approach|alternative|proposal))? (?:was|is|has been) )?"
    rf"(?P<verdict>{_REJECTED}|reasons? for rejection)"
    r"(?:(?:,? (?:because|since)(?! of):?|[:.;,]| [\u2013\u2014-]|\u2014)(?: |$|(?<=\u2014))|$"
    r"|(?P<qualified>(?= \(| (?:as|for|by|on|per|via|under|after|due|because|outright|here|in(?! part))\b)))",
    re.IGNORECASE,
)
_LONGEST_LABEL = 60


def side_of(label: str) -> Side | None:
    """Return the side that a heading or label such as `Pros` or `Negative consequences` stands for, or None."""
    match = _LABEL.fullmatch(label) if len(label) < _LONGEST_LABEL else None
    return None if match is None else "good" if match["good"] else "bad"


def is_argument(text: str) -> bool:
    """Return whether a text is, or introduces, a point for or against."""
    return bool(side_of(text) or _LEAD.match(text) or _SIGN.match(text) or _NEUTRAL.match(text))


def is_filled(text: str) -> bool:
    """Return whether an entry of a list says anything: it is not `None`, nor a template's placeholder."""
    return not (is_nothing(text) or _PLACEHOLDER.fullmatch(text) or _UNFILLED.fullmatch(text))


def pros_and_cons(body: Body, blocks: Sequence[Block]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the points for, and those against, in some blocks. A point whose side is not written is left out."""
    points = [(side, text) for side, text in dict.fromkeys(_points(body, blocks, None)) if is_filled(text)]
    return tuple(text for side, text in points if side == "good"), tuple(text for side, text in points if side == "bad")


def rejection_in(body: Body, name: str, blocks: Sequence[Block]) -> str | None:
    """Return the reason, which may be empty, if an option's own text says that it was rejected."""
    for block in unquoted(blocks):
        is_list = block.kind == "list"
        for piece in block.children if is_list else [block] * (block.kind == "paragraph"):
            text = whole_text(body, piece) if is_list else body.plain(piece.text)
            said = _REJECTION.search(text.removeprefix(name)) or _REJECTION.search(text, 1)
            # In a list, `Rejected by old clients` may be only one of the cons.
            if said and not (is_list and said["qualified"] is not None):
                return said.string[said.end() if said["qualified"] is None else said.start("verdict") :]
    return None


def _points(body: Body, blocks: Sequence[Block], side: Side | None) -> Iterator[tuple[Side, str]]:
    """Yield each point with its side.

    A heading gives its side to the lists of its section, or to the paragraphs if it has no list. A label gives it to
    the next block alone.
    """
    opened = [piece for block in unquoted(blocks) if block.kind != "comment" for piece in _cut_at_labels(block)]
    headed, level, is_listed = side, 0, True
    for index, block in enumerate(opened):
        if block.kind == "heading":
            if (own := side_of(title := body.plain(block.text))) or block.level <= level or _is_other_side(title):
                headed, level = own, block.level
            side, is_listed = headed, _has_list(opened[index + 1 :])
        elif block.kind == "list":
            yield from (point for item in block.children for point in _item_points(body, item, side))
            side = headed
        elif block.kind == "paragraph":
            text = body.plain(block.text)
            if (own := side_of(text)) or _is_other_side(text):
                side, is_listed = own, index + 1 < len(opened) and opened[index + 1].kind == "list"
                continue
            if marked := _marked_lines(body, block):
                yield from marked
            elif side and not is_listed:
                yield side, text
            side = headed


def _cut_at_labels(block: Block) -> Iterator[Block]:
    """Yield a block with its labels set apart. With no blank line before it, `Cons:` is parsed as the end of a pro."""
    if block.kind != "list":
        yield from _without_label(block) if block.kind == "paragraph" else [block]
        return
    items: list[Block] = []
    for item in block.children:
        shortened, *label = _without_label(item)
        items.append(shortened)
        if label:
            yield from (block._replace(children=tuple(items)), *label)
            items = []
    if items:
        yield block._replace(children=tuple(items))


def _without_label(block: Block) -> list[Block]:
    """Return a block, and after it the label that its last line is, if it is one."""
    if block.children:
        last, *labels = _without_label(block.children[-1])
        return [block._replace(children=(*block.children[:-1], last)), *labels] if labels else [block]
    written = _LAST_LINE_LABEL.search(block.text) if block.kind in ("paragraph", "item") else None
    if not written or not (":" in written[1] or side_of(written[1]) or _is_other_side(written[1])):
        return [block]
    label = Block("paragraph", block.end_line, block.end_line, written[1])
    return [block._replace(text=block.text[: written.start()]), label]


def _has_list(blocks: Sequence[Block]) -> bool:
    """Return whether a list comes before the next heading."""
    return next((block.kind for block in blocks if block.kind in ("list", "heading")), "") == "list"


def _is_other_side(label: str) -> bool:
    """Return whether a label ends the points of one side, without giving a side of its own."""
    return len(label) < _LONGEST_LABEL and bool(_OTHER_LABEL.fullmatch(label))


def _marked_lines(body: Body, paragraph: Block) -> list[tuple[Side, str]]:
    """Return the points of a paragraph whose lines open with their side, as `Pro: ...` does."""
    entries: list[str] = []
    for line in paragraph.text.split("\n"):
        if not entries or re.match(r"\W*[\w ]{1,20}\W{0,2}:|\W*\w+, because", line):
            entries.append(line)
        else:
            entries[-1] += f" {line}"
    return [point for entry in entries if (point := _marked(body.plain(entry)))]


def _marked(text: str) -> tuple[Side, str] | None:
    match = _LEAD.match(text) or _SIGN.match(text)
    return None if match is None else ("good" if match["good"] else "bad", match["rest"])


def _item_points(body: Body, item: Block, side: Side | None) -> Iterator[tuple[Side, str]]:
    first, *nested = item.children or (item,)
    opening = body.plain(text_in(first))
    if own := side_of(opening):
        yield from _points(body, item.children, own)
    elif point := _marked(whole_text(body, item)):
        yield point
    elif side and not _NEUTRAL.match(opening):
        yield side, whole_text(body, item)
    elif not side:
        yield from _points(body, nested, None)


def whole_text(body: Body, item: Block) -> str:
    """Return an item as one line of plain text, with semicolons between the items nested in it."""
    texts = [body.plain(block.text) for block in item.walk() if block.kind in ("paragraph", "item") and block.text]
    ends = (" " if text.endswith((".", ":", ";", ",", "?", "!", "because")) else "; " for text in texts[:-1])
    return "".join(text + end for text, end in zip(texts, [*ends, ""], strict=False) if text)
