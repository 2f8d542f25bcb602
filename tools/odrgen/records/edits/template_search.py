"""Finds the template from which a team starts its records."""

import re
from pathlib import Path

from odrgen.records.graph.folder_pages import folders_above, pages_in
from odrgen.records.reading.identity import is_support_file
from odrgen.records.reading.record import Record
from odrgen.text.markup import SUFFIXES, stem_of

_FOLDERS = ("", "templates", "template", "_templates", ".templates")
_TEMPLATE = re.compile(r"template|vorlage|modèle|plantilla|skeleton|nnn|xxx|yyyy", re.IGNORECASE)
_OF_DECISIONS = re.compile(r"(?<![a-z])(?:m?adrs?|odrs?|decisions?)(?![a-z])", re.IGNORECASE)


def find_template(folder: Path, root: Path, sample: Record | None) -> Path | None:
    """Return the nearest template for the records in a folder, in the markup of the sample.

    Above the root a template may be for anything, so its name or its folder's must say that it is for decisions.
    """
    within = [folder, *(above for above in folder.parents if above.is_relative_to(root))]
    for place in (*within, *folders_above(root)):
        is_ours = place in within or _OF_DECISIONS.fullmatch(place.name)
        templates = [
            page
            for subfolder in _FOLDERS
            for page in pages_in(place / subfolder)
            if _is_template(stem_of(page.name), in_own_folder=bool(subfolder))
            and (is_ours or _OF_DECISIONS.search(page.name))
            and SUFFIXES[page.suffix.lower()] in ([sample.source.markup] if sample else ["markdown", "rst", "asciidoc"])
        ]
        if templates:
            return min(templates, key=lambda page: (not _OF_DECISIONS.search(page.name), len(page.name)))
    return None


def _is_template(stem: str, *, in_own_folder: bool) -> bool:
    if in_own_folder and _OF_DECISIONS.fullmatch(stem):
        return True
    return bool(_TEMPLATE.search(stem)) and is_support_file(stem)
