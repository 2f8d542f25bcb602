"""The integrity check of links to images and to files that are not records."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import Location
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.reading.field_names import is_placeholder
from odrgen.records.reading.link_syntax import is_remote
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES, stem_of

_FILLED_IN_LATER = re.compile(r"[{}<>$\0]|^[@~]")
FORGE_PAGE = re.compile(
    r"(?:\.\./)+(?:-/)?(?:issues|pulls?|merge_requests|wiki|blob|tree|commits?|releases|discussions)\b"
)
"""A relative address that leaves the files for another page of GitHub or GitLab."""


def broken_links(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report, as a signal, each local link or image whose file is not there. Links to records are `dead_links`'."""
    for record in (record for record in context.collection.records if record.other_links):
        path = record.location.path
        checked = {link.path for link in record.links}
        named = {link.name for link in record.links if link.name and not link.path}
        for span in record.other_links:
            address = unquote(re.split("[#?]", span.target)[0], errors="surrogateescape")
            if not address or is_remote(address) or _FILLED_IN_LATER.search(address) or is_placeholder(address):
                continue
            target = Path(os.path.normpath(path.parent / address))
            is_checked = target in checked or (address[0] == "/" and stem_of(target.name) in named)
            if not is_checked and not _is_there(context, record, address, target):
                checked.add(target)
                message = (
                    f"{record.id} {'shows' if span.kind == 'image' else 'links to'} {address}, which does not exist"
                )
                remedy = f"{context.nearby.remedy(target, target.name, path)}Correct the link, or remove it."
                location = Location(path, span.line)
                yield IntegrityFinding(IntegrityCode.BROKEN_LINK, record.id, location, message, remedy, False, address)


def _is_there(context: CheckContext, record: Record, address: str, target: Path) -> bool:
    """Return whether an address leads to a file, in the repository or on a site built from it, or may well do so."""
    path, tree, nearby = record.location.path, context.collection.tree, context.nearby
    is_page = SUFFIXES.get(target.suffix.lower()) == "html" or not target.suffix
    if address[0] == "/":
        # Where a site has its top is not known, so only the source of a page must be found.
        is_source = target.suffix.lower() in SUFFIXES and not is_page
        return not is_source or any(tree.exists(folder / address.lstrip("/")) for folder in nearby.folders_above(path))
    if tree.exists(target) or FORGE_PAGE.match(address) or not nearby.folders_above(target):
        return True
    if record.source.markup == "asciidoc":  # Its sites have folders for pages and for images, which links leave out.
        return bool(nearby.named(target.name))
    if is_page:
        return bool(nearby.named(stem_of(target.name)))
    # Many sites publish `a.md` as `a/`, from which an asset is one folder further up.
    return target.suffix.lower() not in SUFFIXES and tree.exists(Path(os.path.normpath(path / address)))
