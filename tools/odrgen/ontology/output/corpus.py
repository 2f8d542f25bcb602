"""Compiles a project into the files that it generates, in memory."""

import copy
import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.base.codes.input_codes import ProfileCode, TermCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, Problems, Severity, did_you_mean, failure
from odrgen.base.memory import Memo, collector_paused, deep_recursion
from odrgen.ontology.emitters.annotations import annotations
from odrgen.ontology.emitters.classes import classes
from odrgen.ontology.emitters.decisions_graph import decisions
from odrgen.ontology.emitters.foundation import foundation
from odrgen.ontology.emitters.jsonld_context.arrangement import context_text
from odrgen.ontology.emitters.owl_dl import owl_dl
from odrgen.ontology.emitters.profiles import (
    BaseShapes,
    ProfileShapes,
    profile_graph,
    profile_shapes,
    terms_by_profile,
    without_targets,
)
from odrgen.ontology.emitters.shapes import shapes
from odrgen.ontology.emitters.vocabularies import vocabularies
from odrgen.ontology.inputs.project_inputs import Inputs, read_inputs
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.ontology_terms import OntologyTerm
from odrgen.ontology.output.catalog import catalog
from odrgen.ontology.output.layout import (
    CATALOG,
    CHECKSUMS,
    DERIVED,
    GENERATED_NOTICE,
    OWL_PARTS,
    Part,
    file_name,
)
from odrgen.ontology.term_sourcing.resolution import resolve
from odrgen.project.derived_files import OWL_FILE, context_name
from odrgen.project.project_file import ProjectFile, inputs_only, load_project
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.serialiser.turtle import FOR_OWL, RenderedGraph, TurtleWriter
from odrgen.records.reading.record import Record

if TYPE_CHECKING:
    from odrgen.records.graph.collection import RecordCollection


@dataclass(frozen=True, slots=True, eq=False)
class OutputFile:
    """A generated file: Turtle with a graph of its own, Turtle made from other files, or other `text`."""

    name: str
    part: Part
    module: str | None = None
    emit: Callable[[], Graph] | None = None
    members: tuple["OutputFile", ...] = ()
    as_owl: Callable[[Sequence[Graph]], list[Graph]] | None = None
    """For the file that OWL tools read: turns its members' graphs into those of which it is the union."""
    text: Callable[[], str] | None = None


