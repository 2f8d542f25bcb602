"""The OWL API and HermiT read the ontology file, and data lifted into it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from odrgen.rdf.namespaces import RDF
from odrgen.rdf.parsing.parser import read_rdf
from projects import TEXT, TURTLE_PREFIXES, array, obj, project, record
from support import REPOSITORY, run

pytestmark = [pytest.mark.long, pytest.mark.skipif(not shutil.which("javac"), reason="no JDK is on the PATH")]

JARS = Path("/usr/share/java")
# Debian's OWL API jars name no class path, and its folder holds jars that clash with them.
LIBRARIES = ("owlapi", "rdf4j", "commons", "guava", "caffeine", "hppcrt", "jackson", "jsonld", "http", "atinject")
LIBRARIES += ("jsr305", "slf4j-api", "slf4j-nop", "xz", "jaxb-api")
AWKWARD = obj(
    day={"type": "string", "format": "date"},
    note={"type": ["string", "null"]},
    either={"type": ["object", "string"], "properties": {"size": {"type": "number"}}},
    code={"enum": ["a b", "-1", ".5", "1:2", "x.", "é", 0]},
    rows=array(array(TEXT)),
)
AWKWARD_DOCUMENT = {"day": "2024-02-29", "note": None, "either": {"size": 2}, "code": "a b", "rows": [["x"]]}


@pytest.fixture(params=["worked", "awkward"])
def example(request, tmp_path):
    """A project's folder, its ontology file and a valid document."""
    if request.param == "worked":
        source = REPOSITORY / "source"
        return source, source / "ontology/derived/homes-ontology.ttl", source / "examples/sale.json"
    assert run("emit", cwd=project(tmp_path, schema=AWKWARD, files={"d.json": AWKWARD_DOCUMENT})).status == 0
    return tmp_path, tmp_path / "ontology/derived/t-ontology.ttl", tmp_path / "d.json"


def dl_report(path):
    if not any(JARS.glob("owlapi-*.jar")):
        pytest.skip("the OWL API is not installed: it is Debian's libowlapi-java")
    class_path = ":".join(str(jar) for jar in sorted(JARS.glob("*.jar")) if jar.name.startswith(LIBRARIES))
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", class_path, Path(__file__).with_name("DlReport.java"), path]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    return [{line.partition(" ")[2] for line in lines if line.startswith(kind)} for kind in ("entity", "violation")]


def is_consistent(folder, *texts):
    """Return whether HermiT finds a model of some Turtle in which every class can have a member."""
    owlready2 = pytest.importorskip("owlready2", reason="HermiT comes with `uv sync --group outside-tools`")
    merged = folder / "merged.nt"
    merged.write_text(run("fmt", "--to", "ntriples", "-", stdin="\n".join(texts).encode()).stdout, "utf-8")
    world = owlready2.World()
    world.get_ontology(merged.as_uri()).load(only_local=True, format="ntriples")
    try:
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
    except owlready2.OwlReadyInconsistentOntologyError:
        return False
    return not list(world.inconsistent_classes())


def test_the_owl_api_reads_every_term_and_finds_owl_2_dl(example):
    _, ontology, _ = example
    entities, violations = dl_report(ontology)
    typed = {s for s, p, o in read_rdf(ontology).graph if p == RDF.type and s[0] == "<" and "#Ontology>" not in o}
    assert (typed - entities, violations) == (set(), set())


def test_the_vocabulary_of_records_and_a_decisions_graph_are_in_owl_2_dl(tmp_path):
    fields = {"deciders": "Ada", "consulted": "Al", "author": "Grace", "date": "2024-03-09", "commits": "[abc1234]"}
    fields |= {"reconstructed": "true", "code_paths": "src/*", "supersedes": "ODR-1", "amends": "ODR-2", "tags": "a"}
    weighed = record(**fields) + 'Chosen option: "Poll"\n\n## Options\n\n- Poll\n  - Pro: simple\n- Push\n'
    assert run("emit", cwd=project(tmp_path, records=[record(), record(), weighed])).status == 0
    for decisions in (tmp_path / "ontology/t-decisions.ttl", REPOSITORY / "source/ontology/homes-decisions.ttl"):
        both = run("vocabulary").stdout + decisions.read_text("utf-8")
        (tmp_path / "both.nt").write_text(run("fmt", "--to", "ntriples", "-", stdin=both.encode()).stdout, "utf-8")
        entities, violations = dl_report(tmp_path / "both.nt")
        assert ("<urn:odrgen:record:chosenOption>" in entities, violations) == (True, set())


def test_the_owl_api_objects_to_a_term_that_is_not_declared(tmp_path):
    (tmp_path / "o.ttl").write_text(f"{TURTLE_PREFIXES} t: a owl:Ontology . t:A a owl:Class ; rdfs:subClassOf t:B .")
    assert dl_report(tmp_path / "o.ttl")[1]


def test_hermit_finds_a_valid_document_consistent(example, tmp_path):
    folder, ontology, document = example
    lifted = run("lift", "--plain", document, cwd=folder)
    assert (lifted.status, bool(lifted.stdout)) == (0, True)
    assert is_consistent(tmp_path, ontology.read_text("utf-8"), lifted.stdout)


def test_hermit_finds_a_value_outside_its_range_inconsistent(tmp_path):
    run("emit", cwd=project(tmp_path, schema=obj(name=TEXT)))
    ontology = (tmp_path / "ontology/derived/t-ontology.ttl").read_text("utf-8")
    assert not is_consistent(tmp_path, ontology, "t:one a owl:NamedIndividual ; t:name 5 .")
