"""JSON Schema as SHACL that gives the same verdict, one module for each family of keywords."""
