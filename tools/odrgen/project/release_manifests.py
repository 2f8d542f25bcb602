"""Finds a project's releases, and reads the manifest in which each describes itself."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError, Problems, Severity, failure
from odrgen.base.files.read import composed, read_bytes, unreadable
from odrgen.project.semantic_versions import semantic_version
from odrgen.project.strict_tables import AbsoluteIri
from odrgen.rdf.parsing.syntaxes import RELEASE_MANIFEST

RESTORE = "A release never changes: restore it, as with `git restore`. To change the ontology, release another version."


class Stored(BaseModel):
    """A value that a release keeps as JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class NamedVersion(Stored):
    """A version of the ontology, and its IRI."""

    version: str
    iri: AbsoluteIri


class ReleaseManifest(Stored):
    """The content of `odrgen-release.json`."""

    format: Literal[1]
    number: int
    """Its place among the releases, from 1. No clock is read, so this is what orders them."""
    version: str
    iri: AbsoluteIri
    prior: NamedVersion | None
    prefix: str
    parts: dict[AbsoluteIri, str]
    """The file of each module and profile, by its version IRI."""


@dataclass(frozen=True, slots=True)
class Release:
    """A frozen version of the ontology."""

    folder: Path
    manifest: ReleaseManifest

    @property
    def version(self) -> str:
        return self.manifest.version

    @property
    def follows(self) -> str | None:
        """The version that was the last release when this one was made."""
        return self.manifest.prior.version if self.manifest.prior else None


def read_releases(folder: Path, problems: Problems, severity: Severity = "error") -> tuple[Release, ...]:
    """Return the releases in a folder, oldest first. One that cannot be read is reported and left out.

    A team's own folders among them are passed over.
    """
    releases = []
    for inner in _release_folders(folder):
        try:
            releases.append(Release(inner, _manifest(inner)))
        except OdrgenError as error:
            cause = error.diagnostics[0]
            remedy = cause.remedy if cause.code is ReleaseCode.UNREADABLE else RESTORE
            problems.add(Diagnostic(ReleaseCode.UNREADABLE, cause.message, cause.location, remedy, severity))
    # Releases that were made on different branches may share a number.
    semantic = {release.version: version for release in releases if (version := semantic_version(release.version))}
    if len(semantic) == len(releases):
        return tuple(sorted(releases, key=lambda release: semantic[release.version].precedence))
    return tuple(sorted(releases, key=lambda release: release.manifest.number))


def release_of(releases: Sequence[Release], version: str) -> Release | None:
    return next((release for release in releases if release.version == version), None)


def prior_version(releases: Sequence[Release], version: str) -> NamedVersion | None:
    """Return the version that this one followed when it was released, or else the last release."""
    if released := release_of(releases, version):
        return released.manifest.prior
    return NamedVersion(version=releases[-1].version, iri=releases[-1].manifest.iri) if releases else None


def _release_folders(folder: Path) -> list[Path]:
    try:
        return sorted(filter(is_release, folder.iterdir())) if folder.is_dir() else []
    except OSError as error:
        raise unreadable(folder, error) from None


def is_release(folder: Path) -> bool:
    """Return whether a folder has a manifest, or checksums that say that it had one."""
    with suppress(OSError):
        return (folder / RELEASE_MANIFEST).exists() or RELEASE_MANIFEST.encode() in (folder / "SHA256SUMS").read_bytes()
    return False


def _manifest(folder: Path) -> ReleaseManifest:
    path = folder / RELEASE_MANIFEST
    content = read_bytes(path)
    try:
        manifest = ReleaseManifest.model_validate_json(content)
    except ValidationError:
        if re.search(rb'"format": (?:[2-9]|[1-9][0-9])', content):
            message = "this release is in the format of a later odrgen"
            raise failure(ReleaseCode.UNREADABLE, message, Location(path), "Upgrade odrgen.") from None
        raise failure(ReleaseCode.UNREADABLE, "this manifest is damaged", Location(path), RESTORE) from None
    if composed(manifest.version) != composed(folder.name):
        message = f"this is the release of {manifest.version!r}, in a folder of another name"
        raise failure(ReleaseCode.UNREADABLE, message, Location(path), "Give the folder its name back, or remove it.")
    return manifest
