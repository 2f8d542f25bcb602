"""Which versions may be released: their names, their IRIs, and what a semantic version must say of its changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from odrgen.base.codes.input_codes import AdoptionCode
from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Diagnostic, Location, counted, excerpt, failure
from odrgen.base.unicode import casefold, nfc
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.releases.change_log import ChangeLog
from odrgen.project.release_manifests import Release
from odrgen.project.semantic_versions import ChangeSize, SemanticVersion, semantic_version
from odrgen.project.settings import WINDOWS_DEVICE
from odrgen.rdf.terms import iri_value

_NO_FOLDER_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[. ]|[. ]\Z')
_LONGEST_NAME = 100


def check_version_name(corpus: Corpus, releases: Sequence[Release]) -> None:
    """Refuse a version that cannot name a folder of its own on every system."""
    version, location = corpus.project.ontology.version, _setting(corpus)
    if _NO_FOLDER_NAME.search(version) or WINDOWS_DEVICE.fullmatch(version) or len(version.encode()) > _LONGEST_NAME:
        message = f"the version {version!r} cannot be a folder's name on every system"
        remedy = 'Write it with letters, digits, dots and hyphens, such as "1.2.0" or "2024-03".'
        raise failure(ReleaseCode.VERSION_NAME, message, location, remedy)
    for other in (release.version for release in releases):
        if other != version and casefold(nfc(other)) == casefold(nfc(version)):
            message = f"the versions {other!r} and {version!r} would be one folder on Windows and macOS"
            raise failure(ReleaseCode.VERSION_NAME, message, location, "Choose another version.")


def header_refusals(corpus: Corpus, version_iri: str, releases: Sequence[Release]) -> Iterator[Diagnostic]:
    """Yield the reasons why the header would not tell this version from the others."""
    version, header = corpus.project.ontology.version, corpus.ontology.names.ontology
    for warning in (warning for warning in corpus.warnings if warning.code is AdoptionCode.VERSION):
        message = f"this header does not give the version {version!r}, which the project file does"
        yield Diagnostic(ReleaseCode.OTHER_VERSION, message, warning.location, warning.remedy)
    for release in (release for release in releases if release.manifest.iri == version_iri):
        file = corpus.ontology.adoption.file_of(header)
        message = f"{version} would have the version IRI of {release.version}, {version_iri}"
        remedy = f"Change the `owl:versionIRI` of {iri_value(header)}, or remove it to have one made."
        location = file.locate(header, f"<{version_iri}>") if file else _setting(corpus)
        yield Diagnostic(ReleaseCode.SAME_IRI, message, location, remedy)


def promising_version(corpus: Corpus) -> SemanticVersion | None:
    """Return the project's version if it is a semantic one, whose step must fit the changes."""
    settings = corpus.project.ontology
    return semantic_version(settings.version) if settings.semantic_versions else None


def last_stable(releases: Sequence[Release]) -> Release | None:
    """Return the release whose promises a semantic version must keep: the last that is no pre-release."""
    for release in reversed(releases):
        if not (version := semantic_version(release.version)):
            return None
        if not version.pre_release:
            return release
    return None


def size_refusals(corpus: Corpus, last: Release, changes: ChangeLog | None) -> Iterator[Diagnostic]:
    """Yield the reason why a semantic version cannot follow. `changes` are those since the last stable release."""
    text = corpus.project.ontology.version
    version, previous = promising_version(corpus), semantic_version(last.version)
    if not version or not previous:
        return
    stable = semantic_version(changes.since or "") if changes else None
    least = stable.least_after(changes.size) if stable and changes else None
    if version.precedence <= previous.precedence:
        message = f"{text} does not come after {last.version}, the last release"
        # What follows a pre-release is, at the least, its own release.
        after = replace(previous, pre_release=()) if previous.pre_release else previous.least_after(ChangeSize.PATCH)
        remedy = f"Set the version to {max(after, least or after, key=lambda one: one.precedence)} or more."
        yield Diagnostic(ReleaseCode.NOT_LATER, message, _setting(corpus), remedy)
    elif changes and least and version.numbers < least.numbers:
        is_breaking = changes.size is ChangeSize.MAJOR
        causes = changes.group("breaking") if is_breaking else [*changes.group("deprecated"), *changes.group("new")]
        lines = [f"{cause.name}: {', '.join(cause.rules) or cause.group}" for cause in causes]
        what = counted(len(causes), "breaking change" if is_breaking else "new or deprecated term")
        message = f"{text} is too small a step from {changes.since} for {what}:{excerpt(lines)}"
        remedy = f"Set the version to {least} or more."
        if version.may_be_a_date:
            remedy += " If your versions are dates, set `semantic-versions = false` under [ontology]."
        yield Diagnostic(ReleaseCode.TOO_SMALL, message, _setting(corpus), remedy)


def scheme_warnings(corpus: Corpus, last: Release) -> Iterator[Diagnostic]:
    """Yield a warning if a semantic version is followed by another kind, which may be a slip such as 1.1 for 1.1.0."""
    version = corpus.project.ontology.version
    if corpus.project.ontology.semantic_versions and semantic_version(last.version) and not semantic_version(version):
        message = f"{version} is not a semantic version, as {last.version} was, so the size of its step is not checked"
        remedy = "Write it as MAJOR.MINOR.PATCH, unless you mean to change the scheme."
        yield Diagnostic(ReleaseCode.OTHER_SCHEME, message, _setting(corpus), remedy, "warning")


def _setting(corpus: Corpus) -> Location:
    return corpus.project.locate(("ontology", "version"))
