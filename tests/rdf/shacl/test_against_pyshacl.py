"""The checker gives pySHACL's results on seeded random shapes and data.

The shapes and data avoid what pySHACL gets wrong. `MISJUDGED` has an example of each such case.
"""

import random
from collections import Counter

import pytest

from odrgen.rdf.graph import Graph
from odrgen.rdf.shacl.background import BackgroundEngine
from odrgen.rdf.shacl.engine import Engine, PyshaclEngine
from shacl_graphs import graph

PREDICATES = [":p", ":q", ":r"]
CLASSES = [":A", ":B", ":C"]
NODES = [":a", ":b", ":c", ":d", "_:e"]
NUMBERS = ["0", "1", "2", "-3", "1.5", "2.0", "25e-1", '"2"^^xsd:byte']
TEXTS = ['""', '"a"', '"ab"', '"Abc"', '"a"@en', '"b"@en', '"a"@en-GB', '"b"@de']
UNORDERED = ["true", '"2020-01-02"^^xsd:date', '"x"^^xsd:integer', '"x"^^:type']
KINDS = ["IRI", "BlankNode", "Literal", "BlankNodeOrIRI", "BlankNodeOrLiteral", "IRIOrLiteral"]


class RandomCase:
    """Turtle for some shapes, each of which may use those made before it, and for data."""

    def __init__(self, rng):
        self.rng, self.node_shapes, self.property_shapes = rng, [], []
        # pySHACL orders any two literals, so a case has either bounds or literals that are no numbers or strings.
        self.has_bounds = rng.random() < 0.5
        self.terms = [*NODES[:-1], *NUMBERS, *TEXTS, *([] if self.has_bounds else UNORDERED)]
        self.shapes = f":Pair sh:targetClass :A ; sh:path :m ; sh:{rng.choice(['lessThan', 'lessThanOrEquals'])} :n .\n"
        self.shapes += "".join(self.shape(f":S{number}") for number in range(8))
        self.data = "".join(f"{s} {p} {o} .\n" for s, p, o in self.triples())

    def triples(self):
        pick = self.rng.choice
        yield from ((pick(NODES), pick(PREDICATES), pick(pick([NODES, self.terms]))) for _ in range(14))
        yield from ((pick(NODES[:2]), pick([":m", ":n"]), pick(NUMBERS)) for _ in range(4))
        yield from ((pick(NODES), "a", pick(CLASSES)) for _ in range(4))
        yield from ((pick(CLASSES), "rdfs:subClassOf", pick(CLASSES)) for _ in range(2))

    def shape(self, name):
        rng = self.rng
        has_path = rng.random() < 0.6
        choices = self.value_constraints() | self.shape_constraints(has_path)
        choices |= self.path_constraints() if has_path else {}
        statements = [f"sh:{key} {choices[key]}" for key in rng.sample(sorted(choices), rng.randint(1, 3))]
        statements += [f"sh:path {self.path(2)}" if has_path else "a sh:NodeShape"]
        extras = {
            f"sh:targetClass {rng.choice(CLASSES)}": 0.4,
            f"sh:targetNode {rng.choice(self.terms)}": 0.2,
            f"sh:targetSubjectsOf {rng.choice(PREDICATES)}": 0.2,
            f"sh:targetObjectsOf {rng.choice(PREDICATES)}": 0.2,
            f"sh:severity sh:{rng.choice(['Info', 'Warning'])}": 0.2,
            f'sh:message "{name}"': 0.2,
            "sh:deactivated true": 0.05,
        }
        statements += [statement for statement, chance in extras.items() if rng.random() < chance]
        (self.property_shapes if has_path else self.node_shapes).append(name)
        return f"{name} {' ; '.join(statements)} .\n"

    def some(self, choices, least=1):
        return f"( {' '.join(self.rng.choices(choices, k=self.rng.randint(least, 3)))} )"

    def path(self, depth):
        kind = self.rng.randrange(12) if depth else 12
        if kind < 2:
            steps = self.some([self.path(depth - 1) for _ in range(3)], least=2)
            return f"[ sh:alternativePath {steps} ]" if kind else steps
        if kind == 2:
            return f"[ sh:inversePath {self.rng.choice(PREDICATES)} ]"
        if kind < 6:
            return f"[ sh:{['zeroOrMore', 'oneOrMore', 'zeroOrOne'][kind - 3]}Path {self.path(depth - 1)} ]"
        return self.rng.choice(PREDICATES)

    def value_constraints(self):
        pick = self.rng.choice
        bounds = (f"{side}{kind}clusive" for side in ("min", "max") for kind in ("In", "Ex"))
        return {
            "class": pick(CLASSES),
            "datatype": pick(["xsd:integer", "xsd:decimal", "xsd:string", "xsd:boolean", "rdf:langString", ":type"]),
            "nodeKind": f"sh:{pick(KINDS)}",
            **{bound: pick(NUMBERS) for bound in bounds if self.has_bounds},
            "minLength": pick("123"),
            "maxLength": pick("0127"),
            "pattern": pick(['"^a"', '"b$"', '"^[a-c]+$" ; sh:flags "i"', '"[0-9]"']),
            "languageIn": self.some(['"en"', '"de"', '"en-GB"']),
            "equals": pick(PREDICATES),
            "disjoint": pick(PREDICATES),
            "hasValue": pick(self.terms),
            "in": self.some(self.terms),
            "closed": f"true ; sh:ignoredProperties {self.some([*PREDICATES, 'rdf:type'])}",
        }

    def path_constraints(self):
        pick = self.rng.choice
        return {"minCount": pick("012"), "maxCount": pick("012"), "uniqueLang": "true"}

    def shape_constraints(self, has_path):
        pick, earlier = self.rng.choice, self.node_shapes + self.property_shapes
        if not earlier:
            return {}
        distinct = f"( {' '.join(self.rng.sample(earlier, min(len(earlier), 3)))} )"
        choices = {"not": pick(earlier), "and": self.some(earlier), "or": self.some(earlier), "xone": distinct}
        if self.node_shapes:
            choices["node"] = pick(self.node_shapes)
        if self.property_shapes:
            choices["property"] = f"{pick(self.property_shapes)}, {pick(self.property_shapes)}"
        if has_path:
            count = f"sh:qualified{pick(['Min', 'Max'])}Count {pick('12')}"
            choices["qualifiedValueShape"] = f"{pick(earlier)} ; {count}"
        return choices


