"""Writes the JSON-LD context by which a JSON-LD 1.1 processor reads a document as a plain lift does."""
