"""SPARQL over a project's output."""

from collections.abc import Iterable
from pathlib import Path

from odrgen.base.diagnostics import Location
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.sparql.answers import Answer
from odrgen.rdf.sparql.store import Store


def query(corpus: Corpus, sparql: str, location: Location | None = None) -> Answer:
    """For many queries, keep one `output_store` and ask that."""
    return output_store(corpus).ask(sparql, corpus.prefixes, location)


def output_store(corpus: Corpus) -> Store:
    return Store(as_written(corpus, set(Part) - {Part.derived}))


def as_written(corpus: Corpus, parts: Iterable[Part]) -> list[Graph]:
    """Read back from the canonical text, which settles the order of statements and any minted IRIs."""
    wanted = set(parts)
    names = sorted(entry.name for entry in corpus.entries if entry.part in wanted)
    return [parse_rdf(corpus.content(name), Path(name)).graph for name in names]
