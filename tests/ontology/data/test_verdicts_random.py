"""The shapes against two JSON Schema validators, on seeded random schemas and documents."""

import json
from random import Random

import pytest

from ontology.data.random_schemas import DRAFTS, Generator
from ontology.data.verdicts import agreed_verdict, compiled, plain_verdict, wrong_verdicts

TAKEOVERS = (
    '[property.shared]\npaths = ["**.a"]\ndefinition = "One key, wherever it is."',
    '[property.shared]\npaths = ["**.*"]\ndefinition = "Every key."',
    '[class.Part]\npaths = ["**.*"]\ndefinition = "Every object."\nufo = "Kind"\nidentity = "Its place."',
)


def faults(folder, seed, variant, documents=12):
    generator = Generator(Random(seed), list(DRAFTS)[seed % len(DRAFTS)])
    schema, options = generator.root(), {}
    meant = schema
    if variant == "record":
        schema["properties"] = {"a": {"type": "object", "properties": {"a": generator.schema(1)}}}
        schema["properties"] |= {"b": generator.schema(2)}
        schema = meant = generator.with_sound_references(schema)
        options = {"declarations": TAKEOVERS[seed % len(TAKEOVERS)]}
    elif variant == "profile":
        overlay, meant = generator.overlay(schema)
        options = {"overlay": overlay}
    candidates = {json.dumps(generator.document(meant, meant)) for _ in range(documents)}
    cases = [(json.loads(text), agreed_verdict(meant, json.loads(text))) for text in sorted(candidates)]
    cases = [case for case in cases if case[1] is not None]
    corpus = compiled(folder, schema, **options)
    wrong = wrong_verdicts(corpus, folder, cases)
    if variant == "plain":
        wrong += [("plain", *case) for case in cases[::3] if plain_verdict(corpus, folder, case[0]) != case[1]]
    return [(json.dumps(schema), options, wrong)] if wrong else []


VARIANTS = ("schema", "record", "profile", "plain")


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_schemas(tmp_path, variant):
    assert not [fault for seed in range(3) for fault in faults(tmp_path, seed, variant, documents=6)]


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
def test_many_random_schemas(tmp_path, variant):
    assert not [fault for seed in range(3, 153) for fault in faults(tmp_path, seed, variant)]
