"""Selects a corpus's files by name, and writes them to a folder, touching only what odrgen generated."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.output_codes import OutputCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, did_you_mean, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.base.files.write import change_files, locked, remove_empty_folders
from odrgen.ontology.output.corpus import Corpus, checksums
from odrgen.ontology.output.layout import CATALOG, CHECKSUMS, GENERATED_NOTICE, Part, file_name
from odrgen.rdf.parsing.parser import SIZE_LIMIT

_GENERATED_GLOBS = ("*.ttl", "derived/*.ttl", "profiles/*.ttl", "derived/*.jsonld", CATALOG)
_CHECKSUM_LINE = re.compile(r"^[0-9a-f]{64} [ *](.+?)\r?$", re.MULTILINE)
# A merge conflict or a stray edit may push the notice down a little.
_HEAD_BYTES = 1024


@dataclass(frozen=True, slots=True)
class EmitResult:
    """The files that were written, left unchanged and removed, named relative to `directory` with `/`."""

    directory: Path
    written: tuple[str, ...]
    unchanged: tuple[str, ...]
    removed: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "directory": shown(self.directory),
            "written": self.written,
            "unchanged": self.unchanged,
            "removed": self.removed,
            "warnings": [warning.as_json() for warning in self.warnings],
        }


def preview_folder(corpus: Corpus, directory: Path | None) -> Path:
    """Return the folder for an ontology that counts proposed records. The committed output is refused."""
    committed = corpus.project.output_dir.resolve()
    if directory and directory.resolve().is_relative_to(committed):
        message = f"a preview of proposed records cannot go into {shown(directory)}, which holds the committed output"
        raise failure(OutputCode.IN_THE_WAY, message, remedy="Name another folder with --output, or none.")
    return directory or committed.with_name(f"{committed.name}-preview")


def write_output(
    corpus: Corpus,
    directory: Path | None = None,
    *,
    part: str | None = None,
    module: str | None = None,
    profile: str | None = None,
) -> EmitResult:
    """Write every file and remove stale ones; or write only one part, module or profile, and remove nothing."""
    folder = directory or corpus.project.output_dir
    is_whole = part is None and module is None and profile is None
    files = (
        corpus.files() if is_whole else {name: corpus.content(name) for name in _select(corpus, part, module, profile)}
    )
    with locked(folder):
        # Protégé writes a catalog into any folder that it opens a file in, and people add to it.
        if keeps_catalog := CATALOG in files and is_users_file(folder, CATALOG):
            del files[CATALOG]
        _refuse_users_files(folder, {*files, CHECKSUMS})
        others = others_generated(folder, files)
        stale = others if is_whole else []
        if not is_whole:
            kept = {name: read_bytes(folder / name, limit=SIZE_LIMIT) for name in others}
            files[CHECKSUMS] = checksums(kept | files)
        changes = change_files({folder / name: files.get(name) for name in sorted([*files, *stale])})
        remove_empty_folders(path.parent for path in changes.removed)
    written, unchanged, removed = (
        tuple(path.relative_to(folder).as_posix() for path in paths)
        for paths in (changes.written, changes.unchanged, changes.removed)
    )
    notes = [users_catalog(folder)] if keeps_catalog else []
    if corpus.ontology.term_map:
        from odrgen.ontology.output.map_findings import gone_rows

        notes += gone_rows(corpus.ontology)
    return EmitResult(folder, written, unchanged, removed, (*corpus.warnings, *notes))


def users_catalog(folder: Path) -> Diagnostic:
    """Return the warning that a catalog which odrgen did not write stands where its own would."""
    message, remedy = "this catalog is not odrgen's, and is left as it is", "Delete it to get the generated one."
    return Diagnostic(OutputCode.IN_THE_WAY, message, Location(folder / CATALOG), remedy, "warning")


def graph_content(corpus: Corpus, name: str, profile: str | None = None) -> bytes:
    """Return the Turtle of a generated file, or of a profile's validation graph, which is no part of the output."""
    file = _find_graph(corpus, name)
    if profile is None:
        return corpus.content(file)
    if file != file_name(Part.derived, corpus.project.ontology.prefix, "validation"):
        remedy = f"Ask for 'validation', or for 'profiles/{profile}' with no profile."
        raise failure(OutputCode.UNKNOWN_GRAPH, f"the graph {name!r} does not vary by profile", remedy=remedy)
    return corpus.turtle(corpus.validation_graph(profile), GENERATED_NOTICE)