class Corpus:
    """A compiled project's files. Each graph is made and rendered when it is first needed, and only once.

    Use it in one thread at a time, and inside `deep_recursion()`, since making a graph walks the schema.
    """

    definition: str | None = None
    """The name of the definition that documents are read as, if they are not read as the schema's root."""

    def __init__(
        self,
        project: ProjectFile,
        ontology: Ontology,
        records: "RecordCollection | None",
        warnings: tuple[Diagnostic, ...],
    ) -> None:
        self.ontology, self._records, self.warnings = ontology, records, warnings
        self.project, self.prefixes = project, ontology.prefixes
        self.entries = tuple(self._entries())
        self._by_name = {entry.name: entry for entry in self.entries}
        self._writer = TurtleWriter(
            self.prefixes, blank_nodes=self.project.blank_nodes, genid_base=ontology.names.namespace
        )
        self._profile_shapes = Memo[str, ProfileShapes](lambda name: profile_shapes(ontology, name, self._base_shapes))
        self._graphs: Memo[OutputFile, Graph] = Memo(lambda entry: entry.emit() if entry.emit else Graph())
        self._rendered = Memo[OutputFile, RenderedGraph](lambda entry: self._writer.render(self._graphs[entry]))

    @cached_property
    def records(self) -> "RecordCollection":
        """The project's records: an empty collection if it names none."""
        from odrgen.records.graph.collection import read_collection

        return self._records or read_collection(())

    def reading_as(self, definition: str | None) -> "Corpus":
        """Return a view of the corpus, with the same graphs, by which documents are read as a definition."""
        view = copy.copy(self)
        view.definition = definition
        return view

    def graph(self, name: str) -> Graph:
        """Return the graph of the file with this name under the output folder."""
        entry = self._by_name[name]
        if not entry.members:
            return self._graphs[entry]
        graphs = [self._graphs[member] for member in entry.members]
        return union(entry.as_owl(graphs) if entry.as_owl else graphs)

    def graphs(self, *parts: Part) -> Graph:
        """Return the union of every file that holds one of these parts."""
        return union(self._graphs[entry] for entry in self.entries if entry.part in parts)

    def structure(self, profile: str | None) -> Structure | None:
        """Return a profile's schema, or the base's for None. Raises OdrgenError if there is no such profile."""
        if profile is not None and profile not in self.ontology.profiles:
            known = sorted(self.project.profiles)
            listed = f"The profiles are: {', '.join(known)}." if known else "Add it to the project file."
            raise failure(
                ProfileCode.UNKNOWN, f"there is no profile {profile!r}", None, did_you_mean(profile, known) + listed
            )
        return self.ontology.structure if profile is None else self.ontology.profiles[profile].structure

    def validation_graph(self, profile: str | None = None) -> Graph:
        """Return the classes and shapes that a SHACL engine needs, for the base or for a profile.

        A profile's shapes take over the targets of those that they replace.
        """
        graph = self.graphs(*DERIVED["validation"])
        if profile is None:
            return graph
        self.structure(profile)
        changes = self.graph(file_name(Part.profile, self.ontology.names.prefix, profile))
        return union([without_targets(graph, self._profile_shapes[profile].replaced_targets), changes])

    def turtle(self, graph: Graph, header: str = "") -> bytes:
        """Return any graph as canonical Turtle, with the project's prefixes and style of blank nodes."""
        return self._document([self._writer.render(graph)], header)

    def joined(self, part: Part, header: str) -> bytes:
        """Return every file that holds a part as one Turtle document."""
        return self._document([self._rendered[entry] for entry in self.entries if entry.part is part], header)

    def _document(self, parts: list[RenderedGraph], header: str) -> bytes:
        if self.project.blank_nodes == "iri":
            # Minted IRIs take their place among the other IRIs, as they would under `fmt`.
            parts = [self._writer.render(parse_rdf(self._writer.document(parts), self.project.file).graph)]
        return self._writer.encoded(parts, header)

    def content(self, name: str) -> bytes:
        """Return the bytes of the file with this name under the output folder."""
        entry = self._by_name[name]
        with collector_paused():
            if entry.text:
                return entry.text().encode()
            if entry.as_owl:
                writer = TurtleWriter(self.prefixes, blank_nodes=self.project.blank_nodes, for_owl=True)
                return writer.encoded([writer.render(self.graph(name))], f"{GENERATED_NOTICE}\n{FOR_OWL}")
            return self._document([self._rendered[member] for member in entry.members or (entry,)], GENERATED_NOTICE)

    def files(self) -> dict[str, bytes]:
        """Return the bytes of every file by name, the list of checksums included."""
        files = {entry.name: self.content(entry.name) for entry in self.entries}
        return {**files, CHECKSUMS: checksums(files)}

    @cached_property
    def _base_shapes(self) -> BaseShapes:
        return BaseShapes(self.ontology)

    @cached_property
    def _profile_terms(self) -> dict[str, list[OntologyTerm]]:
        return terms_by_profile(self.ontology)

    def _profile(self, name: str) -> Graph:
        return profile_graph(self.ontology, self._profile_shapes[name], self._profile_terms[name])

    def _shapes(self, module: str | None) -> Graph:
        return shapes(self.ontology, module, self._base_shapes.shapes)

    def _entries(self) -> Iterator[OutputFile]:
        ontology, prefix = self.ontology, self.ontology.names.prefix
        without_modules = {Part.foundation: foundation, Part.vocabularies: vocabularies, Part.decisions: decisions}
        base_files = [
            OutputFile(file_name(part, prefix), part, None, partial(emit, ontology))
            for part, emit in without_modules.items()
        ]
        for module in (None, *ontology.modules):
            emitters = {
                Part.classes: partial(classes, ontology, module),
                Part.shapes: partial(self._shapes, module),
                Part.annotations: partial(annotations, ontology, module),
                Part.vocabularies: partial(vocabularies, ontology, module),
            }
            emitters = {part: emitters[part] for part in _parts_of(ontology, module)}
            base_files += [
                OutputFile(file_name(part, prefix, module), part, module, emit) for part, emit in emitters.items()
            ]
        yield from base_files
        for name in ontology.profiles:
            yield OutputFile(file_name(Part.profile, prefix, name), Part.profile, emit=partial(self._profile, name))
        for name, parts in DERIVED.items():
            members = tuple(entry for entry in base_files if entry.part in parts)
            yield OutputFile(file_name(Part.derived, prefix, name), Part.derived, members=members)
        whole = file_name(Part.derived, prefix, OWL_FILE)
        members = tuple(entry for entry in base_files if entry.part in OWL_PARTS)
        yield OutputFile(whole, Part.derived, members=members, as_owl=partial(owl_dl, ontology))
        headed = [entry for entry in base_files if entry.part is Part.foundation or entry.module]
        yield OutputFile(CATALOG, Part.derived, text=partial(self._catalog, headed, whole))
        if ontology.structure:
            yield OutputFile(context_name(prefix), Part.derived, text=partial(context_text, ontology, GENERATED_NOTICE))

    def _catalog(self, headed: Sequence[OutputFile], whole: str) -> str:
        return catalog(self.ontology, self.project, {entry.name: self._graphs[entry] for entry in headed}, whole)


