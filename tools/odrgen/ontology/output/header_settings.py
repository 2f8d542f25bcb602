"""Works out a new project's `[ontology]` settings from the headers of its hand-written files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from odrgen.base.diagnostics import Problems
from odrgen.base.memory import collector_paused
from odrgen.base.unicode import lower
from odrgen.ontology.inputs.ontology_files import (
    VERSION_NUMBER,
    OntologyFile,
    main_header,
    namespace_of,
    read_ontologies,
    versions_in,
)
from odrgen.project.project_file import InputFile
from odrgen.project.settings import OntologySettings
from odrgen.rdf.graph import Graph, union
from odrgen.rdf.namespaces import DCT, OWL, PREFIXES, RDF, RDFS, SKOS, VANN, WELL_KNOWN_PREFIXES
from odrgen.rdf.terms import Term, iri, iri_value, is_iri, is_literal, literal_parts

PLACEHOLDERS = {
    "prefix": "ex",
    "namespace": "https://example.org/ontology/",
    "title": "My ontology",
    "version": "0.1.0",
}
"""The settings of a project that has no header to take them from."""

_TITLES = (DCT.title, iri("http://purl.org/dc/elements/1.1/title"), RDFS.label, SKOS.prefLabel)
_NAMES_NOTHING = re.compile(r"https?|urn|www|ns\d*|def|id|terms?|vocab\w*|ontolog\w*|owl|rdf|v\d+|j\.\d+")


def header_settings(paths: Sequence[Path], output_dir: Path) -> dict[str, str]:
    """Return the prefix, namespace, title and version that some files state, and their language unless it is English.

    Raises OdrgenError if a file cannot be read. Warnings are left to the first `emit`.
    """
    problems = Problems()
    with collector_paused():
        files = read_ontologies((InputFile(path, path.resolve().name) for path in paths), output_dir, problems)
    problems.stop_on_errors()
    graph = union(file.graph for file in files)
    namespace = _first_valid("namespace", _namespaces(files))
    header = main_header(files, namespace)
    # A thesaurus often has no header but its concept scheme.
    schemes = graph.subjects(RDF.type, SKOS.ConceptScheme)
    described = [header] if header else schemes if len(schemes) == 1 else []
    prefix = _first_valid(
        "prefix", _prefixes(files, _texts(graph, described, VANN.preferredNamespacePrefix), namespace)
    )
    titles = [parts for predicate in _TITLES for parts in _texts(graph, described, predicate)]
    versioned = described or [header for file in files for header in file.headers[:1]]
    settings = {
        "prefix": prefix,
        "namespace": namespace,
        "title": _first_valid("title", [*(" ".join(text.split()) for text, _ in titles), prefix]),
        "version": _first_valid("version", _versions(graph, versioned)),
    }
    if titles and not any(_is_english(language) for _, language in titles) and _is_valid("language", titles[0][1]):
        settings["language"] = titles[0][1]
    return settings


def _first_valid(key: str, candidates: Iterable[str]) -> str:
    return next((text for text in candidates if _is_valid(key, text)), PLACEHOLDERS[key])


def _is_valid(key: str, text: str) -> bool:
    try:
        OntologySettings.model_validate(PLACEHOLDERS | {key: text})
    except ValidationError:
        return False
    return True


def _is_english(language: str) -> bool:
    return language.partition("-")[0] in ("", "en")


def _texts(graph: Graph, subjects: Iterable[Term], predicate: Term) -> list[tuple[str, str]]:
    """Return the text and language of the literals that some subjects have, English first."""
    values = (value for subject in subjects for value in graph.objects(subject, predicate) if is_literal(value))
    texts = ((parts.text.strip(), parts.language or "") for parts in map(literal_parts, values))
    return sorted(texts, key=lambda pair: (not _is_english(pair[1]), pair[1], pair[0]))


def _namespaces(files: Sequence[OntologyFile]) -> Iterator[str]:
    """Return the namespaces that could be the project's, the best first.

    A file named after its folder comes before the root of the imports, which may be an alignment or an old release.
    """
    namespaces = {file: namespace for file in files if (namespace := namespace_of(file))}
    for file, namespace in namespaces.items():
        name = PurePosixPath(lower(file.name))
        if name.stem == str(name.parent) and main_header(files, namespace) in file.headers[:1]:
            yield namespace
    root = main_header(files)
    yield from (namespace for file, namespace in namespaces.items() if root in file.headers[:1])
    sizes = Counter[str]()
    for file, namespace in namespaces.items():
        sizes[namespace] += len(file.graph)
    by_size = sorted(sizes, key=lambda namespace: (-sizes[namespace], namespace))
    # A root with no terms of its own stays the main header, which it would not with a module's namespace.
    yield from (namespace for namespace in by_size if not root or main_header(files, namespace) == root)
    if root:
        yield from (iri_value(root), f"{iri_value(root)}#")


def _prefixes(files: Sequence[OntologyFile], preferred: Iterable[tuple[str, str]], namespace: str) -> Iterator[str]:
    """Return the prefixes that a namespace could have, the best first, leaving out those that stand for another."""
    yield from (name for name, known in PREFIXES.items() if known == namespace)
    declared = [name for file in files for name, stated in sorted(file.prefixes.items()) if stated == namespace]
    stated = [*(text.removesuffix(":") for text, _ in preferred), *declared]
    yield from (name for name in stated if name not in PREFIXES and not re.fullmatch(r"ns\d+|j\.\d+", name))
    taken = [*PREFIXES.items(), *WELL_KNOWN_PREFIXES.items(), *(pair for f in files for pair in f.prefixes.items())]
    yield from (name for name, known in WELL_KNOWN_PREFIXES.items() if known == namespace)
    steps = [*reversed(re.split("[/#:]", namespace)), *(PurePosixPath(file.name).name for file in files)]
    for name in (lower(step).removeprefix("www.").partition(".")[0] for step in steps):
        if not _NAMES_NOTHING.fullmatch(name) and all(known == namespace for other, known in taken if other == name):
            yield name


def _versions(graph: Graph, headers: Sequence[Term]) -> Iterator[str]:
    """Return what could be the version, the best first."""
    stated = [text for text, _ in _texts(graph, headers, OWL.versionInfo)]
    stated = [text for text, _ in Counter(stated).most_common()]
    yield from versions_in(stated)
    version_iris = sorted((value, header) for header in headers for value in graph.objects(header, OWL.versionIRI))
    for value, header in version_iris:
        shared_steps = re.split("[/#:]", iri_value(header)) if is_iri(header) else []
        steps = re.split("[/#:]", iri_value(value)) if is_iri(value) else []
        for step in reversed(steps[3:] if "//" in value else steps):
            if step not in shared_steps:
                yield from VERSION_NUMBER.findall(step) or re.findall(r"\d+", step)
