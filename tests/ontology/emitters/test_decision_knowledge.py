import difflib

import pytest

from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.shacl.engine import Engine
from projects import Emitted, project, record
from support import REPOSITORY, run, write_tree

FIRST, SECOND, THIRD = (f"t:record/ODR-000{number}" for number in (1, 2, 3))
WEIGHED = """---
status: accepted
deciders: [Ada Lovelace, "@grace"]
consulted: Data "core" team
informed: Grace
author: Alan Turing
code_paths: ["src/jobs/*", README.md]
reconstructed: true
---
# Hand over work

## Decision Drivers

* Low **latency**

## Considered Options

* Option 1: Queue
* Option 2: Poll

## Decision Outcome

Chosen option: "Queue", because.

### Consequences

* Good, because it is quiet
* Bad, because it needs a broker

## Pros and Cons of the Options

### Poll

* Good, because it is simple
* Bad, because it is "loud"
"""


def exported(folder, **texts):
    write_tree(folder, {f"adr/{name.replace('_', '-')}.md": text for name, text in texts.items()})
    outcome = run("adr", "export", "turtle", "--root", "adr", cwd=folder)
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout


def violations(turtle):
    shapes = parse_rdf(run("vocabulary", "--shapes").stdout, REPOSITORY).graph
    return Engine(shapes).validate(parse_rdf(turtle, REPOSITORY).graph).results


def test_all_that_a_record_knows_is_emitted(tmp_path):
    out = Emitted(project(tmp_path, records=[WEIGHED, record()]), "t-decisions.ttl")
    queue, poll = f"{FIRST}#option:queue", f"{FIRST}#option:poll"
    expected = {
        (FIRST, "prov:wasAttributedTo"): {"t:agent/ada-lovelace", "t:agent/grace"},
        (FIRST, "odr:consulted"): {"t:agent/data-%22core%22-team"},
        (FIRST, "odr:informed"): {"t:agent/grace"},
        (FIRST, "dct:creator"): {"t:agent/alan-turing"},
        ("t:agent/grace", "rdfs:label"): {"@grace"},
        (FIRST, "odr:driver"): {"Low latency"},
        (FIRST, "odr:consideredOption"): {queue, poll},
        (FIRST, "odr:chosenOption"): {queue},
        (FIRST, "odr:rejectedOption"): {poll},
        (poll, "rdfs:label"): {"Option 2: Poll"},
        (poll, "odr:pro"): {"it is simple"},
        (poll, "odr:con"): {'it is "loud"'},
        (FIRST, "odr:goodConsequence"): {"it is quiet"},
        (FIRST, "odr:badConsequence"): {"it needs a broker"},
        (FIRST, "odr:governs"): {"src/jobs/*", "README.md"},
        (FIRST, "odr:reconstructed"): {"true"},
        (SECOND, "odr:reconstructed"): set(),
    }
    assert {key: out[key] for key in expected} == expected


def test_the_vocabulary_and_the_shapes_cover_what_is_emitted(tmp_path):
    turtle = exported(tmp_path, ADR_1=WEIGHED, ADR_2="# B\n\nStatus: Accepted, partially supersedes ADR-1")
    used = {term for triple in parse_rdf(turtle, REPOSITORY).graph for term in triple if "urn:odrgen:record:" in term}
    assert used <= set(parse_rdf(run("vocabulary").stdout, REPOSITORY).graph.by_subject)
    assert violations(turtle) == ()


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("odr:rejectedOption", "odr:chosenOption ?, odr:rejectedOption"),
        ("odr:consideredOption", "rdfs:seeAlso"),
        ("a prov:Agent", "a prov:Entity"),
        ("odr:reconstructed true", 'odr:reconstructed "yes"'),
        ('rdfs:label "Option 2: Poll"', 'rdfs:comment "Poll"'),
    ],
)
def test_the_shapes_refuse_faulty_knowledge(tmp_path, right, wrong):
    turtle = exported(tmp_path, ADR_1=WEIGHED)
    poll = "<urn:odrgen:decisions:record/ADR-1#option:poll>"
    assert violations(turtle.replace(right, wrong.replace("?,", f"{poll} ;")))


@pytest.mark.parametrize("stated", [({}, {"supersedes": "ODR-1"}), ({"superseded_by": "ODR-2"}, {})])
def test_a_supersession_is_stated_both_ways_whichever_record_says_it(tmp_path, stated):
    out = Emitted(project(tmp_path, records=[record(**fields) for fields in stated]), "t-decisions.ttl")
    assert out[FIRST, "dct:isReplacedBy"] == {SECOND}
    assert out[SECOND, "dct:replaces"] == out[SECOND, "prov:wasRevisionOf"] == {FIRST}
    assert out[FIRST, "dct:replaces"] == out[SECOND, "dct:isReplacedBy"] == out[FIRST, "prov:wasRevisionOf"] == set()


def test_a_supersession_in_part_is_an_amendment_and_replaces_nothing(tmp_path):
    records = [record(status="partially superseded by ODR-2"), record(), record(amends="ODR-1")]
    out = Emitted(project(tmp_path, records=records), "t-decisions.ttl")
    assert (out[FIRST, "odr:amendedBy"], out[FIRST, "odr:partlySupersededBy"]) == ({SECOND, THIRD}, {SECOND})
    assert out[SECOND, "odr:amends"] == out[SECOND, "odr:partlySupersedes"] == {FIRST}
    assert out[FIRST, "dct:isReplacedBy"] == set()


def test_options_with_the_same_words_stay_apart(tmp_path):
    text = record() + "\n## Options\n\n- C\n- C#\n- C++\n- Use `#`\n- Use `%`\n- \u2603\n"
    out = Emitted(project(tmp_path, records=[text]), "t-decisions.ttl")
    labels = [out[option, "rdfs:label"] for option in out[FIRST, "odr:consideredOption"]]
    assert sorted(label for (label,) in labels)[:5] == ["C", "C#", "C++", "Use #", "Use %"]


def test_faulty_code_paths_do_not_stop_the_ontology(tmp_path):
    out = Emitted(project(tmp_path, records=[record(code_paths="{a: b}")]), "t-decisions.ttl")
    assert (out[FIRST, "odr:status"], out[FIRST, "odr:governs"]) == ({"odr:Accepted"}, set())


@pytest.mark.parametrize(
    ("old", "new", "most_removed", "most_added"),
    [
        ("* Option 1: Queue", "* Option 0: Mail\n* Option 1: Queue", 1, 9),
        ("* Low", "* Cost\n* Low", 1, 3),
        ("[Ada", "[Aaron, Ada", 0, 6),
        ("it is simple", "it is plain", 2, 2),
    ],
)
def test_a_small_edit_gives_a_small_diff(tmp_path, old, new, most_removed, most_added):
    before, after = (exported(tmp_path, ADR_1=text).splitlines() for text in (WEIGHED, WEIGHED.replace(old, new)))
    signs = [line[0] for line in difflib.ndiff(before, after)]
    assert signs.count("-") <= most_removed
    assert 0 < signs.count("+") <= most_added


def test_a_record_that_gains_a_word_id_keeps_the_iri_of_its_files_name(tmp_path):
    turtle = exported(tmp_path, CACHE_keep="# ADR-CACHE: Keep a cache\n\nStatus: Accepted")
    assert "<urn:odrgen:decisions:record/CACHE-keep>" in parse_rdf(turtle, REPOSITORY).graph.by_subject
    assert 'dct:identifier "ADR-CACHE"' in turtle
