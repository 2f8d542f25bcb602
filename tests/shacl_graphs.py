"""Shapes and data for tests of SHACL, written as Turtle with odrgen's prefixes, and with `:` for `urn:x:`."""

from pathlib import Path

from odrgen.rdf.namespaces import PREFIXES
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.shacl.engine import Engine


def graph(text):
    return parse_rdf(text, Path("test.ttl"), prefixes={**PREFIXES, "": "urn:x:"}).graph


def validate(shapes, data, **options):
    return Engine(graph(shapes)).validate(graph(data), **options)


def accepts(constraints, value):
    """Return whether a value meets the constraints of a property shape."""
    return validate(f":S sh:targetNode :a ; sh:path :p ; {constraints} .", f":a :p {value} .").conforms
