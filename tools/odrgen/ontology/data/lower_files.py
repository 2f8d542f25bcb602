"""Lowers an RDF file to a JSON document: finds its root, and reports what has no place in it."""

import itertools
import json
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Severity, counted, excerpt, failure, nearest
from odrgen.base.files.read import read_bytes
from odrgen.base.memory import collector_paused
from odrgen.ontology.data.documents import STANDARD_INPUT, STANDARD_INPUT_NAME
from odrgen.ontology.data.key_choice import Nesting, natural_order
from odrgen.ontology.data.lift_files import required_structure
from odrgen.ontology.data.lowering import ITEM_PROPERTY, Lowering, NotATreeError
from odrgen.ontology.data.plans import Planner
from odrgen.ontology.model.names import escape_path, expand
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.datasets import Dataset, parse_dataset
from odrgen.rdf.graph import Graph, Triple, union
from odrgen.rdf.namespaces import JSON, JSON_VALUE, RDF
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.refusals import without_parser_options
from odrgen.rdf.parsing.subject_lines import SubjectLines
from odrgen.rdf.parsing.syntaxes import Syntax, named_syntax
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri, iri_value, is_blank
from odrgen.text.value_limits import is_too_deep, too_deep

_MOST_COMPARED = 2000


@dataclass(frozen=True, slots=True)
class LowerResult:
    """The JSON document that some RDF describes, and the statements that it leaves out."""

    text: str
    """The document, as indented JSON."""
    unplaced: tuple[str, ...]
    """Each statement that has no place in it, in Turtle's spelling, with `[]` for a blank node."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def document(self) -> Any:
        """The document as Python values. A number with a point is a `Decimal`, so that it stays exact."""
        return json.loads(self.text, parse_float=Decimal)

    @property
    def ok(self) -> bool:
        """Whether every statement has a place."""
        return not self.unplaced

    def as_json(self) -> dict[str, object]:
        diagnostics = [diagnostic.as_json() for diagnostic in self.diagnostics]
        return {"text": self.text, "unplaced": list(self.unplaced), "diagnostics": diagnostics}


def lower_file(corpus: Corpus, path: Path, profile: str | None, root: str | None, syntax: Syntax | None) -> LowerResult:
    """Read RDF and lower it. `root` names the document's root or its graph, where the file holds several."""
    planner = Planner.without_depth_limit(corpus.ontology, required_structure(corpus, profile, path))
    if path == STANDARD_INPUT:
        path, content, syntax = STANDARD_INPUT_NAME, sys.stdin.buffer.read(), syntax or Syntax.TRIG
    else:
        content = read_bytes(path, limit=SIZE_LIMIT)
    with without_parser_options():
        base = f"urn:document:/{escape_path(path.name)}"
        dataset = parse_dataset(content, path, syntax or named_syntax(path), base=base)
    with collector_paused():
        return _FileLowering(planner, dataset, path, SubjectLines(content, path, dataset.prefixes), root).result()


