"""The namespaces that odrgen itself writes and reads."""

from odrgen.rdf.terms import Term


class Namespace:
    """`SH.path` and `SH["in"]` are terms; `SH.iri` is the namespace's own text."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, name: str) -> Term:
        return f"<{self.iri}{name}>"

    def __getattr__(self, name: str) -> Term:
        if name.startswith("__"):
            raise AttributeError(name)
        term = self.__dict__[name] = self[name]
        return term

    def __contains__(self, term: Term) -> bool:
        return term.startswith(f"<{self.iri}")


RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
SH = Namespace("http://www.w3.org/ns/shacl#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
DCT = Namespace("http://purl.org/dc/terms/")
PROV = Namespace("http://www.w3.org/ns/prov#")
VANN = Namespace("http://purl.org/vocab/vann/")
DASH = Namespace("http://datashapes.org/dash#")
DPV = Namespace("https://w3id.org/dpv#")
PD = Namespace("https://w3id.org/dpv/pd#")

# odrgen's own vocabularies are URNs, since there is nothing to fetch.
ODR = Namespace("urn:odrgen:record:")
"""Decision records, their links and what they declare."""
ADVICE = Namespace("urn:odrgen:advice:")
"""Advisory annotations, which never belong among shapes or classes."""
JSON = Namespace("urn:odrgen:json:")
"""Facts about a JSON document that plain triples would lose."""
JSON_VALUE = Namespace("urn:odrgen:json-value:")
"""One property a key, holding that key's value whole."""

PREFIXES = {
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "xsd": XSD.iri,
    "owl": OWL.iri,
    "sh": SH.iri,
    "skos": SKOS.iri,
    "dct": DCT.iri,
    "prov": PROV.iri,
    "vann": VANN.iri,
    "dash": DASH.iri,
    "dpv": DPV.iri,
    "pd": PD.iri,
    "odr": ODR.iri,
    "advice": ADVICE.iri,
    "json": JSON.iri,
    "json-value": JSON_VALUE.iri,
}

TARGETS = frozenset({SH.targetClass, SH.targetNode, SH.targetSubjectsOf, SH.targetObjectsOf, SH.target})
"""The predicates that give a shape its focus nodes."""

_ADVISORY = frozenset({SKOS.example, DPV.hasPersonalData, DPV.hasLegalBasis})


def is_advisory(predicate: Term) -> bool:
    return predicate in ADVICE or predicate in _ADVISORY
