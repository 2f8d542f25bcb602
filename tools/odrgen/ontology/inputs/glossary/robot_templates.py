"""Turns the template strings in the second row of a ROBOT template into the headers of a glossary."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from odrgen.text.tables.rows import Grid, Line

_OBO = "http://purl.obolibrary.org/obo/"
_OBO_NAME = re.compile(r"(?<![\w/:])([A-Z][A-Za-z]*):[0-9]+(?![\w:])")
_TEMPLATE = re.compile(
    r"ID|LABEL|TYPE|DOMAIN|RANGE|CHARACTERISTIC|\w+_TYPE|>*(?:A[TLIP]?|[SEDI]?[CP]I?|[SDT]?I)(?: .*)?"
)
_ANNOTATION = re.compile(r"A([TLI]?) '?(.+?)'?((?:@|\^\^)\S+)?")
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
    # ROBOT finds labels in its input ontology. These are the ones that every OBO ontology has.
    "editor preferred term": "obo:IAO_0000111",
    "example of usage": "obo:IAO_0000112",
    "has curation status": "obo:IAO_0000114",
    "editor note": "obo:IAO_0000116",
    "term editor": "obo:IAO_0000117",
    "alternative term": "obo:IAO_0000118",
    "alternative label": "obo:IAO_0000118",
    "definition source": "obo:IAO_0000119",
    "curator note": "obo:IAO_0000232",
    "term tracker item": "obo:IAO_0000233",
    "ontology term requester": "obo:IAO_0000234",
}
_TYPE_COLUMNS = {"C": "CLASS_TYPE", "P": "PROPERTY_TYPE"}
_AXIOM_LETTERS = {"": "S", "subclass": "S", "subproperty": "S", "equivalent": "E", "disjoint": "D", "inverse": "I"}
_INTERSECTION = "equivalent to the intersection of"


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
    columns = _padded(names, width), _padded(templates, width)
    rows = [dict(_headed_cells(*columns, _padded(line, width)[:width])) for line in lines]
    keys = sorted({*enumerate(map(_header, *columns, columns[1])), *(key for row in rows for key in row)})
    plain = [
        replace(line, cells=[*(row.get(key, "") for key in keys), *line.cells[width:]], linked=(), written=())
        for line, row in zip(lines, rows, strict=True)
    ]
    return replace(grid, lines=[Line(templates.number, [header for _, header in keys]), *plain])


def _headed_cells(
    names: Sequence[str], templates: Sequence[str], cells: Sequence[str]
) -> Iterator[tuple[tuple[int, str], str]]:
    """Yield the position and header of each filled cell of a row, with its text. The row decides some headers."""
    letters = {
        sort: _AXIOM_LETTERS.get(cells[templates.index(column)].lower() if column in templates else "")
        for sort, column in _TYPE_COLUMNS.items()
    }
    understood = [column for sort, column in _TYPE_COLUMNS.items() if letters[sort]]
    meant = {
        index: _with_axiom(template, letters)
        for index, template in enumerate(templates)
        if cells[index] and template not in understood
    }
    conjuncts = [part for at in meant if meant[at].startswith("EC ") for part in _expressions(meant[at], cells[at])]
    if len(conjuncts) > 1:
        # The class is equivalent to them together, and so only a subclass of each.
        meant = {index: re.sub(r"\AEC ", "SC ", template) for index, template in meant.items()}
        yield (len(cells), _INTERSECTION), " and ".join(f"({part})" for part in conjuncts)
    has_kind = False
    for index, template in meant.items():
        header, text = _header(names[index], template, templates[index]), cells[index]
        if header.startswith("rdf:type"):
            text = re.sub(r"(?i)(?<![\w:])[a-z]+(?: functional)?(?![\w:])", _characteristic, text)
        has_kind |= header == "kind"
        yield (index, header), text
    if not has_kind:
        at = next((index for index, template in enumerate(templates) if template.split(" ")[0] == "TYPE"), len(cells))
        yield (at, "kind"), "class"


def _with_axiom(template: str, letters: dict[str, str | None]) -> str:
    """Return a template string such as `C %` as the one, such as `SC %`, that the row's type column makes it."""
    sort, space, rest = re.sub(r"\ACI(?= SPLIT=|\Z)", "C %", template).partition(" ")
    return f"{letter}{sort} {rest}" if space and (letter := letters.get(sort)) else template


def _expressions(template: str, cell: str) -> list[str]:
    """Return the class expressions that a cell gives."""
    expression, _, separator = template.partition(" ")[2].partition(" SPLIT=")
    values = cell.split(separator) if separator else [cell]
    return [expression.replace("%", value.strip()) for value in values if value.strip()]


def _padded(line: Line, width: int) -> list[str]:
    return [*line.cells, *[""] * (width - len(line.cells))]


def _characteristic(words: re.Match[str]) -> str:
    return f"owl:{words[0].title().replace(' ', '')}Property"


def _header(name: str, template: str, as_written: str) -> str:
    """Return the header that means what a template string does, or else one that shows the column is not understood."""
    parts = _SPLIT.fullmatch(template)
    assert parts
    header = _HEADERS.get(parts[1])
    if (annotation := _ANNOTATION.fullmatch(parts[1])) and re.fullmatch(r"\S+:\S+", _property(annotation[2])):
        header = _property(annotation[2]) + (annotation[3] or "")
        # A plain annotation is text, even one such as `PMID:123` that could be a prefixed name.
        if not annotation[1] and not annotation[3] and not header.startswith(("rdfs:", "skos:")):
            header += "^^xsd:string"
    if not header:
        return f"{name} ({as_written or 'no template'})"
    return f'{header}(separator="{parts[2]}")' if parts[2] and ":" in header else header


def _property(name: str) -> str:
    return _PROPERTIES.get(name, name)
