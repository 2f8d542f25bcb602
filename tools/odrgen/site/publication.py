"""What the site publishes beside its pages: the ontology's files, its releases, and where each of its IRIs leads."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from odrgen.base.diagnostics import Problems
from odrgen.ontology.output.corpus import Corpus, OutputFile
from odrgen.ontology.output.downloads import (
    CONTEXT,
    GRAPHS,
    ONTOLOGY_SYNTAXES,
    SHAPES,
    download_files,
    graph_files,
    headers,
    published_graph,
    version_iri,
)
from odrgen.ontology.output.layout import CHECKSUMS, Part, file_name
from odrgen.ontology.output.releases.change_log import ChangeLog, read_change_log
from odrgen.ontology.output.releases.comparison import drift
from odrgen.ontology.output.releases.frozen_folder import CHANGES_DATA, CHANGES_TEXT, frozen_files
from odrgen.project.release_manifests import Release, read_releases
from odrgen.rdf.namespaces import ODR, PROV, RDF, RDFS
from odrgen.rdf.terms import Term, iri, iri_value, literal_parts
from odrgen.site.addresses import Ref, release_address, release_folder
from odrgen.site.catalogue import Catalogue
from odrgen.site.people_page import person_ref
from odrgen.site.renderer import HOME

_KILOBYTE = 1024
# A frozen file is canonical N-Triples, so it need not be parsed.
_TYPED_SUBJECT = re.compile(rb"^(<[^>]+>) " + re.escape(RDF.type).encode(), re.MULTILINE)


class Destination(NamedTuple):
    """Where an IRI leads: people to a page, and programs to some RDF."""

    iri: str
    page: Ref
    files: tuple[str, ...]
    """The paths of one graph in each syntax that it has. They differ only in their suffixes, and Turtle is first."""


class Offer(NamedTuple):
    """A link to a file to download, whose `name` is the file's and whose `summary` is its size."""

    file: Ref
    is_ontology: bool


class PublishedRelease(NamedTuple):
    """A release, as its page and the overview show it."""

    release: Release
    page: Ref
    changes: ChangeLog
    offers: list[Offer]


def change_id(name: str) -> str:
    """Return the HTML id of an IRI's row on the page of a release."""
    return f"c-{hashlib.sha256(name.encode()).hexdigest()[:12]}"


