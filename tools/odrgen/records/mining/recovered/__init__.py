"""Recovered records: mined candidates written as MADR files."""
