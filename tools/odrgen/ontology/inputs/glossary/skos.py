"""Glossary entries from SKOS."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.base.files.read import read_text
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.glossary_table import KINDS
from odrgen.ontology.inputs.glossary.languages import parse_language
from odrgen.ontology.inputs.glossary.skos_extent import warn_of_the_rest, with_plain_labels
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, RDF, SKOS
from odrgen.rdf.parsing.parser import line_of, read_rdf
from odrgen.rdf.terms import Term, iri, iri_value, is_blank, is_iri, is_literal, literal, literal_parts

_TEXTS = (SKOS.prefLabel, SKOS.definition, SKOS.altLabel)
_MAPPINGS = {SKOS[f"{name}Match"]: kind for name, kind in KINDS.items()}


def read_skos(path: Path, named_at: Location | None, problems: Problems) -> list[GlossaryEntry]:
    parsed = read_rdf(path, named_at)
    text, graph = read_text(path, named_at), with_plain_labels(parsed.graph)
    concepts = _concepts(graph)
    if not concepts:
        remedy = "Give each term the type skos:Concept and a skos:prefLabel."
        raise failure(TableCode.FORMAT, "the file holds no SKOS concept", Location(path), remedy)
    if any(map(is_blank, concepts)):
        problems.error(TableCode.CELL, "a concept is a blank node", Location(path), "Give every concept an IRI.")
    ids = _ids(sorted(filter(is_iri, concepts)))
    for parent, child in graph.pairs(SKOS.narrower):
        if child in ids:
            graph.add(child, SKOS.broader, parent)
    entries: list[GlossaryEntry] = []
    starts = _block_starts(text, parsed.prefixes)

    def locate(term: Term) -> Location:
        return Location(path, starts.get(term) or line_of(text, term, parsed.prefixes) if is_iri(term) else 1)

    for concept in ids:
        with problems.gathering():
            entries += _entries(graph, concept, ids, locate(concept))
    warn_of_the_rest(graph, concepts, locate, problems)
    return entries


def _block_starts(text: str, prefixes: Mapping[str, str]) -> dict[Term, int]:
    """The first line that each name opens, in one pass, since a search for every concept takes quadratic time."""
    starts: dict[Term, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        name = line.replace("\t", " ").partition(" ")[0]
        prefix, _, local = name.partition(":")
        starts.setdefault(iri(prefixes[prefix] + local) if prefix in prefixes else name, number)
    return starts


def _concepts(graph: Graph) -> set[Term]:
    untyped = {subject for subject, _ in graph.pairs(SKOS.prefLabel) if not graph.objects(subject, RDF.type)}
    return untyped.union(graph.subjects(RDF.type, SKOS.Concept))


def _ids(concepts: list[Term]) -> dict[Term, str]:
    """Local names, except that concepts which share one are known by their whole IRIs."""
    local = {concept: re.split(r"[#/:]", iri_value(concept).rstrip("#/:"))[-1] for concept in concepts}
    uses = Counter(local.values())
    return {concept: name if uses[name] == 1 else iri_value(concept) for concept, name in local.items()}


def _plain(term: Term) -> str:
    return literal_parts(term).text if is_literal(term) else iri_value(term)


def _is_plain(term: Term) -> bool:
    return is_iri(term) or term == literal(_plain(term))


def _entries(graph: Graph, concept: Term, ids: Mapping[Term, str], place: Location) -> Iterator[GlossaryEntry]:
    statements = sorted(pair for pair in graph.by_subject[concept] if not is_blank(pair[1]))
    texts: dict[str, dict[Term, list[str]]] = {}
    rest = []
    for predicate, value in statements:
        if predicate in _TEXTS and is_literal(value):
            parts = literal_parts(value)
            texts.setdefault(parts.language or "", {}).setdefault(predicate, []).append(parts.text)
        elif (predicate, value) != (RDF.type, SKOS.Concept):
            rest.append((predicate, value))
    shared = _shared(concept, rest, ids, place)
    labels = [found[SKOS.prefLabel][0] for _, found in sorted(texts.items()) if SKOS.prefLabel in found]
    for language, found in sorted(texts.items()) or [("", {})]:
        label, *others = found.get(SKOS.prefLabel) or labels[:1] or [shared.id]
        if others:
            message = f"{shared.id!r} has two preferred labels in one language: {label!r} and {others[0]!r}"
            raise failure(TableCode.DUPLICATE, message, place, "Make one of them a skos:altLabel.")
        yield replace(
            shared,
            label=label,
            language=parse_language(language, place),
            definition="\n\n".join(found.get(SKOS.definition, ())),
            synonyms=tuple(found.get(SKOS.altLabel, ())),
        )


def _shared(concept: Term, rest: list[tuple[Term, Term]], ids: Mapping[Term, str], place: Location) -> GlossaryEntry:
    source = next((pair for pair in rest if pair[0] == DCT.source and _is_plain(pair[1])), None)
    return GlossaryEntry(
        id=ids[concept],
        label=ids[concept],
        location=place,
        iri=iri_value(concept),
        source=_plain(source[1]) if source else "",
        broader=tuple(ids.get(value) or _plain(value) for predicate, value in rest if predicate == SKOS.broader),
        matches=tuple((_MAPPINGS[predicate], _plain(value)) for predicate, value in rest if predicate in _MAPPINGS),
        statements=tuple(
            (predicate, value)
            for predicate, value in rest
            if (predicate, value) != source and predicate != SKOS.broader and predicate not in _MAPPINGS
        ),
    )
