"""The headings under which a term's page lists its relations."""

from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SCHEMA, SH, SKOS
from odrgen.rdf.terms import Term
from odrgen.site.catalogue import Catalogue

HEADINGS = {
    DCT.isReplacedBy: "Replaced by",
    DCT.replaces: "Replaces",
    RDFS.subClassOf: "A kind of",
    RDFS.subPropertyOf: "Narrows",
    RDFS.domain: "Property of",
    SCHEMA.domainIncludes: "Used on",
    RDFS.range: "Holds",
    SCHEMA.rangeIncludes: "May hold",
    ODR.valueScheme: "Values from",
    OWL.inverseOf: "Inverse of",
    OWL.hasKey: "Identified by",
    OWL.disjointWith: "Never also",
    SH.targetClass: "Applies to",
    SKOS.inScheme: "In scheme",
    SKOS.notation: "Value in data",
    SKOS.altLabel: "Also called",
    SKOS.broader: "Broader",
}
REVERSED = {
    "Kinds": [RDFS.subClassOf],
    "Narrowed by": [RDFS.subPropertyOf],
    "Held by": [RDFS.range, SCHEMA.rangeIncludes],
    "Narrower": [SKOS.broader],
    "Shapes": [SH.targetClass],
    "Gives meaning to": [DCT.source],
}
OF_WRITTEN_TERMS = {
    RDF.type: "Is",
    OWL.equivalentClass: "The same as",
    OWL.equivalentProperty: "Means the same as",
    OWL.unionOf: "Any of",
    OWL.disjointUnionOf: "Exactly one of",
    OWL.intersectionOf: "All of",
    OWL.complementOf: "Anything but",
    OWL.oneOf: "One of",
    **HEADINGS,
    OWL.propertyChainAxiom: "Follows from",
    OWL["propertyDisjointWith"]: "Never links the same as",
    SKOS.narrower: "Narrower",
    SKOS.related: "Related",
    SKOS.topConceptOf: "At the top of",
    SKOS.hasTopConcept: "Top concepts",
    RDFS.label: "Label",
    SKOS.prefLabel: "Label",
}


def heading_of(catalogue: Catalogue, predicate: Term) -> str:
    """Return the heading for a predicate in a hand-written file: the usual one, or its label, or its name."""
    known = OF_WRITTEN_TERMS.get(predicate) or catalogue.label(predicate)
    return capitalised(known or spaced(local_name(predicate))) or catalogue.name(predicate)
