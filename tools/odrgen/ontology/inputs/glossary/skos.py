"""Reads the concepts of a SKOS file as glossary entries, and warns of the statements that entries cannot hold."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, counted, failure
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.glossary.glossary_table import MATCH_KINDS
from odrgen.ontology.inputs.glossary.languages import parse_language
from odrgen.ontology.inputs.ontology_files import read_ontology_file
from odrgen.project.project_file import InputFile
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import DCT, RDF, SKOS, Namespace
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal, literal_parts

_TEXT_PREDICATES = (SKOS.prefLabel, SKOS.definition, SKOS.altLabel)
_MAPPINGS = {SKOS[f"{name}Match"]: kind for name, kind in MATCH_KINDS.items()}
_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_PLAIN_LABELS = {_XL[name]: SKOS[name] for name in ("prefLabel", "altLabel", "hiddenLabel")}
_RESOURCE_NOUNS = {
    SKOS["ConceptScheme"]: "concept scheme",
    SKOS["Collection"]: "collection",
    SKOS["OrderedCollection"]: "collection",
}


def read_skos(path: Path, named_at: Location | None, problems: Problems) -> list[GlossaryEntry]:
    """Return an entry for each concept and language. A file that cannot be parsed, or has no concept, raises."""
    # Turtle includes N-Triples, so this also reads a file that is misnamed so.
    syntax = Syntax.TURTLE if path.suffix.lower() == ".nt" else None
    file = read_ontology_file(InputFile(path, path.name, named_at), problems, syntax)
    graph = _with_plain_labels(file.graph)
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
    locate = file.lines.locate
    for concept in ids:
        try:
            entries += _entries(graph, concept, ids, locate(concept))
        except OdrgenError as error:
            problems.add(*error.diagnostics, cause=path)
    _warn_of_unread(graph, concepts, locate, problems)
    return entries


def _concepts(graph: Graph) -> set[Term]:
    """Return the subjects that are typed `skos:Concept`, or have a preferred label and no type."""
    untyped = {subject for subject, _ in graph.pairs(SKOS.prefLabel) if not graph.objects(subject, RDF.type)}
    return untyped.union(graph.subjects(RDF.type, SKOS.Concept))


def _ids(concepts: list[Term]) -> dict[Term, str]:
    """Return each concept's id: its local name, or its whole IRI if another concept has the same local name."""
    local_names = {concept: re.split(r"[#/:]", iri_value(concept).rstrip("#/:"))[-1] for concept in concepts}
    uses = Counter(local_names.values())
    return {concept: name if uses[name] == 1 else iri_value(concept) for concept, name in local_names.items()}


def _text_of(term: Term) -> str:
    """Return a literal's text, or an IRI without its brackets."""
    return literal_parts(term).text if is_literal(term) else iri_value(term)


def _is_iri_or_string(term: Term) -> bool:
    """Return whether the term has no language or datatype that its text alone would lose."""
    return is_iri(term) or term == literal(_text_of(term))


def _entries(graph: Graph, concept: Term, ids: Mapping[Term, str], location: Location) -> Iterator[GlossaryEntry]:
    """Yield a concept's entries, one for each language of its labels and definitions."""
    statements = sorted(pair for pair in graph.by_subject[concept] if not is_blank(pair[1]))
    texts_by_language: dict[str, dict[Term, list[str]]] = {}
    other_statements = []
    for predicate, value in statements:
        if predicate in _TEXT_PREDICATES and is_literal(value):
            parts = literal_parts(value)
            texts_by_language.setdefault(parts.language or "", {}).setdefault(predicate, []).append(parts.text)
        elif (predicate, value) != (RDF.type, SKOS.Concept):
            other_statements.append((predicate, value))
    common = _common_entry(concept, other_statements, ids, location)
    labels = [texts[SKOS.prefLabel][0] for _, texts in sorted(texts_by_language.items()) if SKOS.prefLabel in texts]
    for language, texts in sorted(texts_by_language.items()) or [("", {})]:
        label, *further_labels = texts.get(SKOS.prefLabel) or labels[:1] or [common.id]
        if further_labels:
            message = f"{common.id!r} has two preferred labels in one language: {label!r} and {further_labels[0]!r}"
            raise failure(TableCode.DUPLICATE, message, location, "Make one of them a skos:altLabel.")
        yield replace(
            common,
            label=label,
            language=parse_language(language, location),
            definition="\n\n".join(texts.get(SKOS.definition, ())),
            synonyms=tuple(texts.get(SKOS.altLabel, ())),
        )


