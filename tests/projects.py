"""Small projects for tests, and their output as triples that are easy to assert on."""

import json

import pytest

import odrgen
from odrgen.rdf.namespaces import PREFIXES, WELL_KNOWN_PREFIXES
from odrgen.rdf.parsing.parser import read_rdf
from odrgen.rdf.terms import is_literal, literal_parts
from support import ONTOLOGY, run, write_tree

NAMESPACE = "https://example.org/t/"
TURTLE_PREFIXES = " ".join(f"@prefix {name}: <{iri}> ." for name, iri in {"t": NAMESPACE, **PREFIXES}.items())


def record(declarations="", *, title="A decision", **front):
    """Return an accepted record with these declarations. Further keywords become its front matter."""
    fields = "".join(f"{key.replace('_', '-')}: {value}\n" for key, value in {"status": "accepted", **front}.items())
    block = f"```toml odr\n{declarations}\n```\n" if declarations else ""
    return f"---\n{fields}---\n\n# {title}\n\n## Decision\n\n{block}"


def project(folder, *, schema=None, records=(), settings="", files=None, **tables):
    """Write a project with the prefix `t`. `tables` are the dictionary, glossary and term map, as CSV text."""
    tree = {f"{kind}.csv": text for kind, text in tables.items()}
    inputs = [f'{kind} = "{kind}.csv"' for kind in tables]
    if schema is not None:
        tree["schema.json"] = schema
        inputs.append('schema = "schema.json"')
    if records:
        tree |= {f"decisions/ODR-{number:04}-x.md": text for number, text in enumerate(records, 1)}
        inputs.append('records = ["decisions"]')
    tree["odrgen.toml"] = ONTOLOGY + "[inputs]\n" + "\n".join(inputs) + f"\n{settings}\n"
    return write_tree(folder, tree | (files or {}))


class Emitted:
    """One file of a project's output. `emitted["t:name", "rdfs:range"]` is a set of objects, each made `short`."""

    def __init__(self, folder, name="derived/t-ui.ttl"):
        self.outcome = run("emit", cwd=folder)
        assert self.outcome.status == 0, self.outcome.stderr
        self.graph = read_rdf(folder / "ontology" / name).graph
        self.triples = {tuple(map(short, triple)) for triple in self.graph}

    def __getitem__(self, key):
        return {value for subject, predicate, value in self.triples if (subject, predicate) == key}

    def typed(self, kind):
        return {subject for subject, predicate, value in self.triples if (predicate, value) == ("rdf:type", kind)}


def short(term):
    """Return a literal's text, or an IRI as a prefixed name where it has one."""
    if is_literal(term):
        return literal_parts(term).text
    for prefix, namespace in {"t": NAMESPACE, **PREFIXES, **WELL_KNOWN_PREFIXES}.items():
        if term.startswith(f"<{namespace}"):
            return f"{prefix}:{term[len(namespace) + 1 : -1]}"
    return term


def adopting(folder, turtle, *, settings="", files=None, **others):
    """Write a project whose hand-written ontology is some Turtle, or several files of it by name."""
    texts = {"core.ttl": turtle} if isinstance(turtle, str) else turtle
    own = {f"own/{name}": f"{TURTLE_PREFIXES}\n{text}" for name, text in texts.items()}
    return project(folder, settings=f'ontologies = "own"\n{settings}', files=own | (files or {}), **others)


def term_map(*rows):
    return "\n".join(["path,property,class,scheme", *rows, ""])


def refusals(folder):
    """Return the code, file and line of each error that stops `emit`."""
    with pytest.raises(odrgen.OdrgenError) as raised:
        odrgen.emit(project=folder)
    errors = (error for error in raised.value.diagnostics if error.severity == "error")
    return [(str(error.code), error.location.path.name, error.location.line) for error in errors]


def faults(folder, document, name="document.json", **options):
    """Return the severity and message of each result of validating JSON data, or Turtle with the prefix `t`."""
    text = f"@prefix t: <{NAMESPACE}> .\n{document}" if name.endswith(".ttl") else json.dumps(document)
    [verdict] = odrgen.validate(write_tree(folder, {name: text}) / name, project=folder, **options).files
    assert not verdict.diagnostics
    return [(fault.severity, fault.message) for fault in verdict.results]


def obj(required=(), **properties):
    return {"type": "object", "properties": properties, **({"required": list(required)} if required else {})}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


TEXT = {"type": "string"}
