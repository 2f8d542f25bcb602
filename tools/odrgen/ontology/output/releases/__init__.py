"""Freezes versions of the ontology, and says what changed between them."""
