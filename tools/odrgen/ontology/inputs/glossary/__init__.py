"""Reads glossaries, which list terms and their definitions, from tables and from SKOS."""
