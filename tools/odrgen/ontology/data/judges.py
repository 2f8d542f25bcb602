"""Judges one document at a time: by a project's shapes, or by those in any RDF files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from odrgen.base.codes.file_codes import FileCode
from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.memory import collector_paused, deep_recursion
from odrgen.ontology.data.causes import Cause, CauseFinder
from odrgen.ontology.data.chosen_definition import aim_shapes, mark_documents, nothing_to_check
from odrgen.ontology.data.documents import DOCUMENT_SUFFIXES, STANDARD_INPUT_NAME, SourceDocument
from odrgen.ontology.data.lift_files import lifter_of, required_structure
from odrgen.ontology.data.phrases import Phrases
from odrgen.ontology.data.project_engine import project_engine
from odrgen.ontology.data.verdicts import Fault, FileVerdict
from odrgen.ontology.model.names import escape_path
from odrgen.ontology.model.subschemas import Unchecked, pointer_text
from odrgen.ontology.output.corpus import Corpus, compile_project, read_project_file
from odrgen.rdf.datasets import parse_dataset
from odrgen.rdf.graph import Graph, Triple, union
from odrgen.rdf.namespaces import PREFIXES, SH
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.refusals import without_parser_options
from odrgen.rdf.parsing.subject_lines import SubjectLines
from odrgen.rdf.parsing.syntaxes import RDF_SUFFIXES, Syntax, named_syntax, syntax_of
from odrgen.rdf.serialiser.turtle import to_turtle
from odrgen.rdf.shacl.background import BackgroundEngine
from odrgen.rdf.shacl.engine import Engine, ShaclVerdict
from odrgen.rdf.shacl.ignored_statements import ignored_statements
from odrgen.rdf.shacl.reports import ShaclResult, innermost
from odrgen.rdf.shacl.shapes_graph import FRAME_LIMIT
from odrgen.rdf.terms import Term, is_blank
from odrgen.text.located import Keys
from odrgen.text.python_values import json_value

VALUE_LIMIT = 2_000_000
"""The most values in a JSON or YAML document. Time and memory follow their number, and not the document's size."""

_PYTHON_VALUE = SourceDocument(Path("<value>"), "urn:document:value")
_UNTARGETED = "no shape targets any node here: give the nodes their classes"


class Judgement(NamedTuple):
    """A document's verdict, and what a run gathers from all its documents."""

    verdict: FileVerdict
    results: tuple[ShaclResult, ...] = ()
    """The innermost results, for a report."""
    unchecked: Sequence[Unchecked] = ()


class _RdfFile:
    """The union of the graphs in an RDF file, and the way to the line of each node."""

    def __init__(self, path: Path, syntax: Syntax, content: bytes | None = None) -> None:
        content = read_bytes(path, limit=SIZE_LIMIT) if content is None else content
        with without_parser_options():
            dataset = parse_dataset(content, path, syntax, base=f"urn:document:/{escape_path(path.name)}")
        self.graph, self.prefixes = union(dataset.graphs.values()), dataset.prefixes
        self.path, self._lines = path, SubjectLines(content, path, dataset.prefixes)

    def locate(self, node: Term | None, *statement: Term) -> Location:
        """Return where a node is described, or has a predicate and a value."""
        holder, steps = self.way_to(node)
        if holder:
            return self._lines.locate(holder, *steps, *statement)
        return self._lines.mention(statement[-1]) if statement else Location(self.path)

    def way_to(self, node: Term | None) -> tuple[Term | None, list[Term]]:
        """Return the node itself, or for a blank one the nearest IRI that holds it, and the predicates from there."""
        steps: dict[Term, Term] = {}
        while node and is_blank(node):
            if node in steps or node not in self._holders:
                return None, []
            steps[node], node = self._holders[node]
        return node, list(reversed(steps.values()))

    @cached_property
    def _holders(self) -> dict[Term, tuple[Term, Term]]:
        return {value: (predicate, subject) for subject, predicate, value in self.graph if is_blank(value)}


