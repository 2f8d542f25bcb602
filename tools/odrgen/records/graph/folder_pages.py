"""Finds the pages that accompany a folder of records, such as its README, index and template."""

import os
from contextlib import suppress
from pathlib import Path

from odrgen.records.reading.identity import date_in_name, id_in_name, is_support_file
from odrgen.text.markup import stem_of


def files_in(folder: Path) -> list[Path]:
    """Return the files directly in a folder, sorted. A folder that cannot be listed has none."""
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted(folder / entry.name for entry in entries if entry.is_file())
    return []


def pages_in(folder: Path) -> list[Path]:
    """Return the documents directly in a folder whose names are not those of records."""
    stems = ((path, stem_of(path.name)) for path in files_in(folder))
    return [
        path
        for path, stem in stems
        if stem != path.name and (is_support_file(stem) or not (id_in_name(stem) or date_in_name(stem)))
    ]


def folders_above(folder: Path) -> list[Path]:
    """Return the folders above one, nearest first, up to the top of its repository or else to the working folder."""
    chain = [folder, *folder.parents]
    top = next((above for above in chain if os.path.lexists(above / ".git")), Path.cwd())
    return chain[1 : chain.index(top) + 1] if top in chain else []
