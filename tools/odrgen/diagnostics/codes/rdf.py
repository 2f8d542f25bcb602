from odrgen.diagnostics.codes import Code


class RdfCode(Code):
    """RDF"""

    SYNTAX = "rdf-syntax", "A file is not valid Turtle."
    RELATIVE_IRI = "rdf-relative-iri", "An IRI is relative, and no base says what to."
    INVALID_IRI = "rdf-invalid-iri", "An IRI breaks the rules for IRIs."
    RDF_12 = "rdf-1-2-term", "A graph holds a triple term or a text direction, which only RDF 1.2 has."
    INVALID_TERM = "rdf-invalid-term", "A value is not an RDF term, or stands where RDF does not allow it."
    TOO_SYMMETRIC = "rdf-too-symmetric", "Shared or cyclic blank nodes cannot be told apart within the work limit."
