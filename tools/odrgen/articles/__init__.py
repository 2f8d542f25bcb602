"""Stages 3 to 5 of the document layer: classification, validation and readiness."""
