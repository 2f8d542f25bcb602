"""Proposals for a project in a folder, and the term map that results from applying them."""

import csv

from odrgen.ontology.model.term_map import COLUMNS
from odrgen.ontology.naming.proposals import propose
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project


def compiled(folder):
    return compile_project(load_project(folder / "odrgen.toml"))


def proposed(folder, column):
    """Return the names that are proposed in one column, by path."""
    proposals = propose(compiled(folder).ontology)
    return {proposal.target.path: proposal.names[column] for proposal in proposals if column in proposal.names}


def apply_proposals(folder):
    """Add the proposals to terms.csv, which the project is made to use, and return the project compiled with it."""
    file, settings = folder / "terms.csv", folder / "odrgen.toml"
    rows = {}
    if file.exists():
        with file.open(encoding="utf-8", newline="") as lines:
            rows = {row["path"]: row for row in csv.DictReader(lines)}
    ontology = compiled(folder).ontology
    for proposal in propose(ontology):
        path = ontology.term_map.rows[proposal.target].path if proposal.has_row else proposal.target.path
        assert (path in rows) == proposal.has_row
        row = rows.setdefault(path, {"path": path})
        assert not any(map(row.get, proposal.names))
        row.update(proposal.names)
    with file.open("w", encoding="utf-8", newline="") as lines:
        writer = csv.DictWriter(lines, ["path", *COLUMNS])
        writer.writeheader()
        writer.writerows(rows.values())
    if not ontology.term_map:
        settings.write_text(settings.read_text().replace("[inputs]\n", '[inputs]\nterms = "terms.csv"\n'))
    return compiled(folder)
