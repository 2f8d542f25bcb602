from odrgen.diagnostics.codes import Code


class SparqlCode(Code):
    """SPARQL"""

    SYNTAX = "sparql-syntax", "A query cannot be parsed, or is not of the form that its place needs."
    REMOTE = "sparql-remote", "A query uses SERVICE or FROM; odrgen never uses the network."
