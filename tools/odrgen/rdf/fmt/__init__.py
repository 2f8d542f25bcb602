"""Rewriting any RDF file canonically, with its comments."""
