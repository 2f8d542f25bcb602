"""`emit` and `check` of a hand-written ontology of 100,000 triples, each beside `fmt` of that file."""

import random

from fmt import fmt_command
from harness import ODRGEN, OUTPUT, Figure, compare, measure

TRIPLES, MOST_MEGABYTES = 100_000, 600
MOST_TIMES_FMT = {"emit": 2, "check": 6}

_HEADER = """@prefix ex: <https://example.org/big/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .

ex: a owl:Ontology ; rdfs:label "A large ontology"@en ; owl:versionInfo "1.0.0" .
ex:Topics a skos:ConceptScheme ; skos:prefLabel "Topics"@en ; skos:definition "All the topics."@en .
"""
# One of each thing that published ontologies are made of. Its statements go to four of the output's graphs.
_UNIT = """
ex:Class{n} a owl:Class ; rdfs:label "class {n}"@en, "Klasse {n}"@de ; skos:definition "A thing of kind {n}."@en ;
    skos:example "An example of kind {n}."@en ;
    rdfs:subClassOf {parent}, [ a owl:Restriction ; owl:onProperty ex:link{n} ; owl:someValuesFrom ex:Class{other} ] .
[] a owl:Axiom ; owl:annotatedSource ex:Class{n} ; owl:annotatedProperty skos:definition ;
    owl:annotatedTarget "A thing of kind {n}."@en ; rdfs:comment "From source {other}."@en .
ex:link{n} a owl:ObjectProperty ; rdfs:label "link {n}"@en ; skos:definition "A link of kind {n}."@en ;
    rdfs:domain ex:Class{n} ; rdfs:range ex:Class{other} .
ex:topic{n} a skos:Concept ; skos:prefLabel "topic {n}"@en ; skos:definition "Topic {n}."@en ;
    skos:inScheme ex:Topics ; {place} .
ex:Shape{n} a sh:NodeShape ; sh:targetClass ex:Class{n} ;
    sh:property [ sh:path ex:link{n} ; sh:class ex:Class{other} ; sh:minCount 1 ] .
"""
_TRIPLES_A_UNIT = 31


def write_ontology(path):
    chance, units = random.Random(1), -(-TRIPLES // _TRIPLES_A_UNIT)
    text = [_HEADER]
    for n in range(units):
        parent = f"ex:Class{(n - 1) // 4}" if n else "owl:Thing"
        place = f"skos:broader ex:topic{(n - 1) // 4}" if n else "skos:topConceptOf ex:Topics"
        text.append(_UNIT.format(n=n, other=chance.randrange(units), parent=parent, place=place))
    path.write_text("".join(text), "utf-8")


def run(options, scratch):
    write_ontology(scratch / "big.ttl")
    measure([ODRGEN, "init", "--ontology", "big.ttl"], scratch)
    for job, command in {"emit": [ODRGEN, "emit", "--output", OUTPUT], "check": [ODRGEN, "check"]}.items():
        ours, formatting, speed_up = compare(command, fmt_command("big.ttl"), scratch, options.rounds)
        costs = f"{ours.seconds:.2f} s of CPU against {formatting.seconds:.2f} s, {ours.megabytes:.0f} MB"
        target = f"{MOST_TIMES_FMT[job]}x, under {MOST_MEGABYTES} MB"
        yield Figure(
            f"{job} takes {1 / speed_up:.2f}x fmt on {TRIPLES:,} triples, {costs} (target: {target})",
            1 / speed_up <= MOST_TIMES_FMT[job] and ours.megabytes < MOST_MEGABYTES,
        )
