"""Functions that run one operation on a project. `project` and `include_proposed` are the arguments of `load`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.api.compiled_project import load
from odrgen.api.path_arguments import StrPath, optional_path
from odrgen.base.baseline import Baseline
from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files.write import recover
from odrgen.project.project_file import load_project

if TYPE_CHECKING:
    import rdflib

    from odrgen.ontology.data.lower_files import LowerResult
    from odrgen.ontology.data.verdicts import ValidationResult
    from odrgen.ontology.gates.gate_result import CheckResult, GateResult
    from odrgen.ontology.output.init import InitResult
    from odrgen.ontology.output.output_folder import EmitResult
    from odrgen.ontology.output.releases.release_step import ReleaseResult


def init(
    directory: StrPath = ".",
    *,
    schema: StrPath | None = None,
    records: StrPath | None = None,
    ontologies: StrPath | Iterable[StrPath] = (),
    schema_urls: Mapping[str, StrPath] | None = None,
) -> InitResult:
    """Start a project and emit it. No file is overwritten.

    `ontologies` are hand-written RDF files, or folders of them, to adopt as they stand.
    `schema_urls` gives the local file or folder for a URL that the schema refers to, or for how such URLs start.
    """
    from odrgen.ontology.output.init import start_project

    paths = [ontologies] if isinstance(ontologies, str | PathLike) else ontologies
    places = {url: Path(path) for url, path in (schema_urls or {}).items()}
    return start_project(Path(directory), optional_path(schema), optional_path(records), [*map(Path, paths)], places)


def emit(
    *,
    project: StrPath | None = None,
    output: StrPath | None = None,
    part: str | None = None,
    module: str | None = None,
    profile: str | None = None,
    include_proposed: bool = False,
) -> EmitResult:
    """Write the ontology. See `Project.emit`."""
    return load(project, include_proposed=include_proposed).emit(
        output=output, part=part, module=module, profile=profile
    )


def release(*, project: StrPath | None = None, apply: bool = False) -> ReleaseResult:
    """Preview the release of the project's version, or freeze it. See `Project.release`."""
    return load(project).release(apply=apply)


def graph(name: str, *, project: StrPath | None = None) -> rdflib.Graph:
    """Return one generated graph. See `Project.graph`."""
    return load(project).graph(name)


def check(
    *,
    project: StrPath | None = None,
    only: str | Iterable[str] = (),
    include_proposed: bool = False,
    since: str | None = None,
    update_baseline: bool = False,
) -> CheckResult:
    """Run the gates. See `Project.check`."""
    return load(project, include_proposed=include_proposed).check(
        only=only, since=since, update_baseline=update_baseline
    )


def check_byte_identity(*, project: StrPath | None = None, reference: StrPath | None = None) -> GateResult:
    """Compare what the inputs give with the files on disk. See `Project.check_byte_identity`."""
    return load(project).check_byte_identity(reference=reference)


def check_three_graphs(*, project: StrPath | None = None, ontology_dir: StrPath | None = None) -> GateResult:
    """Check the separation of the graphs in the output folder, or in `ontology_dir`, which needs no project.

    The project's baseline applies to its own output folder.
    """
    from odrgen.ontology.gates import three_graphs
    from odrgen.ontology.gates.gate_result import excused

    if ontology_dir is not None and not _is_output_folder(Path(ontology_dir), optional_path(project)):
        recover(Path(ontology_dir))
        return three_graphs.check(Path(ontology_dir))
    project_file = load_project(optional_path(project))
    recover(project_file.output_dir)
    return excused(
        three_graphs.check(project_file.output_dir, project_file.ontology.prefix), Baseline(project_file.root)
    )


def _is_output_folder(folder: Path, project: Path | None) -> bool:
    """Return whether there is a readable project that emits to this folder."""
    with suppress(OdrgenError):
        return load_project(project).output_dir.resolve() == folder.resolve()
    return False


def check_profile_contract(*, project: StrPath | None = None, ontology_dir: StrPath | None = None) -> GateResult:
    """Check each profile against the base. See `Project.check_profile_contract`."""
    return load(project).check_profile_contract(ontology_dir=ontology_dir)


def validate(
    *files: StrPath,
    project: StrPath | None = None,
    profile: str | None = None,
    shapes: StrPath | Iterable[StrPath] = (),
    definition: str | None = None,
) -> ValidationResult:
    """Validate JSON, YAML or RDF documents against the shapes. See `Project.validate`.

    With `shapes`, one RDF file or several, RDF is validated against those and no project is read.
    """
    from odrgen.ontology.data.judges import ShapesJudge
    from odrgen.ontology.data.validation import ValidationRun

    shape_files = [Path(shapes)] if isinstance(shapes, str | PathLike) else [Path(file) for file in shapes]
    if not shape_files:
        return load(project).validate(*files, profile=profile, definition=definition)
    if project is not None or profile is not None or definition is not None:
        raise ValueError("shapes goes with neither project nor profile nor definition")
    return ValidationRun(ShapesJudge(shape_files), [Path(file) for file in files]).result()


def lift(
    file: StrPath,
    *,
    project: StrPath | None = None,
    profile: str | None = None,
    base: str | None = None,
    plain: bool = False,
    definition: str | None = None,
) -> rdflib.Graph:
    """Return a JSON or YAML document as RDF in the ontology's terms. See `Project.lift`."""
    return load(project).lift(file, profile=profile, base=base, plain=plain, definition=definition)


def lower(
    file: StrPath,
    *,
    project: StrPath | None = None,
    profile: str | None = None,
    root: str | None = None,
    syntax: str | None = None,
    definition: str | None = None,
) -> LowerResult:
    """Return the JSON document that an RDF file describes. See `Project.lower`."""
    return load(project).lower(file, profile=profile, root=root, syntax=syntax, definition=definition)


def validate_exemplars(
    *paths: StrPath, project: StrPath | None = None, update: bool = False, output: StrPath | None = None
) -> GateResult:
    """Compare exemplars with their expected reports. See `Project.validate_exemplars`."""
    return load(project).validate_exemplars(*paths, update=update, output=output)
