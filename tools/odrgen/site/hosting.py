"""Joins the pages to the downloads, and adds the files by which a host answers for the ontology's IRIs."""

from odrgen.base.diagnostics import Problems
from odrgen.site.apache_rules import htaccess
from odrgen.site.iri_routes import NOT_FOUND, routes
from odrgen.site.publication import Publication, change_id
from odrgen.site.redirect_pages import redirect_files
from odrgen.site.renderer import HOME, NOTICE, Renderer

_HTACCESS, _NO_JEKYLL = ".htaccess", ".nojekyll"
HOST_FILES = (_HTACCESS, _NO_JEKYLL, NOT_FOUND)
"""The files that hosts know by name. A team may have its own."""


def release_pages(renderer: Renderer, publication: Publication) -> None:
    """Render the page of each release."""
    pages = {published.release.version: published.page for published in publication.releases}
    for release, page, changes, offers in publication.releases:
        later = [other.page for other in publication.releases if other.release.follows == release.version]
        earlier = [page for version, page in pages.items() if version == release.follows]
        neighbours = [pair for pair in (("Follows", earlier), ("Followed by", later)) if pair[1]]
        values = {"iri": release.manifest.iri, "neighbours": neighbours, "ref_of": publication.ref, "id_of": change_id}
        renderer.page("release", page, HOME, changes=changes, offers=offers, **values)


def hosted(
    pages: dict[str, bytes], renderer: Renderer, publication: Publication, root: str, problems: Problems
) -> dict[str, bytes]:
    """Return all the files of a site that is to be served at `root`, given its pages and assets."""
    files = pages | publication.files
    destinations = (place._replace(page=renderer.located(place.page)) for place in publication.destinations())
    site_routes = routes(root, destinations, files)
    files[_HTACCESS] = htaccess(site_routes, publication.ontology_files, files)
    files[_NO_JEKYLL] = f"{NOTICE} It stops GitHub Pages hiding names that start with `_`.\n".encode()
    return files | redirect_files(renderer, root, site_routes, problems)
