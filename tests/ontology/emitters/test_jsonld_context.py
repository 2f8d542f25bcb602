"""The JSON-LD context, as PyLD and Oxigraph read it, against `lift --plain`."""

import json
from random import Random

import pyoxigraph
import pytest
from pyoxigraph import RdfFormat

import odrgen
from ontology.data.round_trips import context_file, lifted, read_by_pyld, value_facts
from support import REPOSITORY, run, write_project

TEXT, DATE = {"type": "string"}, {"type": "string", "format": "date"}


def object_of(**properties):
    return {"type": "object", "properties": properties}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def differences(project, context, document):
    """Return what only the plain lift states, and what only PyLD does."""
    ours = value_facts(lifted(project, json.dumps(document), plain=True))
    theirs = value_facts(read_by_pyld(context, document))
    return set(ours - theirs), set(theirs - ours)


def test_dates_numbers_and_nested_arrays(tmp_path):
    grid = {"type": "array", "items": {"type": "array", "items": object_of(day=TEXT)}}
    schema = object_of(day=DATE, price={"type": "number"}, grid=grid, **{"$schema": TEXT, "type": TEXT, "é 1": TEXT})
    project = odrgen.load(write_project(tmp_path, schema))
    document = {"day": "2024-02-29", "price": 1.5, "grid": [[{"day": "Monday"}], [], [{"day": None}]]}
    context = context_file(project)
    assert context["notExpressed"] == {}
    assert differences(project, context, document | {"$schema": "a", "type": "b", "é 1": "c"}) == (set(), set())


@pytest.mark.long
def test_the_worked_project():
    example, project = REPOSITORY / "source/examples/sale.json", odrgen.load(REPOSITORY)
    context = json.loads((REPOSITORY / "source/ontology/derived/homes-context.jsonld").read_bytes())
    (plain,) = project.lift_many(example, plain=True, to="nquads")
    assert value_facts(read_by_pyld(context, json.loads(example.read_bytes()))) == value_facts(plain.text) != {}


@pytest.mark.long
def test_a_term_map_makes_it_flat(tmp_path):
    write_project(tmp_path, object_of(home=object_of(postcode=TEXT), work=object_of(postcode=TEXT)))
    assert "postcode" in context_file(odrgen.load(tmp_path))["@context"]["home"]["@context"]
    assert run("terms", "--apply", cwd=tmp_path).status == 0
    flat = {key: f"https://example.org/t/{key}" for key in ("home", "postcode", "work")}
    assert context_file(odrgen.load(tmp_path))["@context"] == {"@version": 1.1, **flat}


def test_keys_that_cannot_be_expressed_are_listed_and_state_nothing(tmp_path):
    odd = dict.fromkeys(["", "@id", "@other", "a:b", "a/b", ":a", "_:a"], TEXT)
    schema = object_of(**odd, kept=TEXT, pet={"oneOf": [ref("Cat"), ref("Dog")]})
    write_project(tmp_path, schema | {"$defs": {"Cat": object_of(name=TEXT), "Dog": object_of(name=TEXT)}})
    assert "express" not in run("emit", cwd=tmp_path).stderr
    context = context_file(odrgen.load(tmp_path))
    assert len(context["notExpressed"]) == len(odd) + 2
    assert "which branch" in context["notExpressed"]["$defs.Cat.name"]
    facts = value_facts(read_by_pyld(context, {**dict.fromkeys([*odd, "kept"], "urn:x"), "pet": {"name": "Rex"}}))
    assert {predicate for predicate, _ in facts} == {"https://example.org/t/kept", "https://example.org/t/pet"}


@pytest.mark.long
def test_a_recursive_definition_is_expressed_to_any_depth(tmp_path):
    tree = object_of(name=TEXT, owner=object_of(name=TEXT, tree=ref("Tree")))
    project = odrgen.load(write_project(tmp_path, object_of(owner=TEXT, tree=ref("Tree")) | {"$defs": {"Tree": tree}}))
    document = {}
    for _ in range(20):
        document = {"name": "tree", "owner": {"name": "owner", "tree": document}}
    context = context_file(project)
    assert context["notExpressed"] == {}
    assert differences(project, context, {"owner": "root", "tree": document}) == (set(), set())


