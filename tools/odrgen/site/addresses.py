"""The addresses of the site's pages. Each depends on one IRI or name alone, and is a safe file name on every system."""

import hashlib
import re
from typing import NamedTuple

from odrgen.ontology.model.places import Place
from odrgen.project.settings import WINDOWS_DEVICE

FOLDERS = ("assets", "browse", "forms", "modules", "records", "terms")

_LONGEST_SLUG, _DIGITS = 32, 12
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|[. ](?:/|\Z)')
_LIVE = re.compile(r"(?:https?://|mailto:)[^\x00-\x1f\x7f]+", re.IGNORECASE | re.ASCII)


class Ref(NamedTuple):
    """A label to show, which is a link if `path` is not empty."""

    label: str
    path: str = ""
    """A path from the site's root, or an external address that passes `is_live`."""
    kind: str = ""
    name: str = ""
    summary: str = ""
    status: str = ""
    parts: tuple["Ref", ...] = ()
    """The words and links of a phrase."""

    @property
    def href(self) -> str:
        """The link's target, relative to a page in one of the `FOLDERS`."""
        return self.path if is_live(self.path) else f"../{self.path}"


def address(folder: str, identity: str) -> str:
    """Return the path of the page for an IRI or a name: a readable slug and a digest.

    The digest tells apart what the slug cannot, such as `Name` and `name`, or two long paths that end alike.
    """
    last = re.split(r"[/#.]", identity.rstrip("/#."))[-1]
    slug = "-".join(re.findall("[A-Za-z0-9]+", re.sub("%[0-9A-F]{2}", " ", last))).lower()[:_LONGEST_SLUG].strip("-")
    return f"{folder}/{slug}-{digest(identity)}.html" if slug else f"{folder}/{digest(identity)}.html"


def listing(name: str) -> str:
    """Return the path of a page that lists other pages."""
    return f"browse/{name}.html"


def release_address(version: str) -> str:
    """Return the path of a release's page."""
    slug = "-".join(re.findall("[A-Za-z0-9]+", f"version {version}")).lower()[:_LONGEST_SLUG].strip("-")
    return listing(f"{slug}-{digest(version)}")


def release_folder(version: str) -> str:
    """Return the folder of a release's files, which is where the usual version IRI points."""
    return f"version/{version}/"


def is_refused_by_windows(path: str) -> bool:
    """Return whether a path has a name that no file can have on Windows. Only the folders of IRIs may."""
    return bool(_NOT_ON_WINDOWS.search(path)) or any(map(WINDOWS_DEVICE.fullmatch, path.split("/")))


def section_id(anchor: str) -> str:
    """Return the HTML id of a record's section, prefixed so that it cannot clash with an id in the page's frame."""
    return f"s-{anchor}"


def place_id(place: Place) -> str:
    """Return the HTML id of a place's row on the page of a shared term."""
    return f"{'d' if place.name.in_definition else 'p'}-{digest(place.name.text)}"


def shape_id(shape: str) -> str:
    """Return the HTML id of a hand-written shape on the page of its profile."""
    return f"h-{digest(shape)}"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]


def is_live(target: str) -> bool:
    """Return whether an external address is safe to link to: only http, https and mailto are."""
    return bool(_LIVE.fullmatch(target))
