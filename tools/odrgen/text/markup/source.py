"""The model of a parsed document in any markup: blocks and spans that remember their lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.diagnostics import Diagnostic
from odrgen.text.located import Data

Markup: TypeAlias = Literal["markdown", "html", "rst", "asciidoc"]
BlockKind: TypeAlias = Literal[
    "heading", "paragraph", "list", "item", "code", "table", "row", "cell", "quote",
    "definitions", "term", "admonition", "rule", "comment", "directive", "html", "unknown",
]  # fmt: skip
SpanKind: TypeAlias = Literal[
    "text", "emphasis", "strong", "strike", "code", "link", "wikilink", "image", "break", "html", "unknown"
]


class Span(NamedTuple):
    """A piece of inline content, such as text, emphasis or a link."""

    kind: SpanKind
    text: str
    """As a reader sees it, children included. A break, soft or hard, is a newline; raw HTML is as written."""
    line: int
    target: str = ""
    """Of a link or an image, with references resolved."""
    children: tuple["Span", ...] = ()


class Block(NamedTuple):
    """A block of a document, such as a heading, paragraph or list.

    Lines count from 1 in the file, front matter included, and `end_line` is the last that holds the block. A list holds
    items, a table rows of cells, and `definitions` a term and then an item for each entry.
    """

    kind: BlockKind
    line: int
    end_line: int
    text: str = ""
    """The inline source of a heading, paragraph, cell or term; the content of code, a comment or the unknown."""
    level: int = 0
    """Of a heading: the document's title is 1, in every markup."""
    info: str = ""
    """A fence's info string; the name of a directive or admonition; `ordered` of a list; `head` of a row."""
    children: tuple["Block", ...] = ()
    start: int = 1
    """Of an ordered list: the number of its first item."""

    def walk(self) -> Iterator["Block"]:
        """Yield the block and its descendants in reading order."""
        pending = [self]
        while pending:
            yield (block := pending.pop())
            pending += reversed(block.children)


class Attribute(NamedTuple):
    """An AsciiDoc `:name: value`, a field of a reStructuredText field list, or an HTML `<meta>` or `<title>`."""

    name: str
    value: str
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A parsed document."""

    path: Path
    markup: Markup
    text: str
    """The whole file, with LF line endings."""
    blocks: tuple[Block, ...]
    spans: Callable[[Block], tuple[Span, ...]] = field(repr=False)
    """The inline content of a block. It is parsed only when asked for, which is most of the cost."""
    front_matter: Data | None = None
    """A mapping whose scalars are all text. None where it is absent or broken."""
    front_matter_end: int = 0
    """The line of its closing fence, even where it is broken."""
    attributes: tuple[Attribute, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def plain(self, block: Block) -> str:
        """Return a block's own inline content as a reader sees it, without markup."""
        return "".join(span.text for span in self.spans(block) if span.kind != "html")
