"""The gate that checks that no release has changed, and that a released version still means what it did."""

from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, counted
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.downloads import graph_files
from odrgen.ontology.output.releases.comparison import drift
from odrgen.ontology.output.releases.frozen_folder import frozen_files
from odrgen.project.release_manifests import RESTORE, is_release, read_releases
from odrgen.rdf.parsing.syntaxes import RELEASE_MANIFEST

NAME = "releases"


def check(corpus: Corpus) -> GateResult:
    project, problems = corpus.project, Problems()
    releases, version = read_releases(project.releases_dir, problems), project.ontology.version
    if not releases and not list(problems):
        return GateResult(NAME, (), "nothing has been released", skipped=True)
    for release in releases:
        frozen, prior = frozen_files(release, problems), release.manifest.prior
        if frozen and release.version == version and (finding := drift(project, release, frozen, graph_files(corpus))):
            problems.add(finding)
        if prior and not is_release(project.releases_dir / prior.version):
            message = f"the release {prior.version}, which {release.version} follows, is gone"
            location = Location(release.folder / RELEASE_MANIFEST)
            # Only this finding has a subject, so it is the only one that a baseline can excuse.
            problems.add(Diagnostic(ReleaseCode.GONE, message, location, RESTORE, subject=prior.version))
    is_released = any(release.version == version for release in releases)
    state = "" if is_released else f"; {version} is not released"
    return concluded(NAME, problems, counted(len(releases), "release") + state)