def _find_graph(corpus: Corpus, name: str) -> str:
    """Return the file that a name stands for: `derived/p-ui.ttl` is also `ui`, `p-ui` and `p-ui.ttl`."""
    prefix = f"{corpus.project.ontology.prefix}-"
    short = {
        entry.name: entry.name.removeprefix("derived/").removesuffix(".ttl")
        for entry in corpus.entries
        if not entry.text
    }
    wanted = name.removesuffix(".ttl")
    matches = [file for file in short if file == f"{wanted}.ttl"]
    matches += [file for file, stem in short.items() if stem in (wanted, prefix + wanted)]
    if not matches:
        known = sorted(stem.removeprefix(prefix) for stem in short.values())
        remedy = f"{did_you_mean(name, known)}The graphs are: {', '.join(known)}."
        raise failure(OutputCode.UNKNOWN_GRAPH, f"there is no graph {name!r}", remedy=remedy)
    return matches[0]


def output_files(folder: Path) -> list[str]:
    """Return the names of the files of odrgen's kinds in the places where odrgen writes."""
    paths = (path for pattern in _GENERATED_GLOBS for path in folder.glob(pattern))
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


def others_generated(folder: Path, names: Collection[str]) -> list[str]:
    """Return the generated files in a folder, other than those named."""
    # Where the file system ignores case, an old spelling of a name is the named file itself.
    spellings = {name.casefold(): folder / name for name in names}

    def is_named(name: str) -> bool:
        twin = spellings.get(name.casefold())
        return name in names or bool(twin and twin.exists() and twin.samefile(folder / name))

    return [name for name in output_files(folder) if not is_named(name) and has_notice(folder / name)]


def has_notice(path: Path) -> bool:
    """Return whether a file starts with the notice that marks it as generated."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
    except OSError:
        return False
    if path.suffix != ".ttl":
        return GENERATED_NOTICE in head
    return f"# {GENERATED_NOTICE}" in map(str.rstrip, head.splitlines())


def listed_in_checksums(folder: Path) -> list[str]:
    """Return the file names in a folder's SHA256SUMS, if it has one."""
    path = folder / CHECKSUMS
    return _CHECKSUM_LINE.findall(read_bytes(path).decode("utf-8-sig", "replace")) if path.is_file() else []


def is_users_file(folder: Path, name: str) -> bool:
    """Return whether this name belongs to a file that odrgen did not write, and that writing would destroy."""
    path = folder / name
    if not path.is_file() or not path.stat().st_size:
        return False
    if name != CHECKSUMS:
        return not has_notice(path)
    listed = listed_in_checksums(folder)
    if not listed or not all(file.endswith((".ttl", ".jsonld", CATALOG)) for file in listed):
        return True
    present = [folder / file for file in listed if (folder / file).is_file()]
    return bool(present) and not any(map(has_notice, present))


def _refuse_users_files(folder: Path, names: Collection[str]) -> None:
    problems = Problems()
    for name in sorted(names):
        if is_users_file(folder, name):
            message = "odrgen did not generate this file, and will not overwrite it"
            remedy = "Move or delete it, or choose another output folder."
            problems.error(OutputCode.IN_THE_WAY, message, Location(folder / name), remedy)
    problems.stop_on_errors()


def _select(corpus: Corpus, part: str | None, module: str | None, profile: str | None) -> list[str]:
    if profile is not None:
        corpus.structure(profile)
        return [file_name(Part.profile, corpus.project.ontology.prefix, profile)]
    if part is not None and part not in list(Part):
        remedy = f"{did_you_mean(part, map(str, Part))}The parts are: {', '.join(Part)}."
        raise failure(OutputCode.UNKNOWN_GRAPH, f"the output has no part {part!r}", remedy=remedy)
    modules = sorted({entry.module for entry in corpus.entries if entry.module})
    if module is not None and module not in modules:
        remedy = f"{did_you_mean(module, modules)}The modules are: {', '.join(modules)}."
        none = "This project has no modules. A record names one with `module:` in its front matter."
        raise failure(OutputCode.UNKNOWN_MODULE, f"there is no module {module!r}", remedy=remedy if modules else none)
    return [entry.name for entry in corpus.entries if part in (None, entry.part) and module in (None, entry.module)]
