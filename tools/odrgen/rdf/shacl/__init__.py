"""SHACL validation of any RDF, and its reports."""
