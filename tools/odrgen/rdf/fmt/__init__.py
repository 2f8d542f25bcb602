"""Rewriting any RDF file in canonical form, keeping its comments."""
