"""Previews the release of a project's version, or freezes it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from odrgen.base.codes.input_codes import AdoptionCode
from odrgen.base.codes.output_codes import OutputCode, ReleaseCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, failure, shown
from odrgen.base.files.write import change_files, locked
from odrgen.base.memory import collector_paused
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.downloads import download_files, graph_files, part_files, published_graph, version_iri
from odrgen.ontology.output.releases.change_log import ChangeLog, read_change_log
from odrgen.ontology.output.releases.change_tracing import change_log
from odrgen.ontology.output.releases.comparison import ReleaseComparison, drift
from odrgen.ontology.output.releases.frozen_folder import CHANGES_DATA, CHANGES_TEXT, frozen_files, sealed, stored_json
from odrgen.ontology.output.releases.version_rules import (
    check_version_name,
    header_refusals,
    last_stable,
    promising_version,
    scheme_warnings,
    size_refusals,
)
from odrgen.project.release_manifests import Release, ReleaseManifest, prior_version, read_releases, release_of
from odrgen.rdf.namespaces import OWL


@dataclass(frozen=True, slots=True)
class ReleaseResult:
    """A release that was previewed, written, refused, or found to be there already."""

    status: Literal["previewed", "released", "refused", "unchanged"]
    version: str
    version_iri: str
    previous: str | None
    """The version since which its changes are listed."""
    directory: Path
    files: tuple[str, ...]
    """The release's files, named relative to `directory`. Empty if it is refused."""
    changes: str
    """The text of `CHANGES.md`."""
    findings: tuple[Diagnostic, ...]
    """Why it is refused."""
    warnings: tuple[Diagnostic, ...]
    _log: ChangeLog = field(repr=False)

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def size(self) -> str | None:
        """`"major"` if a change breaks users, `"minor"` if terms are new or deprecated, else `"patch"`.

        It is None for the first release.
        """
        return self._log.size.name.lower() if self.previous else None

    def as_json(self) -> dict[str, object]:
        """Return the result as the object that `--json` prints."""
        return {
            "ok": self.ok,
            "status": self.status,
            "version": self.version,
            "version_iri": self.version_iri,
            "previous": self.previous,
            "size": self.size,
            "directory": shown(self.directory),
            "files": self.files,
            "changes": self.changes,
            "subjects": [subject.model_dump(mode="json") for subject in self._log.subjects],
            "findings": [finding.as_json() for finding in self.findings],
            "warnings": [warning.as_json() for warning in self.warnings],
        }


def release_version(corpus: Corpus, *, apply: bool, is_preview: bool = False) -> ReleaseResult:
    """Work out the release of the project's version, and write all of it if `apply` is set and nothing forbids it."""
    if is_preview:
        message = "an ontology that counts proposed records cannot be released"
        raise failure(ReleaseCode.PREVIEW, message, None, "Accept the records, or load the project without them.")
    with collector_paused():
        draft = _ReleaseDraft(corpus)
        if released := release_of(draft.releases, draft.version):
            return draft.already_released(released)
        result, files = draft.new_release()
    if not (apply and result.ok):
        return result
    with locked(corpus.project.releases_dir):
        _refuse_occupied(result.directory)
        change_files({result.directory / name: content for name, content in files.items()})
    return replace(result, status="released")


def _refuse_occupied(folder: Path) -> None:
    if os.path.lexists(folder) and (not folder.is_dir() or any(not path.is_dir() for path in folder.rglob("*"))):
        message = "this is not a release of odrgen's, and will not be overwritten"
        remedy = "Move or delete it, or set another folder as `releases` under [output]."
        raise failure(OutputCode.IN_THE_WAY, message, Location(folder), remedy)


