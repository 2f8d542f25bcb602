"""Readers for text formats. They return values that remember which lines they came from."""