def compared(results):
    return Counter(
        (r.focus, r.path, r.severity, r.component, r.value, r.shape, r.messages, frozenset(compared(r.details).items()))
        for r in results
    )


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 1000), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_random_shapes_give_pyshacls_results(seeds):
    components = set()
    for seed in seeds:
        case = RandomCase(random.Random(seed))
        shapes_graph, data_graph = graph(case.shapes), graph(case.data)
        ours, theirs = (engine(shapes_graph).validate(data_graph).results for engine in (Engine, PyshaclEngine))
        assert compared(ours) == compared(theirs), f"seed {seed}\n{case.shapes}\n{case.data}"
        components.update(result.component for result in ours)
    assert len(components) >= 20


@pytest.mark.long
def test_the_part_of_a_background_that_is_read_gives_the_results_of_the_whole():
    # This query could read anything, so shapes that have it are given the whole background.
    query = ':Unused sh:select "SELECT * { ?s ?p ?o }" .'
    for seed in range(1000):
        rng = random.Random(seed)
        case, document, background = RandomCase(rng), Graph(), Graph()
        for triple in graph(case.data):
            rng.choice([document, background, background]).add(*triple)
        part, whole = (BackgroundEngine(graph(case.shapes + more), background) for more in ("", query))
        assert compared(part.validate(document).results) == compared(whole.validate(document).results), f"seed {seed}"


# The constraints of a shape that targets `:a`, the data, and whether it conforms by the specification.
MISJUDGED = {
    "a date as a dateTime": ("sh:path :p ; sh:datatype xsd:dateTime", ':a :p "2020-01-01"^^xsd:dateTime', False),
    "Python's digit groups": ("sh:path :p ; sh:datatype xsd:integer", ':a :p "1_000"^^xsd:integer', False),
    "the end of a day": ("sh:path :p ; sh:datatype xsd:time", ':a :p "24:00:00"^^xsd:time', True),
    "$ before a final newline": ('sh:path :p ; sh:pattern "a$"', r':a :p "a\n"', False),
    "an inverted sequence": ("sh:path [ sh:inversePath ( :p :q ) ] ; sh:minCount 1", ":c :p :b . :b :q :a", True),
    "a date beside a number": ("sh:path :p ; sh:maxInclusive 1", ':a :p "2020-01-01"^^xsd:date', False),
    "the order of IRIs": ("sh:path :p ; sh:lessThan :q", ":a :p :b ; :q :c", False),
    "the length of a blank node": ("sh:path :p ; sh:minLength 0", ":a :p []", False),
}


@pytest.mark.parametrize(("constraints", "data", "conforms"), MISJUDGED.values(), ids=MISJUDGED)
def test_the_specification_holds_where_pyshacl_departs_from_it(constraints, data, conforms):
    shapes_graph, data_graph = graph(f":S sh:targetNode :a ; {constraints} ."), graph(f"{data} .")
    assert Engine(shapes_graph).validate(data_graph).conforms == conforms
    assert PyshaclEngine(shapes_graph).validate(data_graph).conforms != conforms
