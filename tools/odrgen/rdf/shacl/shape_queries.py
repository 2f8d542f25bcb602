"""The SPARQL queries in a shapes graph: their prefixes, and the refusal of those that odrgen cannot run."""

import re
from collections.abc import Collection
from typing import Any

from odrgen.base.codes.rdf_codes import EngineCode
from odrgen.base.diagnostics import failure
from odrgen.rdf.hierarchy import links, reachable
from odrgen.rdf.lexical import NAME_CHARACTER, SPARQL_IRI, sparql_syntax
from odrgen.rdf.namespaces import OWL, PREFIXES, SH, XSD
from odrgen.rdf.shacl.shapes_graph import ShapesGraph, library_failure, short
from odrgen.rdf.sparql.remote import remote_keyword
from odrgen.rdf.terms import Term, iri, is_iri, term_text

_ALWAYS_KNOWN = {name: PREFIXES[name] for name in ("rdf", "rdfs", "owl", "xsd")}
_CASTS = {XSD[name] for name in ("string", "boolean", "integer", "decimal", "float", "double", "dateTime")}
_PREFIX_NAME = re.compile(f"(?:{NAME_CHARACTER}|[.-])*")


def refuse_remote_queries(source: ShapesGraph) -> None:
    """Check that no query can reach the network, with or without the declared prefixes in front of it."""
    for predicate in (SH.select, SH.ask, SH.construct):
        for owner, query in source.pairs(predicate):
            refuse_remote(owner, term_text(query))
    # pySHACL pastes these into the query, where anything but a name and an IRI would be read as more of the query.
    for declaration, prefix in source.pairs(SH.prefix):
        if not _PREFIX_NAME.fullmatch(term_text(prefix)):
            raise source.ill_formed(declaration, f"the sh:prefix {prefix} is not the name of a prefix")
    for declaration, namespace in source.pairs(SH.namespace):
        if "\\" in namespace or not re.fullmatch(SPARQL_IRI, f"<{term_text(namespace)}>"):
            raise source.ill_formed(declaration, f"the sh:namespace {namespace} is not an IRI")


def refuse_remote(owner: Term, query: str) -> None:
    """Check that rdflib would read neither SERVICE nor FROM in a query."""
    try:
        keyword = remote_keyword(query, {}, _parse)
    except Exception as error:
        raise library_failure(error, _name_of(owner, query)) from None
    if keyword:
        message = f"{_name_of(owner, query)} uses {keyword}, and odrgen never uses the network"
        raise failure(EngineCode.NETWORK, message, remedy="Put the data that it needs in the data graph.")


def refuse_unknown_functions(source: ShapesGraph, owner: Term, algebra: Any, declared: Collection[Term] = ()) -> None:
    """Check that a prepared query calls only known functions. To rdflib any other is false, so all data would pass."""
    if unknown := _functions(algebra).difference(_CASTS, declared):
        problem = f"its SPARQL query calls {short(min(unknown))}, which is not a function of SPARQL 1.1"
        raise source.cannot_run(owner, problem, "Declare it as a sh:SPARQLFunction, or write the query without it.")


def query_prefixes(source: ShapesGraph, owner: Term, query: str) -> dict[str, str]:
    """Return the prefixes that a query mentions.

    Those that its `sh:prefixes` lead to come first. As in pySHACL, any other that the graph declares will also do.
    """
    steps = [(subject, p, value) for p in (SH.prefixes, OWL.imports) for subject, value in source.pairs(p)]
    holders = reachable(links(steps), owner)
    elsewhere: dict[str, str] = {}
    prefixes: dict[str, str] = {}
    for holder, declaration in source.pairs(SH.declare):
        prefix, namespace = (source.graph.value(declaration, part) for part in (SH.prefix, SH.namespace))
        if prefix and namespace:
            name, address = term_text(prefix), term_text(namespace)
            if holder not in holders:
                elsewhere[name] = min(address, elsewhere.get(name, address))
            elif prefixes.setdefault(name, address) != address:
                raise source.ill_formed(owner, f"its sh:prefixes give two namespaces to {prefix}")
    # rdflib forgets a prefix when a later one has the same namespace, so it is given no more than it needs.
    known, syntax = _ALWAYS_KNOWN | elsewhere | prefixes, sparql_syntax(query)
    return {name: known[name] for name in known if re.search(f"(?<![A-Za-z]){re.escape(name)}:", syntax)}


def _functions(algebra: Any) -> set[Term]:
    """Return the functions that a query calls by their IRIs."""
    from rdflib.plugins.sparql.algebra import traverse

    functions: set[Term] = set()

    def visit(part: Any) -> None:
        name = getattr(part, "name", None)
        if name == "Function":
            functions.add(iri(part.iri))
        elif name in ("Builtin_EXISTS", "Builtin_NOTEXISTS"):
            functions.update(_functions(part.graph))

    traverse(algebra, visit)
    return functions


def _name_of(owner: Term, query: str) -> str:
    return f"the SPARQL query {owner if is_iri(owner) else repr(' '.join(query.split())[:80])}"


def _parse(query: str, _prefixes: dict[str, str]) -> object:
    from rdflib.plugins.sparql.parser import parseQuery

    return parseQuery(query)
