"""Lifts the documents in files."""

import warnings
from pathlib import Path
from weakref import WeakKeyDictionary

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Location, failure
from odrgen.ontology.data.chosen_definition import with_definition
from odrgen.ontology.data.documents import whole_file
from odrgen.ontology.data.left_out import LeftOutTally
from odrgen.ontology.data.lifter import Lifter
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.graph import Graph

_lifters: WeakKeyDictionary[Corpus, dict[str | None, Lifter]] = WeakKeyDictionary()


def required_structure(corpus: Corpus, profile: str | None, path: Path | None = None) -> Structure:
    """Return the schema that documents are read by. Raises OdrgenError, located at `path`, if there is none."""
    if structure := corpus.structure(profile):
        return structure if corpus.definition is None else with_definition(structure, corpus.definition)
    remedy = "Name a schema or a dictionary under [inputs], or give the data as RDF."
    location = Location(path) if path else None
    raise failure(ProfileCode.NO_SCHEMA, "the project has no schema to read this by", location, remedy)


def lifter_of(corpus: Corpus, profile: str | None, path: Path | None = None) -> Lifter:
    """Return the one lifter of a profile, which gets quicker with use. `path` is the document, for an error to name."""
    lifters = _lifters.setdefault(corpus, {})
    if profile not in lifters:
        lifters[profile] = Lifter(corpus.ontology, required_structure(corpus, profile, path))
    return lifters[profile]


def lifted_graph(corpus: Corpus, path: Path, profile: str | None, base: str | None, plain: bool) -> Graph:
    """Return the graph of a JSON or YAML file. What a plain lift leaves out is issued as a Python warning."""
    document, lifter = whole_file(path, base), lifter_of(corpus, profile, path)
    data = document.read()
    if not plain:
        return lifter.lift(data.value, document.base).graph
    lifted, tally = lifter.lift_plain(data.value, document.base), LeftOutTally()
    tally.add(lifted.left_out(data.locate))
    for diagnostic in tally.warnings():
        warnings.warn(str(diagnostic), stacklevel=3)
    return lifted.graph
