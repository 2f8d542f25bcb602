"""The project's output as graphs to run SPARQL over."""

from collections.abc import Iterable
from pathlib import Path

from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.sparql.store import Store


def output_store(corpus: Corpus) -> Store:
    """Return a store of every generated graph but the derived ones, which only repeat the others."""
    return Store(as_written(corpus, set(Part) - {Part.derived}))


def as_written(corpus: Corpus, parts: Iterable[Part]) -> list[Graph]:
    """Return these parts' graphs as read back from their text, which settles statement order and any minted IRIs."""
    wanted = set(parts)
    names = sorted(entry.name for entry in corpus.entries if entry.part in wanted)
    return [parse_rdf(corpus.content(name), Path(name)).graph for name in names]
