"""Checks the terms that the project takes from other vocabularies: that they exist, and are of the right kind.

Findings are errors where the project imports a copy of the vocabulary. Otherwise they rest on a list of its terms,
which can be out of date, and are warnings.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, Location, Severity, counted, nearest
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.known_terms import known_names, split_term
from odrgen.ontology.gates.suggestions import NearNames
from odrgen.ontology.model.adopted import kind_by_types
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.own_namespaces import imported_starts, is_document, namespace_part
from odrgen.ontology.output.written_terms import first_mention, query_terms
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import OWL, RDF, RDFS, SCHEMA, SH, XSD
from odrgen.rdf.terms import Term, iri, is_iri, is_literal

NAME = "outside-terms"

_Role: TypeAlias = Literal["class", "property", "range"]
"""What a use takes a term for. A range is a class or a datatype."""

# Among thousands of names, something is always faintly alike.
_LIKENESS = 0.7
_TO_CLASSES = (RDF.type, RDFS.subClassOf, RDFS.domain, SCHEMA.domainIncludes, OWL.disjointWith, SH.targetClass)
_TO_PROPERTIES = (RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf, OWL.onProperty, SH.path, SH.inversePath)
_TO_ONTOLOGIES = (OWL.imports, OWL.versionIRI, OWL.priorVersion, RDFS.isDefinedBy)
_COMPARISONS = (SH.equals, SH.disjoint, SH.lessThan, SH.lessThanOrEquals)
_ROLE_OF_OBJECT: dict[Term, _Role] = {
    **dict.fromkeys(_TO_CLASSES, "class"),
    **dict.fromkeys((*_TO_PROPERTIES, *_COMPARISONS, SH.targetSubjectsOf, SH.targetObjectsOf), "property"),
    **dict.fromkeys((RDFS.range, SCHEMA.rangeIncludes, SH.class_, OWL.equivalentClass), "range"),
}


class _Use(NamedTuple):
    """Uses of a term in one role: statements, or the locations of queries, tables and rows."""

    role: _Role | None
    places: Sequence[Triple | Location]


class _Vocabulary(NamedTuple):
    """The local names that a vocabulary has, and a test of whether one cannot have a role."""

    names: Collection[str]
    is_miscast: Callable[[str, _Role | None], bool]
    is_imported: bool


def check(emitted: EmittedGraphs) -> GateResult:
    imported, own = imported_starts(emitted.ontology.adoption), emitted.own_starts
    by_namespace: dict[str, dict[str, list[_Use]]] = defaultdict(dict)
    for term, uses in _uses(emitted).items():
        if _longest(term, imported) > _longest(term, own):
            namespace = namespace_part(term)
            if namespace in emitted.ontology.adoption.imported_namespaces and not is_document(term):
                by_namespace[namespace][term[len(namespace) + 1 : -1]] = uses
        elif (parts := split_term(term)) and not term.startswith(own):
            by_namespace[parts[0]][parts[1]] = uses
    findings = [finding for space, names in by_namespace.items() for finding in _findings(emitted, space, names)]
    return concluded(NAME, findings, counted(sum(map(len, by_namespace.values())), "term"))


def _longest(term: Term, starts: tuple[str, ...]) -> int:
    return max(len(start) for start in starts if term.startswith(start)) if term.startswith(starts) else 0


def _vocabulary(emitted: EmittedGraphs, namespace: str, asked: Collection[str]) -> _Vocabulary:
    """Return a vocabulary as its local copy has it, or else as rdflib lists it."""
    if namespace not in emitted.ontology.adoption.imported_namespaces:
        listed = known_names(namespace, asked)
        return _Vocabulary(listed, lambda name, role: namespace != XSD.iri and _is_miscast(name, role, listed), False)
    imported, start = emitted.imported, f"<{namespace}"

    def is_miscast(name: str, role: _Role | None) -> bool:
        kinds = {kind_by_types([type_]) for type_ in imported.objects(iri(namespace + name), RDF.type)}
        return bool(role) and kinds & {"class", "property"} == {"class" if role == "property" else "property"}

    return _Vocabulary(
        {term[len(start) : -1] for term in imported.by_subject if term.startswith(start)}, is_miscast, True
    )


def _uses(emitted: EmittedGraphs) -> dict[Term, list[_Use]]:
    """Return the uses of each term in the output, the declarations and the queries."""
    ontology, uses = emitted.ontology, _uses_in_statements(emitted)
    for term in ontology.terms.values():
        if term.is_outside and not term.is_retired and (location := _naming(emitted, term.iri)):
            uses[term.iri].append(_Use("class" if term.kind is TermKind.CLASS else "property", [location]))
    for declaration, terms in query_terms(ontology):
        for queried in terms:
            uses[queried].append(_Use(None, [declaration.location]))
    return uses


def _uses_in_statements(emitted: EmittedGraphs) -> defaultdict[Term, list[_Use]]:
    uses = defaultdict(list)
    for predicate, triples in emitted.by_predicate.items():
        if predicate not in SH:  # Those are for the `shacl-syntax` gate.
            uses[predicate].append(_Use("property", triples))
        by_value = defaultdict(list)
        for triple in triples:
            by_value[triple[2]].append(triple)
        for value, statements in by_value.items():
            if is_iri(value) and predicate not in _TO_ONTOLOGIES:
                uses[value].append(_Use(_ROLE_OF_OBJECT.get(predicate), statements))
            elif is_literal(value) and value.endswith(">"):
                uses[value.rpartition("^^")[2]].append(_Use(None, statements))
    for subject, pairs in emitted.graph.by_subject.items():
        if is_iri(subject) and not subject.startswith(emitted.own_starts):
            uses[subject].append(_Use(None, [(subject, *pair) for pair in pairs]))
    return uses


def _findings(emitted: EmittedGraphs, namespace: str, uses_by_name: dict[str, list[_Use]]) -> Iterator[Diagnostic]:
    vocabulary = _vocabulary(emitted, namespace, uses_by_name)
    near = NearNames(vocabulary.names)
    severity: Severity = "error" if vocabulary.is_imported else "warning"
    for name, uses in uses_by_name.items():
        if name in vocabulary.names:
            uses = [use for use in uses if vocabulary.is_miscast(name, use.role)]
            actual, wanted = ("class", "property") if uses and uses[0].role == "property" else ("property", "class")
            code, remedy = CheckCode.MISCAST_OUTSIDE, f"Name a {wanted} here."
            fault = f"is {'' if vocabulary.is_imported else 'named like '}a {actual}, but is used as a {wanted}"
        elif vocabulary.is_imported:
            code, fault = CheckCode.UNKNOWN_OUTSIDE, "is not in the imported copy of its vocabulary"
            remedy = "Correct the name, or import a version that has the term."
        else:
            code, fault = CheckCode.UNKNOWN_OUTSIDE, "is not a known term of its vocabulary"
            remedy = "Correct the name, unless the term is newer than odrgen's list of that vocabulary."
        places = [place for use in uses for place in use.places]
        if not all(_is_history(emitted, place) for place in places):
            meant, term = _meant(name, uses, vocabulary, near), iri(namespace + name)
            hint = f"Did you mean {_spelt(emitted, namespace, meant)!r}? " if meant else ""
            message, location = f"{_spelt(emitted, namespace, name)} {fault}", _origin(emitted, term, places)
            yield Diagnostic(code, message, location, hint + remedy, severity, emitted.subject(term))


def _is_miscast(name: str, role: _Role | None, known: Collection[str]) -> bool:
    """Return whether a name's case shows that it cannot have this role: classes are `LikeThis`, properties `likeThis`.

    Datatypes are named like properties, so a range is wrong only if there is a class of the same name.
    """
    if role == "range":
        return name[0].islower() and name[0].upper() + name[1:] in known
    return name[0].isupper() if role == "property" else role == "class" and name[0].islower()


def _is_history(emitted: EmittedGraphs, place: Triple | Location) -> bool:
    """Return whether a place is a statement by a retired term, which is kept as it was decided."""
    owner = None if isinstance(place, Location) else emitted.ontology.declared.get(emitted.owner(place[0]))
    return bool(owner and owner.is_retired)


def _meant(name: str, uses: list[_Use], vocabulary: _Vocabulary, near: NearNames) -> str | None:
    """Return the nearest known name that fits the uses. One that differs only in case comes first."""
    roles = {use.role for use in uses}
    others = sorted(set(near.shortlist(name)) - {name})
    fitting = [other for other in others if not any(vocabulary.is_miscast(other, role) for role in roles)]
    twin = next((other for other in fitting if other.lower() == name.lower()), None)
    return twin or (None if name in vocabulary.names else nearest(name, fitting, _LIKENESS))


def _spelt(emitted: EmittedGraphs, namespace: str, name: str) -> str:
    prefixes = (*emitted.ontology.prefixes.items(), *emitted.ontology.readable_prefixes.items())
    return next((f"{prefix}:{name}" for prefix, space in prefixes if space == namespace), iri(namespace + name))


def _origin(emitted: EmittedGraphs, term: Term, places: Sequence[Triple | Location]) -> Location:
    """Return the first line of a record that writes a term for one of these places, or else the input that does."""
    # A retired term's statement comes last. It matters where a new name has inherited the term from it.
    starts = {(_is_history(emitted, p), p if isinstance(p, Location) else emitted.locate(p)) for p in places}
    ordered = [start for _, start in sorted(starts, key=lambda pair: (pair[0], pair[1].path.as_posix(), pair[1].line))]
    mentions = filter(None, (first_mention(emitted.ontology, term, start) for start in ordered))
    return next(mentions, None) or _naming(emitted, term) or ordered[0]


def _naming(emitted: EmittedGraphs, term: Term) -> Location | None:
    """Return the table of a record, or else the row of the term map, that names an outside term."""
    declaration = emitted.ontology.declared.get(term)
    return declaration.location if declaration else emitted.map_rows.get(term)
