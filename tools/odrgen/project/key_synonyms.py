"""What people call our keys in OWL, SKOS, SHACL and JSON Schema, so that a refusal can name the right one."""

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
    "cardinality": "required optional multiplicity min max mincount maxcount functional",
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
    "text": "question",
    "expect": "answer answers",
    "use": "source winner prefer",
    "namespace": "iri uri base",
}


def key_remedy(unknown: str, known: Collection[str]) -> str:
    """`rdfs:subClassOf` and `subclass_of` are both taken for `parents`."""
    bare = re.sub(r"[\s_-]", "", unknown.rpartition(":")[2].lower())
    meant = [key for key in known if bare in (key.replace("-", ""), *_OTHER_NAMES.get(key, "").split())]
    return f"{did_you_mean(meant[0] if meant else unknown.lower(), known)}The keys here are: {', '.join(known)}."
