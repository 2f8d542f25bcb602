"""A parsed source, taken through enrichment, classification, validation and readiness."""

from dataclasses import replace
from typing import NamedTuple

from odrgen.articles.article_checks import assess, validate
from odrgen.articles.article_model import FORMAT, Document, Finding, Heading, Link
from odrgen.articles.classification import classify
from odrgen.base.codes.text_codes import MarkupCode
from odrgen.base.diagnostics import Diagnostic, Problems
from odrgen.text.markup import enrichment
from odrgen.text.markup.source import Source


class Analysis(NamedTuple):
    document: Document
    diagnostics: tuple[Diagnostic, ...]


def analyse(source: Source, name: str, *, strict: bool = False) -> Analysis:
    """`name` is what the result calls the file. Only `strict` gives errors: of validation, the parse and the title."""
    enriched, problems = enrichment.enrich(source), Problems()
    problems.add(*source.diagnostics)
    article = classify(enriched, problems)
    parse_faults = tuple(problems)
    faults = validate(article, source)
    problems.add(*enriched.diagnostics, *faults)
    grave = {*parse_faults, *faults, *(found for found in problems if found.code is MarkupCode.NO_TITLE)}
    graded = (replace(found, severity="error" if strict and found in grave else "warning") for found in problems)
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


def _position(found: Diagnostic) -> tuple[int, int]:
    return (found.location.line, found.location.column) if found.location else (1, 1)


def _finding(found: Diagnostic) -> Finding:
    line, column = _position(found)
    code = str(found.code)
    return Finding(
        code=code, severity=found.severity, line=line, column=column, message=found.message, remedy=found.remedy
    )
