"""Pure functions from the resolved model to triples."""
