"""Finds the terms that a project's own files write, and that would stop resolving if their IRIs moved."""

from collections.abc import Iterator
from pathlib import Path

from odrgen.ontology.model.names import expand
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.exemplar_files import turtle_under
from odrgen.ontology.output.written_terms import query_terms, terms_named
from odrgen.rdf.parsing.parser import read_rdf
from odrgen.rdf.terms import Term


def terms_in_use(corpus: Corpus) -> dict[Term, Path]:
    """Return each term that a record, the glossary, a hand-written file or an exemplar writes, with one such file.

    A scheme is in use if one of its concepts is.
    """
    ontology, files = corpus.ontology, dict[Term, Path]()
    for term, file in (*_in_records(ontology), *_in_hand_written(ontology), *_in_exemplars(corpus)):
        files.setdefault(term, file)
    for scheme in ontology.schemes.values():
        for concept in scheme.concepts.values():
            if concept.iri in files:
                files.setdefault(scheme.iri, files[concept.iri])
    return files


def _in_records(ontology: Ontology) -> Iterator[tuple[Term, Path]]:
    yield from ((term, location.path) for term, location in ontology.referenced.items())
    for declaration, terms in query_terms(ontology):
        yield from ((term, declaration.location.path) for term in terms)
    for addition in ontology.additions:
        if addition.turtle is not None:
            yield from ((term, addition.declared.location.path) for triple in addition.triples() for term in triple)
    for question in ontology.questions:
        rows = () if isinstance(question.expected, bool) else question.expected
        cells = (expand(cell, ontology.readable_prefixes) for row in rows for cell in row if isinstance(cell, str))
        yield from ((term, question.declared.location.path) for term in cells if term)


def _in_hand_written(ontology: Ontology) -> Iterator[tuple[Term, Path]]:
    in_profiles = (file for profile in ontology.profiles.values() for file in profile.shapes)
    for file in (*ontology.adoption.files, *in_profiles):
        triples = [(s, *pair) for graph in file.graphs.values() for s, pairs in graph.items() for pair in pairs]
        if triples:
            path = file.locate(triples[0][0], None).path
            yield from ((term, path) for triple in triples for term in (triple[0], *terms_named(ontology, triple)))


def _in_exemplars(corpus: Corpus) -> Iterator[tuple[Term, Path]]:
    if source := corpus.project.exemplars:
        for path in [source.path] if source.path.is_file() else turtle_under(source.path):
            yield from ((term, path) for triple in read_rdf(path, source.named_at).graph for term in triple)