class _FileLowering:
    def __init__(self, planner: Planner, dataset: Dataset, path: Path, lines: SubjectLines, root: str | None) -> None:
        self._planner, self._dataset, self._path, self._lines = planner, dataset, path, lines
        prefixes = {**planner.ontology.readable_prefixes, **dataset.prefixes}
        self._speller = Speller(prefixes)
        self._root = None if root is None else expand(root, prefixes) or iri(root)
        self._whole = union(dataset.graphs.values())
        self._graph = dataset.graphs[self._root] if self._root and self._root in dataset.graphs else self._whole
        self._lowering = Lowering(self._graph, planner)
        self._nesting = Nesting(planner.root(), [planner.ontology.places.of[planner.structure.document]])

    def result(self) -> LowerResult:
        try:
            roots, is_array = self._roots()
            lowering = self._lowering
            document = lowering.array_document(roots, self._nesting) if is_array else lowering.document(roots[0])
        except NotATreeError as error:
            raise self._refusal(error) from None
        if is_too_deep(document):
            raise OdrgenError(too_deep(Location(self._path)))
        unplaced = {triple for triple in self._whole if triple not in lowering.placed}
        reached = _reached(self._graph, roots) if self._root else self._whole.by_subject.keys()
        outside = {triple for triple in unplaced if triple[0] not in reached or triple not in self._graph}
        unplaced -= outside
        diagnostics = []
        if unplaced:
            remedy = "Add them to the schema, use the --profile that has them, or remove them. --json lists them all."
            diagnostics.append(self._listing(ProfileCode.UNPLACED, "the document has no place for", unplaced, remedy))
        if outside:
            remedy = "Lower them with another --root."
            diagnostics.append(
                self._listing(ProfileCode.OUTSIDE, "the root does not lead to", outside, remedy, "warning")
            )
        if guesses := sorted(lowering.guesses, key=lambda guess: self._spelt(guess.statement)):
            lines = [f"{self._spelt(statement)} is under {keys[0]!r}, not {keys[1]!r}" for statement, keys in guesses]
            message = f"several keys could hold {counted(len(guesses), 'statement')}:{excerpt(lines)}"
            remedy = "Check the result. Give the keys different properties, so that the RDF says which is meant."
            location = self._location(*guesses[0].statement[:2])
            diagnostics.append(Diagnostic(ProfileCode.GUESSED, message, location, remedy, "warning"))
        if arranged := sorted(lowering.arranged, key=lambda entry: (self._spell(entry[0]), entry[2])):
            lines = [f"{key!r} of {self._spell(node)}" for node, _, key in arranged]
            message = f"the arrangement of the items is a guess for {counted(len(lines), 'key')}:{excerpt(lines)}"
            remedy = "Check the result. State each array as an RDF list, or lower a full lift."
            diagnostics.append(
                Diagnostic(ProfileCode.ARRANGED, message, self._location(*arranged[0][:2]), remedy, "warning")
            )
        return LowerResult(
            _indented(document, "\n") + "\n", tuple(sorted(map(self._spelt, unplaced))), tuple(diagnostics)
        )

    def _roots(self) -> tuple[list[Term], bool]:
        """Return the root and False, or the items of a document that is an array with no node and True."""
        lowering, nesting, nodes = self._lowering, self._nesting, self._candidates()
        root_classes = self._planner.root_classes[-1:]
        in_full = [node for node in nodes if lowering.states_its_json(node)]
        evident = in_full or [node for node in nodes for term in root_classes if (node, RDF.type, term) in self._graph]
        depths = nesting.depths("object")
        roots = evident or [node for node in nodes if 0 in depths and lowering.fits(node, nesting.position(0))]
        if "array" in nesting.kinds.get(0, ()) and not in_full:
            items = [node for node in nodes if any(lowering.fits(node, nesting.position(d)) for d in depths if d)]
            if not roots or (len(items) > 1 and len(evident) != 1):
                names = [name for name, named in self._dataset.graphs.items() if name and named.by_subject]
                if len(names) > 1 and not self._root:
                    raise self._several(names, "graph")
                return items, True
        if len(roots) > 1:
            raise self._several(roots, "root")
        if roots or self._root in self._graph.by_subject:
            return roots or nodes, False
        # Every node of a cycle is some other node's value, so none of them has been taken for a root.
        for node in sorted(self._graph.by_subject):
            if lowering.fits(node, nesting.position(0)):
                lowering.document(node)
        by_class = "".join(f", or state it with the class {self._spell(term)}" for term in root_classes)
        remedy = f"Name the root with --root IRI{by_class}."
        if self._properties().isdisjoint(predicate for _, predicate, _ in self._graph):
            remedy += " No statement has a property of the schema: check the namespaces."
        raise failure(ProfileCode.ROOT, "no node is the root of a document", Location(self._path), remedy)

    def _candidates(self) -> list[Term]:
        if self._root in self._graph.by_subject:
            return [self._root]
        if self._root and self._graph is self._whole:
            guess = nearest(self._root, itertools.islice(self._graph.by_subject, _MOST_COMPARED))
            remedy = f"Did you mean {iri_value(guess)}?" if guess else "Give the IRI of a subject, or of a graph."
            raise failure(ProfileCode.ROOT, f"nothing is stated of {self._root}", Location(self._path), remedy)
        return self._unowned()

    def _properties(self) -> set[Term]:
        return {slot.predicate for slot in self._planner.ontology.bindings.slots.values()}

    def _unowned(self) -> list[Term]:
        """Return the subjects that are no key's value and no array's item."""
        links = {RDF.first, RDF.rest, *self._properties()}
        predicates = {predicate for _, predicate, _ in self._graph}
        links.update(p for p in predicates if p in JSON or p in JSON_VALUE or ITEM_PROPERTY.fullmatch(p))
        return list(self._graph.by_subject.keys() - {term for _, link, term in self._graph if link in links})

    def _several(self, nodes: Sequence[Term], noun: str) -> OdrgenError:
        nodes = sorted(nodes, key=natural_order)
        lines = ["(a blank node: give it an IRI)" if is_blank(node) else iri_value(node) for node in nodes]
        message = f"there are {counted(len(nodes), noun)}, and a document has one:{excerpt(lines)}"
        return failure(ProfileCode.ROOT, message, self._lines.locate(nodes[1]), "Choose one with --root IRI.")

    def _refusal(self, error: NotATreeError) -> OdrgenError:
        location = self._lines.locate(error.node)
        if not error.cycle:
            return failure(ProfileCode.TOO_LARGE, str(error), location, "Lower a part of it, with --root IRI.")
        message = f"{error}, which JSON cannot write:{excerpt([*map(self._spell, (*error.cycle, error.node))])}"
        remedy = "Remove one of the links between these nodes, or choose a --root that does not lead to them."
        return failure(ProfileCode.CYCLE, message, location, remedy)

    def _listing(
        self, code: ProfileCode, start: str, statements: Collection[Triple], remedy: str, severity: Severity = "error"
    ) -> Diagnostic:
        ordered = sorted((self._spelt(statement), statement) for statement in statements)
        message = f"{start} {counted(len(ordered), 'statement')}:{excerpt([text for text, _ in ordered])}"
        return Diagnostic(code, message, self._location(*ordered[0][1][:2]), remedy, severity)

    def _location(self, subject: Term, predicate: Term) -> Location:
        return self._lines.mention(predicate) if is_blank(subject) else self._lines.locate(subject, predicate)

    def _spelt(self, statement: Triple) -> str:
        return " ".join(map(self._spell, statement))

    def _spell(self, term: Term) -> str:
        return "[]" if is_blank(term) else self._speller.spell(term)[0]


def _reached(graph: Graph, roots: Sequence[Term]) -> set[Term]:
    """Return the roots, and every node that they lead to by any property."""
    reached, pending = set(roots), list(roots)
    for node in pending:
        following = {term for _, term in graph.by_subject.get(node, ()) if term in graph.by_subject} - reached
        reached |= following
        pending += following
    return reached


def _indented(value: Any, line_start: str) -> str:
    """Return a value as `json.dumps` indents it, which cannot itself write a `Decimal` exactly."""
    inner = f"{line_start}  "
    if isinstance(value, dict) and value:
        members = (f"{inner}{_indented(key, inner)}: {_indented(member, inner)}" for key, member in value.items())
        return "{" + ",".join(members) + line_start + "}"
    if isinstance(value, list) and value:
        return "[" + ",".join(inner + _indented(item, inner) for item in value) + line_start + "]"
    return format(value, "f") if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)
