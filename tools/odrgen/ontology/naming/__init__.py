"""Proposes names for the paths that the term map does not name yet. It reads only the model."""
