"""The string-based components: `sh:minLength`, `sh:maxLength`, `sh:pattern`, `sh:languageIn` and `sh:uniqueLang`."""

from collections import Counter
from collections.abc import Collection, Iterator

from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.compiled_shape import (
    CompiledShape,
    ComponentRule,
    FocusCheck,
    NodeTest,
    ShapeCheck,
    component_of,
)
from odrgen.rdf.shacl.data_graph import DataGraph
from odrgen.rdf.shacl.reports import ShaclResult
from odrgen.rdf.shacl.xpath_regex import searcher
from odrgen.rdf.terms import Term, is_literal, literal_parts, term_text


def _language(term: Term) -> str | None:
    return literal_parts(term).language if is_literal(term) else None


def _min_length(shape: CompiledShape) -> Iterator[ShapeCheck]:
    least = shape.count(SH.minLength)
    yield shape.each_value(SH.minLength, lambda _, value: value[0] != "_" and len(term_text(value)) >= least)


def _max_length(shape: CompiledShape) -> Iterator[ShapeCheck]:
    most = shape.count(SH.maxLength)
    yield shape.each_value(SH.maxLength, lambda _, value: value[0] != "_" and len(term_text(value)) <= most)


def _pattern(shape: CompiledShape) -> Iterator[ShapeCheck]:
    for pattern in shape.parameters[SH.pattern]:
        yield shape.each_value(SH.pattern, _matches(shape, pattern))


def _matches(shape: CompiledShape, pattern: Term) -> NodeTest:
    flags = shape.single(SH.flags)
    try:
        search = searcher(term_text(pattern), term_text(flags) if flags else "")
    except ValueError as error:
        raise shape.ill_formed(f"its sh:pattern {pattern} cannot be read: {error}") from None
    return lambda _, value: value[0] != "_" and search(term_text(value))


def _language_in(shape: CompiledShape) -> Iterator[ShapeCheck]:
    ranges = [term_text(member).lower() for member in shape.members(shape.single(SH.languageIn))]
    starts = tuple("" if name == "*" else f"{name}-" for name in ranges)
    yield shape.each_value(SH.languageIn, lambda _, value: (tag := _language(value)) and f"{tag}-".startswith(starts))


def _unique_lang(shape: CompiledShape) -> Iterator[ShapeCheck]:
    def results(_: DataGraph, focus: Term, values: Collection[Term]) -> list[ShaclResult]:
        uses = Counter(filter(None, map(_language, values)))
        return [shape.result(component_of(SH.uniqueLang), focus) for count in uses.values() if count > 1]

    shape.require_path(SH.uniqueLang)
    if shape.is_set(SH.uniqueLang):
        yield FocusCheck(results)


RULES: dict[Term, ComponentRule] = {
    SH.minLength: _min_length,
    SH.maxLength: _max_length,
    SH.pattern: _pattern,
    SH.languageIn: _language_in,
    SH.uniqueLang: _unique_lang,
}
