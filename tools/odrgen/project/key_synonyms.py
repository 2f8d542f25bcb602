"""Suggestions for an unknown key, from what OWL, SKOS, SHACL and JSON Schema call the same thing."""

import re
from collections.abc import Collection

from odrgen.base.diagnostics import did_you_mean

_OTHER_NAMES = {
    "label": "name title preflabel",
    "definition": "description comment doc meaning",
    "parents": "subclassof subpropertyof superclass extends isa broader",
    "broader": "parent parents",
    "matches": "mapping mappings mapsto sameas exactmatch closematch equivalent equivalentclass equivalentproperty",
    "key": "haskey id identifier identitykey identitykeys",
    "ufo": "category stereotype ufocategory",
    "identity": "identitycriterion criterion",
    "range": "type datatype class",
    "cardinality": "required optional multiplicity min max mincount maxcount",
    "scheme": "enum values valuescheme vocabulary",
    "concepts": "enum values members",
    "values": "enum in",
    "notation": "code value",
    "steward": "owner maintainer",
    "target": "class classes targetclass",
    "property": "constraints path",
    "sparql": "select ask query",
    "rule": "construct",
    "shape": "node",
    "min-inclusive": "min minimum",
    "max-inclusive": "max maximum",
    "form-hint": "hint help",
    "personal-data": "pii dpv",
    "lawful-basis": "legalbasis",
    "replaced-by": "replacement supersededby deprecated",
    "replaces": "supersedes",
    "reason": "why note comment description",
    "text": "question",
    "expect": "answer answers",
    "use": "source winner prefer",
    "namespace": "iri uri base",
    "contributors": "contributor authors",
}


def key_remedy(unknown: str, known: Collection[str]) -> str:
    """Return the remedy for an unknown key. `rdfs:subClassOf` and `subclass_of`, for example, suggest `parents`."""
    plain_name = re.sub(r"[\s_-]", "", unknown.rpartition(":")[2].lower())
    matches = [key for key in known if plain_name in (key.replace("-", ""), *_OTHER_NAMES.get(key, "").split())]
    suggestion = did_you_mean(matches[0] if matches else unknown.lower(), known)
    return f"{suggestion}The keys here are: {', '.join(known)}."
