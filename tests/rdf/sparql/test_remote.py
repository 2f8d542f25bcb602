"""Endpoints here are URNs, so a query that got past the guard would still have nowhere to connect to."""

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.shacl.engine import Engine
from odrgen.rdf.sparql.remote import remote_keyword
from odrgen.rdf.sparql.store import Store
from odrgen.rdf.terms import literal

PROLOGUE = "PREFIX : <urn:x:> PREFIX service: <urn:s:> PREFIX from.x: <urn:f:> "
REMOTE = [
    "{ SERVICE <urn:x:g> { } }",
    "{ sErViCe SILENT :g { } }",
    "{SERVICE<urn:x:g>{}}",
    "{ ?s ?p ?o.SERVICE?g{} }",
    "{ ?s ?p 1SERVICE <urn:x:g> { } }",
    "{ SERVICESILENT <urn:x:g> { } }",
    "{ SERVICE # why\n <urn:x:g> { } }",
    "{ # it's\r SERVICE <urn:x:g> { } } # '",
    "{ ?s <urn:x:#> ?o SERVICE <urn:x:g> { } }",
    r"{ ?s :a\# ?o SERVICE <urn:x:g> { } }",
    r'{ ?s ?p "\\" SERVICE <urn:x:g> { ?s ?p "" } }',
    '{ ?s ?p """a"b""" SERVICE <urn:x:g> { ?s ?p "" } }',
    "{ FILTER (1 < 2) SERVICE ?g { FILTER (2 > 1) } }",
    r"{ \u0053ERVIC\U00000045 <urn:x:g> { } }",
    "{ \u017ferv\u0131ce <urn:x:g> { } }",
    r"{ \u017Fervice <urn:x:g> { } }",
    "FROM <urn:x:g> { }",
    "from named :g { }",
]
# To a scan, each of these keywords looks like part of a name, an IRI or a string. To some parser it is a keyword.
DISGUISED = [
    "{ SERVICE:g { } }",
    "{ ?s ?p trueSERVICE <urn:x:g> { } }",
    "{ FILTER(1<2)SERVICE?g#>\n{ } }",
]
LOCAL = [
    '{ ?s ?p "SERVICE <urn:x:g> { }" }',
    r"{ ?s ?p 'it\'s FROM <urn:x:g>' }",
    '{ ?s ?p """a "\nSERVICE <urn:x:g> { }""" }',
    "{ # SERVICE <urn:x:g> { }\n ?s ?p ?o }",
    "{ ?s <urn:x:a/service> <urn:x:#from> }",
    "{ ?service :service service:from . $from from.x:a :a.service }",
    r"{ ?s :a\/service ?o }",
    '{ ?s ?p "a"@en-from }',
    r'{ ?s ?p "\u0053ervic\u0065" }',
]


def ask_store(body):
    return Store([]).ask(f"{PROLOGUE}SELECT * {body}", {})


def set_up_engine(body):
    return Engine(Graph([("<urn:x:q>", SH.select, literal(f"{PROLOGUE}SELECT * {body}"))]))


def code_of(run, body):
    with pytest.raises(OdrgenError) as raised:
        run(body)
    return str(raised.value.diagnostics[0].code)


@pytest.mark.parametrize("body", REMOTE)
def test_every_spelling_of_a_remote_keyword_is_refused(body):
    assert (code_of(ask_store, body), code_of(set_up_engine, body)) == ("sparql-remote", "shacl-network")


@pytest.mark.parametrize("body", DISGUISED)
def test_a_disguised_keyword_is_refused_as_a_syntax_error(body):
    assert (code_of(ask_store, body), code_of(set_up_engine, body)) == ("sparql-syntax", "shacl-failed")


@pytest.mark.parametrize("body", LOCAL)
def test_the_words_are_free_in_strings_comments_iris_and_names(body):
    assert ask_store(body).rows == ()
    assert set_up_engine(body).validate(Graph()).conforms


@pytest.mark.parametrize("body", LOCAL)
def test_a_syntax_error_is_not_blamed_on_such_a_word(body):
    assert code_of(ask_store, body + " }") == "sparql-syntax"


@pytest.mark.parametrize("body", REMOTE + DISGUISED)
def test_the_parser_never_sees_a_keyword(body):
    parsed = []
    remote_keyword(body, {}, lambda query, _prefixes: parsed.append(query.upper()))
    (query,) = parsed
    assert "SERVICE" not in query and "FROM" not in query


def test_the_parser_that_will_run_the_query_decides_where_a_string_ends():
    body = r'{ ?s ?p "\u0022 SERVICE <urn:x:g> { } ?s ?p \u0022" }'
    assert ask_store(body).rows == ()
    assert code_of(set_up_engine, body) == "shacl-failed"


def test_a_known_prefix_may_be_one_of_the_words():
    assert Store([]).ask("ASK { ?s service:p from:o }", {"service": "urn:s:", "from": "urn:f:"}).truth is False
