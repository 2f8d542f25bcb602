"""A query is checked without being run, and its faults are put in words."""

import pytest

from odrgen import OdrgenError
from odrgen.rdf.sparql.query_checks import check_query
from odrgen.rdf.sparql.store import ANY_FORM, Store

PREFIXES = {"t": "urn:t:", "xsd": "http://www.w3.org/2001/XMLSchema#"}
# The engine would take many minutes to plan these.
MANY_PATTERNS = " ".join(f"$this t:p{number} ?v{number} ." for number in range(1000))


@pytest.mark.parametrize(
    ("query", "form"),
    [
        (f"SELECT $this {{ {MANY_PATTERNS} FILTER (xsd:integer(?v1) > 1) }}", "SELECT"),
        ("# SELECT\nprefix select: <urn:SELECT#> BASE<urn:x>PREFIX:<urn:y>ask{}", "ASK"),
        ("DESCRIBE t:a", "CONSTRUCT"),
        ("ASK { ?s t:list (1) ; <urn:p> () ; t:path/(t:a|t:b) 't:f(1)' } # t:f(1)", "ASK"),
    ],
    ids=lambda value: value[:20],
)
def test_the_form_of_a_valid_query(query, form):
    assert check_query(query, PREFIXES, None, ANY_FORM) == form


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELECT ?s ?o { ?s ?p ?o } GROUP BY ?s", "its SELECT returns a variable that is neither in its GROUP BY"),
        ("SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o }", "neither in its GROUP BY"),
        ("PREFIX u: <urn:> ASK { { SELECT ?s (COUNT(*) AS ?n) { ?s u:p '}' } } }", "a subquery returns a variable"),
        ("SELECT * { ?s ?p ?o } GROUP BY ?s", "must name its variables"),
        ("SELECT ?s ?s { ?s ?p ?o }", "one variable twice"),
        ("SELECT (1 AS ?s) { ?s ?p ?o }", "binds already"),
        ("SELECT ?s {\n?s ?p }", "its line 2"),
        (f"ASK {{ {MANY_PATTERNS} ?s t:f (1) FILTER (t:f('a'@en, 2)) }}", "calls t:f, which is not a known function"),
        ("PREFIX u: <urn:> SELECT (1-u:f () AS ?x) { }", "calls u:f"),
        ("ASK { FILTER <urn:f>(1) }", "calls <urn:f>"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(query, words):
    with pytest.raises(OdrgenError) as raised:
        check_query(query, PREFIXES, None, ANY_FORM)
    assert words in str(raised.value)


def test_a_space_may_follow_any_function_s_name():
    query = "SELECT ?x { BIND (concat ('CONCAT (', COALESCE # first\n (?y, 'b')) AS ?x) FILTER isBlank(BNODE ()) }"
    assert Store([]).ask(query, {}).rows == (('"CONCAT (b"',),)
