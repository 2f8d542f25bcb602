"""Lifts any number of documents to text, one at a time, so that memory does not grow with their number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.ontology.data.chosen_definition import nothing_to_name
from odrgen.ontology.data.documents import SourceDocument, find_documents, is_one_document, with_cycles_freed
from odrgen.ontology.data.lift_files import lifter_of, required_structure
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import JSON
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.serialiser.turtle import TurtleWriter
from odrgen.rdf.terms import Term, iri, is_blank

# Labels must differ among all the documents of a store, so they are longer than those of one canonical file.
_LABEL_DIGITS = 32


@dataclass(frozen=True, slots=True)
class LiftResult:
    """One document as RDF text, or why it could not be read."""

    file: Path
    line: int | None
    """Its line, if it is one of JSON Lines."""
    iri: str
    """The IRI of its root, and in N-Quads of its graph."""
    text: str = ""
    """Complete by itself, and valid when joined to the texts of the other documents."""
    unnamed_keys: tuple[str, ...] = ()
    """The JSON Pointer of each key that a plain lift leaves out because the schema does not name it."""
    unfit_values: tuple[str, ...] = ()
    """The JSON Pointer of each value that a plain lift leaves out because no property can hold it."""
    left_out_at: Location | None = None
    """Where the first of those is, or failing that the first of `repeated_items`."""
    diagnostics: tuple[Diagnostic, ...] = ()
    map_keys: tuple[str, ...] = ()
    """Those of `unnamed_keys` that are the keys of a map, which `additionalProperties` or the like describes."""
    repeated_items: tuple[str, ...] = ()
    """The JSON Pointer of each item that a plain lift leaves out because it equals an earlier one."""
    warnings: tuple[Diagnostic, ...] = ()
    """What is amiss in the whole lift. Only the first document that can be read has them."""

    @property
    def ok(self) -> bool:
        """Whether the document could be read."""
        return not self.diagnostics


def lift_documents(
    corpus: Corpus, paths: Sequence[Path], profile: str | None, base: str | None, plain: bool, syntax: Syntax
) -> Iterator[LiftResult]:
    """Yield the text of each document at some paths. One that cannot be read does not stop the others."""
    lifter = lifter_of(corpus, profile, paths[0] if paths else None)
    warnings = nothing_to_name(corpus, required_structure(corpus, profile))
    is_alone = is_one_document(paths)

    def text(graph: Graph, document: SourceDocument) -> str:
        if syntax is not Syntax.TURTLE:
            return _lines(graph, iri(document.base) if syntax is Syntax.NQUADS else None)
        if is_alone:
            return corpus.turtle(graph).decode()
        # A writer remembers each term that it spells, so it is not kept. Nested nodes have no labels to collide.
        writer = TurtleWriter(corpus.prefixes, blank_nodes="nest")
        return writer.document([writer.render(graph)]) + "\n"

    def result(document: SourceDocument) -> LiftResult:
        where = (document.path, document.line, document.base)
        try:
            data = document.read()
        except OdrgenError as error:
            return LiftResult(*where, diagnostics=error.diagnostics)
        if not plain:
            return LiftResult(*where, text(lifter.lift(data.value, document.base).graph, document), warnings=warnings)
        lifted = lifter.lift_plain(data.value, document.base)
        left_out = lifted.left_out(data.locate)._asdict()
        return LiftResult(*where, text(lifted.graph, document), **left_out, warnings=warnings)

    for lifted in with_cycles_freed(map(result, find_documents(paths, base))):
        yield lifted
        if lifted.ok:
            warnings = ()


def _lines(graph: Graph, name: Term | None) -> str:
    """Return a lifted graph as sorted N-Triples, or as N-Quads if it has a name."""
    labels = {}
    for owner, link, member in graph:
        if is_blank(member):
            label = graph.value(member, JSON.name if link == JSON.entry else JSON.index)
            labels[member] = "_:b" + sha256(f"{owner} {label}".encode()).hexdigest()[:_LABEL_DIGITS]
    end = f" {name} .\n" if name else " .\n"
    return "".join(sorted(f"{labels.get(s, s)} {p} {labels.get(o, o)}{end}" for s, p, o in graph))
