"""Asking a compiled project: SPARQL over its output, and where a term comes from. Import the module that you need."""
