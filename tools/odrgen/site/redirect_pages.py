"""The small pages by which a host that only serves files leads from an IRI to its page."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from odrgen.base.codes.front_codes import SiteCode
from odrgen.base.diagnostics import Problems, counted, shortened
from odrgen.site.addresses import Ref, is_refused_by_windows
from odrgen.site.iri_routes import NOT_FOUND, IriRoute, IriRoutes
from odrgen.site.renderer import HOME, NOTICE, Renderer, asset

_ID = re.compile(rb' id="([^"]+)"')
_FRAGMENT_SCRIPT = "assets/fragments.js"
_LONGEST_IRI_SHOWN = 200


def redirect_files(renderer: Renderer, root: str, routes: IriRoutes, problems: Problems) -> dict[str, bytes]:
    """Return a page in the folder of each IRI, the page for hosts to show in place of a missing one, and the overview.

    Names that differ only in case get the same page, so it does not matter whether they are one file or two.
    """
    pages: dict[str, bytes] = {}
    at_risk = list(routes.without_folder)
    for group in routes.in_folders:
        folders = dict.fromkeys(route.folder for route in group)
        # A `%2F` makes a folder on the disk, but no step in the address.
        up = "../" * (group[0].path.count("/") + 1)
        targets = {route.page.path.partition("#")[0] for route in group}
        whole = min(group, key=lambda route: route.fragment)
        content = _redirect(renderer, root, group, up, whole.page if len(targets) == 1 else None)
        pages |= {f"{folder}/{HOME}": content for folder in folders}
        # A site that was built on Windows or macOS lacks some of these.
        if len(folders) > 1 or is_refused_by_windows(group[0].folder):
            at_risk += group
    pages[NOT_FOUND] = _redirect(renderer, root, at_risk, "", None)
    if routes.at_root:
        pages[HOME] = _with_fragments(renderer, routes.at_root)
        pages[_FRAGMENT_SCRIPT] = f"// {NOTICE}\n{asset('fragments.js')}".encode()
    if routes.without_folder:
        first = shortened(root + routes.without_folder[0].path, _LONGEST_IRI_SHOWN)
        message = f"no folder can stand for {counted(len(routes.without_folder), 'IRI')}, such as {first}"
        remedy = f"Rename the term. {NOT_FOUND} leads to its page, unless a file of the site has that very name."
        problems.warn(SiteCode.NO_FOLDER, message, None, remedy)
    return pages


def _redirect(renderer: Renderer, root: str, routes: Sequence[IriRoute], up: str, only: Ref | None) -> bytes:
    """Return a page that `up` leads from to the root. `only` is the page of all its routes, if they have one."""
    # The script takes the first name that its address ends with.
    ordered = sorted(routes, key=lambda route: (-len(route.path), route.path, route.fragment))
    script = asset("redirect.js")
    values = {"root": root, "up": up, "only": only, "script": Markup(script), "digest": _digest(script)}
    return renderer.render("redirect", routes=ordered, **values).encode(errors="replace")


def _with_fragments(renderer: Renderer, routes: Sequence[IriRoute]) -> bytes:
    """Return the overview with an index in which each fragment of the namespace is a link to its page."""
    overview = renderer.files[HOME]
    taken = {name.decode() for name in _ID.findall(overview)}
    ordered = sorted(routes, key=lambda route: route.fragment)
    index = renderer.render("fragments", routes=ordered, taken=taken, script=_FRAGMENT_SCRIPT)
    return overview.replace(b"</main>", f"{index}\n</main>".encode(errors="replace"))


@cache
def _digest(script: str) -> str:
    """Return the value by which a Content-Security-Policy allows one inline script."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