def _common_entry(
    concept: Term, statements: list[tuple[Term, Term]], ids: Mapping[Term, str], location: Location
) -> GlossaryEntry:
    """Return an entry with the fields that are the same in every language, from the statements that are not texts."""
    source = next((pair for pair in statements if pair[0] == DCT.source and _is_iri_or_string(pair[1])), None)
    return GlossaryEntry(
        id=ids[concept],
        label=ids[concept],
        location=location,
        iri=iri_value(concept),
        source=_text_of(source[1]) if source else "",
        broader=tuple(
            ids.get(value) or _text_of(value) for predicate, value in statements if predicate == SKOS.broader
        ),
        matches=tuple(
            (_MAPPINGS[predicate], _text_of(value)) for predicate, value in statements if predicate in _MAPPINGS
        ),
        statements=tuple(
            (predicate, value)
            for predicate, value in statements
            if (predicate, value) != source and predicate != SKOS.broader and predicate not in _MAPPINGS
        ),
    )


def _with_plain_labels(graph: Graph) -> Graph:
    """Return a copy of the graph in which each SKOS-XL label is replaced by the plain label that it implies."""
    plain = Graph()
    xl_labels = {label for _, predicate, label in graph if predicate in _PLAIN_LABELS and _literal_forms(graph, label)}
    for subject, predicate, value in graph:
        if predicate in _PLAIN_LABELS and value in xl_labels:
            plain.describe(subject, ((_PLAIN_LABELS[predicate], form) for form in _literal_forms(graph, value)))
        elif not (subject in xl_labels and (predicate == _XL["literalForm"] or value == _XL["Label"])):
            plain.add(subject, predicate, value)
    return plain


def _literal_forms(graph: Graph, label: Term) -> list[Term]:
    return list(filter(is_literal, graph.objects(label, _XL["literalForm"])))


def _warn_of_unread(
    graph: Graph, concepts: Collection[Term], locate: Callable[[Term], Location], problems: Problems
) -> None:
    """Warn of blank-node values and of resources that are not concepts: once for each kind, at its first example."""
    blank_objects = {value for _, _, value in graph if is_blank(value)}
    concepts_by_predicate: dict[Term, list[Term]] = {}
    resources_by_kind: dict[str, list[Term]] = {}
    for subject, pairs in graph.by_subject.items():
        if subject in concepts:
            for predicate in (predicate for predicate, value in pairs if is_blank(value)):
                concepts_by_predicate.setdefault(predicate, []).append(subject)
        elif subject not in blank_objects:
            kinds = (_RESOURCE_NOUNS[kind] for kind in graph.objects(subject, RDF.type) if kind in _RESOURCE_NOUNS)
            resources_by_kind.setdefault(min(kinds, default="other resource"), []).append(subject)
    for predicate, subjects in sorted(concepts_by_predicate.items()):
        message = f"not read: {counted(len(subjects), 'blank node')} given as {predicate}"
        problems.warn(TableCode.SKIPPED, message, locate(min(subjects)), "Write each value as text or as an IRI.")
    for kind, subjects in sorted(resources_by_kind.items()):
        first = min(subjects)
        example = f", such as {first}" if is_iri(first) else ""
        message = f"not read: what is said of {counted(len(subjects), kind)}{example}"
        remedy = "A glossary holds concepts alone. To keep every statement, name the file under `ontologies` instead."
        problems.warn(TableCode.SKIPPED, message, locate(first), remedy)