@pytest.mark.long
def test_definitions_that_multiply_are_cut_and_listed(tmp_path):
    definitions = {f"D{n}": object_of(a=ref(f"D{n + 1}"), b=ref(f"D{n + 1}")) for n in range(40)} | {"D40": TEXT}
    context = context_file(odrgen.load(write_project(tmp_path, ref("D0") | {"$defs": definitions})))
    assert len(json.dumps(context)) < 500_000
    assert all("too large" in reason for reason in context["notExpressed"].values())
    assert context["notExpressed"]


def random_case(random):
    """Return definitions that refer to each other by a few keys, and a maker of their documents."""
    names = list("ABCD")[: random.randint(1, 4)]
    leaves = {"text": (TEXT, "x"), "date": (DATE, "2024-02-29"), "number": ({"type": "number"}, 2.5)}
    holds = {
        name: {key: random.choice([*names, random.choice(list(leaves))]) for key in random.sample("abcdefg", 3)}
        for name in names
    }

    def document(name, depth):
        if name in leaves:
            return leaves[name][1]
        return {key: document(held, depth - 1) for key, held in holds[name].items() if depth and random.random() < 0.8}

    definitions = {
        name: object_of(**{key: leaves[held][0] if held in leaves else ref(held) for key, held in keys.items()})
        for name, keys in holds.items()
    }
    return ref("A") | {"$defs": definitions}, document


def redefines_itself(context):
    """Whether a key's scoped context gives that same key another one, which PyLD wrongly applies at once."""
    scoped = {key: term["@context"] for key, term in context.items() if isinstance(term, dict) and "@context" in term}
    return any("@context" in (inner.get(key) or "") or redefines_itself(inner) for key, inner in scoped.items())


def read_by_oxigraph(context, document):
    text = json.dumps({"@context": context["@context"], **document})
    return pyoxigraph.serialize(pyoxigraph.parse(text, RdfFormat.JSON_LD), format=RdfFormat.N_QUADS)


@pytest.mark.parametrize("seeds", [range(1, 3), pytest.param(range(40), marks=pytest.mark.long)])
def test_random_recursive_definitions(tmp_path, seeds):
    for seed in seeds:
        schema, make_document = random_case(Random(seed))
        project, document = odrgen.load(write_project(tmp_path / str(seed), schema)), make_document("A", 4)
        context, ours = context_file(project), value_facts(lifted(project, json.dumps(document), plain=True))
        assert value_facts(read_by_oxigraph(context, document)) == ours, seed
        if not redefines_itself(context["@context"]):
            assert value_facts(read_by_pyld(context, document)) == ours, seed


@pytest.mark.long
def test_commands_that_read_the_output_folder_pass_over_it(tmp_path):
    for name, schema in (("old", object_of(a=TEXT)), ("new", object_of(a={"type": ["string", "object"]}))):
        (tmp_path / name).mkdir()
        odrgen.load(write_project(tmp_path / name, schema)).emit(output=tmp_path / name / "out")
    old, new = tmp_path / "old/out", tmp_path / "new/out"
    assert odrgen.hash_files(new).ok
    assert odrgen.format_files(new, to="ntriples", check=True, drop_comments=True).ok
    changes = odrgen.diff_files(old, new).as_text()
    assert "DatatypeProperty" in changes
    assert "AnnotationProperty" not in changes


def test_the_keys_of_a_map_are_listed(tmp_path):
    rooms = {"type": "object", "additionalProperties": ref("Room")}
    schema = object_of(rooms=rooms, open={"additionalProperties": True}) | {"additionalProperties": False}
    project = odrgen.load(write_project(tmp_path, schema | {"$defs": {"Room": object_of(name=TEXT)}}))
    context = context_file(project)
    assert list(context["notExpressed"]) == ["rooms.*"]
    assert differences(project, context, {"rooms": {"hall": {"name": "Hall"}}}) == (set(), set())
