"""Formatting one document, with proof that the result means the same."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from odrgen.base.codes.rdf_codes import FormatCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.rdf.datasets import Dataset, parse_dataset, prove, write_dataset
from odrgen.rdf.fmt.rdf_comments import Comments, find_comments
from odrgen.rdf.parsing.parser import as_text
from odrgen.rdf.parsing.positions import line_of
from odrgen.rdf.parsing.syntaxes import TURTLE_FAMILY, Syntax
from odrgen.rdf.serialiser import BlankNodes
from odrgen.rdf.terms import is_blank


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
        target = style.to or (syntax if syntax and syntax in TURTLE_FAMILY else default_target)
        try:
            text = _written(dataset, target, style, comments)
        except OdrgenError as error:
            raise OdrgenError(*(_at_line(fault, content, path, dataset) for fault in error.diagnostics)) from None
    except OdrgenError as error:
        raise error.located_at(Location(path)) from None
    lost = _unwritten(comments, path, target) or _unplaced(comments, path, dataset.syntax)
    return Formatted(text.encode(), target, None if style.drop_comments else lost)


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


def _at_line(fault: Diagnostic, content: bytes, path: Path, dataset: Dataset) -> Diagnostic:
    """Return a writer's diagnostic at the line of the term that it is about, if the source lets that be found."""
    if not fault.subject or is_blank(fault.subject) or dataset.syntax not in TURTLE_FAMILY:
        return fault
    return replace(fault, location=Location(path, line_of(as_text(content, path), fault.subject, dataset.prefixes)))


def _unwritten(comments: Comments, path: Path, target: Syntax) -> Diagnostic | None:
    """Return a diagnostic if there are comments that the syntax written does not keep."""
    if target is Syntax.JSONLD and comments != Comments():
        message = "JSON-LD has no comments, so this file's are left out"
    elif target is Syntax.RDFXML and (comments.by_subject or comments.footer):
        message = "RDF/XML is written with the leading comment only, so this file's others are left out"
    else:
        return None
    remedy = "State them with rdfs:comment, or pass --drop-comments."
    return Diagnostic(FormatCode.COMMENT, message, Location(path), remedy)


def _unplaced(comments: Comments, path: Path, source: Syntax | None) -> Diagnostic | None:
    """Return a diagnostic if there are comments that belong to no named subject."""
    if not comments.unplaced:
        return None
    first, *others = comments.unplaced
    also = f", nor have those on lines {', '.join(map(str, others[:10]))}{'...' * (len(others) > 10)}" if others else ""
    place = "the root element" if source is Syntax.RDFXML else "a subject that has an IRI"
    remedy = f"Move it above {place}, or pass --drop-comments."
    message = f"this comment has no named block to stay with{also}"
    return Diagnostic(FormatCode.COMMENT, message, Location(path, first), remedy)
