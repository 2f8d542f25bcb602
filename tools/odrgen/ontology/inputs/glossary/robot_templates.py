"""Turns the template strings in the second row of a ROBOT template into the headers of a glossary."""

import re
from dataclasses import replace

from odrgen.text.tables.rows import Grid, Line

_OBO = "http://purl.obolibrary.org/obo/"
_OBO_NAME = re.compile(r"(?<![\w/:])([A-Z][A-Za-z]*):[0-9]+(?![\w:])")
_TEMPLATE = re.compile(
    r"ID|LABEL|TYPE|DOMAIN|RANGE|CHARACTERISTIC|\w+_TYPE|>*(?:A[TLIP]?|[SEDI]?[CP]I?|[SDT]?I)(?: .*)?"
)
_ANNOTATION = re.compile(r"A[TLI]? '?(.+?)'?((?:@|\^\^)\S+)?")
_SPLIT = re.compile(r"(.*?)(?: +SPLIT=(.+))?", re.DOTALL)
_HEADERS = {
    "ID": "iri",
    "LABEL": "rdfs:label",
    "TYPE": "kind",
    "DOMAIN": "rdfs:domain",
    "RANGE": "rdfs:range",
    "CHARACTERISTIC": "rdf:type",
    "SC %": "rdfs:subClassOf",
    "SP %": "rdfs:subPropertyOf",
    "EC %": "owl:equivalentClass",
    "EP %": "owl:equivalentProperty",
    "DC %": "owl:disjointWith",
    "DP %": "owl:propertyDisjointWith",
    "IP %": "owl:inverseOf",
}
_PROPERTIES = {
    "label": "rdfs:label",
    "comment": "rdfs:comment",
    "definition": "skos:definition",
    "IAO:0000115": "skos:definition",
}


def is_robot(grid: Grid) -> bool:
    """Return whether a grid's second row is one of template strings."""
    cells = [cell for line in grid.lines[1:2] for cell in line.cells if cell]
    return len(cells) > 1 and not {"ID", "LABEL"}.isdisjoint(cells) and all(map(_TEMPLATE.fullmatch, cells))


def obo_prefixes(grid: Grid) -> dict[str, str]:
    """Return the namespaces of the names such as `GO:0008150` in a template, which ROBOT knows without being told."""
    names = {name for line in grid.lines for cell in line.cells for name in _OBO_NAME.findall(cell)}
    return {"obo": _OBO, "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#"} | {
        name: f"{_OBO}{name}_" for name in sorted(names)
    }


def plain_robot_grid(grid: Grid) -> Grid:
    """Return a template as a table with one row of headers, in which every row states its kind."""
    names, templates, *lines = grid.lines
    width = max(len(names.cells), len(templates.cells))
    headers = [_header(*pair) for pair in zip(_padded(names, width), _padded(templates, width), strict=True)]
    headers += [] if "kind" in headers else ["kind"]
    kind = headers.index("kind")
    characteristics = [index for index, header in enumerate(headers) if header.startswith("rdf:type")]
    rows = []
    for line in lines:
        cells = _padded(line, width)
        if kind == width:
            cells.insert(kind, "")
        cells[kind] = cells[kind] or "class"
        for index in characteristics:
            cells[index] = re.sub(r"(?i)(?<![\w:])[a-z]+(?: functional)?(?![\w:])", _characteristic, cells[index])
        rows.append(replace(line, cells=cells, linked=()))
    return replace(grid, lines=[Line(templates.number, headers), *rows])


def _padded(line: Line, width: int) -> list[str]:
    return [*line.cells, *[""] * (width - len(line.cells))]


def _characteristic(words: re.Match[str]) -> str:
    return f"owl:{words[0].title().replace(' ', '')}Property"


def _header(name: str, template: str) -> str:
    """Return the header that means what a template string does, or else one that shows the column is not understood."""
    parts = _SPLIT.fullmatch(template)
    assert parts
    header = _HEADERS.get(parts[1])
    if (annotation := _ANNOTATION.fullmatch(parts[1])) and re.fullmatch(r"\S+:\S+", _property(annotation[1])):
        header = _property(annotation[1]) + (annotation[2] or "")
    if not header:
        return f"{name} ({template or 'no template'})"
    return f'{header}(separator="{parts[2]}")' if parts[2] and ":" in header else header


def _property(name: str) -> str:
    return _PROPERTIES.get(name, name)
