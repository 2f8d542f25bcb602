"""Comments in code that point to records."""