def _parts_of(ontology: Ontology, module: str | None) -> list[Part]:
    """Return the parts that a module has files for. One that is only hand-written has just those that it fills."""
    usual = [Part.classes, Part.shapes, Part.annotations]
    if module is None:
        return usual
    filled = {name for file in ontology.adoption.files if file.module == module for name in file.graphs}
    # The shapes that warn of a retired term stand in its module.
    filled |= {"shapes" for term in ontology.terms.values() if term.retirement and term.module == module}
    filled |= {"annotations" for term in ontology.terms.values() if term.places and term.module == module}
    return [p for p in (*usual, Part.vocabularies) if p in filled or (p in usual and module in ontology.record_modules)]


def checksums(files: Mapping[str, bytes]) -> bytes:
    """Return the files' SHA-256 checksums, in the format of `sha256sum`."""
    return "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)).encode()


def _unmatched_paths(inputs: Inputs) -> list[Diagnostic]:
    """Return the errors of declared paths that match nothing, which hold even if another input is unreadable."""
    problems = Problems()
    with problems.gathering():
        resolve(inputs, problems)
    return [diagnostic for diagnostic in problems if diagnostic.code is TermCode.PATH_UNMATCHED]


def read_project_file(path: Path | None) -> ProjectFile:
    """Read the project file. If it is faulty, report the faults of its inputs too, so that one run shows them all."""
    try:
        return load_project(path)
    except OdrgenError as error:
        problems = Problems()
        problems.add(*error.diagnostics)
        if readable_part := inputs_only(path):
            with deep_recursion():
                read_inputs(readable_part, problems)
        raise OdrgenError(*problems) from None


def compile_project(
    project: ProjectFile,
    *,
    include_proposed: bool = False,
    conflicts: Severity | None = None,
    profiles: Collection[str] | None = None,
) -> Corpus:
    """Read a project's inputs and build its model. Raises OdrgenError with every problem in them.

    `profiles` are those to compile, if not all. `conflicts` overrides the project's setting of that name.
    """
    problems = Problems()
    with collector_paused(), deep_recursion():
        inputs = read_inputs(project, problems, profiles)
        if inputs.paths_known and any(diagnostic.severity == "error" for diagnostic in problems):
            problems.add(*_unmatched_paths(inputs))
        # Terms from a file that could not be read would all seem to be missing.
        problems.stop_on_errors()
        ontology = resolve(inputs, problems, include_proposed=include_proposed, conflicts=conflicts)
    problems.stop_on_errors()
    return Corpus(project, ontology, inputs.collection, tuple(problems))


class StatusTrials:
    """Compiles a project as it would be if some of its records had other statuses. The inputs are read once."""

    def __init__(self, project: ProjectFile) -> None:
        problems = Problems()
        with collector_paused(), deep_recursion():
            self._inputs = read_inputs(project, problems)
        problems.stop_on_errors()

    def ontology(self, status_of: Callable[[Record], str | None]) -> Ontology:
        """Return the model with the status that `status_of` gives each record. Raises OdrgenError if there is none."""
        inputs, problems = self._inputs, Problems()
        records = {record.location: replace(record, status=status_of(record)) for record in inputs.records}
        collection = inputs.collection and replace(inputs.collection, records=tuple(records.values()))
        declarations = tuple(replace(table, record=records[table.record.location]) for table in inputs.declarations)
        with collector_paused(), deep_recursion():
            ontology = resolve(replace(inputs, collection=collection, declarations=declarations), problems)
        problems.stop_on_errors()
        return ontology


def compile_records(project: ProjectFile, records: "RecordCollection") -> Corpus:
    """Compile only the graph of some records that have been read. Their declarations are left out."""
    return Corpus(project, resolve(Inputs(project, None, {}, (), (), (), records, ()), Problems()), records, ())
