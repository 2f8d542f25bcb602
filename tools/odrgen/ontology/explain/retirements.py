"""Lists the terms that records have retired, of every kind."""

from typing import NamedTuple

from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.namespaces import DCT
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import Record


class RetiredTerm(NamedTuple):
    """What is known of the rename or retirement of one term."""

    replacements: tuple[Term, ...] = ()
    by: Record | None = None


def retired_terms(ontology: Ontology) -> set[Term]:
    """Return the project's retired terms, however they were retired. A scheme stands for its concepts."""
    concepts = {concept.iri for scheme in ontology.schemes.values() for concept in scheme.concepts.values()}
    retired = {term.iri for term in ontology.terms.values() if term.is_retired}
    retired |= {scheme.iri for scheme in ontology.schemes.values() if scheme.is_retired}
    retired |= {term for term, declaration in ontology.declared.items() if declaration.is_retired}
    return {term for term in retired - concepts if ontology.names.local_name(term) is not None} | set(
        ontology.retirements
    )


def singly_retired(ontology: Ontology) -> dict[Term, RetiredTerm]:
    """Return the terms that a record renames or retires while the record that declares them, if any, stands."""
    retired: dict[Term, RetiredTerm] = {}
    for term in retired_terms(ontology):
        declaration = ontology.declared.get(term)
        if not declaration or declaration.record.location in ontology.log.live:
            retired |= _of_scheme(ontology, term) if term in ontology.schemes else {term: RetiredTerm()}
        if retirement := ontology.retirements.get(term):
            retired[term] = RetiredTerm(retirement.replacements, retirement.by.record)
    return retired


def _of_scheme(ontology: Ontology, old: Term) -> dict[Term, RetiredTerm]:
    """Return a retired scheme and its concepts, each of which is replaced by the new scheme's of the same notation."""
    scheme = ontology.schemes[old]
    replacements = tuple(dict.fromkeys(new for predicate, new in scheme.links if predicate == DCT.isReplacedBy))
    successors = [ontology.schemes[new] for new in replacements if new in ontology.schemes]
    cited = {source for predicate, source in scheme.links if predicate == DCT.source}
    records = (r for r in ontology.log.records for s in r.sections if ontology.log.iri(r, s.anchor) in cited)
    by = next(records, None)
    retired = {old: RetiredTerm(replacements, by)}
    for notation, concept in scheme.concepts.items():
        same = tuple(new.concepts[notation].iri for new in successors if notation in new.concepts)
        retired[concept.iri] = RetiredTerm(same, by)
    return retired
