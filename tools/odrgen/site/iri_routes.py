"""Sorts the IRIs under the site's root by the path that a server is asked for, and finds which can have a folder."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from odrgen.base.unicode import casefold, nfc
from odrgen.site.addresses import Ref
from odrgen.site.publication import Destination
from odrgen.site.renderer import HOME

NOT_FOUND = "404.html"

_WEB = re.compile("https?://", re.IGNORECASE)
# Hidden names include `..`, `.git` and `.htaccess`. U+FFFD stands for bytes that were not UTF-8.
_NO_FOLDER_NAME = re.compile(r"(?:^|/)[./]|/\Z|[\\\x00-\x1f\x7f\ufffd]")
_LONGEST_NAME, _LONGEST_PATH = 255, 768


class IriRoute(NamedTuple):
    """An IRI as the site is asked for it."""

    path: str
    """What follows the root, as written, without a fragment or a last `/`."""
    fragment: str
    page: Ref
    files: tuple[str, ...]

    @property
    def folder(self) -> str:
        """The name that a server looks for on its disk."""
        return unquote(self.path)


@dataclass(frozen=True, slots=True)
class IriRoutes:
    """All the IRIs under the site's root."""

    at_root: list[IriRoute]
    """The fragments of the overview."""
    in_folders: list[list[IriRoute]]
    """In groups that are one folder where the file system ignores case."""
    without_folder: list[IriRoute]
    """Those whose names no folder can have, or that a file of the site has taken."""


def routes(root: str, destinations: Iterable[Destination], own_files: Collection[str]) -> IriRoutes:
    """Return the routes of the destinations under `root`, the address at which the site is served."""
    taken = {_folded(name) for name in (*own_files, NOT_FOUND)}
    at_root, without_folder, groups = [], [], defaultdict(list)
    for route in _under(root, destinations) if _WEB.match(root) else ():
        folder = route.folder
        if not folder:
            at_root += [route] if route.fragment else []
        elif _is_free(key := _folded(folder), taken) and _is_folder_name(folder):
            groups[key].append(route)
        elif folder not in route.files:
            without_folder.append(route)
    return IriRoutes(at_root, list(groups.values()), without_folder)


def _under(root: str, destinations: Iterable[Destination]) -> Iterator[IriRoute]:
    seen = set()
    for iri, page, files in destinations:
        document, _, fragment = iri.partition("#")
        path = document[len(root) :].removesuffix("/")
        if f"{document}/".startswith(root) and "?" not in document and (path, fragment) not in seen:
            seen.add((path, fragment))
            yield IriRoute(path, fragment, page, files)


def _folded(name: str) -> str:
    return name.lower() if name.isascii() else casefold(nfc(name))


def _is_free(folder: str, taken: Collection[str]) -> bool:
    """Return whether neither a folder nor any above it has the name of a file."""
    steps = folder.split("/")
    return HOME not in steps and all("/".join(steps[:count]) not in taken for count in range(1, len(steps) + 1))


def _is_folder_name(folder: str) -> bool:
    encoded = folder.encode()
    is_short = len(encoded) <= _LONGEST_PATH and max(map(len, encoded.split(b"/"))) <= _LONGEST_NAME
    return is_short and not _NO_FOLDER_NAME.search(folder)
