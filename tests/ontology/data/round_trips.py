"""Takes JSON documents to RDF and back, and says what went wrong."""

import json
from collections import Counter
from decimal import Decimal

import pyoxigraph
from pyld import jsonld

from odrgen.ontology.model.json_values import canonical_json


def exact(document):
    """Equal for equal JSON: `1.0` is `1`, but `true` is not."""
    return canonical_json(
        json.loads(document if isinstance(document, str) else json.dumps(document), parse_float=Decimal)
    )


def lifted(project, text, **options):
    file = project.file.with_name("document.json")
    file.write_text(text, encoding="utf-8")
    (result,) = project.lift_many(file, to="ntriples", **options)
    assert result.ok
    return result.text


def lowered(project, triples, profile):
    file = project.file.with_name("lifted.nt")
    file.write_text(triples, encoding="utf-8")
    return project.lower(file, profile=profile)


def facts(triples):
    """Each statement but those of classes, less the names of nodes."""
    statements = (line.split(" ", 2) for line in triples.split("\n")[:-1] if "-ns#type> " not in line)
    return Counter((predicate, value if value[0] == '"' else None) for _, predicate, value in statements)


def full_trip(project, document, profile=None):
    result = lowered(project, lifted(project, json.dumps(document), profile=profile), profile)
    return exact(result.text) == exact(json.dumps(document)) and not result.diagnostics


def plain_trip(project, document, profile=None):
    """Return the facts of a plain lift, those of what it lowers to, and the result of lowering."""
    triples = lifted(project, json.dumps(document), profile=profile, plain=True)
    assert "urn:odrgen:json" not in triples
    assert "-ns#_" not in triples
    if not triples:
        return Counter(), Counter(), None
    result = lowered(project, triples, profile)
    return facts(triples), facts(lifted(project, result.text, profile=profile, plain=True)), result


def context_file(project):
    (file,) = project.emit(part="derived").directory.glob("derived/*-context.jsonld")
    return json.loads(file.read_bytes())


def refuse_to_fetch(url, _options=None):
    raise AssertionError(f"the context needs {url}")


def value_facts(triples):
    """Like `facts`, but with numbers by value, since JSON-LD makes doubles of some."""
    counts = Counter()
    for _, predicate, value, _ in pyoxigraph.parse(triples, pyoxigraph.RdfFormat.N_QUADS):
        if isinstance(value, pyoxigraph.Literal):
            is_number = value.datatype.value.endswith(("#integer", "#decimal", "#double"))
            counts[predicate.value, float(f"{float(value.value):.12e}") if is_number else str(value)] += 1
        elif not predicate.value.endswith("-ns#type"):
            counts[predicate.value, None] += 1
    return counts


def read_by_pyld(context, document):
    """Return the N-Quads that PyLD reads from a document, given the context file as it is."""
    options = {"format": "application/n-quads", "documentLoader": refuse_to_fetch, "expandContext": context}
    return jsonld.to_rdf(document, options)
