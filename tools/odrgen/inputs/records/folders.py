"""The records in some folders."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from odrgen.diagnostics import Location, Problems, shown
from odrgen.diagnostics.codes.files import FileCode
from odrgen.diagnostics.codes.records import RecordCode
from odrgen.inputs.project import InputFile
from odrgen.inputs.records.identity import is_furniture
from odrgen.inputs.records.model import Record

_SUFFIXES = (".md", ".markdown")
_SKIPPED_FOLDERS = ("template", "templates", "node_modules")


def read_records(folders: Sequence[InputFile], problems: Problems) -> tuple[Record, ...]:
    """Every record at any depth, folder by folder and then by path. A file that two folders hold is read once."""
    records: list[Record] = []
    seen: set[str] = set()
    for root in folders:
        # Imported here so that a project without records does not wait for the Markdown and YAML parsers.
        from odrgen.inputs.records.markdown import read_record

        for file, path in sorted(_markdown_files(root, problems)):
            if (real := os.path.realpath(path)) in seen:
                continue
            seen.add(real)
            with problems.gathering():
                if record := read_record(path, file, root, problems):
                    records.append(record)
    _report_clashes(records, problems)
    return tuple(records)


def _markdown_files(root: InputFile, problems: Problems) -> Iterator[tuple[str, Path]]:
    def report(error: OSError) -> None:
        code = FileCode.MISSING if isinstance(error, FileNotFoundError) else FileCode.UNREADABLE
        message = f"cannot read the folder {shown(Path(error.filename))}: {error.strerror}"
        problems.error(code, message, root.named_at, "Name a folder of decision records that you may read.")

    for folder, subfolders, names in os.walk(root.path, onerror=report):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name.lower() not in _SKIPPED_FOLDERS]
        for name in names:
            path = Path(folder, name)
            if name[0] != "." and path.suffix.lower() in _SUFFIXES and not is_furniture(path.stem):
                # macOS may hand back a name decomposed, and the name reaches the output.
                yield unicodedata.normalize("NFC", path.relative_to(root.path).as_posix()), path


def _report_clashes(records: Sequence[Record], problems: Problems) -> None:
    ids: dict[tuple[str, str], Location] = {}
    modules: dict[str, str] = {}
    for record in records:
        if (first := ids.setdefault((record.register, record.id), record.location)) != record.location:
            message = f"{record.id} is also the id of {shown(first.path)}"
            problems.warn(RecordCode.DUPLICATE_ID, message, record.location, "Give one of them a new number.")
        if record.module and (spelling := modules.setdefault(record.module.lower(), record.module)) != record.module:
            message = f"the modules {spelling!r} and {record.module!r} would be one file on Windows and macOS"
            problems.error(RecordCode.MODULE, message, record.location, "Spell the module one way.")
