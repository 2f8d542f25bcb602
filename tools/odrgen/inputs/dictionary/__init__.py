"""Data dictionaries: the type, cardinality and meaning of each path in a document."""

from odrgen.inputs.dictionary.model import DictionaryEntry

__all__ = ["DictionaryEntry"]
