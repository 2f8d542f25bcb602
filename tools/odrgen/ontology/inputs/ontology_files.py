"""Reads hand-written RDF files and folders, in any syntax, keeping every statement as it is."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.input_codes import AdoptionCode
from odrgen.base.codes.rdf_codes import RdfCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, counted, failure, shown
from odrgen.base.files.read import composed, read_bytes
from odrgen.ontology.model.adopted import kind_by_types
from odrgen.project.derived_files import is_context
from odrgen.project.project_file import InputFile
from odrgen.rdf.datasets import Dataset, parse_dataset
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.namespaces import OWL, RDF, VANN
from odrgen.rdf.parsing.parser import SIZE_LIMIT, is_valid_iri
from odrgen.rdf.parsing.refusals import CORRECT_THE_IRI, without_parser_options
from odrgen.rdf.parsing.subject_lines import SubjectLines
from odrgen.rdf.parsing.syntaxes import OTHER_ONTOLOGY_SUFFIXES, Syntax, named_syntax, rdf_files
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.terms import Term, iri_value, is_blank, is_iri, is_literal, literal_parts

VERSION_NUMBER = re.compile(r"\d{4}-\d\d-\d\d|\d+(?:\.\d+)+(?:-[0-9A-Za-z]+)?|\d{8}")

_LONGEST_VERSION = 40
_ENCODED = str.maketrans({"[": "%5B", "]": "%5D", " ": "%20"})


@dataclass(frozen=True, slots=True, eq=False)
class OntologyFile:
    """The statements of one file, and the prefixes that it declares."""

    name: str
    path: Path
    graph: Graph
    prefixes: Mapping[str, str]
    lines: SubjectLines

    @property
    def headers(self) -> list[Term]:
        """The ontologies that it declares. Its own comes first: one that it imports may be declared there too."""
        headers = [subject for subject in self.graph.subjects(RDF.type, OWL.Ontology) if is_iri(subject)]
        mentioned = {value for header in headers for _, value in self.graph.by_subject[header] if value != header}
        return sorted(headers, key=lambda header: (header in mentioned, -len(self.graph.by_subject[header]), header))


def read_ontologies(
    named: Iterable[InputFile], output_dir: Path | None, problems: Problems
) -> tuple[OntologyFile, ...]:
    """Read files, and the RDF files in folders, each once. A file that cannot be read is reported and left out."""
    files: dict[Path, InputFile] = {}
    for entry in named:
        with problems.gathering():
            for file in _files_of(entry, output_dir):
                files.setdefault(file.path.resolve(), file)
    read: list[OntologyFile] = []
    for file in files.values():
        with problems.gathering():
            ontology = read_ontology_file(file, problems)
            # Publishers often keep one ontology in several syntaxes, whose blank nodes would all be repeated.
            if not any(
                len(other.graph) == len(ontology.graph) and same_graph(other.graph, ontology.graph) for other in read
            ):
                _warn_of_other_syntax(ontology, read, problems)
                read.append(ontology)
    return tuple(read)


def _warn_of_other_syntax(file: OntologyFile, others: Iterable[OntologyFile], problems: Problems) -> None:
    """Warn if a file has the name and header of another but for its suffix, since one of them is probably stale."""
    for other in others:
        is_twin = other.name != file.name and posixpath.splitext(other.name)[0] == posixpath.splitext(file.name)[0]
        if is_twin and file.headers and file.headers[:1] == other.headers[:1]:
            message = f"{other.name} is the same ontology with other statements, and both are adopted"
            remedy = "Name only the file that you edit. `odrgen diff` shows how they differ."
            problems.warn(AdoptionCode.TWO_SYNTAXES, message, file.lines.locate(file.headers[0]), remedy)


def file_prefixes(files: Iterable[OntologyFile]) -> dict[str, str]:
    """Return the prefixes that hand-written files declare. Of two with one name, the earlier file's counts."""
    pairs = [(name, iri) for file in files for name, iri in file.prefixes.items() if name and is_valid_iri(iri)]
    return dict(reversed(pairs))


def main_header(files: Sequence[OntologyFile], namespace: str | None = None) -> Term | None:
    """Return the header of the ontology as a whole, if a file has it.

    That is the one that names the namespace; else the only one; else the only one that imports others and is not
    imported. A file of shapes alone is never the whole.
    """
    headers = {file.headers[0]: file.graph for file in reversed(files) if file.headers}
    if namespace:
        named = [header for header in sorted(headers) if iri_value(header).rstrip("/#") == namespace.rstrip("/#")]
        if named:
            return named[0]
    headers = {header: graph for header, graph in headers.items() if not _has_only_shapes(graph)}
    imports = {header: graph.objects(header, OWL.imports) for header, graph in headers.items()}
    names = {header: {header, *graph.objects(header, OWL.versionIRI)} for header, graph in headers.items()}
    imported = {header for header in headers if any(names[header] & set(others) for others in imports.values())}
    roots = [header for header in headers if header not in imported and (imports[header] or len(headers) == 1)]
    return roots[0] if len(roots) == 1 and (len(headers) == 1 or imported) else None


def versions_in(texts: Sequence[str]) -> list[str]:
    """Return the versions that values of `owl:versionInfo` give: single words first, then numbers in sentences."""
    words = [text.strip() for text in texts if len(text) <= _LONGEST_VERSION and len(text.split()) == 1]
    return [*words, *(number for text in texts for number in VERSION_NUMBER.findall(text))]


