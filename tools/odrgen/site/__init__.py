"""Generates the static site of an ontology and its records. Its pages call profiles "forms"."""
