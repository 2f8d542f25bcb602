"""RDF terms and graphs, and the vocabularies that odrgen writes."""
