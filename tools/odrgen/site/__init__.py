"""A static site of the ontology and its records."""
