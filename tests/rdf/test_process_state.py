"""Work on RDF leaves the settings of the process, and those of rdflib, as it found them."""

import gc
import logging
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
from rdflib.plugins.sparql.operators import register_custom_function, unregister_custom_function

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.rdflib_bridge import to_rdflib
from odrgen.rdf.serialiser.plugin import graph_to_turtle
from odrgen.rdf.shacl.engine import Engine, PyshaclEngine
from odrgen.rdf.sparql.store import Store
from shacl_graphs import graph

DATA = graph(':a a :A ; :n 007, "many"^^xsd:integer, "maybe"^^xsd:boolean ; :next :a .')
SHAPES = graph("""
    :one a sh:SPARQLFunction ; sh:returnType xsd:integer ; sh:select "SELECT (1 AS ?result) WHERE { }" .
    :S sh:targetClass :A ; sh:property [ sh:path :n ; sh:datatype xsd:integer ] .""")


def process_state():
    loggers = [logging.getLogger(name) for name in (None, "rdflib", "rdflib.term", "pyshacl")]
    # Asking for the stack size also resets it.
    threading.stack_size(stack_size := threading.stack_size())
    return {
        "normalise literals": rdflib.NORMALIZE_LITERALS,
        "boolean 1": rdflib.Literal("1", datatype=rdflib.XSD.boolean).value,
        "logging": [(logger.level, logger.handlers[:], logger.filters[:], logger.disabled) for logger in loggers],
        "warning filters": warnings.filters[:],
        "stack size": stack_size,
        "recursion limit": sys.getrecursionlimit(),
        "collector": gc.isenabled(),
    }


def validate():
    assert not Engine(SHAPES).validate(DATA).conforms
    assert not PyshaclEngine(SHAPES).validate(DATA).conforms


def fail_to_validate():
    with pytest.raises(OdrgenError, match="shacl-failed"):
        Engine(graph(':S sh:targetClass :A ; sh:pattern "(" .')).validate(DATA)


def convert():
    assert '"007"' in graph_to_turtle(to_rdflib(DATA, {}), "label")


def query():
    assert Store([DATA]).ask("ASK { ?s ?p ?o }", {}).truth


OPERATIONS = [validate, fail_to_validate, convert, query]


@pytest.fixture
def unusual_settings(monkeypatch):
    """Settings other than the defaults, so that resetting them does not pass for restoring them."""
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    limit, interval, stack_size = sys.getrecursionlimit(), sys.getswitchinterval(), threading.stack_size(4 * 2**20)
    sys.setrecursionlimit(1234)
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)
    sys.setrecursionlimit(limit)
    threading.stack_size(stack_size)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_call_keeps_the_usual_settings(operation):
    before = process_state()
    operation()
    assert process_state() == before


@pytest.mark.long
def test_overlapping_calls_keep_unusual_settings(unusual_settings):
    before = process_state()
    with ThreadPoolExecutor(8) as pool:
        for call in [pool.submit(operation) for operation in OPERATIONS * 12]:
            call.result()
    assert process_state() == before


def test_the_shapes_functions_do_not_stay_registered():
    validate()
    # rdflib refuses to register a name twice.
    register_custom_function(rdflib.URIRef("urn:x:one"), print)
    unregister_custom_function(rdflib.URIRef("urn:x:one"))
