"""Verdicts on JSON documents: odrgen's, plain pySHACL's, and those of JSON Schema validators."""

import json

import jsonschema
import jsonschema_rs
import pyshacl
import rdflib

from odrgen.ontology.data.judges import ProjectJudge
from odrgen.ontology.data.lift_files import lifted_graph
from odrgen.ontology.data.validation import ValidationRun
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project

PROJECT = """
[ontology]
prefix = "p"
namespace = "https://example.org/p/"
title = "Verdicts"
version = "1.0.0"

[inputs]
schema = "schema.json"
"""
RECORD = "---\nstatus: accepted\ndate: 2026-01-01\nkind: pattern\n---\n\n# Names\n\n```toml odr\n{}\n```\n"


def compiled(folder, schema, declarations=None, overlay=None):
    project = PROJECT
    (folder / "schema.json").write_text(json.dumps(schema))
    if declarations:
        project += 'records = ["odr"]\n'
        (folder / "odr").mkdir(exist_ok=True)
        (folder / "odr" / "ODR-0001-names.md").write_text(RECORD.format(declarations))
    if overlay is not None:
        project += '[profiles.form]\noverlays = ["overlay.json"]\n'
        (folder / "overlay.json").write_text(json.dumps(overlay))
    (folder / "odrgen.toml").write_text(project)
    return compile_project(load_project(folder / "odrgen.toml"))


def validated(corpus, folder, documents):
    paths = [folder / f"case{index}.json" for index in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_text(json.dumps(document))
    return ValidationRun(ProjectJudge(corpus, next(iter(corpus.project.profiles), None)), paths).result()


def wrong_verdicts(corpus, folder, cases):
    """A refusal must give its reason, and having no verdict is wrong too."""
    result = validated(corpus, folder, [document for document, _ in cases])
    return [
        (json.dumps(document), valid, verdict.results[:1], verdict.diagnostics)
        for (document, valid), verdict in zip(cases, result.files, strict=True)
        if verdict.diagnostics or verdict.conforms != valid
    ]


def plain_verdict(corpus, folder, document):
    (folder / "plain.json").write_text(json.dumps(document))
    graphs = (lifted_graph(corpus, folder / "plain.json", None, None, plain=False), corpus.validation_graph())
    data, shapes = (rdflib.Graph().parse(data=corpus.turtle(graph), format="turtle") for graph in graphs)
    return pyshacl.validate(data, shacl_graph=shapes, max_validation_depth=500)[0]


def agreed_verdict(schema, document):
    """None where the two validators differ."""
    kind = jsonschema.validators.validator_for(schema)
    checker = jsonschema.Draft202012Validator.FORMAT_CHECKER
    try:
        first = kind(schema, format_checker=checker).is_valid(document)
    except TypeError:  # It takes the length of a boolean `items`.
        return None
    return first if first == jsonschema_rs.is_valid(schema, document, validate_formats=True) else None
