"""Writes `.htaccess`, by which Apache answers an IRI with its page or its RDF, whichever the client prefers.

Apache reads the file again for each request, so it has no rule for each term: a term is known by its folder.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from odrgen.ontology.output.downloads import ONTOLOGY_SYNTAXES
from odrgen.site.iri_routes import IriRoutes
from odrgen.site.renderer import HOME, NOTICE

_SUFFIX_BY_TYPE = {"text/html": "html", "application/xhtml+xml": "html", "application/json": "jsonld"} | {
    download.media_type: download.ending[1:] for download in ONTOLOGY_SYNTAXES.values()
}
_WEIGHTS = (r"(?:;\s*q=1|,|$)", *(rf";\s*q=0\.{digit}" for digit in range(9, 0, -1)), r";\s*q=0\.0+[1-9]")
_IS_STUB = f"RewriteCond %{{REQUEST_FILENAME}}/{HOME} -f"
_WANTS_PAGE = "RewriteCond %{ENV:ODRGEN_SYNTAX} =html"
# Apache refuses a line of more than 8,190 bytes.
_LONGEST_PATTERN = 6000


def htaccess(routes: IriRoutes, ontology_files: Sequence[str], own_files: Collection[str]) -> bytes:
    """Return the rules. They name no host and no path above the site, so they work wherever it is put."""
    suffixes = " ".join(download.ending for download in ONTOLOGY_SYNTAXES.values())
    lines = [
        f"# {NOTICE}",
        "# It needs mod_rewrite and `AllowOverride FileInfo`. Caches also need mod_headers.",
        *(f"AddType {download.media_type} {download.ending}" for download in ONTOLOGY_SYNTAXES.values()),
        "AddType text/plain .md",
        f"AddCharset utf-8 {suffixes} .md",
        "<IfModule mod_headers.c>",
        "Header always merge Vary Accept env=ODRGEN_SYNTAX",
        "</IfModule>",
        "<IfModule mod_rewrite.c>",
        "RewriteEngine On",
        "RewriteCond %{REQUEST_FILENAME} -f",
        "RewriteRule ^ - [L]",
        "",
        "# The site's own path is the request's, less the part that is under this folder.",
        r"RewriteCond %{REQUEST_URI}::$1 ^(.*?/)(.*)::\2$",
        "RewriteRule ^(.*)$ - [E=ODRGEN_ROOT:%1]",
        "",
        *_choice_of_syntax(),
        "",
        *_page_rules(routes, own_files),
        "",
        *_rdf_rules(routes, ontology_files, own_files),
        "</IfModule>",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _choice_of_syntax() -> Iterator[str]:
    yield "# The first type with the highest q wins. A client that names none gets RDF/XML."
    types = "|".join(map(re.escape, _SUFFIX_BY_TYPE))
    for weight in _WEIGHTS:
        flags = "NC" if weight == _WEIGHTS[-1] else "NC,OR"
        yield rf"RewriteCond %{{HTTP:Accept}} (?:^|,)\s*({types})\s*(?:;(?!\s*q=)[^,;]*)*{weight} [{flags}]"
    yield "RewriteRule ^ - [E=ODRGEN_TYPE:%1]"
    yield "RewriteRule ^ - [E=ODRGEN_SYNTAX:rdf]"
    for media_type, suffix in _SUFFIX_BY_TYPE.items():
        yield f"RewriteCond %{{ENV:ODRGEN_TYPE}} ={media_type} [NC]"
        yield f"RewriteRule ^ - [E=ODRGEN_SYNTAX:{suffix}]"


def _page_rules(routes: IriRoutes, own_files: Collection[str]) -> Iterator[str]:
    yield "# People get the page."
    yield from (_WANTS_PAGE, _IS_STUB, r"RewriteCond %{THE_REQUEST} ^\S+\s(/[^\s?]*?)/?[\s?]")
    yield f"RewriteRule . %1/{HOME} [R=303,NE,L]"
    for route in routes.without_folder:
        for pattern in _patterns({route.folder}, own_files):
            page = _literal(route.page.path.partition("#")[0])
            yield from (_WANTS_PAGE, f"RewriteRule {pattern} %{{ENV:ODRGEN_ROOT}}{page} [R=303,L]")
    yield from (_WANTS_PAGE, "RewriteRule ^ - [L]")


def _rdf_rules(routes: IriRoutes, ontology_files: Sequence[str], own_files: Collection[str]) -> Iterator[str]:
    yield "# Programs get the RDF, as Turtle if it is not kept in the syntax that they ask for."
    folders: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for group in routes.in_folders:
        # Of a document and its fragments, the document says which file it is.
        firsts = {route.folder: route for route in sorted(group, key=lambda route: route.fragment, reverse=True)}
        for folder, route in firsts.items():
            if route.files != tuple(ontology_files):
                folders[route.files].add(folder)
    for route in routes.without_folder:
        folders[route.files].add(route.folder)
    for files in sorted(filter(None, folders)):
        for pattern in _patterns(folders[files], own_files):
            yield from _to_files(pattern, files)
    yield _IS_STUB
    yield from _to_files("^", ontology_files)


def _to_files(pattern: str, files: Sequence[str]) -> Iterator[str]:
    stem, suffixes = posixpath.splitext(files[0])[0], (posixpath.splitext(file)[1][1:] for file in files)
    yield f"RewriteCond %{{ENV:ODRGEN_SYNTAX}},ttl ({'|'.join(map(_escaped, suffixes))})"
    yield f"RewriteRule {pattern} %{{ENV:ODRGEN_ROOT}}{_literal(stem)}.%1 [R=303,L]"


def _patterns(folders: Iterable[str], own_files: Collection[str]) -> Iterator[str]:
    """Yield patterns that together match just these paths, but for those of files and those too long for a line."""
    batches: list[list[str]] = [[]]
    length = 0
    for name in (_escaped(folder) for folder in sorted(folders) if folder not in own_files):
        if len(name) <= _LONGEST_PATTERN:
            if (length := length + len(name) + 1) > _LONGEST_PATTERN:
                batches, length = [*batches, []], len(name)
            batches[-1].append(name)
    return (f"^(?:{'|'.join(batch)})/?$" for batch in batches if batch)


def _escaped(text: str) -> str:
    """Return a pattern for exactly this text, with nothing in it that Apache or a regular expression would act on."""
    return re.sub(rb"[^A-Za-z0-9_/-]", lambda byte: b"\\x%02x" % byte[0][0], text.encode()).decode()


def _literal(path: str) -> str:
    """Return a file's path as a rule's target, in which `$`, `%` and a space would otherwise have a meaning."""
    return re.sub(r"[^A-Za-z0-9_./\x80-\U0010ffff-]", r"\\\g<0>", path)
