"""The folder of one release: its own files, and the check that they are as they were frozen."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from odrgen.base.codes.output_codes import ReleaseCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems
from odrgen.base.files.read import composed, read_bytes
from odrgen.ontology.output.corpus import checksums
from odrgen.ontology.output.layout import CHECKSUMS
from odrgen.project.release_manifests import RESTORE, Release, ReleaseManifest, Stored
from odrgen.rdf.parsing.parser import SIZE_LIMIT
from odrgen.rdf.parsing.syntaxes import RELEASE_MANIFEST

CHANGES_TEXT, CHANGES_DATA = "CHANGES.md", "changes.json"

_ATTRIBUTES = b"# These files have checksums, so git must not change their line endings.\n* -text\n"
_CHECKSUM_LINE = re.compile(r"([0-9a-f]{64})  (.+)")
_OWN_SUFFIXES = (".ttl", ".nt", ".rdf", ".jsonld", ".json", ".md")


def stored_json(value: Stored) -> bytes:
    return f"{value.model_dump_json(indent=2)}\n".encode()


def sealed(files: Mapping[str, bytes], manifest: ReleaseManifest) -> dict[str, bytes]:
    """Return all the files of a release. The two that mark the folder as one come last, to be written last."""
    described = {**files, RELEASE_MANIFEST: stored_json(manifest)}
    return {".gitattributes": _ATTRIBUTES, **described, CHECKSUMS: checksums(described)}


def frozen_files(release: Release, problems: Problems) -> dict[str, bytes] | None:
    """Return a release's files by name, with its checksums. If any is not as it was frozen, report it and return None.

    Files of other kinds, such as signatures, may stand beside them.
    """
    folder = release.folder
    paths = {composed(path.relative_to(folder).as_posix()): path for path in folder.rglob("*") if path.is_file()}
    listing = read_bytes(paths[CHECKSUMS]) if CHECKSUMS in paths else b""
    lines = [_CHECKSUM_LINE.fullmatch(line.decode(errors="replace")) for line in listing.splitlines()]
    digests = {composed(line[2]): line[1] for line in lines if line}
    if not all(lines) or not digests.keys() >= {RELEASE_MANIFEST, CHANGES_TEXT, CHANGES_DATA}:
        problems.add(_edit(folder, CHECKSUMS, "is damaged" if listing else "is missing"))
        return None
    files = {name: read_bytes(paths[name], limit=SIZE_LIMIT) for name in digests if name in paths}
    edited = [name for name, content in files.items() if _digest(content) != digests[name]]
    converted = [name for name in edited if _digest(files[name].replace(b"\r\n", b"\n")) == digests[name]]
    added = (name for name in paths.keys() - digests.keys() if name.endswith(_OWN_SUFFIXES) and "/." not in f"/{name}")
    edits = [
        *(_edit(folder, name, "has been changed") for name in edited if name not in converted),
        *(_edit(folder, name, "is missing") for name in digests if name not in paths),
        *(_edit(folder, name, "has been added") for name in sorted(added)),
    ]
    if converted:
        remedy = "Keep the release's own .gitattributes, and check its files out again."
        edits.append(_edit(folder, converted[0], f"has CRLF line endings ({len(converted)} in all)", remedy))
    problems.add(*edits)
    return None if edits else {**files, CHECKSUMS: listing}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _edit(folder: Path, name: str, what: str, remedy: str = RESTORE) -> Diagnostic:
    message = f"this file of the release {folder.name} {what}"
    return Diagnostic(ReleaseCode.EDITED, message, Location(folder / name), remedy)
