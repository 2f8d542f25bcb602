"""The RDF toolkit: terms and graphs, parsers, the canonical serialiser, SHACL, SPARQL, and fmt, diff and hash."""
