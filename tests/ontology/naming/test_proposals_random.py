"""Proposals for seeded random schemas: they compile, keep every verdict, name everything and never move a name."""

import json
from random import Random

import pytest

import odrgen
from odrgen.ontology.model.names import is_term_name
from odrgen.ontology.naming.proposals import propose
from ontology.data import verdicts
from ontology.data.random_schemas import DRAFTS, KEYS, Generator
from ontology.naming.proposed_maps import apply_proposals


def names_by_place(ontology):
    bindings = ontology.bindings
    names = {(place.name, "property"): slot.predicate for place, slot in bindings.slots.items()}
    names |= {(place.name, "scheme"): scheme.iri for place, scheme in ontology.scheme_at.items()}
    return names | {(p.name, n): terms[0] for p, by_level in bindings.classes.items() for n, terms in by_level.items()}


def generated_names(ontology):
    names = map(ontology.names.local_name, (*ontology.terms, *ontology.schemes))
    return [name for name in names if not is_term_name(name)]


def grow(generator, schema):
    """Add keys to some of the objects that have keys."""
    for child in [*schema.values()] if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        grow(generator, child)
    if isinstance(schema, dict) and isinstance(schema.get("properties"), dict) and generator.random.random() < 0.5:
        key = generator.pick([*KEYS, "B", "new"]) + generator.pick(["_", "!"])
        schema["properties"].setdefault(key, {"type": "object", "properties": {"a": generator.assertion("enum")}})


def try_seed(folder, seed, documents=8):
    folder.mkdir()
    generator = Generator(Random(seed), list(DRAFTS)[seed % len(DRAFTS)])
    schema = generator.root()
    overlay, meant = generator.overlay(schema) if seed % 3 == 2 else (None, schema)
    texts = sorted({json.dumps(generator.document(meant, meant)) for _ in range(documents)})
    cases = [(json.loads(text), verdicts.agreed_verdict(meant, json.loads(text))) for text in texts]
    verdicts.compiled(folder, schema, overlay=overlay)
    passed_before = odrgen.emit(project=folder) and odrgen.check(project=folder).ok

    corpus = apply_proposals(folder)
    assert propose(corpus.ontology) == (), seed
    assert generated_names(corpus.ontology) == [], seed
    assert verdicts.wrong_verdicts(corpus, folder, [case for case in cases if case[1] is not None]) == [], seed
    assert (odrgen.emit(project=folder) and odrgen.check(project=folder).ok) or not passed_before, seed

    grow(generator, schema)
    (folder / "schema.json").write_text(json.dumps(schema))
    grown = apply_proposals(folder).ontology
    assert names_by_place(corpus.ontology).items() <= names_by_place(grown).items(), seed
    assert (propose(grown), generated_names(grown)) == ((), []), seed


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_random_schemas(tmp_path, seed):
    try_seed(tmp_path / "project", seed, documents=4)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4, 150))
def test_many_random_schemas(tmp_path, seed):
    try_seed(tmp_path / "project", seed)
