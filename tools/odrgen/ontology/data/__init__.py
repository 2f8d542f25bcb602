"""Running SHACL shapes over data, and the reports that come of it."""
