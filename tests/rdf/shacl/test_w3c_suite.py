"""The W3C's SHACL test suite, as its manifests list it. Whole reports are compared."""

import tarfile
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from data_folder import DATA
from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.namespaces import SH, Namespace
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.shacl.engine import Engine
from odrgen.rdf.shacl.reports import read_results
from odrgen.rdf.terms import boolean, iri, iri_value

ARCHIVE = DATA / "w3c" / "shacl-tests.tar.xz"
BASE = "https://suite.invalid/"
MANIFEST = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
SUITE = Namespace("http://www.w3.org/ns/shacl-test#")
UNSUPPORTED = {"sparql/pre-binding/shapesGraph-001": "$shapesGraph, which is optional, is refused"}


@cache
def texts():
    with tarfile.open(ARCHIVE) as archive:
        return {m.name.removeprefix("./"): archive.extractfile(m).read() for m in archive if m.isfile()}


@cache
def document(address):
    name = iri_value(address).removeprefix(BASE)
    return parse_rdf(texts()[name], Path(name), base=iri_value(address)).graph


def entries(address):
    """Yield the name of each test under a manifest, with the graph that describes it."""
    manifest = document(address)
    for _, head in manifest.pairs(MANIFEST["entries"]):
        yield from ((iri_value(test).removeprefix(BASE), manifest) for test in manifest.members(head))
    for _, included in manifest.pairs(MANIFEST["include"]):
        yield from entries(included)


TESTS = dict(entries(iri(f"{BASE}manifest.ttl"))) if ARCHIVE.is_file() else {}


def compared(results, with_messages):
    """Count the results by every field. Blank nodes keep their identity, as the report is in the tested file."""
    return Counter(
        (r.focus, r.path, r.severity, r.component, r.value, r.shape, r.messages * with_messages) for r in results
    )


def test_the_manifests_list_the_whole_suite(real_data):
    assert Counter(name.partition("/")[0] for name in TESTS) == {"core": 98, "sparql": 22}


@pytest.mark.parametrize("name", TESTS)
def test_the_report_is_the_expected_one(name, request):
    if name in UNSUPPORTED:
        request.applymarker(pytest.mark.xfail(reason=UNSUPPORTED[name], raises=OdrgenError, strict=True))
    manifest = TESTS[name]
    action, report = (manifest.value(iri(BASE + name), MANIFEST[part]) for part in ("action", "result"))
    shapes, data = (document(manifest.value(action, SUITE[part])) for part in ("shapesGraph", "dataGraph"))
    if report == SUITE["Failure"]:
        with pytest.raises(OdrgenError):
            Engine(shapes).validate(data)
        return
    verdict, expected = Engine(shapes).validate(data), read_results(manifest)
    # The suite states messages only where it tests them.
    with_messages = any(result.messages for result in expected)
    assert boolean(verdict.conforms) == manifest.value(report, SH.conforms)
    assert compared(verdict.results, with_messages) == compared(expected, with_messages)
