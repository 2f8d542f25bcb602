"""Writes the site to its folder, touching only what `site` generated."""

import re
from collections.abc import Collection
from pathlib import Path

from odrgen.base.codes.front_codes import SiteCode
from odrgen.base.diagnostics import Location, Problems, failure, shown
from odrgen.base.files.journal import remove_empty_folders
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked
from odrgen.base.memory import collector_paused
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.output_folder import EmitResult
from odrgen.project.project_file import ProjectFile
from odrgen.site.addresses import FOLDERS
from odrgen.site.pages import site_files
from odrgen.site.renderer import NOTICE

_MANIFEST = ".odrgen-site"
_PAGE_NAME = re.compile(rf"(?:{'|'.join(FOLDERS)})/[a-z0-9-]+\.[a-z]+")
_HEAD_BYTES = 256


def write_site(corpus: Corpus, directory: Path | None, *, is_preview: bool = False) -> EmitResult:
    """Write the site's pages, and remove those of an earlier run that it no longer has."""
    folder = directory or corpus.project.root / "site"
    _refuse_misplaced(corpus.project, folder)
    with collector_paused():
        files = site_files(corpus, is_preview=is_preview)
    # The manifest goes last, so that a run that is killed still knows the old pages next time.
    files[_MANIFEST] = "".join(f"{line}\n" for line in (f"# {NOTICE}", *files)).encode()
    with locked():
        _refuse_users_files(folder, files)
        stale = [name for name in _manifest_entries(folder) if name not in files and _is_generated(folder / name)]
        names = {folder / name: name for name in (*stale, *files)}
        changes = change_files({path: files.get(name) for path, name in names.items()})
        remove_empty_folders(path.parent for path in changes.removed)
    written, unchanged, removed = (
        tuple(sorted(names[path] for path in paths)) for paths in (changes.written, changes.unchanged, changes.removed)
    )
    return EmitResult(folder, written, unchanged, removed, corpus.warnings)


def _refuse_misplaced(project: ProjectFile, folder: Path) -> None:
    """Refuse a folder that would put pages among the output, or among the records, where they would be read."""
    taken = {root.path: "decision records" for root in project.records} | {project.output_dir: "the ontology"}
    for place, content in taken.items():
        if any((folder / name).resolve().is_relative_to(place.resolve()) for name in FOLDERS):
            message = f"a site in {shown(folder)} would put pages into {shown(place)}, which holds {content}"
            raise failure(SiteCode.MISPLACED, message, remedy="Name another folder with --output.")


def _refuse_users_files(folder: Path, names: Collection[str]) -> None:
    problems = Problems()
    for path in (folder / name for name in names):
        if _head(path) and not _is_generated(path):
            message = "`odrgen site` did not generate this file, and will not overwrite it"
            remedy = "Move or delete it, or name another folder with --output."
            problems.error(SiteCode.IN_THE_WAY, message, Location(path), remedy)
    problems.stop_on_errors()


def _manifest_entries(folder: Path) -> list[str]:
    if not _is_generated(folder / _MANIFEST):
        return []
    return list(filter(_PAGE_NAME.fullmatch, read_bytes(folder / _MANIFEST).decode(errors="replace").splitlines()))


def _is_generated(path: Path) -> bool:
    return NOTICE.encode() in _head(path)


def _head(path: Path) -> bytes:
    """Return the start of a file, or nothing if it cannot be read. Writing reports why, if that matters."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except OSError:
        return b""