class Publication:
    """Collects the files to download in `files`. Raises OdrgenError if a release is not as it was frozen."""

    def __init__(self, corpus: Corpus, catalogue: Catalogue, problems: Problems) -> None:
        self._corpus, self._catalogue, self._prefix = corpus, catalogue, corpus.ontology.names.prefix
        self._graph = published_graph(corpus)
        decisions = file_name(Part.decisions, self._prefix)
        graphs = graph_files(corpus)
        self.files = download_files(corpus, self._graph, problems) | graphs
        self.files[GRAPHS + decisions] = corpus.content(decisions)
        self.offers = self._offers("", self._prefix)
        self.ontology_files = self._syntaxes("", self._prefix)
        self.version_iri = version_iri(corpus)
        releases = read_releases(corpus.project.releases_dir, problems)
        frozen = [(release, frozen_files(release, problems) or {}) for release in reversed(releases)]
        problems.stop_on_errors()
        self.releases = [self._published(release, files) for release, files in frozen]
        """Newest first."""
        for release, files in frozen:
            is_present = release.version == corpus.project.ontology.version
            if is_present and (finding := drift(corpus.project, release, files, graphs)):
                problems.add(replace(finding, severity="warning"))

    def destinations(self) -> Iterator[Destination]:
        """Yield where each IRI leads. Of two for one IRI, the first counts."""
        ontology, catalogue, overview = self._corpus.ontology, self._catalogue, Ref("Overview", HOME)
        for term, ref in catalogue.terms.items():
            yield Destination(iri_value(term), ref, self._describing(term))
        for release, page, _, _ in self.releases:
            folder, manifest = release_folder(release.version), release.manifest
            whole = self._syntaxes(folder, manifest.prefix)
            yield Destination(manifest.iri, page, whole)
            yield Destination(ontology.names.documents + quote(folder), page, whole)
            parts = ((name, folder + file) for name, file in manifest.parts.items())
            yield from (Destination(name, page, (file,)) for name, file in parts if file in self.files)
        for name in (self.version_iri, iri_value(ontology.names.ontology)):
            yield Destination(name, overview, self.ontology_files)
        for entry, header, versions in headers(self._corpus):
            page = self._page_of(entry) or overview
            yield from (Destination(iri_value(name), page, (GRAPHS + entry.name,)) for name in (header, *versions))
        yield from self._of_decisions()
        yield from self._former_terms()

    def _of_decisions(self) -> Iterator[Destination]:
        """Yield the records, their sections that declare terms, their options, and the agents that they name."""
        ontology, name = self._corpus.ontology, file_name(Part.decisions, self._prefix)
        graph = self._corpus.graph(name)
        sections = {declaration.citation for declaration in ontology.declared.values()}
        pages = {citation: self._catalogue.ref(citation) for citation in (*ontology.log.iris.values(), *sections)}
        pages |= {option: pages[record] for record, option in graph.pairs(ODR.consideredOption)}
        for agent, label in graph.pairs(RDFS.label):
            if (agent, RDF.type, PROV.Agent) in graph:
                pages[agent] = person_ref(literal_parts(label).text)
        for term, page in sorted(pages.items()):
            if page.kind in ("record", "person"):
                yield Destination(iri_value(term), page, (GRAPHS + name,))

    def _former_terms(self) -> Iterator[Destination]:
        """Yield the terms that only releases have. Each leads to the change that removed it, and to its last RDF."""
        later: PublishedRelease | None = None
        for published in self.releases:
            files = self._syntaxes(release_folder(published.release.version), published.release.manifest.prefix)
            triples = b"".join(self.files[file] for file in files if file.endswith(".nt"))
            page = (later or published).page
            listed = (
                {subject.iri for subject in later.changes.subjects if subject.status == "removed"} if later else set()
            )
            for term in (subject.decode() for subject in _TYPED_SUBJECT.findall(triples)):
                if term not in self._graph.by_subject:
                    name = iri_value(term)
                    row = f"#{change_id(name)}" if name in listed else ""
                    yield Destination(name, page._replace(path=page.path + row), files)
            later = published

    def ref(self, name: str | None) -> Ref | None:
        """Return the link to a term or a record that a release names, if it still has a page."""
        ref = self._catalogue.ref(iri(name)) if name else None
        return ref if ref and (ref.kind == "record" or iri(name or "") in self._catalogue.terms) else None

    def _published(self, release: Release, files: Mapping[str, bytes]) -> PublishedRelease:
        folder, changes = release_folder(release.version), read_change_log(release, files[CHANGES_DATA])
        self.files |= {folder + name: content for name, content in files.items()}
        page = Ref(f"Version {release.version}", release_address(release.version), "release", summary=changes.summary())
        others = (("Changes", CHANGES_TEXT), ("Checksums", CHECKSUMS))
        offers = self._offers(folder, release.manifest.prefix)
        offers += [Offer(self._file_ref(label, folder, name), is_ontology=False) for label, name in others]
        return PublishedRelease(release, page, changes, offers)

    def _offers(self, folder: str, prefix: str) -> list[Offer]:
        return [
            Offer(self._file_ref(download.label, folder, prefix + download.ending), download not in (SHAPES, CONTEXT))
            for download in (*ONTOLOGY_SYNTAXES.values(), SHAPES, CONTEXT)
            if folder + prefix + download.ending in self.files
        ]

    def _file_ref(self, label: str, folder: str, name: str) -> Ref:
        kilobytes = -(-len(self.files[folder + name]) // _KILOBYTE)
        size = (
            f"{kilobytes}\N{NO-BREAK SPACE}KB"
            if kilobytes < _KILOBYTE
            else f"{kilobytes / _KILOBYTE:.1f}\N{NO-BREAK SPACE}MB"
        )
        return Ref(label, quote(folder + name), name=name, summary=size)

    def _syntaxes(self, folder: str, prefix: str) -> tuple[str, ...]:
        paths = (folder + prefix + download.ending for download in ONTOLOGY_SYNTAXES.values())
        return tuple(filter(self.files.__contains__, paths))

    def _describing(self, term: Term) -> tuple[str, ...]:
        """Return the ontology's files, or for a shape or a profile's own term the file that describes it."""
        if term not in self._graph.by_subject:
            for entry in self._corpus.entries:
                if entry.part in (Part.shapes, Part.profile) and term in self._corpus.graph(entry.name).by_subject:
                    return (GRAPHS + entry.name,)
        return self.ontology_files

    def _page_of(self, entry: OutputFile) -> Ref | None:
        """Return the page of the module or the profile that a file belongs to."""
        profiles = {file_name(Part.profile, self._prefix, name): name for name in self._corpus.ontology.profiles}
        if entry.name in profiles:
            return self._catalogue.profile(profiles[entry.name])
        return self._catalogue.module(entry.module) if entry.module else None
