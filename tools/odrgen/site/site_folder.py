"""Writes the site to its folder, touching only what `site` generated."""

import hashlib
import platform
from collections.abc import Collection, Mapping
from pathlib import Path, PurePath

from odrgen.base.codes.front_codes import SiteCode
from odrgen.base.diagnostics import Location, Problems, counted, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked, remove_empty_folders
from odrgen.base.memory import collector_paused
from odrgen.base.unicode import casefold
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import SITE_FOLDER
from odrgen.ontology.output.output_folder import EmitResult
from odrgen.project.project_file import ProjectFile
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.syntaxes import SITE_MANIFEST
from odrgen.site.addresses import FOLDERS, is_refused_by_windows
from odrgen.site.hosting import HOST_FILES
from odrgen.site.pages import site_files
from odrgen.site.renderer import HOME, NOTICE

# Windows allows 260 characters, of which a temporary name takes some.
_LONGEST_ON_WINDOWS = 235
_HEAD_BYTES = 256


def write_site(corpus: Corpus, directory: Path | None, *, is_preview: bool = False) -> EmitResult:
    """Write the site's pages, and remove those of an earlier run that it no longer has."""
    folder = directory or corpus.project.root / SITE_FOLDER
    _refuse_misplaced(corpus.project, folder, FOLDERS)
    problems = Problems()
    with collector_paused():
        files = _writable(site_files(corpus, problems, is_preview=is_preview), folder, problems)
    _refuse_misplaced(corpus.project, folder, files)
    with locked(folder):
        listed = _manifest_entries(folder)
        for name in (name for name in HOST_FILES if _is_users(folder / name, "")):
            del files[name]
            message, remedy = "this file is not odrgen's, and is left as it is", "Delete it to get the generated one."
            problems.warn(SiteCode.IN_THE_WAY, message, Location(folder / name), remedy)
        # The manifest goes last, so that a run that is killed still knows the old pages next time.
        files[SITE_MANIFEST] = _manifest(files)
        _refuse_users_files(folder, files, listed)
        names = {folder / name: name for name in (*_stale(folder, files, listed), *files)}
        changes = change_files({path: files.get(name) for path, name in names.items()}, tree=folder)
        remove_empty_folders(folder / inner for path in changes.removed for inner in Path(names[path]).parents[:-1])
    written, unchanged, removed = (
        tuple(sorted(names[path] for path in paths)) for paths in (changes.written, changes.unchanged, changes.removed)
    )
    return EmitResult(folder, written, unchanged, removed, (*corpus.warnings, *problems))


def _writable(files: Mapping[str, bytes], folder: Path, problems: Problems) -> dict[str, bytes]:
    """Return the files that this system can hold, in the order in which to write them.

    Where case is ignored, a folder keeps the first spelling, so the site's own lower-case names come first.
    """
    room = _LONGEST_ON_WINDOWS - len(str(folder.absolute()))
    redirects = (name for name in files if name.endswith(f"/{HOME}")) if platform.system() == "Windows" else ()
    left_out = {name for name in redirects if is_refused_by_windows(name) or len(name) > room}
    if left_out:
        message = f"Windows cannot hold the folders of {counted(len(left_out), 'IRI')}, such as {min(left_out)}"
        problems.warn(SiteCode.NO_FOLDER, message, None, "Build the site that you publish on Linux or macOS.")
    return {name: files[name] for name in sorted(files.keys() - left_out, key=str.swapcase)}


def _refuse_misplaced(project: ProjectFile, folder: Path, names: Collection[str]) -> None:
    """Refuse a folder that would put these names among the output, the releases or the records."""
    taken = {root.path: "decision records" for root in project.records}
    taken |= {project.output_dir: "the ontology", project.releases_dir: "the releases"}
    real = folder.resolve()
    for place, content in taken.items():
        within = place.resolve()
        inner = f"{within.relative_to(real).as_posix()}/" if within.is_relative_to(real) else None
        if real.is_relative_to(within) or (inner and any(f"{name}/".startswith(inner) for name in names)):
            message = f"a site in {shown(folder)} would put pages into {shown(place)}, which holds {content}"
            raise failure(SiteCode.MISPLACED, message, remedy="Name another folder with --output.")


def _refuse_users_files(folder: Path, files: Mapping[str, bytes], listed: Mapping[str, str]) -> None:
    problems = Problems()
    for name, content in files.items():
        path = folder / name
        if _is_users(path, listed.get(name, "")) and _digest_of(path) != _digest(content):
            message = "`odrgen site` did not generate this file, and will not overwrite it"
            remedy = "Move or delete it, or name another folder with --output."
            problems.error(SiteCode.IN_THE_WAY, message, Location(path), remedy)
    problems.stop_on_errors()


def _stale(folder: Path, files: Mapping[str, bytes], listed: Mapping[str, str]) -> list[str]:
    """Return the files of an earlier run that the site no longer has, and that nobody has replaced since."""
    gone = [name for name in listed if name not in files and _head(folder / name)]
    # Where the file system ignores case, an old spelling of a name is the new file itself.
    spellings = {casefold(name): name for name in files} if gone else {}

    def is_respelt(name: str) -> bool:
        twin = spellings.get(casefold(name))
        return bool(twin and (folder / twin).exists() and (folder / twin).samefile(folder / name))

    return [name for name in gone if not _is_users(folder / name, listed[name]) and not is_respelt(name)]


def _manifest(files: Mapping[str, bytes]) -> bytes:
    """Return the list of the site's files. One that cannot carry the notice is followed by a tab and its digest."""
    lines = (name if _has_notice(content) else f"{name}\t{_digest(content)}" for name, content in files.items())
    return "".join(f"{line}\n" for line in (f"# {NOTICE}", *lines)).encode()


def _manifest_entries(folder: Path) -> dict[str, str]:
    """Return the files that the last run wrote, each with its digest or with nothing."""
    if not _has_notice(_head(folder / SITE_MANIFEST)):
        return {}
    lines = (line.decode(errors="replace") for line in read_bytes(folder / SITE_MANIFEST).splitlines()[1:])
    entries = (line.partition("\t") for line in lines)
    return {name: digest for name, _, digest in entries if _is_inside(name)}


def _is_inside(name: str) -> bool:
    path = PurePath(name)
    return not path.anchor and ".." not in path.parts and "\0" not in name


def _is_users(path: Path, digest: str) -> bool:
    """Return whether a file has content, and neither the notice nor the digest that the manifest gives it."""
    head = _head(path)
    return bool(head) and not _has_notice(head) and _digest_of(path) != digest


def _has_notice(content: bytes) -> bool:
    return NOTICE.encode() in content[:_HEAD_BYTES]


def _digest(content: bytes) -> str:
    """Return a digest that outlasts git's change of line endings."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _digest_of(path: Path) -> str:
    return _digest(read_bytes(path, limit=SIZE_LIMIT))


def _head(path: Path) -> bytes:
    """Return the start of a file, or nothing if it cannot be read. Writing reports why, if that matters."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except OSError:
        return b""
