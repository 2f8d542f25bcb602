"""Parsers for each RDF syntax, which keep every lexical form."""
