"""Reads JSON Schema, drafts 4 to 2020-12, into one representation, and merges overlays onto it."""
