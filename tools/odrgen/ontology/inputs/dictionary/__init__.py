"""Reads data dictionaries, which give the type, cardinality and meaning of each path in a document."""
