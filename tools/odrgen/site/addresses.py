"""Where pages are. An address depends on one IRI or name alone, and is a safe file name on every system."""

import hashlib
import re
from typing import NamedTuple

FOLDERS = ("assets", "browse", "forms", "modules", "records", "terms")

_LONGEST_SLUG, _DIGITS = 32, 12
_LIVE = re.compile(r"(?:https?://|mailto:)[^\x00-\x1f\x7f]+", re.IGNORECASE | re.ASCII)


class Ref(NamedTuple):
    """Something to show, and to link to where `path` is not empty."""

    label: str
    path: str = ""
    """From the site's root; or an outside address that `is_live`."""
    kind: str = ""
    name: str = ""
    summary: str = ""
    status: str = ""

    @property
    def href(self) -> str:
        """From a page in one of the `FOLDERS`."""
        return self.path if is_live(self.path) else f"../{self.path}"


def address(folder: str, identity: str) -> str:
    """The digest tells apart what the readable part cannot: `Name` from `name`, and the ends of long paths."""
    last = re.split(r"[/#.]", identity.rstrip("/#."))[-1]
    slug = "-".join(re.findall("[A-Za-z0-9]+", re.sub("%[0-9A-F]{2}", " ", last))).lower()[:_LONGEST_SLUG].strip("-")
    digest = hashlib.sha256(identity.encode()).hexdigest()[:_DIGITS]
    return f"{folder}/{slug}-{digest}.html" if slug else f"{folder}/{digest}.html"


def listing(name: str) -> str:
    return f"browse/{name}.html"


def section_id(anchor: str) -> str:
    """Apart from the ids that the page's frame uses."""
    return f"s-{anchor}"


def is_live(target: str) -> bool:
    return bool(_LIVE.fullmatch(target))
