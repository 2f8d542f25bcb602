"""Which terms the ontology has, what each is called, and which source defines it."""
