"""The frozen result of term sourcing: terms, how each key is stated in RDF, and constraints."""
