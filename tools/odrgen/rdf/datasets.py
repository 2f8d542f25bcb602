"""RDF datasets: reading them from any syntax, writing them canonically, and proving that nothing was lost."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.base.files.read import read_bytes
from odrgen.base.memory import collector_paused
from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.readers import actual_syntax, read_graphs
from odrgen.rdf.parsing.syntaxes import Syntax, named_syntax
from odrgen.rdf.quads import Graphs, flattened, renamed, terms_starting
from odrgen.rdf.serialiser import BlankNodes
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.serialiser.labels import genid_namespace
from odrgen.rdf.serialiser.lines import line_text
from odrgen.rdf.serialiser.turtle import FOR_OWL, TurtleWriter, block_texts
from odrgen.rdf.terms import Term

_OUTPUT = Path("output")


@dataclass(frozen=True, slots=True)
class Dataset:
    """Graphs by name, with the default graph under `None`.

    `prefixes` and `base` are those that the text declared, and `syntax` is the one that it was read as.
    """

    graphs: Graphs = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    base: str | None = None
    syntax: Syntax | None = None

    def quads(self) -> Iterator[tuple[Term, Term, Term, Term | None]]:
        return ((*triple, name) for name, graph in self.graphs.items() for triple in graph)

    @property
    def has_named_graphs(self) -> bool:
        return any(name is not None and graph.by_subject for name, graph in self.graphs.items())


def read_dataset(
    path: Path, *, syntax: Syntax | None = None, base: str | None = None, lenient: bool = False
) -> Dataset:
    """Read an RDF file, by default in the syntax that its suffix names."""
    content = read_bytes(path, limit=SIZE_LIMIT)
    return parse_dataset(content, path, syntax or named_syntax(path), base=base, lenient=lenient)


def parse_dataset(
    content: bytes | str, path: Path, syntax: Syntax, *, base: str | None = None, lenient: bool = False
) -> Dataset:
    """Parse RDF into a dataset, which always has a default graph.

    `path` is used for messages, and to find JSON-LD contexts.
    """
    syntax = actual_syntax(content, path, Syntax(syntax))
    with collector_paused():
        graphs, prefixes, declared_base = read_graphs(content, path, syntax, base, lenient)
    return Dataset({None: Graph(), **graphs}, dict(sorted(prefixes.items())), declared_base, syntax)


def write_dataset(
    dataset: Dataset,
    syntax: Syntax,
    *,
    blank_nodes: BlankNodes = "label",
    genid_base: str | None = None,
    header: str = "",
    comments: Mapping[Term, str] | None = None,
    footer: str = "",
) -> str:
    """Return the dataset's canonical text.

    `header`, `footer` and each subject's entry in `comments` are whole comment lines, written as they are.
    RDF/XML keeps only the header, and JSON-LD none of them.
    """
    _check_writable(dataset, syntax)
    graphs = {name: graph for name, graph in dataset.graphs.items() if graph.by_subject}
    with collector_paused():
        if syntax in (Syntax.NTRIPLES, Syntax.NQUADS):
            body = [line_text(graphs, genid_namespace(genid_base) if blank_nodes == "iri" else None, comments or {})]
        else:
            for_owl = f"# {FOR_OWL}" in header.splitlines()
            writer = TurtleWriter(dataset.prefixes, blank_nodes=blank_nodes, genid_base=genid_base, for_owl=for_owl)
            if blank_nodes == "iri" and terms_starting(graphs, "_"):
                # Minted IRIs take their place among the other IRIs at once, so that a second run changes nothing.
                minted = "\n".join(block_texts(graphs, writer, {}))
                graphs = parse_dataset(minted, _OUTPUT, Syntax.TRIG, lenient=True).graphs
            if syntax is Syntax.RDFXML:
                from odrgen.rdf.serialiser.rdfxml_writer import to_rdfxml

                return to_rdfxml(graphs.get(None, Graph()), dataset.prefixes, header=re.sub("(?m)^#", "", header))
            if syntax is Syntax.JSONLD:
                from odrgen.rdf.serialiser.jsonld_writer import to_jsonld

                return to_jsonld(graphs.pop(None, Graph()), dataset.prefixes, graphs)
            body = block_texts(graphs, writer, comments or {})
        return "\n".join(filter(None, [header, *body, footer]))


def prove(
    dataset: Dataset,
    text: str,
    syntax: Syntax,
    *,
    lenient: bool = False,
    blank_nodes: BlankNodes = "label",
    genid_base: str | None = None,
) -> None:
    """Check that the text reads back as the dataset. IRIs minted in `iri` mode count as the nodes they replace."""
    remedy = "This is a fault in odrgen: please report it, with the input."
    with collector_paused():
        try:
            graphs = parse_dataset(text, _OUTPUT, syntax, lenient=lenient).graphs
        except OdrgenError as error:
            message = f"the canonical text does not read back: {error.diagnostics[0].message}"
            raise failure(RdfCode.NOT_PROVED, message, None, remedy) from None
        if blank_nodes == "iri":
            start = f"<{genid_namespace(genid_base)}"
            minted = terms_starting(graphs, start) - terms_starting(dataset.graphs, start)
            graphs = renamed(graphs, {term: fresh_blank() for term in minted})
        if not same_dataset(dataset, Dataset(graphs)):
            raise failure(RdfCode.NOT_PROVED, "the canonical text does not say what the input says", None, remedy)
        # Freed now, so that the collector does not scan it on waking.
        del graphs


def same_dataset(a: Dataset, b: Dataset) -> bool:
    """Return whether two datasets are isomorphic, under one renaming of blank nodes for all their graphs."""
    with collector_paused():
        return same_graph(flattened(a.graphs), flattened(b.graphs))


def _check_writable(dataset: Dataset, syntax: Syntax) -> None:
    if syntax in (Syntax.TURTLE, Syntax.NTRIPLES, Syntax.RDFXML) and dataset.has_named_graphs:
        message = f"the data has named graphs, which {syntax} cannot hold"
        raise failure(RdfCode.NAMED_GRAPHS, message, None, "Keep them with --to trig, --to nquads or --to jsonld.")
