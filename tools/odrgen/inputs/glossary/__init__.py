"""Glossaries: terms and their definitions, from a table or from SKOS."""

from odrgen.inputs.glossary.model import GlossaryEntry

__all__ = ["GlossaryEntry"]
