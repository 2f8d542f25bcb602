"""The well-known vocabularies whose terms rdflib lists."""

from odrgen.rdf.namespaces import DCT, OWL, PROV, RDF, RDFS, SCHEMA, SH, SKOS, VANN, WELL_KNOWN_PREFIXES, XSD

RDFLIB_LISTS = {
    RDF.iri: "RDF",
    RDFS.iri: "RDFS",
    XSD.iri: "XSD",
    OWL.iri: "OWL",
    SH.iri: "SH",
    SKOS.iri: "SKOS",
    DCT.iri: "DCTERMS",
    PROV.iri: "PROV",
    VANN.iri: "VANN",
    SCHEMA.iri: "SDO",
    WELL_KNOWN_PREFIXES["odrl"]: "ODRL2",
    **{WELL_KNOWN_PREFIXES[name]: name.upper() for name in ("dc", "dcat", "foaf", "geo", "org", "sosa", "time")},
    "http://schema.org/": "SDO",
    "http://purl.org/dc/dcam/": "DCAM",
    "http://purl.org/dc/dcmitype/": "DCMITYPE",
    "http://purl.org/linked-data/cube#": "QB",
    "http://rdfs.org/ns/void#": "VOID",
    "http://usefulinc.com/ns/doap#": "DOAP",
    "http://www.w3.org/ns/csvw#": "CSVW",
    "http://www.w3.org/ns/dx/prof/": "PROF",
    "http://www.w3.org/ns/ssn/": "SSN",
}
"""The name in `rdflib.namespace` of each namespace's list."""
