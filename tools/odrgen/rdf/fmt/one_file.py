"""Formatting one document, with proof that the result means the same."""

import re
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.rdf_codes import FormatCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.rdf.datasets import Dataset, parse_dataset, prove, write_dataset
from odrgen.rdf.fmt.rdf_comments import Comments, find_comments
from odrgen.rdf.parsing.syntaxes import WRITABLE, Syntax
from odrgen.rdf.serialiser import BlankNodes


@dataclass(frozen=True, slots=True)
class Style:
    """The options for reading and writing a document. `to` is the syntax to convert to, if any."""

    blank_nodes: BlankNodes = "label"
    genid_base: str | None = None
    base: str | None = None
    to: Syntax | None = None
    lenient: bool = False
    drop_comments: bool = False


@dataclass(frozen=True, slots=True)
class Formatted:
    """A document's canonical bytes and their syntax, with a diagnostic if any comment could not be kept."""

    content: bytes
    syntax: Syntax
    lost_comments: Diagnostic | None


def format_document(content: bytes, path: Path, syntax: Syntax | None, style: Style) -> Formatted:
    """Return a document in canonical form. With no `syntax` it is read as TriG, which includes Turtle."""
    try:
        dataset = parse_dataset(content, path, syntax or Syntax.TRIG, base=style.base, lenient=style.lenient)
        comments = find_comments(content, path, dataset.syntax or Syntax.TRIG, style.base, style.lenient)
        default_target = Syntax.TRIG if dataset.has_named_graphs else Syntax.TURTLE
        target = style.to or (syntax if syntax and syntax in WRITABLE else default_target)
        text = _written(dataset, target, style, comments)
    except OdrgenError as error:
        raise error.located_at(Location(path)) from None
    return Formatted(text.encode(), target, None if style.drop_comments else _lost(comments, path))


def _written(dataset: Dataset, syntax: Syntax, style: Style, comments: Comments) -> str:
    """Return the canonical text with its comments, after proving that it reads back as the dataset."""
    blank_nodes, genid_base = style.blank_nodes, style.genid_base or style.base or dataset.base
    text = write_dataset(
        dataset,
        syntax,
        blank_nodes=blank_nodes,
        genid_base=genid_base,
        header=comments.header,
        comments=comments.by_subject,
        footer=comments.footer,
    )
    if not comments.header:
        # A block's comment that lands at the very top would be read as the leading comment next time.
        text = re.sub(r"\A((?:#.*\n)++)(?=.)", r"\1\n", text)
    prove(dataset, text, syntax, lenient=style.lenient, blank_nodes=blank_nodes, genid_base=genid_base)
    return text


def _lost(comments: Comments, path: Path) -> Diagnostic | None:
    if not comments.unplaced:
        return None
    first, *others = comments.unplaced
    also = f", nor have those on lines {', '.join(map(str, others[:10]))}{'...' * (len(others) > 10)}" if others else ""
    remedy = "Move it above a subject that has an IRI, or pass --drop-comments."
    message = f"this comment has no named block to stay with{also}"
    return Diagnostic(FormatCode.COMMENT, message, Location(path, first), remedy)
