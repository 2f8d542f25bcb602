"""Reads every file that a project names."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.declarations import Declared, read_declarations
from odrgen.ontology.inputs.glossary.glossary_entry import GlossaryEntry
from odrgen.ontology.inputs.ontology_files import OntologyFile, file_prefixes, read_ontologies
from odrgen.ontology.inputs.schema.merged_schemas import MergedSchema, read_schemas
from odrgen.ontology.model.freezing import no_entries
from odrgen.ontology.model.names import Names
from odrgen.ontology.model.subschemas import Schema
from odrgen.ontology.model.term_map import MapRow
from odrgen.project.project_file import InputFile, OutsideSource, ProjectFile
from odrgen.project.release_manifests import Release, read_releases
from odrgen.rdf.namespaces import PREFIXES, WELL_KNOWN_PREFIXES
from odrgen.records.reading.record import Record

if TYPE_CHECKING:
    from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry
    from odrgen.records.graph.collection import RecordCollection


@dataclass(frozen=True, slots=True, eq=False)
class Inputs:
    """What was read. Only term sourcing looks inside it."""

    project: ProjectFile
    schema: Schema | None
    profiles: Mapping[str, MergedSchema]
    dictionary: tuple[tuple[DictionaryEntry, str], ...]
    """Each row, with the name of its file."""
    glossary: tuple[GlossaryEntry, ...]
    sources: tuple[tuple[OutsideSource, tuple[GlossaryEntry, ...]], ...]
    collection: RecordCollection | None
    """None where the project names no records."""
    declarations: tuple[Declared[Any], ...]
    map_rows: tuple[MapRow, ...] = ()
    ontologies: tuple[OntologyFile, ...] = ()
    imports: tuple[OntologyFile, ...] = ()
    profile_shapes: Mapping[str, tuple[OntologyFile, ...]] = no_entries()
    """The hand-written shapes of each profile that has some."""
    paths_known: bool = True
    """Whether the schema and dictionaries were read without an error."""
    releases: tuple[Release, ...] = ()
    readable_prefixes: Mapping[str, str] = no_entries()
    """The prefixes that a table may use."""

    @property
    def records(self) -> tuple[Record, ...]:
        return self.collection.records if self.collection else ()


def read_inputs(project: ProjectFile, problems: Problems, profiles: Collection[str] | None = None) -> Inputs:
    """Read the inputs, with all profiles or those named. A file that cannot be read is reported and left out."""
    wanted = sorted(name for name in project.profiles if profiles is None or name in profiles)
    schema, variants = read_schemas(project, wanted, problems)
    dictionary: list[tuple[DictionaryEntry, str]] = []
    # Each reader loads only for a project with its kind of input, since loading it takes longer than reading most.
    for file in project.dictionaries:
        from odrgen.ontology.inputs.dictionary.dictionary_files import read_dictionary

        with problems.gathering():
            entries = read_dictionary(file.path, file.named_at, problems, file.headers)
            dictionary += [(entry, file.name) for entry in entries]
    paths_known = all(problem.severity != "error" for problem in problems)
    map_rows = _map_rows(project.term_map, problems) if project.term_map else ()
    ontologies = read_ontologies(project.ontologies, project.output_dir, problems)
    imports = read_ontologies(project.imports, project.output_dir, problems)
    prefixes = _readable_prefixes(project, (*ontologies, *imports))
    glossary = _merged_glossaries(project, prefixes, problems) if project.glossaries else ()
    sources = tuple((source, _glossary(source.file, prefixes, problems)) for source in project.sources)
    with_shapes = (profile for name in wanted if (profile := project.profiles[name]).shapes)
    shapes = {profile.name: read_ontologies(profile.shapes, project.output_dir, problems) for profile in with_shapes}
    collection = _collection(project, problems) if project.records else None
    records = collection.records if collection else ()
    declarations = tuple(declared for record in records for declared in read_declarations(record, problems))
    return Inputs(
        project,
        schema,
        variants,
        tuple(dictionary),
        glossary,
        sources,
        collection,
        declarations,
        map_rows,
        ontologies,
        imports,
        shapes,
        paths_known,
        read_releases(project.releases_dir, problems, "warning"),
        prefixes,
    )


def _readable_prefixes(project: ProjectFile, files: tuple[OntologyFile, ...]) -> dict[str, str]:
    own = Names(project.ontology.prefix, project.ontology.namespace).prefixes
    return {**WELL_KNOWN_PREFIXES, **file_prefixes(files), **PREFIXES, **project.prefixes, **own}


def _collection(project: ProjectFile, problems: Problems) -> RecordCollection:
    from odrgen.records.graph.collection import read_project_records

    return read_project_records(project.records, problems)


def _map_rows(file: InputFile, problems: Problems) -> tuple[MapRow, ...]:
    from odrgen.ontology.inputs.map_table import read_term_map

    return read_term_map(file, problems)


def _merged_glossaries(
    project: ProjectFile, prefixes: Mapping[str, str], problems: Problems
) -> tuple[GlossaryEntry, ...]:
    from odrgen.ontology.inputs.glossary.glossary_files import merged

    glossaries = (_glossary(file, prefixes, problems) for file in project.glossaries)
    return merged(glossaries, project.ontology.language, problems)


def _glossary(file: InputFile, prefixes: Mapping[str, str], problems: Problems) -> tuple[GlossaryEntry, ...]:
    from odrgen.ontology.inputs.glossary.glossary_files import read_glossary

    return read_glossary(file.path, file.named_at, problems, file.headers, prefixes)