class DocumentJudge(ABC):
    """Judges documents by shapes that are set up once. Pickled, it sets them up again from their files."""

    suffixes: Collection[str] = RDF_SUFFIXES
    """Those of the files in a folder that it judges."""
    unchecked: Sequence[Unchecked] = ()
    """The keywords, of the schema or of the shapes, that are checked in no document."""
    _untargeted_severity = "Violation"
    _language = "en"

    def __init__(self, engine: Engine | BackgroundEngine, shapes: Graph, prefixes: Mapping[str, str]) -> None:
        self._engine, self._shapes, self._prefixes = engine, shapes, prefixes
        self._phrases = Phrases(shapes, prefixes, self._language)

    def judge(self, document: SourceDocument, syntax: Syntax | None = None) -> Judgement:
        """Judge a document, which is RDF if it is given a `syntax`. If there is no verdict, its diagnostics say why."""
        try:
            if document.diagnostics:
                raise OdrgenError(*document.diagnostics)
            with deep_recursion(FRAME_LIMIT), collector_paused():
                return self._judge_rdf(document, syntax) if syntax else self._judge_by_name(document)
        except OdrgenError as error:
            return Judgement(FileVerdict(document.path, (), error.diagnostics, document.line))

    @abstractmethod
    def turtle(self, report: Graph) -> bytes:
        """Return a report as canonical Turtle."""

    @abstractmethod
    def _judge_by_name(self, document: SourceDocument) -> Judgement:
        """Judge a document as what its suffix says it is."""

    def _verdict(self, graph: Graph, start: Location | None) -> ShaclVerdict:
        return self._engine.validate(graph, start, with_branches=True)

    def _judge_rdf(self, document: SourceDocument, syntax: Syntax) -> Judgement:
        file = _RdfFile(document.path, syntax, document.content)
        verdict = self._verdict(file.graph, Location(document.path))
        # Faults are read beside the data, so its names for namespaces come first.
        named = set(file.prefixes.values())
        others = {name: namespace for name, namespace in self._prefixes.items() if namespace not in named}
        phrases = Phrases(self._shapes, others | dict(file.prefixes), self._language)
        causes = CauseFinder(self._shapes, phrases, None).explain(verdict.results)
        # Faults that read alike are one, unless they are about different blank nodes.
        faults = {
            (cause.focus, _fault(cause, phrases, file.locate(cause.focus, *cause.statement))): None for cause in causes
        }
        return self._judgement(
            document, verdict, sorted((fault for _, fault in faults), key=lambda fault: fault.line or 0)
        )

    def _judgement(self, document: SourceDocument, verdict: ShaclVerdict, faults: list[Fault]) -> Judgement:
        if not verdict.targeted:
            faults.append(Fault("", self._untargeted_severity, _UNTARGETED, None, document.line or 1, 1))
        # No report shows branches, and they can nest too deep to be sent between processes.
        results = tuple(replace(result, branches=()) for result in innermost(verdict.results))
        return Judgement(FileVerdict(document.path, tuple(faults), (), document.line), results)


class ProjectJudge(DocumentJudge):
    """Judges JSON, YAML and RDF by the shapes of a project, or of one of its profiles."""

    suffixes = (*DOCUMENT_SUFFIXES, *RDF_SUFFIXES)

    def __init__(self, corpus: Corpus, profile: str | None) -> None:
        self._corpus, self._profile, self._language = corpus, profile, corpus.ontology.language
        structure = corpus.structure(profile) if corpus.definition is None else required_structure(corpus, profile)
        self.unchecked = (*structure.schema.unchecked, *corpus.ontology.dictionary_unchecked) if structure else ()
        with deep_recursion(FRAME_LIMIT), collector_paused():
            shapes = corpus.validation_graph(profile)
            self._refusal = nothing_to_check(corpus, structure, shapes) if structure else None
            if structure and structure.definition:
                if self._refusal:
                    raise self._refusal
                aim_shapes(shapes, corpus, profile, structure.definition)
            engine = project_engine(corpus, profile, shapes)
        super().__init__(engine, engine.shapes, corpus.prefixes)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_judge, (self._corpus.project.file, self._profile, self._corpus.definition)

    def judge_value(self, value: object) -> Judgement:
        """Judge a Python value. Raises OdrgenError if it is not JSON, or if there is no verdict."""
        with deep_recursion(FRAME_LIMIT), collector_paused():
            return self._judge_json(_PYTHON_VALUE, json_value(value), lambda _: None)

    def turtle(self, report: Graph) -> bytes:
        return self._corpus.turtle(report)

    def _judge_by_name(self, document: SourceDocument) -> Judgement:
        if document.path.suffix.lower() != ".json" and (syntax := syntax_of(document.path)):
            return self._judge_rdf(document, syntax)
        data = document.read()
        return self._judge_json(document, data.value, data.locate)

    def _verdict(self, graph: Graph, start: Location | None) -> ShaclVerdict:
        if self._corpus.definition is not None:
            mark_documents(graph)
        return super()._verdict(graph, start)

    def _judge_json(self, document: SourceDocument, value: Any, locate: Callable[[Keys], Location | None]) -> Judgement:
        if self._refusal:
            raise OdrgenError(*self._refusal.diagnostics)
        start = None if document is _PYTHON_VALUE else Location(document.path, document.line or 1)
        _refuse_too_many_values(value, start)
        lifted = lifter_of(self._corpus, self._profile, start.path if start else None).lift(value, document.base)
        verdict = self._verdict(lifted.graph, start)
        causes = CauseFinder(self._shapes, self._phrases, lifted).explain(verdict.results)
        faults = [_fault(cause, self._phrases, locate(cause.pointer)) for cause in causes]
        return self._judgement(document, verdict, faults)._replace(unchecked=lifted.unchecked)


