"""Following a concept scheme that odrgen names from its values, and so renames whenever they change."""

import re

from odrgen.comparison.version import Version
from odrgen.model.terms import Term, is_iri
from odrgen.model.vocabulary import RDF, SKOS

_NAMED_FROM_VALUES = re.compile(r"/scheme/[^/]*[0-9a-f]{10}>$")


def successors(old: Version, new: Version) -> dict[Term, Term]:
    """For each such scheme that is gone, and each concept that lives on, what its users now refer to."""
    found: dict[Term, Term] = {}
    for scheme in old.graph.subjects(RDF.type, SKOS.ConceptScheme):
        if scheme in new or not _NAMED_FROM_VALUES.search(scheme):
            continue
        concepts = _concepts(old, scheme)
        used = {value for user, p in old.referrers.get(scheme, ()) if is_iri(user) for value in new.values(user, p)}
        candidates = {other: _concepts(new, other) for other in sorted(used) if _is_scheme(new, other)}
        if candidates:
            heir = found[scheme] = max(candidates, key=lambda other: len(candidates[other].keys() & concepts.keys()))
            kept = candidates[heir]
            found.update({concept: kept[notation] for notation, concept in concepts.items() if notation in kept})
    return found


def _is_scheme(version: Version, term: Term) -> bool:
    return (term, RDF.type, SKOS.ConceptScheme) in version.graph


def _concepts(version: Version, scheme: Term) -> dict[Term, Term]:
    members = sorted(concept for concept, p in version.referrers.get(scheme, ()) if p == SKOS.inScheme)
    return {notation: concept for concept in members for notation in version.values(concept, SKOS.notation)}
