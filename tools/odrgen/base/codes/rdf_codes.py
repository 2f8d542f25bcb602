"""Diagnostic codes for the RDF toolkit: parsing, formatting, comparing, hashing, SHACL and SPARQL."""

from odrgen.base.codes import Code


class RdfCode(Code):
    """RDF"""

    SYNTAX = "rdf-syntax", "A file is not valid in its RDF syntax."
    RELATIVE_IRI = "rdf-relative-iri", "An IRI is relative, and no base says what to."
    INVALID_IRI = "rdf-invalid-iri", "An IRI breaks the rules for IRIs."
    RDF_12 = "rdf-1-2-term", "A graph holds a triple term or a text direction, which only RDF 1.2 has."
    INVALID_TERM = "rdf-invalid-term", "A value is not an RDF term, or stands where RDF does not allow it."
    UNKNOWN_SYNTAX = "rdf-unknown-syntax", "A file's suffix names no RDF syntax."
    NOT_WRITABLE = "rdf-not-writable", "A syntax can be read but not written. At present there is no such syntax."
    NOT_IN_XML = "rdf-not-in-xml", "RDF/XML cannot express a property or a character of the graph."
    NAMED_GRAPHS = "rdf-named-graphs", "Named graphs cannot be written in a syntax that holds one graph."
    CONTEXT = "rdf-jsonld-context", "A JSON-LD context is neither inline nor in a usable local file."
    DROPPED = "rdf-jsonld-dropped", "A JSON-LD key and its values would be left out of the graph."
    XML_ENTITY = "rdf-xml-entity", "An XML entity refers to an outside file, or expands too far."
    NOT_PROVED = "rdf-not-proved", "The canonical text does not read back as the data it was written from."
    TOO_SYMMETRIC = "rdf-too-symmetric", "Shared or cyclic blank nodes cannot be told apart within the work limit."


class FormatCode(Code):
    """Formatting"""

    COMMENT = "fmt-comment", "A comment has no named block to stay with, or no place in the syntax written."
    SYNTAX = "fmt-syntax", "A file's syntax cannot be told, or is rewritten in place only with --to."
    TARGET = "fmt-target", "A result would overwrite another result, or a file that was not named."


class DiffCode(Code):
    """Comparing graphs"""

    NO_FILES = "diff-no-files", "A folder to compare holds no RDF file."
    NO_EARLIER_OUTPUT = "diff-no-earlier-output", "No output was committed at the revision, so everything is new."


class HashCode(Code):
    """Hashing"""

    WORK_LIMIT = "hash-work-limit", "RDFC-1.0 cannot label the blank nodes within the work limit."
    NO_FILES = "hash-no-files", "A folder holds no RDF file."


class EngineCode(Code):
    """Running SHACL"""

    NETWORK = "shacl-network", "A SPARQL query in the shapes uses SERVICE or FROM."
    RECURSION = "shacl-recursion", "Shapes recur or nest more deeply than the SHACL engine follows."
    FAILED = "shacl-failed", "The SHACL engine cannot run the shapes."


class SparqlCode(Code):
    """SPARQL"""

    SYNTAX = "sparql-syntax", "A query cannot be parsed, or is not of the form that its place needs."
    NO_THIS = "sparql-no-this", "The query of a constraint, a validator or a target does not return $this."
    ONE_VARIABLE = "sparql-one-variable", "The SELECT of a target or a function does not name exactly one variable."
    PRE_BINDING = "sparql-pre-binding", "A query has a form that SHACL forbids where variables are pre-bound."
    REMOTE = "sparql-remote", "A query uses SERVICE or FROM; odrgen never uses the network."