class ShapesJudge(DocumentJudge):
    """Judges RDF by the union of the shapes in some files."""

    # By SHACL such data conforms. A project knows better, since its shapes cover all its classes.
    _untargeted_severity = "Warning"

    def __init__(self, paths: Sequence[Path]) -> None:
        files = [_RdfFile(path, named_syntax(path)) for path in paths]
        shapes = union(file.graph for file in files)
        try:
            engine = Engine(shapes, partial(_locate_shape, files))
        except OdrgenError as error:
            raise (error.located_at(Location(paths[0])) if len(paths) == 1 else error) from None
        prefixes = {name: namespace for file in files for name, namespace in file.prefixes.items()}
        super().__init__(engine, shapes, {**PREFIXES, **prefixes})
        self._paths = paths
        self.unchecked = [self._unchecked(files, *ignored) for ignored in ignored_statements(shapes)]

    def __reduce__(self) -> tuple[Any, ...]:
        return ShapesJudge, (self._paths,)

    def turtle(self, report: Graph) -> bytes:
        return to_turtle(report, self._prefixes).encode()

    def _judge_by_name(self, document: SourceDocument) -> Judgement:
        if document.path == STANDARD_INPUT_NAME:
            message, remedy = "standard input has no name to say its RDF syntax", "Give it, as in --from turtle."
            raise failure(RdfCode.UNKNOWN_SYNTAX, message, Location(document.path), remedy)
        return self._judge_rdf(document, named_syntax(document.path))

    def _unchecked(self, files: Sequence[_RdfFile], triple: Triple, reason: str) -> Unchecked:
        file = next(file for file in files if triple in file.graph)
        (holder, steps), keyword = file.way_to(triple[0]), self._phrases.path(triple[1])
        pointer = "/".join(map(self._phrases.path, filter(None, [holder, *steps, triple[1]])))
        return Unchecked(keyword, shown(file.path), pointer, f"line {file.locate(*triple).line}: {reason}")


def _locate_shape(files: Sequence[_RdfFile], shape: Term) -> Location | None:
    """Return where a shape is written. A blank property shape is told from its neighbours by its path."""
    for file in files:
        if shape in file.graph.by_subject:
            return file.locate(shape, *(file.graph.objects(shape, SH.path)[:1] if is_blank(shape) else ()))
    return None


def load_judge(project: Path | None, profile: str | None, definition: str | None = None) -> ProjectJudge:
    """Compile a project with one profile or none, and return its judge."""
    corpus = compile_project(read_project_file(project), profiles=[profile] if profile else [])
    return ProjectJudge(corpus.reading_as(definition), profile)


def _refuse_too_many_values(document: Any, location: Location | None) -> None:
    count, containers = 1, [document] if isinstance(document, dict | list) else []
    for container in containers:
        count += len(container)
        if count > VALUE_LIMIT:
            message = f"the document has more values than the limit of {VALUE_LIMIT:,}"
            raise failure(FileCode.TOO_LARGE, message, location, "Split it into smaller documents, as JSON Lines.")
        members = container.values() if isinstance(container, dict) else container
        containers += [member for member in members if isinstance(member, (dict, list))]


def _fault(cause: Cause, phrases: Phrases, location: Location | None) -> Fault:
    position = (location.line, location.column) if location else (None, None)
    focus = cause.focus and phrases.term(cause.focus)
    return Fault(pointer_text(cause.pointer), cause.severity, cause.message, focus, *position)
