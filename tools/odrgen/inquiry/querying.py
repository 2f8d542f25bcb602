"""SPARQL over a project's output."""

from collections.abc import Iterable
from pathlib import Path

from odrgen.build.corpus import Corpus
from odrgen.build.layout import Part
from odrgen.diagnostics import Location
from odrgen.inquiry.answers import Answer
from odrgen.inquiry.store import Store
from odrgen.model.graph import Graph
from odrgen.serialiser.parsing import parse_rdf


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