def _has_only_shapes(graph: Graph) -> bool:
    kinds = {kind_by_types([type_]) for _, type_ in graph.pairs(RDF.type)}
    return "shape" in kinds and kinds.isdisjoint(("class", "property", "scheme", "concept"))


def _files_of(entry: InputFile, output_dir: Path | None) -> list[InputFile]:
    """Return a file, or the RDF files in a folder. Those in other ontology syntaxes count, so that each is refused."""
    if output_dir and entry.path.resolve().is_relative_to(output_dir.resolve()):
        message = f"{shown(entry.path)} is in the output folder, which holds only what odrgen generates"
        raise failure(AdoptionCode.IN_OUTPUT, message, entry.named_at, "Move it, or set another `dir` under [output].")
    if not entry.path.is_dir():
        return [entry]
    paths = rdf_files(entry.path, also=OTHER_ONTOLOGY_SUFFIXES, skip=is_context)
    paths = [path for path in paths if not (output_dir and path.resolve().is_relative_to(output_dir.resolve()))]
    if not paths:
        remedy = "Name a folder that holds files such as NAME.ttl, or name a file."
        raise failure(AdoptionCode.NO_FILES, f"{shown(entry.path)} holds no RDF file", entry.named_at, remedy)
    names = (posixpath.normpath(f"{entry.name}/{path.relative_to(entry.path).as_posix()}") for path in paths)
    return [InputFile(path, composed(name), entry.named_at) for path, name in zip(paths, names, strict=True)]


def read_ontology_file(file: InputFile, problems: Problems, syntax: Syntax | None = None) -> OntologyFile:
    """Read one RDF file, by default in the syntax that its name says."""
    content = read_bytes(file.path, file.named_at, SIZE_LIMIT)
    with without_parser_options():
        dataset, has_invalid_iris = _parse(content, file.path, syntax or named_syntax(file.path))
    lines = SubjectLines(content, file.path, dataset.prefixes)
    if dataset.has_named_graphs:
        message = "the statements of its named graphs are adopted, but not the names of those graphs"
        remedy = "To keep graphs apart, put each in a file of its own, with a header."
        problems.warn(AdoptionCode.NAMED_GRAPHS, message, Location(file.path), remedy)
    graph = union(dataset.graphs.values()) if dataset.has_named_graphs else dataset.graphs[None]
    return OntologyFile(
        file.name, file.path, _encoded(graph, lines, problems) if has_invalid_iris else graph, dataset.prefixes, lines
    )


def _parse(content: bytes, path: Path, syntax: Syntax) -> tuple[Dataset, bool]:
    """Return a file's statements, and whether it has invalid IRIs."""
    try:
        return parse_dataset(content, path, syntax), False
    except OdrgenError as error:
        if error.diagnostics[0].code is not RdfCode.INVALID_IRI:
            raise
    return parse_dataset(content, path, syntax, lenient=True), True


def _encoded(graph: Graph, lines: SubjectLines, problems: Problems) -> Graph:
    """Return a graph with the brackets and spaces in its invalid IRIs percent-encoded. Any other fault is an error."""
    iris = {
        term if is_iri(term) else literal_parts(term).datatype
        for triple in graph
        for term in triple
        if not is_blank(term)
    }
    invalid = sorted(term for term in iris if term and not is_valid_iri(iri_value(term)))
    mended = {term: term.translate(_ENCODED) for term in invalid}
    for term in invalid:
        if not is_valid_iri(iri_value(mended[term])):
            message = f"{iri_value(term)[:200]!r} is not a valid IRI"
            raise failure(RdfCode.INVALID_IRI, message, lines.mention(term), CORRECT_THE_IRI)
    if invalid:
        message = (
            f"percent-encoded the brackets or spaces of {counted(len(invalid), 'IRI')}, such as {invalid[0][:200]}"
        )
        remedy = "Write [ as %5B, ] as %5D and a space as %20 in the file too."
        problems.warn(AdoptionCode.ENCODED, message, lines.mention(invalid[0]), remedy)

    def mend(term: Term) -> Term:
        text, mark, datatype = term.rpartition('"^^') if is_literal(term) and term.endswith(">") else ("", "", term)
        return text + mark + mended.get(datatype, datatype)

    return Graph((mend(subject), mend(predicate), mend(value)) for subject, predicate, value in graph)


def namespace_of(file: OntologyFile) -> str | None:
    """Return the namespace of a file's own terms: the one that its header prefers, else the one it says most of."""
    stated = (value for header in file.headers[:1] for value in file.graph.objects(header, VANN.preferredNamespaceUri))
    for value in sorted(stated):
        text = literal_parts(value).text if is_literal(value) else iri_value(value)
        if text.endswith(("/", "#", ":")) and is_valid_iri(text):
            return text
    terms = {subject for subject, type_ in file.graph.pairs(RDF.type) if is_iri(subject) and type_ != OWL.Ontology}
    # Editors declare every outside term that a file uses, so a bare declaration counts for nothing.
    counts = Counter[str]()
    for term in terms:
        counts[re.sub(r"[^/#:]*\Z", "", iri_value(term))] += len(file.graph.by_subject[term]) - 1
    header = iri_value(file.headers[0]).rstrip("/#") if file.headers else None
    of_header = [namespace for namespace in counts if namespace.rstrip("/#") == header]
    candidates = [namespace for namespace in of_header if counts[namespace]] or counts
    return max(sorted(candidates), key=lambda namespace: (counts[namespace], namespace in of_header), default=None)