class _ReleaseDraft:
    """A project's present version, beside its releases."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._problems = corpus, Problems()
        self.releases = read_releases(corpus.project.releases_dir, self._problems)
        self._problems.stop_on_errors()
        check_version_name(corpus, self.releases)
        self.version, self._iri = corpus.project.ontology.version, version_iri(corpus)
        self._folder = corpus.project.releases_dir / self.version
        self._graphs = graph_files(corpus)

    def already_released(self, release: Release) -> ReleaseResult:
        frozen = self._frozen(release)
        if finding := drift(self._corpus.project, release, frozen, self._graphs):
            return self._result(self._changes_since(release), {}, [finding])
        result = self._result(read_change_log(release, frozen[CHANGES_DATA]), frozen, [])
        return replace(result, status="unchanged", changes=frozen[CHANGES_TEXT].decode(errors="replace"))

    def new_release(self) -> tuple[ReleaseResult, dict[str, bytes]]:
        corpus, releases = self._corpus, self.releases
        _refuse_occupied(self._folder)
        version = promising_version(corpus)
        stable = last_stable(releases) if version else None
        # Those who take a stable version have mostly not seen the pre-releases before it.
        since = stable if stable and version and not version.pre_release else releases[-1] if releases else None
        changes = self._changes_since(since) if since else change_log(corpus, None, ())
        findings = list(header_refusals(corpus, self._iri, releases))
        if releases:
            promised = changes if stable is since else self._changes_since(stable) if stable else None
            findings += size_refusals(corpus, releases[-1], promised)
            self._problems.add(*scheme_warnings(corpus, releases[-1]))
        files = {} if findings else self._files(changes)
        return self._result(changes, files, findings), files

    def _files(self, changes: ChangeLog) -> dict[str, bytes]:
        corpus, prior = self._corpus, prior_version(self.releases, self.version)
        graph, header = published_graph(corpus), corpus.ontology.names.ontology
        if prior and (header, OWL.priorVersion, f"<{prior.iri}>") not in graph:
            file = corpus.ontology.adoption.file_of(header)
            message = f"the header's `owl:priorVersion` is not {prior.iri}, the last release"
            location = file.locate(header, OWL.priorVersion) if file else None
            self._problems.warn(ReleaseCode.OTHER_PRIOR, message, location, "Change it, or remove it to have one made.")
        manifest = ReleaseManifest(
            format=1,
            number=1 + max((release.manifest.number for release in self.releases), default=0),
            version=self.version,
            iri=self._iri,
            prior=prior,
            prefix=corpus.ontology.names.prefix,
            parts=part_files(corpus),
        )
        files = download_files(corpus, graph, self._problems, proved=True) | self._graphs
        files |= {CHANGES_TEXT: self._markdown(changes).encode(), CHANGES_DATA: stored_json(changes)}
        return sealed(files, manifest)

    def _frozen(self, release: Release) -> dict[str, bytes]:
        files = frozen_files(release, self._problems)
        self._problems.stop_on_errors()
        return files or {}

    def _changes_since(self, release: Release) -> ChangeLog:
        frozen = self._frozen(release)
        comparison = ReleaseComparison(release, frozen, self._graphs, is_same_version=release.version == self.version)
        return change_log(self._corpus, comparison, set(read_change_log(release, frozen[CHANGES_DATA]).in_force))

    def _markdown(self, changes: ChangeLog) -> str:
        return changes.as_markdown(self._corpus.ontology.header.title, self.version)

    def _result(self, changes: ChangeLog, files: Mapping[str, bytes], findings: Sequence[Diagnostic]) -> ReleaseResult:
        # A header of another version is a finding here, and one cause gives one diagnostic.
        compiled = (warning for warning in self._corpus.warnings if warning.code is not AdoptionCode.VERSION)
        return ReleaseResult(
            status="refused" if findings else "previewed",
            version=self.version,
            version_iri=self._iri,
            previous=changes.since,
            directory=self._folder,
            files=tuple(sorted(name for name in files if not name.startswith("."))),
            changes=self._markdown(changes),
            findings=tuple(findings),
            warnings=(*compiled, *self._problems),
            _log=changes,
        )
