"""Reads rows with named columns from CSV, xlsx, Markdown, JSON or YAML."""
