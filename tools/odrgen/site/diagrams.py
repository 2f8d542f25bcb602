"""Lays out the site's diagrams. Each is limited in size, and has integer coordinates so that it is reproducible."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from odrgen.base.diagnostics import shortened
from odrgen.site.addresses import Ref

MOST_ROWS, MOST_ARCS = 30, 48
_MOST_A_SIDE, _MOST_MODULES, _MOST_MODULE_LINKS = 7, 12, 18
_WIDTH, _HEIGHT, _PITCH, _GAP, _MARGIN = 228, 48, 58, 76, 4
_ROW, _GUTTER, _SHEET = 32, 230, 860
_LETTER, _PADDING, _WIDEST = 8, 16, 380
_NARROW, _INDENT, _NARROW_ROW, _NARROW_GUTTER = 320, 36, 46, 64


class Box(NamedTuple):
    """A labelled rectangle in a diagram."""

    x: int
    y: int
    width: int
    height: int
    text: str
    caption: str
    ref: Ref
    style: str = ""


class Connector(NamedTuple):
    """An arrow in a diagram. `path` is SVG path data."""

    path: str
    style: str = ""
    title: str = ""
    ends: tuple[int, ...] = ()
    """The indices of the boxes that highlight it on hover."""


class Diagram(NamedTuple):
    """A finished layout, which a template draws as SVG. `narrow` lays out the same for a phone."""

    width: int
    height: int
    boxes: list[Box]
    lines: list[Connector]
    narrow: "Diagram | None" = None


class Neighbour(NamedTuple):
    """A page to draw as a box, with its caption and the style of its arrow."""

    ref: Ref
    caption: str
    style: str = ""


def neighbourhood(centre: Neighbour, incoming: Sequence[Neighbour], outgoing: Sequence[Neighbour]) -> Diagram | None:
    """Lay out a box with its incoming neighbours on the left and its outgoing ones on the right, if it has any."""
    incoming, outgoing = _capped(incoming), _capped(outgoing)
    columns = [column for column in (incoming, [centre], outgoing) if column]
    if len(columns) == 1:
        return None
    height, middle = max(map(len, columns)) * _PITCH, 1 if incoming else 0
    longest = max(len(neighbour.ref.label) for column in columns for neighbour in column)
    # Two columns leave room for longer labels.
    box_width = max(_WIDTH, min(longest * _LETTER + _PADDING, _WIDEST)) if len(columns) == 2 else _WIDTH
    boxes, lines = [], []
    for number, column in enumerate(columns):
        x, top = _MARGIN + number * (box_width + _GAP), (height - len(column) * _PITCH) // 2
        for row, neighbour in enumerate(column):
            y = top + row * _PITCH + _PITCH // 2
            boxes.append(_box(x, y - _HEIGHT // 2, box_width, neighbour, "centre" if number == middle else ""))
            if number < middle:
                lines.append(Connector(_curve(x + box_width, y, x + box_width + _GAP, height // 2), neighbour.style))
            elif number > middle:
                lines.append(Connector(_curve(x - _GAP, height // 2, x, y), neighbour.style))
    width = len(columns) * (box_width + _GAP) - _GAP + 2 * _MARGIN
    return Diagram(width, height, boxes, lines, _stacked(centre, incoming, outgoing))


def _stacked(centre: Neighbour, incoming: Sequence[Neighbour], outgoing: Sequence[Neighbour]) -> Diagram:
    """Lay out a neighbourhood in one column: the incoming neighbours above the box, and the outgoing ones below."""
    top, trunk = _MARGIN + len(incoming) * _PITCH, _INDENT // 2 - _MARGIN
    boxes, lines = [], []
    for row, neighbour in enumerate((*incoming, centre, *outgoing)):
        y = _MARGIN + row * _PITCH
        if y == top:
            boxes.append(_box(_MARGIN, y, _NARROW - 2 * _MARGIN, centre, "centre"))
            continue
        boxes.append(_box(_INDENT, y, _NARROW - _INDENT - _MARGIN, neighbour))
        middle = y + _HEIGHT // 2
        path = f"M{_INDENT} {middle}H{trunk}V{top}" if y < top else f"M{trunk} {top + _HEIGHT}V{middle}H{_INDENT}"
        lines.append(Connector(path, neighbour.style))
    return Diagram(_NARROW, boxes[-1].y + _HEIGHT + _MARGIN, boxes, lines)


def module_map(modules: Sequence[Neighbour], links: Mapping[tuple[str, str], int]) -> Diagram:
    """Lay out the first modules in two rows, with the strongest links. `links` has a count for each pair of labels."""
    shown = modules[:_MOST_MODULES]
    across = len(shown) if len(shown) < 3 else (len(shown) + 1) // 2
    width, gap, rise = min(_WIDTH, _SHEET // across - 16), 16 if across > 3 else 60, 150
    boxes = {}
    for number, module in enumerate(shown):
        row, column = divmod(number, across)
        indent = row * (2 * across - len(shown)) * (width + gap) // 2
        boxes[module.ref.label] = _box(_MARGIN + indent + column * (width + gap), _MARGIN + row * rise, width, module)
    drawn = sorted((pair for pair in links if set(pair) <= boxes.keys()), key=lambda pair: (-links[pair], pair))
    titles = {(source, target): f"{source} uses {target}" for source, target in drawn[:_MOST_MODULE_LINKS]}
    lines = [Connector(_between(boxes[source], boxes[target]), "", title) for (source, target), title in titles.items()]
    rows, gutter = list(boxes), 2 * _NARROW_GUTTER if titles else _MARGIN
    stack = [_box(gutter, _MARGIN + n * _PITCH, _NARROW - gutter - _MARGIN, module) for n, module in enumerate(shown)]
    ends = [(rows.index(source), "", rows.index(target), title) for (source, target), title in titles.items()]
    narrow = Diagram(_NARROW, len(stack) * _PITCH, stack, _arcs_beside(stack, ends, _HEIGHT // 2))
    height = (rise + _HEIGHT if len(shown) > across else _HEIGHT + 60) + 2 * _MARGIN
    return Diagram(across * (width + gap) - gap + 2 * _MARGIN, height, list(boxes.values()), lines, narrow)


def arcs(records: Sequence[Ref], links: Sequence[tuple[int, str, int]]) -> Diagram:
    """Lay out one record a row, with an arc in the margin for each link, so that no arc covers a title."""
    titled = [(s, kind, t, f"{records[s].name} {kind.replace('-', ' ')} {records[t].name}") for s, kind, t in links]

    def layout(width: int, gutter: int, pitch: int, letters: int) -> Diagram:
        boxes = [
            Box(gutter, row * pitch, width - gutter, pitch, shortened(ref.label, letters), shortened(ref.name, 14), ref)
            for row, ref in enumerate(records)
        ]
        return Diagram(width, len(records) * pitch, boxes, _arcs_beside(boxes, titled, _ROW // 2))

    return layout(_SHEET, _GUTTER, _ROW, 56)._replace(narrow=layout(_NARROW, _NARROW_GUTTER, _NARROW_ROW, 30))


def _arcs_beside(boxes: Sequence[Box], links: Sequence[tuple[int, str, int, str]], drop: int) -> list[Connector]:
    """Return an arc to the left of a column of boxes for each source, style, target and title.

    Each end is `drop` below the top of its box.
    """
    # The longest arc fills the gutter: a cubic curve reaches three quarters of the way to its handles.
    longest = max((abs(source - target) for source, _, target, _ in links), default=1)
    x = boxes[0].x - 2
    room = min(40 * longest, x * 4 // 3 - 34)
    lines = []
    for source, style, target, title in links:
        start, end, reach = (
            boxes[source].y + drop,
            boxes[target].y + drop,
            x - 24 - abs(source - target) * room // longest,
        )
        path = f"M{x + 2} {start}C{reach} {start} {reach} {end} {x} {end}"
        lines.append(Connector(path, style, title, (source, target)))
    return lines


def _capped(neighbours: Sequence[Neighbour]) -> Sequence[Neighbour]:
    """Merge the neighbours that share a page and a style, and replace those past the limit with one "more" box."""
    captions: dict[tuple[Ref, str], list[str]] = defaultdict(list)
    for ref, caption, style in neighbours:
        captions[ref, style].append(caption)
    neighbours = [Neighbour(ref, ", ".join(dict.fromkeys(texts)), style) for (ref, style), texts in captions.items()]
    if len(neighbours) <= _MOST_A_SIDE:
        return neighbours
    more = Neighbour(Ref(f"{len(neighbours) - _MOST_A_SIDE + 1} more", kind="more"), "not drawn")
    return [*neighbours[: _MOST_A_SIDE - 1], more]


def _box(x: int, y: int, width: int, neighbour: Neighbour, style: str = "") -> Box:
    letters = (width - _PADDING) // _LETTER
    text, caption = shortened(neighbour.ref.label, letters), shortened(neighbour.caption, letters + letters // 4)
    return Box(x, y, width, _HEIGHT, text, caption, neighbour.ref, style)


def _curve(x1: int, y1: int, x2: int, y2: int) -> str:
    middle = (x1 + x2) // 2
    return f"M{x1} {y1}C{middle} {y1} {middle - 8} {y2} {x2 - 8} {y2}H{x2}"


def _between(source: Box, target: Box) -> str:
    """Return the SVG path between two modules, through the space between the rows.

    Each end leans towards the other box, which keeps the ends of different arrows apart.
    """

    def end(box: Box, other: Box, offset: int) -> tuple[int, int, int]:
        lean = max(-box.width // 3, min(box.width // 3, (other.x - box.x) // 7))
        is_top = box.y == _MARGIN
        return box.x + box.width // 2 + lean + offset, box.y + (box.height if is_top else 0), 1 if is_top else -1

    (x1, y1, way1), (x2, y2, way2) = end(source, target, -8), end(target, source, 8)
    pull = 55 if way1 != way2 else min(70, 30 + abs(x1 - x2) // 14)
    return f"M{x1} {y1}C{x1} {y1 + way1 * pull} {x2} {y2 + way2 * pull} {x2} {y2 + way2 * 8}V{y2}"
