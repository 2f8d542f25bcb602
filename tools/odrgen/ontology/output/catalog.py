"""Writes the XML catalog by which Protégé, ROBOT and the OWL API find each ontology on disk."""

import os
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote

from odrgen.base.unicode import nfc
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.output.layout import GENERATED_NOTICE
from odrgen.project.project_file import ProjectFile
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import OWL, RDF
from odrgen.rdf.terms import Term, iri_value, is_iri


def catalog(ontology: Ontology, project: ProjectFile, graphs: Mapping[str, Graph], whole: str) -> str:
    """Return a catalog that maps ontology and version IRIs to files.

    `graphs` are the generated files that may hold headers, by name. The ontology's own IRI leads to the file `whole`.
    """
    files: dict[Term, str] = {}
    for iri, path in ontology.adoption.imported_from.items():
        # The way to a file outside the project would differ from one machine to the next.
        if path.is_relative_to(project.root) and project.output_dir.is_relative_to(project.root):
            files[iri] = nfc(Path(os.path.relpath(path, project.output_dir)).as_posix())
    for name, graph in graphs.items():
        for header in filter(is_iri, graph.subjects(RDF.type, OWL.Ontology)):
            iris = (header, *filter(is_iri, graph.objects(header, OWL.versionIRI)))
            files |= dict.fromkeys(iris, whole if header == ontology.names.ontology else name)
    addresses = {iri: quote(file, errors="surrogateescape") for iri, file in sorted(files.items())}
    entries = (f'    <uri name="{escape(iri_value(iri))}" uri="{address}"/>\n' for iri, address in addresses.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {GENERATED_NOTICE} -->\n'
        f'<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">\n{"".join(entries)}</catalog>\n'
    )
