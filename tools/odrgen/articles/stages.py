"""Runs one parsed source through enrichment, classification, validation and the readiness assessment."""

from dataclasses import replace
from typing import NamedTuple

from odrgen.articles.article_checks import validate
from odrgen.articles.article_model import FORMAT, Document, Finding, Heading, Link
from odrgen.articles.classification import classify
from odrgen.articles.readiness import assess
from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Problems
from odrgen.text.markup import enrichment
from odrgen.text.markup.source import Source


class Analysis(NamedTuple):
    """A document's model, and the diagnostics found while building it."""

    document: Document
    diagnostics: tuple[Diagnostic, ...]


def analyse(source: Source, name: str, *, strict: bool = False) -> Analysis:
    """Build the document model of a source, under the file name `name`.

    Every diagnostic is a warning, except that `strict` makes errors of parse faults, validation faults and a missing
    title.
    """
    enriched, problems = enrichment.enrich(source), Problems()
    problems.add(*source.diagnostics)
    article = classify(enriched, problems)
    parse_faults = tuple(problems)
    faults = validate(article, source)
    problems.add(*enriched.diagnostics, *faults)
    strict_errors = {
        *parse_faults,
        *faults,
        *(diagnostic for diagnostic in problems if diagnostic.code is MarkupCode.NO_TITLE),
    }
    graded = (
        replace(diagnostic, severity="error" if strict and diagnostic in strict_errors else "warning")
        for diagnostic in problems
    )
    diagnostics = tuple(sorted(graded, key=_position))
    document = Document(
        format=FORMAT,
        file=name.encode(errors="backslashreplace").decode(),
        markup=source.markup,
        article=article,
        headings=tuple(map(_heading, enriched.headings)),
        links=tuple(Link.model_validate(link, from_attributes=True) for link in enriched.links),
        images=tuple(Link.model_validate(image, from_attributes=True) for image in enriched.images),
        valid=not faults,
        diagnostics=tuple(map(_finding, diagnostics)),
        readiness=assess(article, parse_faults, valid=not faults),
    )
    return Analysis(document, diagnostics)


def _heading(node: enrichment.OutlineHeading) -> Heading:
    return Heading(text=node.text, level=node.level, line=node.line, children=tuple(map(_heading, node.children)))


def _position(diagnostic: Diagnostic) -> tuple[int, int]:
    return (diagnostic.location.line, diagnostic.location.column) if diagnostic.location else (1, 1)


def _finding(diagnostic: Diagnostic) -> Finding:
    line, column = _position(diagnostic)
    code = str(diagnostic.code)
    return Finding(
        code=code,
        severity=diagnostic.severity,
        line=line,
        column=column,
        message=diagnostic.message,
        remedy=diagnostic.remedy,
    )
