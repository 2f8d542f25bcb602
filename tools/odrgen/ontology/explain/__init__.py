"""Answers questions about a compiled project: SPARQL queries, where a term comes from, and what a record affects."""
